"""Ties a port to its shape where the gradient's formula does not: shapes follow from the formula alone."""

from collections.abc import Mapping

from opgen.derive.terms import Terms
from opgen.language.graph import Node
from opgen.space.operator import Extent, Operator
from opgen.spec.model import Axis


def misshapen_port(backward: Operator, inputs: Mapping[str, Extent], outputs: Mapping[str, Extent]) -> str | None:
    """A port that does not have the extent that it should."""
    pairs = [(name, backward.input_extents[name], extent) for name, extent in inputs.items()]
    pairs += [(name, backward.output_extents[name], extent) for name, extent in outputs.items()]
    if not {Extent.FULL, Extent.DOUBLE} <= {wanted for _, _, wanted in pairs} and backward.axis is None:
        return None
    return next((name for name, found, wanted in pairs if found is not wanted), None)


def tied(terms: Terms, gradient: Node, extent: Extent, tensor: Node, axis: Axis | None) -> Node:
    """The gradient, whose extent is to be `extent`, in a term that also reads `tensor`."""
    if terms.extents[tensor] is Extent.DOUBLE and not (gradient.op == "concat" and extent is Extent.DOUBLE):
        tensor = terms.make("first_half", tensor, value=axis)
    if extent is Extent.DOUBLE and terms.extents[tensor] is not Extent.DOUBLE:
        tensor = terms.make("concat", tensor, tensor, value=axis)
    return terms.shaped_like(gradient, tensor)
