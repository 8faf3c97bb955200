"""Splits an operator into kernel variants: one for each way that its optional inputs and attr branches can go."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from opgen.errors import InputError
from opgen.lower.ir import Builder, Kind, Value, rewrite, walk
from opgen.lower.leaky import use_leaky
from opgen.lower.translate import PortStates, translate
from opgen.space.operator import Operator
from opgen.spec.model import ShapeRule, Signature

MAX_VARIANTS = 64
"""Each variant is compiled for every dtype and schedule. Attr branches past this count become selects."""


@dataclass(frozen=True)
class Variant:
    """Tiling picks the variant whose host `conditions` all have the stated outcome."""

    conditions: tuple[tuple[Value, bool], ...]
    stores: Mapping[Signature, list[Value]]


def find_variants(builder: Builder, operator: Operator) -> tuple[list[Variant], list[str]]:
    """The variants, and the rewrites that were applied."""
    cases = list(_port_cases(builder, operator))
    variants: list[Variant] = []
    rewrites: list[str] = []
    for conditions, states in cases:
        stores = {}
        for signature in operator.spec.signatures:
            translated, applied = translate(builder, operator, signature, states)
            rewrites += applied
            stores[signature] = use_leaky(translated, rewrites)
        variants += _branch(Variant(conditions, stores), MAX_VARIANTS // len(cases))
    for variant in variants:
        _check_guards(operator, variant)
    return variants, rewrites


def _port_cases(builder: Builder, operator: Operator) -> Iterator[tuple[tuple[tuple[Value, bool], ...], PortStates]]:
    read = {node.value for node in operator.graph.nodes if node.op in ("input", "present")}
    choices: list[list[tuple[str, str]]] = []
    count = 1
    for port in (port for port in operator.spec.inputs if port.name in read):
        may_be_scalar = port.shape in (ShapeRule.SCALAR_OR_SAME, ShapeRule.SCALAR_OR_VECTOR)
        states = ["tensor", *["scalar"] * may_be_scalar, *["absent"] * port.optional]
        choices.append([(port.name, state) for state in states])
        count *= len(states)
        if count > MAX_VARIANTS:
            message = f"the optional and scalar_or_same inputs make more than {MAX_VARIANTS} kernel variants"
            raise InputError(message, port.position, "fix the shape or presence of some of them")
    for case in product(*choices):
        conditions = []
        for (name, state), options in zip(case, choices, strict=True):
            if (name, "absent") in options:
                conditions.append((builder.make("present", kind=Kind.BOOL, detail=name), state != "absent"))
            if (name, "scalar") in options and state != "absent":
                conditions.append((builder.make("one_element", kind=Kind.BOOL, detail=name), state == "scalar"))
        absent, scalar = (frozenset(name for name, state in case if state == kind) for kind in ("absent", "scalar"))
        yield tuple(conditions), PortStates(absent, scalar)


def _branch(variant: Variant, allowance: int) -> list[Variant]:
    condition = _outermost_condition(variant)
    if condition is None or allowance < 2:
        return [variant]
    taken = _branch(_assuming(variant, condition, True), allowance // 2)
    return taken + _branch(_assuming(variant, condition, False), allowance - len(taken))


def _bare(condition: Value) -> Value:
    return condition.args[0] if condition.op == "not" else condition


def _outermost_condition(variant: Variant) -> Value | None:
    """Deciding the outermost branch first can remove the others."""
    for value in reversed(walk(store for stores in variant.stores.values() for store in stores)):
        for arg in () if value.on_host else value.args:
            if arg.on_host and arg.kind is Kind.BOOL and not arg.is_const:
                return _bare(arg)
    return None


def _assuming(variant: Variant, condition: Value, outcome: bool) -> Variant:
    builder = condition.builder

    def decide(value: Value, args: list[Value]) -> Value:
        args = [
            builder.const(outcome == (arg is condition), Kind.BOOL) if _bare(arg) is condition else arg for arg in args
        ]
        return builder.make(value.op, *args, kind=value.kind, detail=value.detail)

    stores = {signature: rewrite(roots, decide) for signature, roots in variant.stores.items()}
    return Variant((*variant.conditions, (condition, outcome)), stores)


def _check_guards(operator: Operator, variant: Variant) -> None:
    for value in walk(store for stores in variant.stores.values() for store in stores):
        if value.op == "absent":
            name = value.detail.stream.name
            node = next(node for node in operator.graph.nodes if node.op == "input" and node.value == name)
            fix = f"write '{name} if present({name}) else ...'"
            raise InputError(f"'{name}' is read even when it is absent", operator.graph.positions[node], fix)
