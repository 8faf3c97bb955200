"""Calls of the API with the status that each must return, for its unit test and for `opgen test`.

The operator is the interface's `exposed` one throughout.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import combinations

from opgen.chips import Family
from opgen.dtypes import USUAL_DTYPES, DType
from opgen.emit import samples
from opgen.emit.aclnn.dtypes import can_cast, promoted_inputs
from opgen.emit.aclnn.interface import Interface
from opgen.emit.aclnn.signature import AttrParameter, Function, Passing, TensorParameter
from opgen.emit.refusals import refused_attrs, refused_shapes
from opgen.emit.samples import Call
from opgen.names import pascal_case
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs, Shape
from opgen.spec.model import AttrType, AttrValue, Refusal, ShapeRule, Signature


class Status(IntEnum):
    ACLNN_SUCCESS = 0
    ACLNN_ERR_PARAM_NULLPTR = 161001
    ACLNN_ERR_PARAM_INVALID = 161002


class View(IntEnum):
    """How a tensor lies in its storage."""

    CONTIGUOUS = 0
    TRANSPOSED = 1
    SLICED = 2
    OFFSET = 3


@dataclass(frozen=True)
class Tensor:
    """`dtype` is None for one that no operator of opgen's takes."""

    shape: Shape
    dtype: DType | None
    format: str = "ACL_FORMAT_ND"
    view: View = View.CONTIGUOUS

    @property
    def acl_dtype(self) -> str:
        return self.dtype.acl if self.dtype else "ACL_COMPLEX64"

    @property
    def layout(self) -> tuple[Shape, int, Shape]:
        """The strides and the offset, in elements, and the storage's shape."""
        if self.view is View.TRANSPOSED:
            return _dense_strides(self.shape[::-1])[::-1], 0, self.shape[::-1]
        if self.view is View.SLICED:  # [1::2] of every axis
            storage = tuple(2 * size + 1 for size in self.shape)
            return tuple(2 * stride for stride in _dense_strides(storage)), sum(_dense_strides(storage)), storage
        if self.view is View.OFFSET:  # the middle one of three
            offset, *strides = _dense_strides((3, *self.shape))
            return tuple(strides), offset, (3, *self.shape)
        return _dense_strides(self.shape), 0, self.shape


def _dense_strides(shape: Shape) -> Shape:
    strides = [1] * len(shape)
    for axis in reversed(range(len(shape) - 1)):
        strides[axis] = strides[axis + 1] * shape[axis + 1]
    return tuple(strides)


@dataclass(frozen=True)
class Case:
    """`tensors` and `nulls` go by parameter name, `attrs`, `extras` and `malformed` by the spec's.

    A malformed attr is a float scalar where an integer or a bool belongs, or a negative index.
    `signature` is what the kernel gets, after any promotion.
    """

    label: str
    function: Function
    signature: Signature
    tensors: Mapping[str, Tensor]
    attrs: Attrs
    status: Status = Status.ACLNN_SUCCESS
    nulls: frozenset[str] = field(default_factory=frozenset)
    malformed: str = ""
    extras: Attrs = field(default_factory=dict)

    def passed(self, parameter: AttrParameter) -> AttrValue:
        """The attr's value, or for an index its place; an unknown choice comes after the last."""
        attr, value = parameter.attr, self.attrs[parameter.attr.name]
        if parameter.passing is not Passing.INDEX:
            return value
        return -1 if self.malformed == attr.name else (*attr.choices, value).index(value)

    def with_values(self, values: Attrs) -> "Case":
        """With these attrs and extra parameters, and refused if the API refuses them together."""
        attrs, extras = (
            {name: values.get(name, old) for name, old in own.items()} for own in (self.attrs, self.extras)
        )
        is_refused = any(refusal.holds({**attrs, **extras}) for refusal in self.function.refusals)
        status = Status.ACLNN_ERR_PARAM_INVALID if is_refused else self.status
        return replace(self, attrs=attrs, extras=extras, status=status)

    @property
    def written(self) -> list[TensorParameter]:
        """The outputs that are passed."""
        return [tensor for tensor in self.function.outputs if tensor.name not in self.nulls]

    def changing(self, name: str, tensor: Tensor) -> "Case":
        return replace(self, tensors={**self.tensors, name: tensor})

    def refused(self, label: str, status: Status = Status.ACLNN_ERR_PARAM_INVALID) -> "Case":
        return replace(self, label=label, status=status)


def make_case(label: str, function: Function, signature: Signature, call: Call) -> Case:
    """A port that the call leaves out is a null pointer."""
    tensors = {}
    for tensor, dtype in zip(function.outputs + function.inputs, signature.outputs + signature.inputs, strict=True):
        if (shape := (call.inputs if tensor.input else call.outputs).get(tensor.port.name)) is not None:
            tensors[tensor.name] = Tensor(shape, dtype)
    nulls = frozenset(tensor.name for tensor in function.tensors if tensor.name not in tensors)
    nulls |= {each.name for each in function.extras if each.unsupported}
    tensors |= {each.name: Tensor((1,), signature.main) for each in function.extras if each.kind is None}
    extras = {each.declared: each.usual for each in function.extras if each.kind}
    extras |= {each.declared: signature.main.names.code for each in function.extras if each.names_dtype}
    attrs = signature.applied_to(call.attrs)
    return Case(label, function, signature, tensors, attrs, nulls=nulls, extras=extras).with_values({})


def has_attrs(function: Function, call: Call, usual: Attrs) -> bool:
    """Whether the function can pass each attr that the call changes."""
    changed = {name for name, value in call.attrs.items() if repr(value) != repr(usual[name])}
    return changed <= {each.attr.name for each in function.attrs if each.can_pass(call.attrs.get(each.attr.name))}


def _holds_results(function: Function, call: Call) -> bool:
    updated = ((tensor.port.name, tensor.output.name) for tensor in function.inputs if tensor.output)
    return all(call.inputs[source] == call.outputs[result] for source, result in updated)


def signatures_of(operator: Operator, api: Interface, function: Function, family: Family) -> list[Signature]:
    """The combinations that `function` takes, the plainest first: an overwritten input has to hold the result."""
    plain = samples.plain_signature(operator.spec)

    def fits(signature: Signature) -> bool:
        held = dict(zip(function.inputs, signature.inputs, strict=True))
        pairs = [
            (held.get(tensor, dtype), dtype) for tensor, dtype in zip(function.outputs, signature.outputs, strict=True)
        ]
        return all(can_cast(result, target) if api.casts else result is target for target, result in pairs)

    return sorted(filter(fits, operator.spec.signatures_on(family)), key=lambda signature: signature != plain)


def accepted_cases(operator: Operator, function: Function, signature: Signature) -> Iterator[Case]:
    """Every kind of shape, view and format that the API has to take."""
    plain = make_case("Plain", function, signature, samples.sample_call(operator))
    for label, change in (("Transposed", View.TRANSPOSED), ("Sliced", View.SLICED), ("Offset", View.OFFSET)):
        tensors = {name: replace(tensor, view=change) for name, tensor in plain.tensors.items()}
        yield replace(plain, label=f"{label}Tensors", tensors=tensors)
    tensors = {name: replace(tensor, format="ACL_FORMAT_NCHW") for name, tensor in plain.tensors.items()}
    yield replace(plain, label="PublicFormat", tensors=tensors)
    usual = samples.sample_call(operator)
    calls = {
        "EmptyTensors": samples.empty_call(operator),
        "ZeroDimensionalTensors": _zero_dimensional_call(operator),
        "EmptyAxis": samples.empty_axis_call(operator),
        "SmallerInputs": samples.broadcast_call(operator),
        "WideTrailingInputs": samples.wide_trailing_call(operator),
        "DroppedAxes": samples.dropped_axes_call(operator),
        "AbsentOptionalInputs": samples.without_optional_inputs(operator, usual),
    }
    for index, attrs in enumerate(samples.other_axes(operator)):
        calls[f"OtherAxes{index}"] = samples.sample_call(operator, samples.small_shape(operator), attrs)
    for label, call in calls.items():
        can_pass = call and has_attrs(function, call, usual.attrs) and _holds_results(function, call)
        if call and can_pass and samples.has_dtypes(operator.spec, signature, call.inputs):
            yield make_case(label, function, signature, call)
    unwanted = [tensor.name for tensor in function.optional_outputs]
    for name in unwanted + [each.name for each in function.attrs if each.nullable]:
        yield replace(plain, label=f"Without{pascal_case(name)}", nulls=plain.nulls | {name})
    if unwanted[1:]:
        yield replace(plain, label="AbsentOptionalOutputs", nulls=plain.nulls | {*unwanted})
    for extra in (each for each in function.extras if each.kind and not each.names_dtype):
        changed = plain.with_values({extra.declared: type(extra.usual)(1)})
        yield replace(changed, label=f"Other{pascal_case(extra.name)}")


def _zero_dimensional_call(operator: Operator) -> Call | None:
    needs_axis = operator.split is not None or operator.spans_last_axes
    if needs_axis or operator.runs or not samples.has_axes(operator, samples.sample_attrs(operator), 1):
        return None
    return samples.sample_call(operator, ()) if samples.has_full_input(operator) else None


def refused_cases(operator: Operator, api: Interface, function: Function, signature: Signature) -> Iterator[Case]:
    """One call for each way in which each argument can be wrong."""
    plain = make_case("Plain", function, signature, samples.sample_call(operator))
    for parameter in function.required_pointers:
        null = replace(plain, nulls=plain.nulls | {parameter.name})
        yield null.refused(f"Null{pascal_case(parameter.name)}", Status.ACLNN_ERR_PARAM_NULLPTR)
    for parameter in function.tensors:
        name, title, tensor = parameter.name, pascal_case(parameter.name), plain.tensors[parameter.name]
        yield plain.changing(name, replace(tensor, dtype=None)).refused(f"UnsupportedDtypeOf{title}")
        yield plain.changing(name, replace(tensor, format="ACL_FORMAT_FRACTAL_NZ")).refused(f"PrivateFormatOf{title}")
        if other := _mismatched_dtype(operator, api, plain, name):
            yield plain.changing(name, replace(tensor, dtype=other)).refused(f"MismatchedDtypeOf{title}")
        if parameter.input is None:
            yield plain.changing(name, replace(tensor, shape=(*tensor.shape, 1))).refused(f"WrongRankOf{title}")
            yield plain.changing(name, replace(tensor, shape=(0, *tensor.shape[1:]))).refused(f"WrongShapeOf{title}")
    for refusal in refused_shapes(operator) + refused_attrs(operator):
        if has_attrs(function, refusal.call, samples.sample_attrs(operator)):
            yield make_case(refusal.label, function, signature, refusal.call).refused(refusal.label)
    for attr in function.attrs:
        if attr.passing is Passing.INDEX or (attr.passing is Passing.SCALAR and attr.attr.type is not AttrType.FLOAT):
            yield replace(plain, malformed=attr.attr.name).refused(f"Malformed{pascal_case(attr.name)}")
    if named := function.dtype_parameter:
        for dtype in [each for each in DType if each not in operator.spec.dtypes][:1]:
            yield plain.with_values({named.declared: dtype.names.code}).refused(f"Unsupported{pascal_case(named.name)}")
    for extra in (each for each in function.extras if each.unsupported):
        yield replace(plain, nulls=plain.nulls - {extra.name}).refused(f"Given{pascal_case(extra.name)}")
    for index, combination in enumerate(function.refusals):
        if values := _values_that_meet(combination, {**plain.attrs, **plain.extras}):
            yield plain.with_values(values).refused(f"Combination{index}")


def _values_that_meet(refusal: Refusal, usual: Attrs) -> Attrs:
    """Empty if the tests contradict each other."""
    values = {}
    for name in dict.fromkeys(test.name for test in refusal.tests):
        tests = [test for test in refusal.tests if test.name == name]
        bounds = [test.operand for test in tests]
        nearby = [each + step * max(1, abs(each) // 2) for each in bounds for step in (-1, 1) if abs(each) < 2**62]
        kind = float if isinstance(usual[name], float) else bool if isinstance(usual[name], bool) else int
        candidates = (*bounds, *nearby, *((low + high) / 2 for low, high in combinations(bounds, 2)), 0)
        found = [kind(each) for each in candidates if all(test.holds(kind(each)) for test in tests)]
        if not found:
            return {}
        values[name] = found[0]
    return values


def _mismatched_dtype(operator: Operator, api: Interface, case: Case, name: str) -> DType | None:
    """A dtype, one of the operator's own if possible, that the tensor `name` cannot have beside the others."""
    function = case.function
    candidates = [*operator.spec.dtypes, *USUAL_DTYPES]
    tensor = next(each for each in function.tensors if each.name == name)
    if tensor in promoted_inputs(api, function):
        return next((dtype for dtype in candidates if dtype not in api.promotable), None)
    if api.casts and not tensor.input:
        result = case.signature.outputs[function.outputs.index(tensor)]
        return next((dtype for dtype in candidates if not can_cast(result, dtype)), None)
    exact = function.inputs + (() if api.casts else function.outputs)
    accepted = {(signature.inputs + signature.outputs)[: len(exact)] for signature in operator.spec.signatures}
    for dtype in candidates:
        if tuple(dtype if each.name == name else case.tensors[each.name].dtype for each in exact) not in accepted:
            return dtype
    return None


def conversion_cases(operator: Operator, api: Interface, signature: Signature) -> Iterator[Case]:
    """Calls with other dtypes than the kernel's, which are all converted to or from those of `signature`."""
    plain = make_case("Plain", api.main, signature, samples.sample_call(operator))
    main = signature.main
    for parameter, result in zip(api.main.outputs, signature.outputs, strict=True):
        if api.casts and parameter.input is None:
            other = DType.FLOAT16 if result is DType.FLOAT32 else DType.FLOAT32
            cast = plain.changing(parameter.name, replace(plain.tensors[parameter.name], dtype=other, view=View.SLICED))
            yield replace(cast, label=f"Cast{pascal_case(parameter.name)}")
    operands = [tensor for tensor in api.promoted if tensor.output is None]
    lacking = [dtype for dtype in api.promotable if dtype not in operator.spec.dtypes]
    if api.falls_back and lacking and main is DType.FLOAT32 and len(operands) == len(api.promoted) > 0:
        tensors = {each.name: replace(plain.tensors[each.name], dtype=lacking[0]) for each in operands}
        yield replace(plain, label="InputsWithoutAKernel", tensors={**plain.tensors, **tensors})
        if operands[1:] and DType.FLOAT16 in api.promoting:
            tensors[operands[0].name] = replace(tensors[operands[0].name], dtype=DType.FLOAT16)
            yield replace(plain, label="InputWithoutAKernelBesideHalf", tensors={**plain.tensors, **tensors})
    if api.main.dtype_parameter:
        other = DType.INT32 if main.is_float else DType.BOOL
        tensors = {each.name: replace(plain.tensors[each.name], dtype=other) for each in operands}
        yield replace(plain, label="InputsOfAnotherDtype", tensors={**plain.tensors, **tensors})
    if len(api.promoted) < 2 or not operands or main not in USUAL_DTYPES:
        return
    name, tensor = operands[-1].name, plain.tensors[operands[-1].name]
    narrower = DType.FLOAT16 if main is DType.FLOAT32 else DType.INT32 if main.is_float else DType.BOOL
    if narrower in api.promoting:
        yield replace(plain.changing(name, replace(tensor, dtype=narrower)), label="NarrowerInput")
    port = operands[-1].port
    smaller = samples.broadcast_call(operator)
    may_be_0d = port.shape is ShapeRule.SCALAR or (smaller is not None and smaller.inputs[port.name] != tensor.shape)
    wider = DType.FLOAT32 if main.is_float else DType.INT64
    if may_be_0d and wider in api.promoting and main not in (wider, DType.BOOL):
        yield replace(plain.changing(name, Tensor((), wider)), label="WiderZeroDimensionalInput")
