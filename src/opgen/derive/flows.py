"""Parts of a gradient, each with the conditions under which it counts.

The conditions travel beside the product and are applied last. Applied first, as PyTorch does, they would leave a zero
for the NaN or infinity of an untaken arm to multiply.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from opgen.derive.products import Product, common_part, opened, term_of, total, whole
from opgen.derive.terms import Terms
from opgen.language.graph import Node

Guard = tuple[Node, bool]
"""A condition, and the outcome that lets a flow through."""

# Past these sizes, parts are folded into one term, which keeps the gradient's length linear in the formula's.
_MAX_FLOWS = 3
_MAX_FACTORS = 10
_MAX_GUARDS = 6
_MAX_HOST_GUARDS = 64
_MAX_PAIRED_FLOWS = 32


@dataclass(frozen=True)
class Flow:
    product: Product
    guards: tuple[Guard, ...] = ()

    def times(self, product: Product) -> "Flow":
        return replace(self, product=self.product * product)

    def only_if(self, condition: Node, outcome: bool = True) -> "Flow":
        while condition.op == "not":
            condition, outcome = condition.args[0], not outcome
        return replace(self, guards=tuple(dict.fromkeys((*self.guards, (condition, outcome)))))

    def without(self, guards: Sequence[Guard]) -> "Flow":
        return replace(self, guards=tuple(guard for guard in self.guards if guard not in guards))

    def mapped(self, change: Callable[[Node], Node]) -> "Flow":
        factors, divisors = (tuple(map(change, part)) for part in (self.product.factors, self.product.divisors))
        guards = tuple((change(condition), outcome) for condition, outcome in self.guards)
        return Flow(Product(self.product.coefficient) * Product(factors=factors, divisors=divisors), guards)

    @property
    def is_void(self) -> bool:
        return not self.product.coefficient or len(dict(self.guards)) < len(set(self.guards))


def merged(terms: Terms, flows: Iterable[Flow]) -> list[Flow]:
    """The same sum in a few short flows."""
    joined = _joined(terms, flows)
    if len(joined) > _MAX_FLOWS:
        common = common_guards(joined)
        parts = [flow.without(common) for flow in joined]
        joined = [Flow(_sum(terms, parts), common)]
        if condition := any_passes(terms, parts):
            joined = [joined[0].only_if(condition)]
    return [_shortened(terms, flow) for flow in joined]


def summed(terms: Terms, flows: Iterable[Flow]) -> Product:
    """The sum of the flows, with their conditions applied."""
    return _sum(terms, _joined(terms, flows))


def common_guards(flows: Sequence[Flow]) -> tuple[Guard, ...]:
    return tuple(guard for guard in flows[0].guards if all(guard in flow.guards for flow in flows))


def any_passes(terms: Terms, flows: Sequence[Flow]) -> Node | None:
    """The condition under which at least one of the flows counts; None if one always does."""
    if not all(flow.guards for flow in flows):
        return None
    return terms.joined("or", (_all_hold(terms, flow.guards) for flow in flows))


def _joined(terms: Terms, flows: Iterable[Flow]) -> list[Flow]:
    """Adds the flows that have the same conditions, and makes a `where` of two that differ in one outcome."""
    groups: dict[frozenset[Guard], list[Flow]] = {}
    for flow in flows:
        if not flow.is_void:
            groups.setdefault(frozenset(flow.guards), []).append(flow)
    sums = [Flow(total(terms, (flow.product for flow in group)), group[0].guards) for group in groups.values()]
    sums = [flow for flow in sums if not flow.is_void]
    for first, second in combinations(sums[:_MAX_PAIRED_FLOWS], 2):
        differing = set(first.guards) ^ set(second.guards)
        if len(differing) == 2 and len(dict(differing)) == 1:
            condition = next(iter(differing))[0]
            chosen, other = (first, second) if (condition, True) in first.guards else (second, first)
            both = Flow(_either(terms, condition, chosen.product, other.product), common_guards([first, second]))
            return _joined(terms, [both if flow is first else flow for flow in sums if flow is not second])
    return sums


def _either(terms: Terms, condition: Node, chosen: Product, other: Product) -> Product:
    common = common_part([chosen, other])
    arms = term_of(terms, chosen / common), term_of(terms, other / common)
    return common * opened(terms, terms.where(condition, *arms))


def _sum(terms: Terms, flows: Sequence[Flow]) -> Product:
    if not any(flow.guards for flow in flows):
        return total(terms, (flow.product for flow in flows))
    if common := common_guards(flows):
        inner = _sum(terms, [flow.without(common) for flow in flows])
        return whole(_guarded(terms, common, term_of(terms, inner)))
    for condition, _ in flows[0].guards:
        if all(condition in dict(flow.guards) for flow in flows):
            guards = (condition, True), (condition, False)
            arms = (_sum(terms, [flow.without(guards) for flow in flows if guard in flow.guards]) for guard in guards)
            return whole(terms.where(condition, *(term_of(terms, arm) for arm in arms)))
    if all(flow.guards for flow in flows):
        return total(terms, (_sum(terms, [flow]) for flow in flows))
    if len(flows) == 2 and flows[0].product.is_like(flows[1].product):
        always, sometimes = sorted(flows, key=lambda flow: len(flow.guards))
        both = term_of(terms, total(terms, (flow.product for flow in flows)))
        return whole(terms.where(_all_hold(terms, sometimes.guards), both, term_of(terms, always.product)))
    # A factor of a flow that always counts is no untaken arm's, so it can stand outside the conditions.
    shared = common_part([flow.product for flow in flows])
    return shared * total(terms, (_sum(terms, [replace(flow, product=flow.product / shared)]) for flow in flows))


def _guarded(terms: Terms, guards: Sequence[Guard], value: Node) -> Node:
    """Conditions on attrs alone go outside, where they pick a kernel variant."""
    on_host = [guard for guard in guards if terms.is_host(guard[0])]
    on_tensors = [guard for guard in guards if guard not in on_host]
    for group in filter(None, (on_tensors, on_host)):
        if any(outcome for _, outcome in group):
            value = terms.where(_all_hold(terms, group), value, terms.number(0))
        else:
            conditions = sorted((condition for condition, _ in group), key=lambda node: -node.index)
            value = terms.where(terms.joined("or", conditions), terms.number(0), value)
    return value


def _all_hold(terms: Terms, guards: Iterable[Guard]) -> Node:
    return terms.joined("and", (test if outcome else terms.make("not", test) for test, outcome in guards))


def _shortened(terms: Terms, flow: Flow) -> Flow:
    if len(flow.product.factors) + len(flow.product.divisors) > _MAX_FACTORS:
        flow = replace(flow, product=whole(term_of(terms, flow.product)))
    # Conditions on attrs stay apart for longer, so that each arm of a choice keeps a gradient of its own.
    on_host = sum(terms.is_host(condition) for condition, _ in flow.guards)
    if len(flow.guards) - on_host > _MAX_GUARDS or on_host > _MAX_HOST_GUARDS:
        flow = Flow(flow.product).only_if(_all_hold(terms, flow.guards))
    return flow
