"""Reads a formula's assignments into a graph."""

import ast
from collections.abc import Iterator

from opgen.errors import InputError, Position, suggest
from opgen.language import idioms, operations, spellings
from opgen.language.axes import Axes
from opgen.language.graph import Graph, Node, Statement, reachable
from opgen.language.syntax import Source
from opgen.language.terms import TermBuilder
from opgen.language.types import ValueType, infer_types
from opgen.spec.model import FormulaText, OpSpec

MAX_NODES = 5_000
"""Distinct terms in a formula."""


def parse_formula(spec: OpSpec) -> Graph:
    source = Source(spec.formula)
    builder = TermBuilder(spec, source)
    statements = []
    for statement in _statements(source, spec):
        try:
            if _names_a_dtype(statement, builder):
                continue
            targets = _assignments(statement, builder, source)
        except InputError as error:
            failed = builder.failed(error)
            targets = [(name.id, failed) for name in _names(statement) if isinstance(name.ctx, ast.Store)]
        builder.dtypes.assign(_sources(statement))
        builder.names.update(targets)
        statements.append(Statement(source.text(statement), tuple(targets)))
        if len(builder.table) > MAX_NODES:
            raise InputError(f"the formula has more than {MAX_NODES} terms", source.position(statement), "shorten it")

    spare = builder.names.keys() - {port.name for port in spec.outputs}
    for port in spec.outputs:
        if port.name not in builder.names:
            nearest = suggest(port.name, spare) if spare else ""
            fix = f"add '{port.name} = ...' to the formula" + (f", or {nearest}" if nearest.startswith("did") else "")
            builder.failed(InputError(f"output '{port.name}' is never assigned", port.position, fix))
    if problems := [*source.slips, *builder.problems]:
        raise InputError(sorted(dict.fromkeys(problems), key=lambda problem: problem.position or spec.position))
    outputs = {port.name: builder.names[port.name] for port in spec.outputs}
    nodes = tuple(reachable(outputs.values()))
    interleaved = builder.interleaved if any(node.op in operations.CUTS for node in nodes) else None
    graph = Graph(nodes, outputs, tuple(statements), builder.positions, tuple(builder.indices), interleaved)
    _check_bit_operations(graph, spec)
    return graph


def _check_bit_operations(graph: Graph, spec: OpSpec) -> None:
    steps = [node for node in graph.nodes if node.op in operations.BIT_OPERATIONS]
    for signature in spec.signatures if steps else ():
        types = infer_types(graph.nodes, spec, signature)
        for step in (step for step in steps if types[step] is ValueType.FLOAT):
            fix = "put each comparison in parentheses, list only integer dtypes, or cast with .int() or .long()"
            fix += "; write a power as '**'" * (step.op == "bitwise_xor")
            raise InputError("& | ^ ~ << >> work on conditions and integers only", graph.positions[step], fix)


def parse_axes(spec: OpSpec, text: str, position: Position) -> Axes:
    """Axes as a formula would name them, for a port's `axis` option."""
    source = Source(FormulaText(text, (position,)))
    builder = TermBuilder(spec, source)
    match source.parse():
        case [ast.Expr(value=expression)]:
            axes = builder.axes.axes(expression)
        case _:
            raise InputError(f"'{text[:80]}' does not name axes", position, "write them as in a reduction")
    if problems := [*source.slips, *builder.problems]:
        raise InputError(problems)
    return axes


def free_names(text: str) -> tuple[list[str], str]:
    """The names that a bare formula reads before assigning them, in order, and the last name that it assigns."""
    start = Position("--formula")
    source = Source(FormulaText(text, tuple(Position(start.file, n + 1) for n in range(text.count("\n") + 1))))
    read: dict[str, None] = {}
    assigned: list[str] = []
    for statement in _statements(source, None):
        names = _names(statement)
        augmented = isinstance(statement, ast.AugAssign)
        read |= {n.id: None for n in names if (augmented or isinstance(n.ctx, ast.Load)) and n.id not in assigned}
        assigned += [name.id for name in names if isinstance(name.ctx, ast.Store)]
    if source.slips:
        raise InputError(source.slips)
    if not assigned:
        raise InputError("the formula assigns nothing", start, "write it as 'y = ...'")
    return [name for name in read if name not in spellings.CONSTANTS], assigned[-1]


def _statements(source: Source, spec: OpSpec | None) -> Iterator[ast.stmt]:
    """Without a docstring or annotations. A last `return` assigns the outputs; without a spec, they are y or y1, y2."""
    statements = source.parse()
    for statement in statements:
        match statement:
            case ast.Expr(value=ast.Constant(value=str())):
                continue
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                yield ast.copy_location(ast.Assign([target], value), statement)
            case ast.Return(value=ast.expr() as value) if statement is statements[-1]:
                count = len(value.elts) if isinstance(value, ast.Tuple) else 1
                names: list[ast.expr] = [ast.Name(name, ast.Store()) for name in _returned(spec, count)]
                target = names[0] if len(names) == count == 1 else ast.Tuple(names)
                yield ast.fix_missing_locations(ast.copy_location(ast.Assign([target], value), statement))
            case ast.Assign(targets=[ast.Tuple(elts=[target, ast.Name(id="_")])], value=value) if (
                idioms.extreme_along_axis(value)
            ):
                yield ast.copy_location(ast.Assign([target], value), statement)
            case _:
                yield statement


def _returned(spec: OpSpec | None, count: int) -> list[str]:
    if spec is None:
        return [f"y{number}" for number in range(1, count + 1)] if count > 1 else ["y"]
    names = [port.name for port in spec.outputs]
    return names if count == len(names) else [name for name in names if not spec.is_in_place(name)]


def _names_a_dtype(statement: ast.stmt, builder: TermBuilder) -> bool:
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)], value=value) if builder.dtypes.is_dtype(value):
            builder.dtypes.named[name] = builder.dtypes.dtype(value)
            builder.names.pop(name, None)
            return True
    return False


def _sources(statement: ast.stmt) -> dict[str, ast.AST]:
    """What each assigned name is made from."""
    match statement:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            return {ast.unparse(target): value for target, value in zip(targets, values, strict=False)}
    whole = statement.value if isinstance(statement, ast.Assign) else statement
    return {name.id: whole for name in _names(statement) if isinstance(name.ctx, ast.Store)}


def _names(statement: ast.stmt) -> list[ast.Name]:
    """The names of values in a statement, from left to right: those of functions and modules are left out."""
    nodes = list(ast.walk(statement))
    skipped = {node.func for node in nodes if isinstance(node, ast.Call)}
    modules = {module.partition(".")[0] for module in spellings.MODULES}
    skipped |= {n.value for n in nodes if isinstance(n, ast.Attribute) and getattr(n.value, "id", "") in modules}
    members = [n for n in nodes if isinstance(n, ast.Attribute) and n not in skipped and idioms.is_member(n)]
    skipped |= {member.value for member in members}
    names = [node for node in nodes if isinstance(node, ast.Name) and node not in skipped]
    names += [ast.copy_location(ast.Name(member.attr, member.ctx), member) for member in members]
    return sorted(names, key=lambda name: (name.lineno, name.col_offset))


def _assignments(statement: ast.stmt, builder: TermBuilder, source: Source) -> list[tuple[str, Node]]:
    match statement:
        case ast.AugAssign(target=ast.Name() as target, op=operator, value=value):
            return [(target.id, builder.binary(statement, operator, builder.term(target), builder.term(value)))]
        case ast.Assign(targets=[ast.Tuple(elts=targets) | ast.List(elts=targets)], value=value):
            values = builder.terms(value)
        case ast.Assign(targets=targets, value=value):
            values = [builder.term(value)] * len(targets)
        case _:
            if isinstance(statement, ast.Expr):
                builder.plain(statement.value)
            raise InputError("a formula holds only assignments", source.position(statement), "write 'name = ...'")
    names = [target.id for target in targets if isinstance(target, ast.Name)]
    if not len(names) == len(targets) == len(values):
        raise InputError("each value needs one plain name", source.position(statement), "write 'name = ...'")
    return list(zip(names, values, strict=True))
