"""One test call, and the tensors that go into it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import prod
from zlib import crc32

import numpy as np

from opgen.check import values
from opgen.dtypes import DType
from opgen.emit import samples
from opgen.emit.sample_attrs import formula_numbers
from opgen.emit.sample_values import landmarks_of
from opgen.oracle import arithmetic
from opgen.oracle.arithmetic import Array
from opgen.sim.types import Platform, TensorInfo
from opgen.space import shapes
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs, CallShapes, Shape
from opgen.spec.model import OpSpec, ShapeRule, Signature

# Large elementwise tensors repeat, so that the reference is computed once. No tile or share is a multiple of a prime.
PERIOD = 4099


class Fill(Enum):
    ORDINARY = auto()
    ANY_BITS = auto()
    EXTREME = auto()  # NaN, infinities, zeros and the dtype's limits, crossed over the inputs
    SPECIAL = auto()  # those, the formula's numbers and the functions' landmarks, crossed over the inputs
    RANGES = auto()  # where the formula branches and its functions bend, and all that lies between those places
    SPRINKLED = auto()  # ordinary, with few enough extremes that most rows have one at most


@dataclass(frozen=True)
class Case:
    """`shapes` leaves out absent inputs, and `without` names absent outputs. No `platform` means the chip's real one.

    A case that `reorders` runs again with the cores in another order.
    """

    label: str
    shapes: Mapping[str, Shape]
    attrs: Attrs
    platform: Platform | None = None
    fill: Fill = Fill.ORDINARY
    without: tuple[str, ...] = ()
    reorders: bool = False

    def with_inputs(self, operator: Operator, inputs: Mapping[str, Shape], dropping: Collection[str] = ()) -> "Case":
        call = samples.with_inputs(operator, samples.Call(self.shapes, {}, self.attrs), inputs, dropping)
        return replace(self, shapes=call.inputs)

    def __str__(self) -> str:
        distinct = set(self.shapes.values())
        parts = [f"{name} {list(shape)}" for name, shape in self.shapes.items()]
        parts = [str(list(*distinct))] if len(distinct) == 1 else parts
        parts += [f"{name}={value}" for name, value in self.attrs.items()]
        if self.platform:
            parts.append(f"{self.platform.cores} cores with {self.platform.ub_bytes} B of UB")
        return f"{self.label} ({', '.join(parts)})"


def input_dtypes(spec: OpSpec, signature: Signature) -> dict[str, DType]:
    return {port.name: dtype for port, dtype in zip(spec.inputs, signature.inputs, strict=True)}


def port_dtypes(spec: OpSpec, signature: Signature) -> dict[str, DType]:
    ports = zip((*spec.inputs, *spec.outputs), (*signature.inputs, *signature.outputs), strict=True)
    return {port.name: dtype for port, dtype in ports}


def input_infos(spec: OpSpec, signature: Signature, sizes: Mapping[str, Shape]) -> dict[str, TensorInfo]:
    dtypes = input_dtypes(spec, signature)
    return {name: TensorInfo(shape, dtypes[name]) for name, shape in sizes.items()}


def signature_label(signature: Signature) -> str:
    """The main dtype, or every input's where they differ from it. Those of attrs follow."""
    inputs = signature.inputs if set(signature.inputs) - {signature.main} else (signature.main,)
    return "/".join(map(str, inputs)) + "".join(f", {name}={dtype}" for name, dtype in signature.attrs)


def folds(operator: Operator) -> bool:
    """Whether the formula reduces or splits, so that elements of one tensor meet each other."""
    return bool(operator.reduced_axes or operator.runs) or operator.split is not None


def is_elementwise(operator: Operator) -> bool:
    """Whether each tensor is one element or one run of them, whatever the shape."""
    plain = (ShapeRule.SAME, ShapeRule.SCALAR, ShapeRule.SCALAR_OR_SAME)
    return not operator.spreads.over and not folds(operator) and all(p.shape in plain for p in operator.spec.inputs)


def has_too_many_positions(operator: Operator, case: Case) -> bool:
    return CallShapes.of(operator, case.shapes, case.attrs).has_too_many_positions


def period(operator: Operator, case: Case) -> int:
    """After how many elements the case's inputs repeat; 0 if they do not."""
    is_large = any(prod(shape) > PERIOD for shape in case.shapes.values())
    return PERIOD if is_large and is_elementwise(operator) and case.fill is Fill.ORDINARY else 0


def make_inputs(operator: Operator, signature: Signature, case: Case) -> dict[str, Array]:
    """The same case always gets the same tensors."""
    rng = np.random.default_rng(crc32(str(case).encode()))
    dtypes = input_dtypes(operator.spec, signature)
    if case.fill in (Fill.EXTREME, Fill.SPECIAL):
        return _crossed_inputs(rng, operator, signature, case)
    if case.fill is Fill.RANGES:
        return _ranging_inputs(rng, operator, signature, case)
    if case.fill is Fill.ANY_BITS:
        return {name: values.random_bits(rng, dtypes[name], shape) for name, shape in case.shapes.items()}
    if period(operator, case):
        return {
            name: np.resize(values.random_tensor(rng, dtypes[name], (PERIOD,)), shape)
            for name, shape in case.shapes.items()
        }

    inputs = {name: values.random_tensor(rng, dtypes[name], shape) for name, shape in case.shapes.items()}
    call = CallShapes.of(operator, case.shapes, case.attrs)
    common = row_shape = call.common
    if operator.reduced_axes:
        row_shape = call.shape(collapsed=call.indices(operator.reduced_axes[0].within_runs))[: len(common)]
        signs = rng.integers(-1, 2, row_shape, np.int8)
        for name in (name for name, shape in case.shapes.items() if shape == common):
            inputs[name] = values.with_row_signs(inputs[name], signs, dtypes[name])
    if case.fill is Fill.SPRINKLED:
        share = 0.5 * prod(row_shape) / max(prod(common), 1) / len(inputs)
        for name, tensor in inputs.items():
            extremes = rng.choice(values.extreme_values(dtypes[name]), tensor.shape)
            inputs[name] = np.where(rng.random(tensor.shape) < share, extremes, tensor)
    return inputs


def _ranging_inputs(rng: values.Random, operator: Operator, signature: Signature, case: Case) -> dict[str, Array]:
    """The landmarks first, then copies of them with each value scaled at random."""
    dtypes = input_dtypes(operator.spec, signature)
    size = prod(shapes.common_shape(operator, case.shapes, case.attrs))
    full = [name for name, shape in case.shapes.items() if prod(shape) >= size]
    columns = landmarks_of(operator, signature, case.attrs, case.shapes, full).columns(max(size // 4, 1))
    inputs = {}
    for name, shape in case.shapes.items():
        column = columns[name] if len(columns[name]) else np.ones(1)
        scales = 2.0 ** (rng.standard_normal(prod(shape)) * rng.choice((0.02, 0.3, 2), prod(shape)))
        scales[: len(column)] = 1
        inputs[name] = arithmetic.tensor(np.resize(column, prod(shape)) * scales, dtypes[name]).reshape(shape)
    return inputs


def _crossed_inputs(rng: values.Random, operator: Operator, signature: Signature, case: Case) -> dict[str, Array]:
    dtypes = input_dtypes(operator.spec, signature)
    limits = formula_numbers(operator, signature, case.attrs)
    columns = {
        name: values.special_values(dtypes[name], limits)
        if case.fill is Fill.SPECIAL
        else values.extreme_values(dtypes[name])
        for name in case.shapes
    }
    size = max(map(prod, case.shapes.values()))
    # The halves of a split input, and the elements of a row, meet each other, so their order is left to chance.
    in_step = [name for name, shape in case.shapes.items() if prod(shape) == size and not folds(operator)]
    crossed = dict(zip(in_step, values.crossed(rng, [columns[name] for name in in_step], size), strict=True))
    return {
        name: (crossed[name] if name in crossed else rng.choice(columns[name], prod(shape))).reshape(shape)
        for name, shape in case.shapes.items()
    }
