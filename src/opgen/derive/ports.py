"""The ports of a backward operator: which gradients it takes and gives, and why it leaves others out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, count

from opgen.dtypes import DType
from opgen.errors import InputError, Problem
from opgen.space.operator import Extent, Operator
from opgen.spec import reserved
from opgen.spec.model import VECTOR_RULES, OpSpec, Port, ShapeRule


@dataclass(frozen=True)
class Ports:
    """`seeds` and `gradients` are keyed by the forward output's and the forward input's name."""

    seeds: Mapping[str, Port]
    carried: tuple[Port, ...]
    gradients: Mapping[str, Port]
    notes: tuple[str, ...]

    @property
    def inputs(self) -> tuple[Port, ...]:
        return (*self.seeds.values(), *self.carried)


def plan_ports(operator: Operator) -> Ports:
    """Raises InputError if there is no gradient to take or none to give."""
    spec = operator.spec
    carried = tuple(_carried(operator, port) for port in spec.inputs)
    own_inputs = {port.name: port for port in carried}
    # An output that is updated in place has its input's dtype.
    outputs = [replace(port, dtypes=own_inputs.get(port.name, port).dtypes) for port in spec.outputs]
    flat_outputs = {port.name: problem for port in outputs if (problem := _dtype_obstacle(spec, port))}
    flat_inputs = {port.name: problem for port in carried if (problem := _obstacle(spec, port))}
    for left_out, ports in ((flat_inputs, carried), (flat_outputs, outputs)):
        if len(left_out) == len(ports):
            raise InputError(left_out.values())

    left_out = flat_outputs | flat_inputs
    notes = [problem.message for problem in left_out.values()]
    seeded = [port for port in outputs if port.name not in flat_outputs]
    wanted = [port for port in carried if port.name not in flat_inputs]
    names = _gradient_names(spec, [port.name for port in (*seeded, *wanted)])
    notes += [
        f"the gradient of '{of}' is '{name}': 'd{of}' cannot be used" for of, name in names.items() if name != f"d{of}"
    ]
    shape = ShapeRule.SCALAR if _all_scalar(spec) else ShapeRule.SAME
    seeds = {port.name: Port(names[port.name], port.position, port.dtypes, shape) for port in seeded}
    gradients = {}
    for port in wanted:
        gradient = Port(names[port.name], port.position, () if port.name in seeds else _one_dtype(port))
        gradients[port.name] = gradient
        notes += _remarks(port, gradient)
    return Ports(seeds, carried, gradients, tuple(notes))


def _carried(operator: Operator, port: Port) -> Port:
    if port.shape in VECTOR_RULES:
        # The backward operator may have no reduction to take the axis from.
        return replace(port, axis=operator.axis if port.axis is None else port.axis)
    shaping = [each for each in operator.spec.inputs if each.shape not in (ShapeRule.SCALAR, *VECTOR_RULES)]
    return replace(port, shape=ShapeRule.SAME) if shaping == [port] and not port.optional else port


def _all_scalar(spec: OpSpec) -> bool:
    return all(port.shape is ShapeRule.SCALAR for port in spec.inputs)


def _dtype_obstacle(spec: OpSpec, port: Port) -> Problem | None:
    if any(dtype.is_float for dtype in port.dtypes or spec.dtypes):
        return None
    return Problem(f"'{port.name}' is never a float, so it has no gradient", port.position, "give it a float dtype")


def _obstacle(spec: OpSpec, port: Port) -> Problem | None:
    if port.shape is ShapeRule.SAME or _all_scalar(spec):
        return _dtype_obstacle(spec, port)
    message = (
        f"no gradient for the {port.shape} input '{port.name}': "
        "it is a sum over the axes that the input is repeated along, and no kernel pattern computes that"
    )
    fix = "derive from a copy with 'shape: same', and sum that gradient afterwards"
    return _dtype_obstacle(spec, port) or Problem(message, port.position, fix)


def _one_dtype(port: Port) -> tuple[DType, ...]:
    floats = tuple(dtype for dtype in port.dtypes if dtype.is_float)
    return floats if len(floats) < 2 else (DType.FLOAT32,)


def _remarks(port: Port, gradient: Port) -> Iterator[str]:
    if gradient.dtypes and gradient.dtypes != port.dtypes:
        yield f"'{gradient.name}' is always {gradient.dtypes[0]}: an output cannot follow the dtype of '{port.name}'"
    if port.optional:
        yield f"'{gradient.name}' is all zeros when '{port.name}' is absent"


def _gradient_names(spec: OpSpec, ports: list[str]) -> dict[str, str]:
    """A port that is updated in place has one name, so its gradient is updated in place too."""
    taken = [port.name for port in spec.inputs] + [attr.name for attr in spec.attrs]
    names: dict[str, str] = {}
    for port in dict.fromkeys(ports):
        for name in chain((f"d{port}", f"grad_{port}"), (f"grad{number}" for number in count(1))):
            if not reserved.check_operand(name) and not any(reserved.clash(name, other) for other in taken):
                break
        names[port] = name
        taken.append(name)
    return names


def with_row_seeds(operator: Operator, ports: Ports, still_reduces: bool) -> Ports:
    """Gives the gradient of a reduced output its shape. A kernel that reduces takes no input of one value a row."""
    seeds, notes = dict(ports.seeds), list(ports.notes)
    for port in operator.spec.outputs:
        if port.name not in seeds or operator.output_extents[port.name] is not Extent.ROW:
            continue
        if port.keepdims and not still_reduces:
            seeds[port.name] = replace(seeds[port.name], shape=ShapeRule.BROADCAST)
        else:
            notes.append(
                f"pass '{seeds[port.name].name}' expanded along the reduced axis, to the inputs' shape: "
                "this kernel cannot take one value for each row"
            )
    return replace(ports, seeds=seeds, notes=tuple(notes))
