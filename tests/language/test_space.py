"""The shapes that follow from a formula, and where one that has none is refused."""

import itertools

import pytest
from support.formulas import operator_for, operator_from

from opgen.errors import InputError
from opgen.language.axes import ALL_AXES, NO_AXES, Axes, listed
from opgen.space.shapes import CallShapes

ATTRS = {
    "dim": {"type": "axis", "default": -1},
    "dims": {"type": "axes", "default": [0, 2]},
    "keep": {"type": "bool", "default": False},
    "mode": {"type": "string", "default": "mean"},
}
INPUTS = {
    "x": {},
    "b": {"shape": "broadcast"},
    "g": {"shape": "trailing"},
    "w": {"shape": "vector", "axis": 1},
    "s": {"shape": "scalar"},
}
SHAPES = {"x": (2, 3, 4, 6), "b": (3, 1, 6), "g": (4, 6), "w": (3,), "s": (1,)}
LOSS = "y = x if mode == 'none' else (mean(x) if mode == 'mean' else sum(x, dims))"


@pytest.mark.parametrize(
    ("formula", "options", "attrs", "shape"),
    [
        ("y = 3", {}, {}, (2, 3, 4, 6)),
        ("y = g * s", {}, {}, (2, 3, 4, 6)),
        ("y = x - mean(x, dim)", {}, {}, (2, 3, 4, 6)),
        ("y = sqrt(sum(x * x, dim))", {}, {}, (2, 3, 4, 1)),
        ("y = sum(x, (0, -1))", {}, {}, (1, 3, 4, 1)),
        ("y = sum(x, dims)", {"keepdims": False}, {}, (3, 6)),
        ("y = sum(x, dims)", {}, {"dims": ()}, (1, 1, 1, 1)),
        ("y = sum(x, dims)", {"keepdims": "keep"}, {"keep": True}, (1, 3, 1, 6)),
        ("y = sum(x, dims)", {"keepdims": "keep"}, {}, (3, 6)),
        ("y = x.mean() * s", {}, {}, ()),
        ("y = x.max()", {"keepdims": True}, {}, (1, 1, 1, 1)),
        ("y = mean(sum(x, -1))", {}, {}, ()),
        ("y = sum(sum(x, -1), 0) + sum(x)", {}, {}, (1, 3, 4, 1)),
        ("y = sum(x, 0) + amax(x, 1)", {}, {}, (2, 3, 4, 6)),
        ("y = sum(x, axes(g))", {}, {}, (2, 3, 1, 1)),
        ("y = sum(x, axes_from(1))", {}, {}, (2, 1, 1, 1)),
        ("y = w * mean(x, others(1))", {"keepdims": False}, {}, (3,)),
        ("y = sum_to(x, b)", {}, {}, (3, 1, 6)),
        ("y = g - s * sum_to(x, g)", {}, {}, (4, 6)),
        ("y = sum_to(x, w)", {}, {}, (3,)),
        ("y = sum_to(x, s)", {}, {}, (1,)),
        ("y = expand_as(sum(x, 0), x)", {}, {}, (2, 3, 4, 6)),
        (LOSS, {}, {}, ()),
        (LOSS, {}, {"mode": "none"}, (2, 3, 4, 6)),
        (LOSS, {}, {"mode": "sum"}, (1, 3, 1, 6)),
        ("y = 2 * (sum(x, 0) if keep else x)", {"keepdims": True}, {"keep": True}, (1, 3, 4, 6)),
        ("y = sum(x, 0) if keep else x", {}, {"keep": True}, (2, 3, 4, 6)),
        ("y = sum(x) if keep else 0", {}, {}, ()),
        ("y = sqrt(mean(x, others(1)) if keep else w)", {"keepdims": False}, {}, (3,)),
        ("y = sum_to(x, g) if keep else 2 * g", {}, {}, (4, 6)),
    ],
)
def test_an_output_has_the_shape_that_numpy_gives_it(formula, options, attrs, shape):
    operator = operator_for(formula, inputs=INPUTS, outputs={"y": options}, attrs=ATTRS)
    assert CallShapes.of(operator, SHAPES, attrs).outputs == {"y": shape}


def test_arms_of_different_shapes_that_share_the_widest_get_a_note():
    (note,) = operator_for("y = sum(x, 0) if keep else x", inputs=["x"], attrs=ATTRS).notes
    assert "the arms of 'y' differ in shape" in note.message
    assert not operator_for(LOSS, inputs=["x"], attrs=ATTRS).notes
    assert not operator_for("w = mean(x, others(1)) if keep else w", inputs=INPUTS, outputs=["w"], attrs=ATTRS).notes


@pytest.mark.parametrize(
    ("formula", "shape"),
    [
        ("a, c = split(x + b, -1); y = a * c", (2, 3, 4, 3)),
        ("a, c = split(x, -1); y = concat(-c, a, -1) * b", (2, 3, 4, 6)),
        ("a, c = split(x * b, -1); y = a / amax(x, -1)", (2, 3, 4, 3)),
        ("a, c = split(x, -1); y = sum(x * b, 0)", (1, 3, 4, 6)),
        ("a, c = split(x, -1); y = sum_to(concat(c, a, -1), b)", (3, 1, 6)),
    ],
)
def test_a_split_combines_with_broadcasts_and_reductions(formula, shape):
    operator = operator_for(formula + " + 0 * sum(a)", inputs={"x": {}, "b": INPUTS["b"]})
    assert CallShapes.of(operator, {"x": SHAPES["x"], "b": SHAPES["b"]}, {}).outputs == {"y": shape}


def test_an_input_that_meets_a_split_one_is_whole_too():
    operator = operator_for("a, b = split(x + bias, -1); y = a * b * g", inputs=["x", "bias", "g"])
    assert {name: access.whole for name, access in operator.inputs.items()} == {"x": True, "bias": True, "g": False}


@pytest.mark.parametrize(
    ("term", "count"), [("size()", 144), ("size(axes(g))", 24), ("numel(b)", 18), ("x.size(1)", 3)]
)
def test_a_size_counts_each_value_once(term, count):
    operator = operator_for(f"y = x * {term}", inputs=INPUTS)
    (node,) = operator.spreads.over
    assert CallShapes.of(operator, SHAPES, {}).count(node) == count


def test_a_set_is_part_of_another_only_if_that_holds_in_every_call():
    leaves = [listed(0), listed(-1), listed(0, 1), Axes("from", 1), Axes("attr", "dims"), Axes("spans", "g")]
    sets = [NO_AXES, ALL_AXES, *leaves, *(~each for each in leaves), leaves[1] | leaves[4], leaves[3] & ~leaves[5]]
    operator = operator_for("y = x", inputs={"x": {}, "g": INPUTS["g"]}, attrs=ATTRS)
    calls = [
        CallShapes.largest(operator, (2,) * rank, {"dims": dims}, spanned)
        for rank in (2, 3)
        for dims in ((), (0,), (1,))
        for spanned in range(1, rank + 1)
    ]
    proven = [(inner, outer) for inner, outer in itertools.permutations(sets, 2) if inner <= outer]
    assert all(set(call.indices(inner)) <= set(call.indices(outer)) for inner, outer in proven for call in calls)
    assert {(listed(-1), leaves[5]), (listed(0), leaves[2]), (~leaves[3], ~listed(-1))} <= set(proven)


@pytest.mark.parametrize(
    ("lines", "term", "reason"),
    [
        (["y = sum(amax(x, 0), 0)"], "sum(amax", "only one value along the axis"),
        (["y = sum(x, (0, 1, 0))"], "(0, 1, 0)", "axis 0 is here twice"),
        (["y = sum(x, 0 if k > 0 else 1)"], "k > 0", "cannot choose axes"),
        (["y = sum(x, ())"], "()", "NumPy reads this as no axes"),
        (["y = sum(x, axes(x))"], "x))", "has no axes of its own"),
        (["y = x * sum(g, 0)"], "sum(g", "count its axes from the end"),
        (["y = var(x, 0)"], "var(x", "needs its correction"),
        (["y = sum(x if k > 0 else mean(x))"], "sum(x if", "depends on an attr"),
        (["y = x if k * 2 > 1 else mean(x)"], "k * 2", "only comparisons of attrs"),
        (["a, b = split(x, (0, 1))", "y = a"], "(0, 1)", "one axis, not a set"),
        (["a, b = split(x, 0)", "y = concat(a, b, 1)"], "concat", "along one axis"),
        (["a, b = split(x, 0)", "c, d = split(a, 0)", "y = c * d"], "split(a, 0)", "only once"),
        (["a, b = split(x, 0)", "y = 2 + a * x"], "a * x", "mixes a half with a whole"),
        (["a, b = split(x, 0)", "y = concat(a, x, 0)"], "concat", "this operand is a whole"),
        (["a, b = split(x, 0)", "y = concat(a, sum(b, 0), 0)"], "concat", "reduced along the axis"),
    ],
)
def test_a_formula_without_a_shape_is_refused_at_the_term(lines, term, reason):
    text = "op: Odd\ndtypes: [float32]\ninputs: {x: {}, g: {shape: trailing}}\noutputs: [y]\n"
    text += "attrs: {k: {type: float}}\nformula: |\n" + "".join(f"  {line}\n" for line in lines)
    with pytest.raises(InputError, match=reason) as refusal:
        operator_from(text)
    place = refusal.value.problems[0].position
    assert text.splitlines()[place.line - 1][place.column - 1 :].startswith(term)


@pytest.mark.parametrize(
    ("formula", "inputs", "outputs", "reason"),
    [
        ("y = x", ["x"], {"y": {"keepdims": False}}, "no reduced axis to drop"),
        ("y = sum(x)", ["x"], {"y": {"keepdims": "keep"}}, "not a bool attr"),
        ("y = x", ["x"], {"y": {"dtype_of": "z"}}, "'z' is not an input"),
        ("y = w * s", {"s": {"shape": "scalar"}, "w": {"shape": "vector"}}, ["y"], "no input gives the axis"),
        ("y = x * r", {"x": {}, "r": {"shape": "reduced"}}, ["y"], "nothing says which axes"),
        ("x = sum(x, -1)", ["x"], ["x"], "has another shape"),
        ("s = s * x", {"x": {}, "s": {"shape": "scalar"}}, ["s"], "has another shape"),
    ],
)
def test_ports_that_do_not_fit_the_formula_are_refused(formula, inputs, outputs, reason):
    with pytest.raises(InputError, match=reason):
        operator_for(formula, inputs=inputs, outputs=outputs)


def test_same_and_dtype_of_follow_the_call():
    inputs = {"x": {}, "g": {"dtypes": ["same", "float32"]}, "b": {"dtype_of": "g"}}
    operator = operator_for("y = x * g + b", dtypes=["float16", "float32"], inputs=inputs, outputs={"y": inputs["b"]})
    found = [" ".join(str(each.size) for each in (*s.inputs, *s.outputs)) for s in operator.spec.signatures]
    assert found == ["2 2 2 2", "2 4 4 4", "4 4 4 4"]


def test_round_io_needs_a_call_to_tell_the_main_dtype():
    ports = {"inputs": {"x": {"dtypes": ["int8"]}}, "outputs": {"y": {"dtypes": ["float32"]}}}
    assert operator_for("y = round_io(x / 3)", "float16", **ports).graph.outputs["y"].op == "round_io"
    with pytest.raises(InputError, match="which one round_io rounds to"):
        operator_for("y = round_io(x / 3)", dtypes=["float16", "bfloat16"], **ports)
