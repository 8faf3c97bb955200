"""The ports of a backward operator: which gradients it takes and gives, and why it leaves others out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

from opgen.derive.output_rules import passed_back, rule_notes
from opgen.dtypes import DType
from opgen.errors import InputError, Problem, suggest
from opgen.language.axes import axes_text
from opgen.space.operator import Operator
from opgen.spec import reserved
from opgen.spec.model import ROW_RULES, SHAPING_RULES, VECTOR_RULES, OpSpec, Port, ShapeRule


@dataclass(frozen=True)
class Ports:
    """`seeds` and `gradients` are keyed by the forward output's and the forward input's name.

    `expanded` names the reduced outputs whose gradient may come repeated along the reduced axis.
    """

    seeds: Mapping[str, Port]
    carried: tuple[Port, ...]
    saved: tuple[Port, ...]
    gradients: Mapping[str, Port]
    expanded: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def inputs(self) -> tuple[Port, ...]:
        return (*self.seeds.values(), *self.carried, *self.saved)


def plan_ports(operator: Operator, wrt: Sequence[str] = (), saved: Sequence[str] = ()) -> Ports:
    """Raises InputError if there is no gradient to take or none to give."""
    spec, is_plain = operator.spec, not wrt and not saved
    carried = {port.name: _carried(operator, port) for port in spec.inputs}
    # An output that is updated in place has its input's dtype.
    outputs = {port.name: carried.get(port.name, port) for port in spec.outputs}
    if problems := [
        *_misnamed(spec, "--wrt", wrt, "input", carried),
        *_misnamed(spec, "--saved", saved, "output", outputs),
    ]:
        raise InputError(problems)
    if problems := list(_unusable(spec, [carried[name] for name in wrt], [outputs[name] for name in saved])):
        raise InputError(problems)

    # Gradients that need no sum come first, and a caller who knows only those may leave out the rest.
    unsummed = [name for name, port in carried.items() if port.shape is ShapeRule.SAME or all_scalar(spec)]
    usual = unsummed if spec.has_lists else [*unsummed, *carried]
    wanted, flat_inputs = _floats(spec, [carried[name] for name in dict.fromkeys(wrt or usual)])
    seeded, flat_outputs = _floats(spec, [port for name, port in outputs.items() if name not in saved])
    notes = list(dict.fromkeys(flat_outputs + flat_inputs))
    names = _gradient_names(spec, [port.name for port in (*seeded, *wanted)], saved)
    notes += [
        f"the gradient of '{of}' is '{name}': 'd{of}' cannot be used" for of, name in names.items() if name != f"d{of}"
    ]
    expanded = tuple(port.name for port in seeded if is_plain and _has_plain_rows(operator, port.name))
    seeds = {}
    for port in seeded:
        seed = replace(passed_back(operator, port, port.name in expanded), name=names[port.name], is_list=port.is_list)
        seeds[port.name] = seed
        notes += rule_notes(operator, port.name, seed)
    passed = tuple(
        replace(passed_back(operator, outputs[name]), optional=False, is_list=spec.has_lists)
        for name in dict.fromkeys(saved)
    )
    notes += [note for port in passed for note in rule_notes(operator, port.name, port)]
    gradients = {}
    for port in wanted:
        gradient = Port(names[port.name], port.position, is_list=port.is_list)
        is_extra = is_plain and port.name not in unsummed and wanted[0].name in unsummed
        if is_extra and port.name in seeds and port.shape in SHAPING_RULES:
            # Callers who know only the first gradients do not expect this one's input to be overwritten.
            gradient = replace(gradient, name=_gradient_names(spec, [port.name], list(names.values()))[port.name])
        if gradient.name not in (seed.name for seed in seeds.values()):
            gradient = replace(gradient, dtypes=_one_dtype(spec, port), optional=is_extra)
        gradients[port.name] = gradient
        notes += _remarks(port, gradient)
    return Ports(seeds, tuple(carried.values()), passed, gradients, expanded, tuple(notes))


def all_scalar(spec: OpSpec) -> bool:
    return all(port.shape is ShapeRule.SCALAR for port in spec.inputs)


def _carried(operator: Operator, port: Port) -> Port:
    """The backward operator may have no reduction to take a port's axes from."""
    axes = operator.inputs[port.name].axes
    if port.shape in VECTOR_RULES or port.shape in ROW_RULES:
        return replace(port, axis=axes_text(axes) if axes.single is None else axes.single)
    shaping = [each for each in operator.spec.inputs if each.shape in SHAPING_RULES]
    return replace(port, shape=ShapeRule.SAME) if shaping == [port] and not port.optional else port


def _has_plain_rows(operator: Operator, output: str) -> bool:
    """Whether the output is reduced along the formula's only axis, with no other shapes in play."""
    shape = operator.cases[0].outputs[output]
    others = (ShapeRule.BROADCAST, ShapeRule.TRAILING, *ROW_RULES)
    return (
        len(operator.reduced_axes) == len(operator.cases) == 1
        and operator.reduced_axes[0].single is not None
        and shape.reduced.equals(operator.reduced_axes[0])
        and (operator.split, shape.like, type(shape.keepdims)) == (None, None, bool)
        and not any(port.shape in others for port in operator.spec.inputs)
    )


def _misnamed(spec: OpSpec, flag: str, names: Sequence[str], kind: str, ports: Mapping[str, Port]) -> Iterator[Problem]:
    for name in (name[:80] for name in names if name not in ports):
        yield Problem(
            f"{flag} names '{name}', which is not an {kind} of {spec.op}", spec.position, suggest(name, ports)
        )


def _unusable(spec: OpSpec, wrt: Sequence[Port], saved: Sequence[Port]) -> Iterator[Problem]:
    yield from filter(None, (_never_float(spec, port) for port in wrt))
    for port in (port for port in wrt if spec.has_lists and port.shape is ShapeRule.SCALAR):
        yield Problem(f"'{port.name}' is a scalar beside lists, which has no gradient", port.position, "leave it out")
    for port in (port for port in saved if spec.is_in_place(port.name)):
        message = f"'{port.name}' is updated in place, so that name already passes in its old value"
        yield Problem(message, port.position, "give the output a name of its own, or do not save it")
    if saved and all(_never_float(spec, port) for port in spec.outputs if port.name not in {s.name for s in saved}):
        message = "a saved output has no gradient port, and that leaves no gradient to start from"
        yield Problem(message, saved[0].position, "save fewer outputs; the others are recomputed")


def _floats(spec: OpSpec, ports: Sequence[Port]) -> tuple[list[Port], list[str]]:
    """The ports that have a gradient, and a note for each of the others."""
    flat = {port.name: problem for port in ports if (problem := _never_float(spec, port))}
    if len(flat) == len(ports):
        raise InputError(flat.values())
    return [port for port in ports if port.name not in flat], [problem.message for problem in flat.values()]


def _never_float(spec: OpSpec, port: Port) -> Problem | None:
    if any(dtype.is_float for dtype in port.dtypes or spec.dtypes):
        return None
    return Problem(f"'{port.name}' is never a float, so it has no gradient", port.position, "give it a float dtype")


def _one_dtype(spec: OpSpec, port: Port) -> tuple[DType, ...]:
    floats = tuple(dtype for dtype in port.dtypes or (() if spec.shows_main_dtype else spec.dtypes) if dtype.is_float)
    return floats if len(floats) < 2 else (DType.FLOAT32,)


def _remarks(port: Port, gradient: Port) -> Iterator[str]:
    if gradient.dtypes and gradient.dtypes != port.dtypes:
        yield f"'{gradient.name}' is always {gradient.dtypes[0]}, whichever dtype '{port.name}' has"
    if port.optional:
        yield f"'{gradient.name}' is all zeros when '{port.name}' is absent"


def _gradient_names(spec: OpSpec, ports: list[str], others: Sequence[str]) -> dict[str, str]:
    """A port that is updated in place has one name, so its gradient is updated in place too."""
    taken = [port.name for port in spec.inputs] + [attr.name for attr in spec.attrs] + [*others]
    names: dict[str, str] = {}
    for port in dict.fromkeys(ports):
        for name in chain((f"d{port}", f"grad_{port}"), (f"grad{number}" for number in count(1))):
            if not reserved.check_operand(name) and not any(reserved.clash(name, other) for other in taken):
                break
        names[port] = name
        taken.append(name)
    return names
