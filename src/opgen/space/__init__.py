"""The iteration space: which axes each value of a formula varies along, and the shape of each port."""

from opgen.errors import InputError
from opgen.language.axes import Axes
from opgen.language.graph import Graph
from opgen.language.parser import parse_formula
from opgen.space.access import find_accesses
from opgen.space.halves import split_axis, with_widths
from opgen.space.lists import check_list_formula
from opgen.space.operator import Operator
from opgen.space.outputs import OutputShapes
from opgen.space.runs import find_runs
from opgen.space.spreads import Spreads
from opgen.spec.model import OpSpec

MAX_AXIS_SETS = 12
"""Sets of axes that a formula reduces over. Each is a pass over the tensors, and a kernel class of its own."""


def analyze(spec: OpSpec) -> Operator:
    """Raises InputError with every mistake in the formula."""
    graph = parse_formula(spec)
    _check_axis_sets(graph)
    inputs, split = find_accesses(spec, graph), split_axis(graph)
    if split is not None:
        inputs = with_widths(graph, inputs, split)
    find_runs(graph, inputs)
    spreads = Spreads(graph, inputs, split)
    spreads.check()
    shapes = OutputShapes(spec, graph, inputs, spreads)
    operator = Operator(spec, graph, inputs, split, spreads, shapes.cases, shapes.notes)
    if spec.has_lists:
        check_list_formula(operator)
    return operator


def _check_axis_sets(graph: Graph) -> None:
    seen: set[Axes] = set()
    for node in (node for node in graph.nodes if isinstance(node.value, Axes)):
        seen.add(node.value)
        if len(seen) > MAX_AXIS_SETS:
            message = f"the formula names more than {MAX_AXIS_SETS} sets of axes"
            raise InputError(message, graph.positions[node], "make two operators of it")
