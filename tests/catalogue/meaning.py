"""What an operator means, as a function in PyTorch and the calls on which the two must agree."""

from collections.abc import Iterator
from dataclasses import dataclass
from inspect import isfunction, signature
from itertools import product

import numpy as np
import torch

from opgen.check.cases import port_dtypes
from opgen.dtypes import DType
from opgen.oracle.accuracy import FLUSHED_RESULT, largest, ulp
from opgen.space.shapes import input_shapes, with_defaults

_FLOAT_EDGES = (np.nan, np.inf, -np.inf, 0.0, 1.0, -1.0, 0.5, -2.5)
_CROSSED_INPUTS = 3


@dataclass(frozen=True)
class Draw:
    """Uniform values below `high`, or without a range the usual ones. Without a shape, that of the port's rule."""

    low: float | None = None
    high: float | None = None
    shape: tuple[int, ...] | None = None

    def values(self, rng, dtype, usual_shape):
        shape = usual_shape if self.shape is None else self.shape
        if self.low is not None:
            values = rng.uniform(self.low, self.high, shape)
            return values if dtype.is_float else np.floor(values)
        if dtype.is_float:
            return rng.normal(0, 1, shape)
        low, high = _limits(dtype)
        return rng.integers(max(low, -9), min(high, 9) + 1, shape)


def between(low, high, shape=None):
    return Draw(low, high, shape)


class Given:
    """One call. A port takes a shape, a `between`, an array, or a list of those; `without` names absent inputs.

    `special` crosses NaN, infinities, zero and ones, or an integer's limits, over the first inputs of the call's shape.
    """

    def __init__(self, shape=(37, 70), attrs=None, without=(), special=False, **ports):
        self.shape, self.attrs, self.without, self.special, self.ports = shape, attrs or {}, without, special, ports

    def inputs(self, operator, dtypes):
        rng = np.random.default_rng(0)
        names = [port.name for port in operator.spec.inputs if port.name not in self.without]
        assert {*self.ports, *self.without} <= {port.name for port in operator.spec.inputs}

        def tensor(name, given):
            if isinstance(given, list):
                return [tensor(name, each) for each in given]
            draw = Draw(shape=given) if isinstance(given, tuple) else given
            if isinstance(draw, Draw):
                usual = input_shapes(operator, self.shape, self.attrs)[name] if draw.shape is None else None
                given = draw.values(rng, dtypes[name], usual)
            return np.array(given).astype(dtypes[name].numpy)

        inputs = {name: tensor(name, self.ports.get(name, Draw())) for name in names}
        if self.special:
            whole = [name for name in names if getattr(inputs[name], "shape", None) == self.shape][:_CROSSED_INPUTS]
            crossed = product(*(_edges(dtypes[name]) for name in whole))
            for name, values in zip(whole, zip(*crossed, strict=True), strict=True):
                inputs[name].reshape(-1)[: len(values)] = values
        return inputs


class Meaning:
    """`function` takes the inputs in order, in float64, int64 or bool and None where absent, then the attrs by name.
    If it has a parameter `dtypes`, that gets each port's. A dtype attr has the number of the signature under test.

    A float may be off by an ulp of its dtype, half if that has 8 bits, and by `error` times the sum of its size and its
    output's median size. An integer may be off by `steps`.
    """

    def __init__(self, function, *calls, error=1e-5, steps=0):
        self.function, self.calls, self.error, self.steps = function, calls or (Given(),), error, steps

    @property
    def _takes_dtypes(self):
        return isfunction(self.function) and "dtypes" in signature(self.function).parameters

    def differences(self, probe) -> Iterator[str]:
        spec = probe.operator.spec
        dtypes = port_dtypes(spec, probe.signature)
        for number, call in enumerate(self.calls):
            inputs = call.inputs(probe.operator, dtypes)
            given = probe.signature.applied_to(call.attrs)
            attrs = {name: _as_passed(value) for name, value in with_defaults(spec, given).items()}
            attrs |= {"dtypes": dtypes} if self._takes_dtypes else {}
            results = self.function(*(_in_pytorch(inputs.get(port.name)) for port in spec.inputs), **attrs)
            outputs = probe.simulated.run(inputs, given).outputs
            for port, result in zip(spec.outputs, results if isinstance(results, tuple) else (results,), strict=True):
                for found, expected in zip(_listed(outputs[port.name]), _listed(result), strict=True):
                    if text := self._difference(found, expected.detach().numpy(), dtypes[port.name]):
                        yield f"call {number} with {call.attrs}: {port.name} {text}"

    @np.errstate(all="ignore")
    def _difference(self, found, expected, dtype) -> str | None:
        if found.shape != expected.shape:
            return f"has the shape {found.shape}, and the reference {expected.shape}"
        if dtype.is_float:
            right = self._is_near(found.astype(np.float64), expected.astype(np.float64), dtype)
        elif self.steps or expected.dtype.kind == "f":
            right = np.abs(found - np.clip(expected.astype(np.float64), *_limits(dtype))) <= self.steps
        else:
            right = found == expected.astype(dtype.numpy)  # The reference's int64 wraps as a narrower type would.
        if np.all(right):
            return None
        first = tuple(np.argwhere(~right)[0].tolist())
        return f"differs in {np.sum(~right)}, first at {first}: {found[first]} in place of {expected[first]}"

    def _is_near(self, found, expected, dtype):
        expected = np.clip(expected, dtype.values.least, dtype.values.most) if dtype.is_float8 else expected
        sizes = np.abs(expected[np.isfinite(expected)])
        room = self.error * (np.abs(expected) + (np.median(sizes) if sizes.size else 0))
        room = room + ulp(expected, dtype) * (0.5 if dtype.is_float8 else 1) + FLUSHED_RESULT
        overflows = np.isinf(found) & (expected * np.sign(found) + room > largest(dtype))
        is_near = np.isfinite(expected) & ((np.abs(found - expected) <= room) | overflows)
        return is_near | (found == expected) | (np.isnan(found) & np.isnan(expected))


def gradients(forward, seed, *tensors):
    """Autograd's gradient of `forward` for each of the tensors."""
    leaves = [tensor.clone().requires_grad_() for tensor in tensors]
    return torch.autograd.grad(forward(*leaves), leaves, seed)


def _limits(dtype):
    return (0, 1) if dtype is DType.BOOL else (np.iinfo(dtype.numpy).min, np.iinfo(dtype.numpy).max)


def _edges(dtype):
    if dtype.is_float:
        return _FLOAT_EDGES
    low, high = _limits(dtype)
    return sorted({low, max(low, -1), 0, 1, high - 1, high})


def _listed(tensors):
    return list(tensors) if isinstance(tensors, list | tuple) else [tensors]


def _in_pytorch(array):
    if array is None or isinstance(array, list):
        return array and [_in_pytorch(each) for each in array]
    with np.errstate(invalid="ignore"):
        return torch.from_numpy(array.astype({"b": bool, "i": np.int64, "u": np.int64}.get(array.dtype.kind, float)))


def _as_passed(value):
    return float(np.float32(value)) if isinstance(value, float) else value
