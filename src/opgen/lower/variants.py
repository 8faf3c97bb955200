"""Splits an operator into kernel variants: one for each way that its optional inputs and attr branches can go."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import product

from opgen.errors import InputError
from opgen.lower import maths
from opgen.lower.ir import Builder, Kind, Value, rewrite, walk
from opgen.lower.outcomes import Outcome, Outcomes
from opgen.lower.shortcuts import Shortcuts
from opgen.lower.translate import PortStates, case_conditions, translate
from opgen.space.operator import Operator
from opgen.spec.limits import BRANCHING_BUDGET, MAX_STEPS, MAX_VARIANTS
from opgen.spec.model import MAYBE_SCALAR_RULES, Signature

# Beside its operations, a body takes about as long to write as this many more. So does a library function.
_BODY_STEPS = 20
_FUNCTION_STEPS = 20


@dataclass(frozen=True)
class Variant:
    """Tiling picks the variant whose host `conditions` all have the stated outcome.

    `shortcut` is the one among them, if any, under which cheaper forms are right.
    """

    conditions: tuple[Outcome, ...]
    stores: Mapping[Signature, list[Value]]
    shortcut: Value | None = None

    @cached_property
    def steps(self) -> int:
        return sum(map(_steps, self.stores.values()))

    @cached_property
    def open_conditions(self) -> list[Value]:
        """The host conditions that its instructions read, the outermost first: deciding that can remove the others."""
        values = reversed(walk(store for stores in self.stores.values() for store in stores))
        args = (arg for value in values if not value.on_host for arg in value.args)
        return list(dict.fromkeys(_bare(a) for a in args if a.on_host and a.kind is Kind.BOOL and not a.is_const))


def find_variants(builder: Builder, operator: Operator) -> tuple[list[Variant], list[str]]:
    """The variants, and the rewrites that were applied."""
    outcomes = Outcomes(operator.spec.attrs)
    cases = [
        each for case in _port_cases(builder, operator) for each in _shape_cases(builder, operator, outcomes, *case)
    ]
    if len(cases) > MAX_VARIANTS:
        message = f"the optional ports and the outputs' shapes make more than {MAX_VARIANTS} kernel variants"
        raise InputError(message, operator.spec.outputs[0].position, "fix the shape or presence of some of them")
    brancher = _Brancher(outcomes)
    variants = []
    for conditions, states in cases:
        stores = {}
        for signature in operator.spec.signatures:
            stores[signature], applied = translate(builder, operator, signature, states)
            _check_size(operator, len(cases), stores[signature])
            brancher.rewrites += applied
        variants.append(Variant(conditions, stores))
    variants = brancher.branched(variants)
    for variant in variants:
        _check_guards(operator, variant)
    return variants, brancher.rewrites


def _steps(stores: Sequence[Value]) -> int:
    values = (value for value in walk(stores) if not value.on_host)
    return _BODY_STEPS + sum(_FUNCTION_STEPS if value.op in maths.EXPANSIONS else 1 for value in values)


def _check_size(operator: Operator, case_count: int, stores: Sequence[Value]) -> None:
    signature_count, steps = len(operator.spec.signatures), _steps(stores)
    if signature_count * case_count * steps > MAX_STEPS:
        factors = f"{signature_count} combinations of dtypes x {case_count} of optional and scalar inputs x {steps}"
        message = f"the kernel would have more than {MAX_STEPS:,} steps: {factors} in the formula"
        raise InputError(message, operator.spec.formula.position(1, 0), "list fewer dtypes, or make two operators")


def _port_cases(builder: Builder, operator: Operator) -> Iterator[tuple[tuple[Outcome, ...], PortStates]]:
    read = {node.value for node in operator.graph.nodes if node.op in ("input", "present")}
    choices: list[list[tuple[str, str]]] = []
    count = 1
    inputs = [port for port in operator.spec.inputs if port.name in read]
    for port in (*inputs, *(port for port in operator.spec.outputs if port.optional)):
        may_be_scalar = operator.spec.shape_rule(port) in MAYBE_SCALAR_RULES
        states = ["tensor", *["scalar"] * may_be_scalar, *["absent" if port in inputs else "unwanted"] * port.optional]
        choices.append([(port.name, state) for state in states])
        count *= len(states)
        if count > MAX_VARIANTS:
            message = f"the optional ports and scalar_or_same inputs make more than {MAX_VARIANTS} kernel variants"
            raise InputError(message, port.position, "fix the shape or presence of some of them")
    for case in product(*choices):
        conditions = []
        for (name, state), options in zip(case, choices, strict=True):
            if (name, "absent") in options:
                conditions.append((builder.make("present", kind=Kind.BOOL, detail=name), state != "absent"))
            if (name, "scalar") in options and state != "absent":
                conditions.append((builder.make("one_element", kind=Kind.BOOL, detail=name), state == "scalar"))
            if (name, "unwanted") in options:
                conditions.append((builder.make("wanted", kind=Kind.BOOL, detail=name), state != "unwanted"))
        kinds = ("absent", "scalar", "unwanted")
        absent, scalar, unwanted = (frozenset(name for name, state in case if state == kind) for kind in kinds)
        yield tuple(conditions), PortStates(absent, scalar, unwanted)


def _shape_cases(
    builder: Builder, operator: Operator, outcomes: Outcomes, conditions: tuple[Outcome, ...], states: PortStates
) -> Iterator[tuple[tuple[Outcome, ...], PortStates]]:
    """Each set of the outputs' shapes that a call with these ports can have."""
    for number in range(len(operator.cases)):
        own, given = replace(states, case=number), conditions
        for test, outcome in case_conditions(builder, operator, own).items():
            forced = bool(test.detail) if test.is_const else outcomes.settled(given, [test]).get(test)
            if forced not in (None, outcome):
                break
            given += ((test, outcome),) * (forced is None)
        else:
            yield given, own


class _Brancher:
    """Splits variants while the limits allow. A branch that is left stays a select."""

    def __init__(self, outcomes: Outcomes) -> None:
        self.rewrites: list[str] = []
        self._outcomes = outcomes
        self._spare_variants = 0
        self._spare_steps = 0

    def branched(self, variants: list[Variant]) -> list[Variant]:
        steps = sum(variant.steps for variant in variants)
        self._spare_variants = MAX_VARIANTS - len(variants)
        self._spare_steps = min(max(BRANCHING_BUDGET - steps, steps // 2), MAX_STEPS - steps)
        variants = [self._settled(variant) for variant in variants]
        # A level at a time, so that no branch uses up the limits for the others.
        while len(deeper := _each(self._on_condition, variants)) > len(variants):
            variants = deeper
        if any(variant.open_conditions for variant in variants):
            self.rewrites.append("branches on attrs as selects, since more variants would pass a limit")
        return _each(self._on_shortcuts, variants)

    def _on_condition(self, variant: Variant) -> list[Variant]:
        if not variant.open_conditions or not self._spare_variants:
            return [variant]
        condition = variant.open_conditions[0]
        sides = (Variant((*variant.conditions, (condition, each)), variant.stores) for each in (True, False))
        return self._if_allowed(variant, [self._settled(side) for side in sides])

    def _on_shortcuts(self, variant: Variant) -> list[Variant]:
        """All of them share one variant, since only odd values of the attrs need the other."""
        shortcuts = Shortcuts()
        stores = {signature: shortcuts.take(roots) for signature, roots in variant.stores.items()}
        if not shortcuts.needs:
            return [variant]
        condition = reduce(Value.__and__, shortcuts.needs)
        settled = {condition: True} if condition.is_const else self._outcomes.settled(variant.conditions, [condition])
        if condition in settled:
            found = [Variant(variant.conditions, stores) if settled[condition] else variant]
        else:
            sides = ((True, stores), (False, variant.stores))
            both = [Variant((*variant.conditions, (condition, holds)), own, condition) for holds, own in sides]
            found = self._if_allowed(variant, both)
        if found[0] is not variant:
            self.rewrites += shortcuts.applied
        return found

    def _if_allowed(self, variant: Variant, sides: list[Variant]) -> list[Variant]:
        growth = sum(side.steps for side in sides) - variant.steps
        if not self._spare_variants or growth > self._spare_steps:
            return [variant]
        self._spare_variants -= 1
        self._spare_steps -= growth
        return sides

    def _settled(self, variant: Variant) -> Variant:
        """Without the branches that its conditions, or the attrs' choices and bounds, rule out."""
        while known := self._outcomes.settled(variant.conditions, variant.open_conditions):
            variant = _assuming(variant, known)
        return variant


def _each(split: Callable[[Variant], list[Variant]], variants: Sequence[Variant]) -> list[Variant]:
    return [part for variant in variants for part in split(variant)]


def _bare(condition: Value) -> Value:
    return condition.args[0] if condition.op == "not" else condition


def _assuming(variant: Variant, known: Mapping[Value, bool]) -> Variant:
    def decided(arg: Value) -> Value:
        bare = _bare(arg)
        return arg.builder.const(known[bare] == (arg is bare), Kind.BOOL) if bare in known else arg

    def rule(value: Value, args: list[Value]) -> Value:
        return value.over([decided(arg) for arg in args])

    return Variant(variant.conditions, {signature: rewrite(roots, rule) for signature, roots in variant.stores.items()})


def _check_guards(operator: Operator, variant: Variant) -> None:
    for value in walk(store for stores in variant.stores.values() for store in stores):
        if value.op == "absent":
            name = value.detail.stream.name
            node = next(node for node in operator.graph.nodes if node.op == "input" and node.value == name)
            fix = f"write '{name} if present({name}) else ...'"
            raise InputError(f"'{name}' is read even when it is absent", operator.graph.positions[node], fix)
