"""Derives a backward operator's spec from the forward one."""

from dataclasses import dataclass, replace

from opgen.derive.backward import Backward
from opgen.derive.document import spec_text
from opgen.derive.extents import misshapen_port, tied
from opgen.derive.forward import copy_forward
from opgen.derive.ports import plan_ports, with_row_seeds
from opgen.derive.printing import formula_lines
from opgen.derive.terms import Terms, is_number
from opgen.errors import InputError, Problem
from opgen.language import operations
from opgen.language.graph import Node, reachable
from opgen.space import analyze
from opgen.space.operator import Extent, Operator
from opgen.spec import parse_spec
from opgen.spec.model import OpSpec


@dataclass(frozen=True)
class Derivation:
    """`operator.spec.source` is the spec's text. `notes` say where it differs from what one might expect."""

    operator: Operator
    notes: tuple[str, ...]


def derive(forward: Operator, op: str, name: str) -> Derivation:
    """Raises InputError, with a place in the forward spec, if there is no gradient that a spec can express."""
    return _Deriver(forward, op, name).derivation()


def unusable(forward: OpSpec, error: InputError) -> InputError:
    """Moves the problems of a derived spec, which is never written, to the formula that it came from."""
    place = forward.formula.position(1, 0)
    problems = (
        Problem(f"the gradient is no valid operator: {each.message}", place, each.fix) for each in error.problems
    )
    return InputError(dict.fromkeys(problems))


class _Deriver:
    def __init__(self, operator: Operator, op: str, name: str) -> None:
        self._operator, self._op, self._name = operator, op, name
        self._ports = plan_ports(operator)
        self._terms = Terms(has_integer_main=not all(dtype.is_float for dtype in operator.spec.dtypes))
        self._forward = copy_forward(self._terms, operator)
        # A seed counts as a float: where it is an integer, so is the gradient, and wrapping is right.
        self._seeds = {
            output: self._terms.leaf("input", port.name, operator.output_extents[output], is_float=True)
            for output, port in self._ports.seeds.items()
        }
        self._gradients = self._differentiate()

    def derivation(self) -> Derivation:
        reduces = any(node.op in operations.REDUCTIONS for node in reachable(self._gradients.values()))
        self._ports = with_row_seeds(self._operator, self._ports, reduces)
        flat = [name for name, node in self._gradients.items() if is_number(node, 0)]
        notes = (f"the gradient of '{name}' is zero: no output has a slope in it" for name in flat)
        self._ports = replace(self._ports, notes=(*self._ports.notes, *notes))
        for _ in range(len(self._ports.inputs) + len(self._gradients) + 1):
            backward = self._written()
            if not self._mend_a_shape(backward):
                return Derivation(backward, self._ports.notes)
        raise AssertionError("a port of the gradient keeps the wrong shape")

    def _differentiate(self) -> dict[str, Node]:
        inputs = [self._forward.inputs[port.name] for port in self._ports.carried if not port.optional]
        tensor = next((node for node in inputs if not self._terms.is_uniform(node)), next(iter(self._seeds.values())))
        wanted, axis = self._ports.gradients, self._operator.axis
        return Backward(self._terms, self._forward, self._seeds, wanted, axis, tensor).gradients()

    def _written(self) -> Operator:
        spec, ports = self._operator.spec, self._ports
        outputs = {ports.gradients[name].name: node for name, node in self._gradients.items()}
        taken = [*outputs, *(port.name for port in ports.inputs), *(attr.name for attr in spec.attrs)]
        lines = formula_lines(self._terms, outputs, self._seeds.values(), taken)
        try:
            return analyze(parse_spec(spec_text(spec, self._op, self._name, ports, lines), f"{self._name}.yaml"))
        except InputError as error:
            raise unusable(spec, error) from None

    def _mend_a_shape(self, backward: Operator) -> bool:
        terms, extents = self._terms, self._operator.input_extents
        leaves = {**self._forward.inputs, **{seed.value: seed for seed in self._seeds.values()}}
        inputs = {name: terms.extents[leaf] for name, leaf in leaves.items() if not terms.is_uniform(leaf)}
        inputs = {name: extent for name, extent in inputs.items() if backward.input_extents[name] is not Extent.SCALAR}
        sources = {port.name: name for name, port in self._ports.gradients.items() if name in inputs}
        port = misshapen_port(backward, inputs, {gradient: extents[name] for gradient, name in sources.items()})
        if port is None:
            return False
        name = sources.get(port) or (port if port in self._gradients else next(iter(self._gradients)))
        tensor = self._readable(leaves.get(port) or leaves[name])
        self._gradients[name] = tied(terms, self._gradients[name], extents[name], tensor, self._operator.axis)
        return True

    def _readable(self, leaf: Node) -> Node:
        if not any(port.optional and port.name == leaf.value for port in self._ports.carried):
            return leaf
        return self._terms.where(self._terms.leaf("present", leaf.value), leaf, self._terms.number(0))
