"""What opgen promises of a kernel's results."""

from dataclasses import replace

from opgen.language.stable import stabilize
from opgen.language.types import infer_types
from opgen.oracle.bounds import Allowed, allowed_outputs
from opgen.oracle.reference import Call
from opgen.space.operator import Operator
from opgen.space.spreads import Spreads
from opgen.spec.model import Signature


def stable_form(operator: Operator, signature: Signature) -> Operator:
    """The operator with its stable rewrites written out; the operator itself if none applies."""
    graph, applied = stabilize(operator.graph, infer_types(operator.graph.nodes, operator.spec, signature))
    if not applied:
        return operator
    return replace(operator, graph=graph, spreads=Spreads(graph, operator.inputs, operator.split))


def stated_bounds(call: Call, flushes: bool = True) -> dict[str, Allowed]:
    """The bounds of the formula as written, narrowed to the accuracy that a stable rewrite promises.

    A rewrite can only take values away, so a kernel from a wrong one is refused like any other wrong kernel.
    """
    stable = stable_form(call.operator, call.signature)
    if stable is call.operator:
        return allowed_outputs(call, flushes, stepwise=True)
    promised = allowed_outputs(Call(stable, call.signature, call.inputs, call.attrs), flushes, stepwise=True)
    return {name: allowed & promised[name] for name, allowed in allowed_outputs(call, flushes).items()}
