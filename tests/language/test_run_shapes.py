"""What blocks and groups mean for shapes, and the formulas that cannot have them."""

import pytest
from support.formulas import operator_for

from opgen.errors import InputError
from opgen.space.shapes import CallShapes

ATTRS = {"n": {"type": "int", "default": 4}, "f": {"type": "float", "default": 2.0}, "on": {"type": "bool"}}


@pytest.mark.parametrize(
    ("formula", "options", "shape"),
    [
        ("amax(x, blocks(-1, n))", {}, (2, 6, 3)),
        ("amax(x, blocks(-1, n))", {"keepdims": False}, (2, 6, 3)),
        ("sum(x, blocks(1, 4))", {}, (2, 2, 10)),
        ("sum(x, blocks(0, 100))", {}, (1, 6, 10)),
        ("mean(x, (blocks(1, 5), blocks(2, n)))", {}, (2, 2, 3)),
        ("sum(x, (0, blocks(-1, n)))", {"keepdims": False}, (6, 3)),
        ("size(blocks(-1, n)) + 0 * sum(x, blocks(-1, n))", {}, (2, 6, 3)),
        ("mean(x, groups(1, 3))", {}, (2, 3, 1)),
        ("mean(x, groups(1, n))", {"keepdims": False}, (2, 4)),
        ("sum(amax(x, groups(1, 3)), 1)", {}, (2, 1, 1)),
        ("softmax(x, groups(1, 3))", {}, (2, 6, 10)),
    ],
)
def test_an_output_has_one_value_a_run(formula, options, shape):
    operator = operator_for(f"y = {formula}", outputs={"y": options}, attrs=ATTRS)
    assert CallShapes.of(operator, {"x": (2, 6, 10)}, {}).outputs == {"y": shape}


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("y = sum(x, blocks(-1))", "takes an axis and a number"),
        ("y = sum(x, blocks(-1, 0))", "not a number of elements or groups"),
        ("y = sum(x, groups(1, f))", "not a number of elements or groups"),
        ("y = sum(x, groups(1, n + 1))", "not a number of elements or groups"),
        ("y = sum(x, others(groups(1, n)))", "no tensor has the shape"),
        ("y = sum(x, blocks(-1, n) if on else -1)", "cannot choose blocks or groups"),
        ("y = sum(sum(x, blocks(-1, n)), blocks(-1, n))", "only one value along the axis"),
        ("y = sum(sum(x, blocks(-1, n)), blocks(-1, 2))", "an axis is cut in one way"),
        ("y = sum(x, groups(1, n)) * sum(x, blocks(0, 2))", "groups go with no other runs"),
        ("y = sum(x, (blocks(0, 2), blocks(1, 2), blocks(2, 2)))", "more than 2 axes"),
        ("y = argmax(x, (blocks(0, 2), 1))", "have no one order"),
        ("a, b = split(x, -1); y = a * sum(sum(x, groups(-1, n)), -1)", "could span its two halves"),
        (
            "a, b = split(x, -1, interleaved=True); y = x * sum(x, blocks(-1, n)) + concat(b, a, -1, interleaved=True)",
            "could span",
        ),
        ("a, y = split(sum(x, blocks(-1, n)), -1)", "halves have all elements"),
    ],
)
def test_a_refusal_gives_the_reason(formula, reason):
    with pytest.raises(InputError, match=reason):
        operator_for(formula, attrs=ATTRS)
