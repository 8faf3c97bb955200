"""The GoogleTest cases of tiling and of shape inference."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from opgen.dtypes import DType
from opgen.emit import samples
from opgen.emit.cpp import attr_literal, attr_type, braces
from opgen.emit.refusals import Refusal, refused_attrs, refused_shapes
from opgen.emit.samples import UNKNOWN_RANK, UNKNOWN_SIZE, Call
from opgen.emit.unit_tests.cases import LENGTH, ROWS, Case, dtype_cases, form_cases
from opgen.language import operations
from opgen.names import camel_case
from opgen.space.operator import Operator
from opgen.space.shapes import CallShapes, Shape
from opgen.spec.model import Attr, AttrType, OpSpec

_LARGE = (4099, 1031)
_PAST_32_BITS = (2**20 + 1, 2**12 + 1)


@dataclass(frozen=True)
class HostCase:
    """`inputs` and `outputs` are C++ initializer lists, and `attrs` a list of arguments.

    `elements` is what tiling has to share out, where that is simply the outputs' size.
    """

    name: str
    inputs: str
    outputs: str
    attrs: str
    is_accepted: bool
    elements: int | None = None
    fills_chip: bool = False


@dataclass(frozen=True)
class AttrParameter:
    """A parameter of the tests' `Attrs` function, and the value that it passes on."""

    name: str
    declaration: str
    stored_type: str
    value: str


def attr_parameters(spec: OpSpec) -> list[AttrParameter]:
    def describe(attr: Attr) -> AttrParameter:
        name = f"{camel_case(attr.name).rstrip('_')}Value{'_' * attr.name.endswith('_')}"
        stored = "std::string" if attr.type is AttrType.STRING else attr_type(attr)
        if attr.is_sequence:
            return AttrParameter(attr.name, f"const {stored}& {name}", stored, name)
        if attr.is_list:
            return AttrParameter(attr.name, f"int64_t {name}", "std::vector<int64_t>", f"{{{name}}}")
        return AttrParameter(attr.name, f"{attr_type(attr)} {name}", stored, name)

    return [describe(attr) for attr in spec.defined_attrs]


def tiling_cases(operator: Operator) -> list[HostCase]:
    spec = operator.spec
    accepted = [_sharing_out(operator, case) for case in _accepted_by_tiling(operator)]
    refused = [*refused_shapes(operator), *refused_attrs(operator), *_wrong_outputs(operator)]
    cases = [*(_plain(operator, each.label, each.call) for each in refused), *_wrong_dtypes(operator)]
    return [*accepted, *(_describe(spec, case, "Refuses", is_accepted=False) for case in cases)]


def inference_cases(operator: Operator) -> list[HostCase]:
    spec = operator.spec
    common = samples.sized_shape(operator, ROWS, LENGTH)
    accepted = [_plain(operator, "KnownSizes", samples.sample_call(operator, common)), *_edges(operator)]
    outputs = accepted[0].call.outputs
    forms = (case for case in form_cases(operator) if not case.label.startswith("Long"))
    accepted += [case for case in forms if case.label != "OtherAttrs" or case.call.outputs != outputs]
    if samples.has_full_input(operator):
        accepted += _unknown_shapes(operator, common)
    refused = [_plain(operator, each.label, each.call) for each in refused_shapes(operator)]
    return [
        *(_describe(spec, case, "Infers", is_accepted=True) for case in accepted),
        *(_describe(spec, case, "Refuses", is_accepted=False) for case in refused),
    ]


def _plain(operator: Operator, label: str, call: Call) -> Case:
    return Case(label, samples.plain_signature(operator.spec), call)


def _edges(operator: Operator) -> Iterator[Case]:
    if empty := samples.empty_call(operator):
        yield _plain(operator, "EmptyTensors", empty)
        if not samples.used_axes(operator):
            yield _plain(operator, "ZeroDimensionalTensors", samples.sample_call(operator, ()))
    if empty := samples.empty_axis_call(operator):
        yield _plain(operator, "EmptyAxis", empty)


def _unknown_shapes(operator: Operator, common: Shape) -> Iterator[Case]:
    unknown = {"OneUnknownSize": (UNKNOWN_SIZE, *common[1:]), "UnknownSizes": (UNKNOWN_SIZE,) * len(common)}
    for label, sizes in (unknown | {"UnknownRank": UNKNOWN_RANK}).items():
        yield _plain(operator, label, samples.unknown_call(operator, sizes))


def _accepted_by_tiling(operator: Operator) -> Iterator[Case]:
    def call(rows: int, length: int) -> Call:
        return samples.sample_call(operator, samples.sized_shape(operator, rows, length))

    yield from dtype_cases(operator, call(*_LARGE), operator.spec.shared_signatures)
    if samples.has_full_input(operator):
        yield _plain(operator, "FewElements", call(ROWS, LENGTH))
        huge = call(*_PAST_32_BITS)
        if not CallShapes.of(operator, huge.inputs, huge.attrs).has_too_many_positions:
            yield _plain(operator, "SizesPast32Bits", huge)
    yield from _edges(operator)
    yield from form_cases(operator)


def _sharing_out(operator: Operator, case: Case) -> HostCase:
    elements = math.prod(next(iter(case.call.outputs.values())))
    is_flat = not operator.reduced_axes and not operator.runs and operator.split is None
    is_flat = is_flat and all(math.prod(shape) in (1, elements) for shape in case.call.inputs.values())
    shapes = CallShapes.of(operator, case.call.inputs, case.call.attrs)
    folded = (shapes.covered(node)[0] for node in operator.graph.nodes if node.op in operations.REDUCTIONS)
    largest = max(map(math.prod, (*case.call.outputs.values(), *folded)))
    described = _describe(operator.spec, case, "SharesOut", is_accepted=True)
    fills_chip = largest >= math.prod(_LARGE) and not _reduces_down_columns(shapes)
    return replace(described, elements=elements if is_flat else None, fills_chip=fills_chip)


def _reduces_down_columns(shapes: CallShapes) -> bool:
    """Then the cores share only the columns, in groups of a vector or more, and these may be few."""
    return any(shapes.rank - 2 in shapes.indices(axes.within_runs) for axes in shapes.operator.reduced_axes)


def _wrong_outputs(operator: Operator) -> Iterator[Refusal]:
    call = samples.sample_call(operator)
    for index, (name, shape) in enumerate(call.outputs.items()):
        yield Refusal(f"WrongShapeOfOutput{index}", replace(call, outputs={**call.outputs, name: (2, *shape)}))


def _wrong_dtypes(operator: Operator) -> Iterator[Case]:
    """For each port, a dtype that it cannot have beside the others: one of the operator's own if possible."""
    spec = operator.spec
    signature, call = samples.plain_signature(spec), samples.sample_call(operator)
    accepted = {(each.inputs, each.outputs) for each in spec.signatures}

    def changed(dtypes: tuple[DType, ...], index: int) -> Iterator[tuple[DType, ...]]:
        return ((*dtypes[:index], dtype, *dtypes[index + 1 :]) for dtype in (*spec.dtypes, *DType))

    for index in range(len(spec.inputs)):
        others = (each for each in changed(signature.inputs, index) if each not in {pair[0] for pair in accepted})
        if inputs := next(others, None):
            yield Case(f"WrongDtypeOfInput{index}", replace(signature, inputs=inputs), call)
    for index in range(len(spec.outputs)):
        others = (each for each in changed(signature.outputs, index) if (signature.inputs, each) not in accepted)
        if outputs := next(others, None):
            yield Case(f"WrongDtypeOfOutput{index}", replace(signature, outputs=outputs), call)


def _describe(spec: OpSpec, case: Case, verb: str, is_accepted: bool) -> HostCase:
    def tensor(dtype: DType, shape: Shape | None) -> str:
        return "Absent()" if shape is None else f"Nd(ge::{dtype.ge}, {braces(shape)})"

    def read_by_host(attr: Attr) -> str:
        # Between them, the tests of inference and of tiling pass both dtypes.
        return f"Holding<int{32 if verb == 'Infers' else 64}_t>({braces(samples.axis_entries(attr.name, call.attrs))})"

    call, signature = case.call, case.signature
    inputs = (call.inputs.get(port.name) for port in spec.inputs)
    outputs = (call.outputs.get(port.name) for port in spec.outputs)
    return HostCase(
        name=verb + case.label,
        inputs=braces(spec.with_host_inputs(map(tensor, signature.inputs, inputs), read_by_host)),
        outputs=braces(map(tensor, signature.outputs, outputs)),
        attrs=", ".join(attr_literal(attr, call.attrs[attr.name]) for attr in spec.defined_attrs),
        is_accepted=is_accepted,
    )
