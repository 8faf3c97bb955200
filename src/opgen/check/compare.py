"""Compares a kernel's outputs with the formula, and describes the first difference."""

from collections.abc import Mapping

import numpy as np

from opgen.emit.expectation import stable_form, stated_bounds
from opgen.language.axes import listed
from opgen.oracle import arithmetic
from opgen.oracle.arithmetic import Array
from opgen.oracle.bounds import Allowed
from opgen.oracle.reference import Call, Tensors, evaluate
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs, Shape
from opgen.spec.model import Signature


def first_mismatch(
    operator: Operator, signature: Signature, inputs: Tensors, attrs: Attrs, outputs: Tensors, period: int = 0
) -> str | None:
    """What is wrong with `outputs`, or None if a correct kernel may give them. They need not be all.

    `period` saves time on large elementwise calls whose flattened inputs repeat after that many elements.
    """
    call = Call(operator, signature, inputs, attrs)
    for name, found in outputs.items():
        dtype, shape = call.output_dtypes[name], call.output_shapes[name]
        if (found.dtype, found.shape) != (dtype.numpy, shape):
            return f"{name} is {found.dtype} {list(found.shape)}, expected {dtype} {list(shape)}"

    places = None
    if period:
        places = _unrepeated(outputs, period)
        call = Call(operator, signature, _taken(inputs, places), attrs)
    bounds = stated_bounds(call)
    for name in outputs:
        allowed = bounds[name]
        found = outputs[name] if places is None else outputs[name].reshape(-1)[places]
        with np.errstate(invalid="ignore"):
            actual = arithmetic.load(found, call.output_dtypes[name])
        wrong = np.flatnonzero(~allowed.admits(actual))
        if wrong.size:
            first = int(wrong[0])
            index = _index(first if places is None else int(places[first]), outputs[name].shape)
            count = f"; {wrong.size} of {outputs[name].size} elements differ" if places is None else ""
            return (
                f"{name}{list(index)} is {_text(actual.flat[first])}, {_expectation(call, name, allowed, first)}{count}"
            )
    return None


def worst_error(
    operator: Operator, signature: Signature, inputs: Tensors, attrs: Attrs, outputs: Tensors, period: int = 0
) -> float | None:
    """The largest distance from the formula's result, relative where that is above 1. None if nothing is finite."""
    if period:
        places = _unrepeated(outputs, period)
        inputs, outputs = _taken(inputs, places), {name: each.reshape(-1)[places] for name, each in outputs.items()}
    expected = evaluate(stable_form(operator, signature), signature, inputs, attrs)
    errors = []
    for name, found in outputs.items():
        with np.errstate(invalid="ignore"):
            exact = expected[name].astype(np.float64)
            error = np.asarray(np.abs(found.astype(np.float64) - exact) / np.maximum(np.abs(exact), 1))
        if (finite := error[np.isfinite(error)]).size:
            errors.append(float(finite.max()))
    return max(errors, default=None)


def _unrepeated(outputs: Tensors, period: int) -> Array:
    """The first period's places, and those where an output has other bits than in the first period."""
    flat = [tensor.reshape(-1).view(f"u{tensor.itemsize}") for tensor in outputs.values()]
    differs = np.logical_or.reduce([bits != np.resize(bits[:period], bits.size) for bits in flat])
    differs[:period] = True
    return np.flatnonzero(differs)


def _taken(inputs: Tensors, places: Array) -> dict[str, Array]:
    return {name: tensor if tensor.size == 1 else tensor.reshape(-1)[places] for name, tensor in inputs.items()}


def _index(place: int, shape: Shape) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(place, shape)))


def _expectation(call: Call, name: str, allowed: Allowed, place: int) -> str:
    expected = evaluate(stable_form(call.operator, call.signature), call.signature, call.inputs, call.attrs)[name]
    text = f"expected {_text(expected.flat[place])}"
    low, high = allowed.interval.low.flat[place], allowed.interval.high.flat[place]
    if low < high:
        text += f" (from {_text(low)} to {_text(high)})"
    given = describe_place(call, name, place)
    return f"{text} for {given}" if given else text


def describe_place(call: Call, output: str, place: int) -> str:
    """The inputs behind one element of a flattened output: `x = 0.5, y = nan`."""
    return ", ".join(f"{name} = {_text(value)}" for name, value in _inputs_at(call, output, place).items())


def _inputs_at(call: Call, output: str, place: int) -> Mapping[str, object]:
    """The elements of the inputs at one place of an output, or both halves of those that are split."""
    shapes, split = call.shapes, call.operator.split
    if shapes.indices(shapes.case.outputs[output].reduced) or 0 in shapes.common or shapes.cuts:
        return {}
    half = shapes.shape()
    index = tuple(at % size for at, size in zip(_index(place, shapes.kept(output)), half, strict=True))
    found: dict[str, object] = {}
    for name in (name for name in call.operator.inputs if name in call.inputs):
        if split is not None and call.operator.inputs[name].whole:
            (axis,) = shapes.indices(listed(split))
            halves = np.split(np.broadcast_to(call.aligned(name), shapes.shape(whole=True)), 2, axis)
            found[name] = f"({', '.join(_text(each[index]) for each in halves)})"
        else:
            found[name] = np.broadcast_to(call.aligned(name), half)[index]
    return found


def _text(value: object) -> str:
    """A narrow float is shown with the digits that tell it from every other float32."""
    is_short_float = isinstance(value, np.generic) and value.itemsize <= 2 and value.dtype.kind not in "biu"
    return str(np.asarray(value).astype(np.float32)[()] if is_short_float else value)
