"""Finds the kernel pattern that covers a formula, or says at which term none does."""

from opgen.errors import InputError
from opgen.language import operations
from opgen.language.graph import Graph, Node
from opgen.space.operator import Extent, Operator, Pattern
from opgen.spec.model import VECTOR_RULES, OpSpec, Port, ShapeRule

_NARROW_TO_WIDE = list(Extent)


def infer_pattern(spec: OpSpec, graph: Graph) -> Operator:
    _check_vectors_have_an_axis(spec)
    along_axis = [node for node in graph.nodes if node.op in (*operations.REDUCTIONS, *operations.HALVES, "concat")]
    if along_axis:
        pattern = Pattern.REDUCE if along_axis[0].op in operations.REDUCTIONS else Pattern.SPLIT
        _check_one_axis(graph, along_axis)
        _check_input_rules(spec, pattern, along_axis[0])
    elif any(port.shape in (ShapeRule.BROADCAST, *VECTOR_RULES) for port in spec.inputs):
        pattern = Pattern.BROADCAST
    else:
        pattern = Pattern.ELEMENTWISE

    doubled = _doubled_terms(spec, graph) if pattern is Pattern.SPLIT else set()
    doubled_inputs = {node.value for node in doubled if node.op == "input"}
    read = {node.value for node in graph.nodes if node.op == "input"}
    input_extents = {}
    for port in spec.inputs:
        is_double = port.name in doubled_inputs or (port.name not in read and bool(doubled_inputs))
        wide = Extent.DOUBLE if is_double else Extent.FULL
        input_extents[port.name] = Extent.SCALAR if port.shape is ShapeRule.SCALAR else wide
    extents: dict[Node, Extent] = {}
    for node in graph.nodes:
        extents[node] = input_extents[node.value] if node.op == "input" else _extent(graph, node, extents)

    output_extents = {}
    for port in spec.outputs:
        extent = extents[graph.outputs[port.name]]
        if extent in (Extent.HOST, Extent.SCALAR):
            extent = Extent.FULL if set(input_extents.values()) - {Extent.SCALAR} != {Extent.DOUBLE} else Extent.DOUBLE
        if not port.keepdims and extent is not Extent.ROW:
            raise InputError(f"'{port.name}' has no reduced axis to drop", port.position, "remove 'keepdims: false'")
        _check_in_place(spec, port, extent, input_extents)
        output_extents[port.name] = extent
    axis = along_axis[0].value if along_axis else None
    return Operator(spec, graph, pattern, axis, extents, input_extents, output_extents)


def _check_vectors_have_an_axis(spec: OpSpec) -> None:
    vectors = [port for port in spec.inputs if port.shape in VECTOR_RULES]
    if vectors and all(port.shape in (ShapeRule.SCALAR, *VECTOR_RULES) for port in spec.inputs):
        message = f"no input gives the axis that the vector '{vectors[0].name}' lies along"
        raise InputError(message, vectors[0].position, "give one input the shape 'same'")


def _check_in_place(spec: OpSpec, output: Port, extent: Extent, input_extents: dict[str, Extent]) -> None:
    for port in spec.inputs:
        if port.name == output.name and (input_extents[port.name] is not extent or port.shape in VECTOR_RULES):
            message = f"'{port.name}' is updated in place, but its new value has another shape"
            raise InputError(message, output.position, "give the output a name of its own")


def _check_one_axis(graph: Graph, along_axis: list[Node]) -> None:
    first = along_axis[0]
    for node in along_axis:
        if (node.op in operations.REDUCTIONS) != (first.op in operations.REDUCTIONS):
            message = "no kernel pattern both reduces and splits or joins"
            raise InputError(message, graph.positions[node], "make two operators of it")
        if node.value != first.value:
            message = f"a kernel works along one axis, and an earlier term uses axis {first.value}"
            raise InputError(message, graph.positions[node], "use the same axis throughout")


def _check_input_rules(spec: OpSpec, pattern: Pattern, first: Node) -> None:
    for port in spec.inputs:
        if port.shape is ShapeRule.BROADCAST or (pattern is Pattern.SPLIT and port.shape in VECTOR_RULES):
            allowed = "same, scalar, scalar_or_same" + (" or vector" if pattern is Pattern.REDUCE else "")
            message = f"no kernel pattern combines a {pattern} with the {port.shape} input '{port.name}'"
            raise InputError(message, port.position, f"give it one of the shapes {allowed}")
        if port.shape in VECTOR_RULES and port.axis not in (None, first.value):
            message = f"vector '{port.name}' must lie along the reduced axis, {first.value}"
            raise InputError(message, port.position, "remove its 'axis'")


def _doubled_terms(spec: OpSpec, graph: Graph) -> set[Node]:
    """The tensor terms with the shape of what is split or joined: elementwise steps tie their operands' shapes."""
    scalars = {port.name for port in spec.inputs if port.shape is ShapeRule.SCALAR}
    neighbours: dict[Node, list[Node]] = {}
    for node in graph.nodes:
        tensors = [arg for arg in node.args if arg in neighbours]
        if tensors or node.op == "concat" or (node.op == "input" and node.value not in scalars):
            neighbours[node] = []
        for arg in tensors if node.op not in (*operations.HALVES, "concat") else ():
            neighbours[node].append(arg)
            neighbours[arg].append(node)
    pending = [node.args[0] for node in neighbours if node.op in operations.HALVES]
    pending += [node for node in neighbours if node.op == "concat"]
    doubled: set[Node] = set()
    while pending:
        node = pending.pop()
        if node not in doubled and node.op not in operations.HALVES:
            doubled.add(node)
            pending += neighbours[node]
    return doubled


def _extent(graph: Graph, node: Node, extents: dict[Node, Extent]) -> Extent:
    found = {extents[arg] for arg in node.args}
    widest = max(found, key=_NARROW_TO_WIDE.index, default=Extent.HOST)
    place = graph.positions[node]
    if node.op in operations.REDUCTIONS:
        if widest is not Extent.FULL:
            raise InputError(f"this {node.op} has only one value along the axis", place, "drop the reduction")
        return Extent.ROW
    if node.op in operations.HALVES:
        if widest is not Extent.DOUBLE:
            raise InputError("only a whole tensor can be split, and only once", place, "split an input")
        return Extent.FULL
    if node.op == "concat":
        if widest is Extent.DOUBLE:
            raise InputError("concat joins two halves, and this operand is a whole", place, "split it first")
        return Extent.DOUBLE
    if found >= {Extent.FULL, Extent.DOUBLE}:
        raise InputError("this term mixes a half with a whole tensor", place, "split the whole, or concat the half")
    return widest
