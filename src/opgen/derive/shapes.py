"""The shapes that parts of a gradient have, and terms that stand for them.

A reduction counts a term once along the axes that it does not vary along. A gradient often varies along fewer axes than
its shape has, so it is expanded to a term of that shape before it is summed.
"""

from collections.abc import Mapping
from functools import reduce

from opgen.derive.terms import Terms
from opgen.language import operations
from opgen.language.axes import ALL_AXES, NO_AXES, Axes, listed
from opgen.language.graph import Node
from opgen.space.spreads import Spread
from opgen.spec.model import SHAPING_RULES


def is_spelt(axes: Axes) -> bool:
    """Whether a formula can name the set."""
    if axes.runs:
        return axes.mixes_runs or not axes.parts
    if axes.op in ("others", "chosen"):
        return all(map(is_spelt, axes.parts))
    return axes.op != "repeats" and not axes.parts


class Shapes:
    """A shape is a `Spread`, and equal ones are the same. `inputs` are the backward operator's."""

    def __init__(self, terms: Terms, inputs: Mapping[str, Node]) -> None:
        self.terms = terms
        self.inputs = inputs
        self._known: list[Axes] = []

    def shape(self, constant: Axes, whole: bool) -> Spread:
        if (known := next(filter(constant.equals, self._known), None)) is None:
            self._known.append(known := constant)
        return Spread(known, whole and not self.terms.spreads.fits_either_width(known))

    def of(self, term: Node) -> Spread:
        return self.shape(self.terms.spread(term).constant, self.terms.spread(term).whole)

    def reduced(self, shape: Spread, written: Axes) -> Spread:
        """What a sum over the axes leaves."""
        if written.op == "repeats":
            return self.shape(self.terms.resolved(written), self.terms.inputs[written.value].whole)
        return self.shape(shape.constant | self.terms.resolved(written), shape.whole)

    def scattered(self, shape: Spread, operand: Node) -> Spread:
        """The shape of a reduction's gradient, once it is given to each element of the operand."""
        own = self.of(operand)
        return self.shape(shape.constant & own.constant, shape.whole or own.whole)

    def count(self, shape: Spread, written: Axes) -> Node:
        """The number of elements along the axes."""
        # The sizes of blocks are a tensor, which must be no wider than the shape.
        counted = ALL_AXES if written.op == "blocks" else self.terms.resolved(written)
        is_common = not shape.whole and shape.constant & counted == NO_AXES
        return self.terms.make("size", *([] if is_common else [self.tensor(shape)]), value=written)

    def as_mean(self, total: Node, count: Node) -> Node | None:
        """total / count, if that is a mean."""
        if (total.op, count.op, total.value) != ("sum", "size", count.value):
            return None
        is_mean = count is self.count(self.of(total.args[0]), total.value)
        return self.terms.make("mean", *total.args, value=total.value) if is_mean else None

    def expanded(self, term: Node, shape: Spread) -> Node:
        return self.terms.make("expand_as", term, self.tensor(shape))

    def joined(self, *halves: Node) -> Node:
        terms = self.terms
        assert terms.split is not None
        along, operands = listed(terms.split), []
        for half in halves:
            spread = terms.spread(half)
            cut = [runs.within_runs for runs in spread.constant.runs if runs.within_runs & along != NO_AXES]
            is_row = bool(cut) or (spread.is_reduced and terms.is_uniform(half, along))
            constant = spread.constant & ~reduce(Axes.__or__, cut, NO_AXES if cut else along)
            operands.append(self.expanded(half, self.shape(constant, False)) if is_row else half)
        return terms.make("concat", *operands, value=terms.split)

    def with_width(self, term: Node, whole: bool) -> Node:
        """A term that reads `term`, and mixes with wholes or with halves."""
        terms, spread = self.terms, self.terms.spread(term)
        if spread.whole == whole or terms.spreads.fits_either_width(spread.constant):
            return term
        return self.joined(term, term) if whole else terms.make(operations.HALVES[0], term, value=terms.split)

    def tensor(self, shape: Spread) -> Node:
        """A term of this shape, whose values do not matter."""
        terms = self.terms
        inputs = sorted(self.inputs.values(), key=lambda node: terms.inputs[node.value].port.optional)
        known = [*inputs, *sorted(terms.forward - terms.unsettled, key=lambda node: node.index)]
        if found := next((node for node in known if self.of(node) == shape), None):
            return found
        return self._built(shape.constant, shape.whole)

    def _built(self, constant: Axes, whole: bool) -> Node:
        terms = self.terms
        if constant == NO_AXES:
            shaping = [node for name, node in self.inputs.items() if terms.inputs[name].rule in SHAPING_RULES]
            full = [node for node in shaping if terms.spread(node).constant == NO_AXES]
            return self._widest([self.with_width(node, whole) for node in full[:1] or shaping])
        if constant.op == "repeats":
            full_tensor = self._built(NO_AXES, terms.inputs[constant.value].whole)
            return self.with_width(terms.make("sum", full_tensor, value=constant), whole)
        if constant.op == "both" and constant.parts:
            return self._widest([self._built(part, whole) for part in constant.parts])
        # Sets are only ever joined by reducing again, so at most one part has no spelling.
        parts = sorted(constant.parts, key=is_spelt) if constant.op == "any" else [constant]
        term = self._built(NO_AXES if is_spelt(parts[0]) else parts.pop(0), whole)
        for part in parts:
            term = term if terms.is_uniform(term, part) else terms.make("sum", term, value=part)
        return term

    def _widest(self, tensors: list[Node]) -> Node:
        return reduce(lambda left, right: self.terms.make("expand_as", left, right), tensors)
