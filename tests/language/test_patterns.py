"""Which kernel pattern a formula gets, and where one that has none is refused."""

import pytest
from support.formulas import operator_for, operator_from

from opgen.errors import InputError
from opgen.space.operator import Extent, Pattern

AXIS = {"dim": {"type": "axis", "default": -1}}


@pytest.mark.parametrize(
    ("formula", "inputs", "pattern", "extent"),
    [
        ("y = x + 1", {"x": {}}, Pattern.ELEMENTWISE, Extent.FULL),
        ("y = 3", {"x": {}}, Pattern.ELEMENTWISE, Extent.FULL),
        ("y = x * s", {"x": {}, "s": {"shape": "scalar_or_same"}}, Pattern.ELEMENTWISE, Extent.FULL),
        ("y = x * s", {"x": {}, "s": {"shape": "broadcast"}}, Pattern.BROADCAST, Extent.FULL),
        ("y = x * s", {"x": {}, "s": {"shape": "vector"}}, Pattern.BROADCAST, Extent.FULL),
        ("a, b = split(x, dim); y = a * b", {"x": {}}, Pattern.SPLIT, Extent.FULL),
        ("y = concat(x, -x, dim)", {"x": {}}, Pattern.SPLIT, Extent.DOUBLE),
        ("y = x - mean(x, dim)", {"x": {}}, Pattern.REDUCE, Extent.FULL),
        ("y = sqrt(sum(x * x, dim))", {"x": {}}, Pattern.REDUCE, Extent.ROW),
    ],
)
def test_the_pattern_follows_from_the_formula(formula, inputs, pattern, extent):
    operator = operator_for(formula, inputs=inputs, attrs=AXIS)
    assert (operator.pattern, operator.output_extents["y"]) == (pattern, extent)


def test_an_input_that_meets_a_split_one_is_whole_too():
    operator = operator_for("a, b = split(x + bias, -1); y = a * b * g", inputs=["x", "bias", "g"])
    assert operator.input_extents == {"x": Extent.DOUBLE, "bias": Extent.DOUBLE, "g": Extent.FULL}


@pytest.mark.parametrize(
    ("lines", "term", "reason"),
    [
        (["s = sum(x, 0)", "y = s + amax(x, 1)"], "amax(x, 1)", "one axis"),
        (["a, b = split(x, 0)", "y = sum(a * b, 0)"], "sum(a * b, 0)", "both reduces and splits"),
        (["y = sum(amax(x, 0), 0)"], "sum(amax", "only one value along the axis"),
        (["a, b = split(x, 0)", "c, d = split(a, 0)", "y = c * d"], "split(a, 0)", "only once"),
        (["a, b = split(x, 0)", "y = 2 + a * x"], "a * x", "mixes a half with a whole"),
        (["a, b = split(x, 0)", "y = concat(a, x, 0)"], "concat", "this operand is a whole"),
    ],
)
def test_a_formula_without_a_pattern_is_refused_at_the_term(lines, term, reason):
    text = "op: Odd\ndtypes: [float32]\ninputs: [x]\noutputs: [y]\nformula: |\n" + "".join(f"  {x}\n" for x in lines)
    with pytest.raises(InputError, match=reason) as refusal:
        operator_from(text)
    place = refusal.value.problems[0].position
    assert text.splitlines()[place.line - 1][place.column - 1 :].startswith(term)


@pytest.mark.parametrize(
    ("formula", "inputs", "outputs", "reason"),
    [
        ("y = sum(x * w, -1)", {"x": {}, "w": {"shape": "broadcast"}}, ["y"], "combines a reduce with the broadcast"),
        ("y = sum(x * w, -1)", {"x": {}, "w": {"shape": "vector", "axis": 0}}, ["y"], "along the reduced axis"),
        ("y = x", ["x"], {"y": {"keepdims": False}}, "no reduced axis to drop"),
        ("y = w * s", {"s": {"shape": "scalar"}, "w": {"shape": "vector"}}, ["y"], "no input gives the axis"),
        ("x = sum(x, -1)", ["x"], ["x"], "has another shape"),
        ("s = s * x", {"x": {}, "s": {"shape": "scalar"}}, ["s"], "has another shape"),
    ],
)
def test_ports_that_no_pattern_covers_are_refused(formula, inputs, outputs, reason):
    with pytest.raises(InputError, match=reason):
        operator_for(formula, inputs=inputs, outputs=outputs)


def test_round_io_needs_a_call_to_tell_the_main_dtype():
    ports = {"inputs": {"x": {"dtypes": ["int8"]}}, "outputs": {"y": {"dtypes": ["float32"]}}}
    assert operator_for("y = round_io(x / 3)", "float16", **ports).graph.outputs["y"].op == "round_io"
    with pytest.raises(InputError, match="which one round_io rounds to"):
        operator_for("y = round_io(x / 3)", dtypes=["float16", "bfloat16"], **ports)
