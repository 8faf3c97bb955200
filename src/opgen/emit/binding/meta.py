"""The meta kernel: Python that checks a call and gives its outputs without values, also for symbolic sizes."""

from collections.abc import Iterator

from opgen.emit.binding.dialects import Choice, Python
from opgen.emit.binding.output_dtypes import dtype_arms, leader
from opgen.emit.binding.schema import Names, TorchOp, attr_value, literal
from opgen.emit.binding.shapes import Shapes
from opgen.emit.binding.statements import assigning, returning
from opgen.emit.unit_tests.python_text import INDENT, Group, Text, call, lay_out, prefixed
from opgen.language.axes import Axes
from opgen.spec.model import MAYBE_SCALAR_RULES, ROW_RULES, VECTOR_RULES, Attr, Port, ShapeRule


def restored_defaults(op: TorchOp) -> Iterator[str]:
    """How each kernel starts."""
    for attr in (each.source for each in op.parameters if each.stands_for_default):
        assert isinstance(attr, Attr) and attr.default is not None
        yield f"{INDENT}if {attr.name} is None:"
        yield lay_out(prefixed(f"{attr.name} = ", attr_value(attr, attr.default)), 2)


def meta_body(op: TorchOp, python: Python) -> Iterator[str]:
    names = Names(op.names)
    shapes = Shapes(op, python, names)
    yield from restored_defaults(op)
    # One meta tensor among real ones is enough to bring a call here.
    checks: list[Text] = [call("_check_devices", *(port.name for port in op.inputs))] if op.inputs[1:] else []
    checks += [_dtype_check(op, port, python) for port in op.inputs]
    checks += [check for attr in op.attrs for check in _attr_checks(attr, op.operator.entries_read(attr.name))]
    yield from (lay_out(check, 1) for check in checks)

    checks = [shapes.axes(axes) for axes in op.operator.named_axes]
    for attr in op.operator.spec.shape_inputs:
        checks.append(call("_check_last_sizes", literal(attr.name), attr.name, shapes.common()))
    checks += (_runs_check(op, runs, shapes) for runs in op.operator.runs)
    for runs in op.operator.blocks_of_wholes:
        assert op.operator.split is not None
        checks.append(call("_check_halves", shapes.common(), *map(shapes.axis, (*runs.value, op.operator.split))))
    # The rows of a reduced input may follow from a trailing one.
    for port in sorted(op.inputs, key=lambda port: port.shape in ROW_RULES):
        checks += _shape_checks(op, port, shapes)
    sizes = {port.name: shapes.output(port.name) for port in op.returned}
    if op.operator.split is not None:
        checks.append(call("_doubled", shapes.common(), shapes.axis(op.operator.split)))
    statements = shapes.take_statements()
    used = str([*statements, *map(str, sizes.values())])
    yield from statements
    for check in dict.fromkeys(checks):
        # Some helpers check their arguments as they go, and have been called already.
        if str(check) not in used + str([str(other) for other in checks if other != check]):
            yield lay_out(check, 1)

    like = next(port.name for port in op.inputs if not port.optional)
    for port in op.returned:
        arms = dtype_arms(op, port, python)
        dtype = arms[0][1] if len(arms) == 1 else names.claim(f"{port.name}_dtype")
        yield from python.statements(Choice(str(dtype), arms)) if len(arms) > 1 else ()
        typed = [] if dtype == f"{like}.dtype" else [f"dtype={dtype}"]
        empty = call(f"{like}.new_empty", sizes[port.name], *typed)
        yield from python.statements(
            Choice(port.name, [(op.flags[port.name], empty), ("", "None")] if port.optional else [("", empty)])
        )
    yield from returning([port.name for port in op.returned], 1)


def common_length(op: TorchOp) -> Text:
    lists = (port.name for port in (op.operator.spec.leading_list, *op.inputs) if port.is_list)
    return call("_length", *(f"{name}={name}" for name in dict.fromkeys(lists)))


def list_meta_body(op: TorchOp, python: Python) -> Iterator[str]:
    spec = op.operator.spec
    first = spec.leading_list.name
    yield from restored_defaults(op)
    # The wrapper reads those that the API takes as scalars, wherever they are.
    placed = ("*" * port.is_list + port.name for port in op.inputs if port.name not in spec.aclnn.scalars)
    checks = [common_length(op), call("_check_devices", *placed)]
    # The dtypes that go with the main one are known only once that is.
    checks += [_dtype_check(op, port, python) for port in sorted(op.inputs, key=lambda port: bool(port.dtype_for))]
    checks += [check for attr in op.attrs for check in _attr_checks(attr, op.operator.entries_read(attr.name))]
    for port in (port for port in op.inputs if port.name != first):
        if not port.is_list:
            checks.append(
                call("_check_count", literal(port.name), port.name, f"[len({first})]" if port.per_tensor else "[]")
            )
        elif port.shape is ShapeRule.SAME:
            checks.append(call("_check_shapes", literal(port.name), port.name, first))
        else:
            checks.append(call("_check_singles", literal(port.name), port.name))
    yield from (lay_out(check, 1) for check in checks)
    for port in op.returned:
        ((_, dtype),) = dtype_arms(op, port, python)
        yield assigning([port.name], call("_empty_list", first, dtype, literal(op.list_shape(port))), 1)
    yield from returning([port.name for port in op.returned], 1)


def _dtype_check(op: TorchOp, port: Port, python: Python) -> Text:
    shown = leader(op)
    source = next((each for each in op.inputs if each.name == port.dtype_of and not each.optional), None)
    if any(attr.name == port.dtype_attr for attr in op.attrs):
        allowed = [str(port.dtype_attr)]
    elif source or (shown and port is not shown and not port.dtypes):
        allowed = [python.dtype_of(source or shown or port)]
    elif shown and port.beside_main:
        allowed = [python.dtype_of(shown), *map(python.dtype, port.beside_main)]
    else:
        allowed = list(map(python.dtype, port.dtypes or op.operator.spec.dtypes))
    listing = python.listing(allowed)
    if port.dtype_for and shown:
        own = (
            prefixed(f"{python.dtype(main)}: ", python.listing(list(map(python.dtype, port.dtypes_with(main)))))
            for main in op.operator.spec.dtypes
        )
        listing = Group("{", tuple(own), f"}}[{python.dtype_of(shown)}]")
    return call("_check_list" if port.is_list else "_check_tensor", literal(port.name), port.name, listing)


def _runs_check(op: TorchOp, runs: Axes, shapes: Shapes) -> Text:
    sets = [Group("[", tuple(map(shapes.axes, op.operator.uncut_axes)), "]")] if runs.op == "groups" else []
    return call(f"_check_{runs.op}", shapes.common(), *map(shapes.axis, runs.value), *sets)


def _attr_checks(attr: Attr, entries_read: int) -> Iterator[Text]:
    options = [f"entries={entries_read}"] * bool(entries_read)
    limits = {"least": attr.minimum, "most": attr.maximum}
    given = [prefixed(f"{word}=", attr_value(attr, limit)) for word, limit in limits.items() if limit is not None]
    if attr.choices:
        given.append(Group("choices=[", tuple(attr_value(attr, choice) for choice in attr.choices), "]"))
    if options or given:
        yield call("_check_attr", literal(attr.name), attr.name, *options, *given)


def _shape_checks(op: TorchOp, port: Port, shapes: Shapes) -> Iterator[Text]:
    access = op.operator.inputs[port.name]
    if port is shapes.anchor(access.whole) and not (access.whole and shapes.anchor(whole=False)):
        return
    wanted: Text
    if access.rule is ShapeRule.SCALAR:
        check, wanted = "_check_count", "[]"
    elif access.rule in ROW_RULES:
        check, wanted = "_check_count", shapes.reduced(access.whole, access.axes)
    elif access.rule in VECTOR_RULES:
        place = shapes.common(access.whole), shapes.axis(access.axes.value[0])
        is_plain = access.rule is ShapeRule.VECTOR
        check, wanted = "_check_shape", call("_along", *place) if is_plain else call("_per_channel", *place, port.name)
    elif access.rule is ShapeRule.TRAILING:
        check, wanted = "_check_shape", call("_trailing", shapes.common(access.whole), port.name)
    elif access.rule is ShapeRule.BROADCAST:
        check, wanted = "_check_broadcast", shapes.common(access.whole)
    elif port is shapes.anchor(whole=True):
        assert op.operator.split is not None
        check, wanted = "_check_shape", call("_doubled", shapes.common(), shapes.axis(op.operator.split))
    else:
        check, wanted = "_check_shape", shapes.common(access.whole)
    yield call(check, literal(port.name), port.name, wanted, *["or_single=True"] * (access.rule in MAYBE_SCALAR_RULES))
