"""Declares the ports and attrs of a captured function."""

import inspect
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import reduce
from math import prod
from typing import Any

from opgen.capture.arguments import Setting
from opgen.capture.formula import formula_text
from opgen.capture.layout import Layout
from opgen.capture.paths import OTHER_WORD, Key, Outputs, Paths
from opgen.capture.refusals import Unsayable
from opgen.capture.rules import REDUCING
from opgen.check.python.function import spec_name
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import InputError
from opgen.language.axes import NO_AXES, Axes, listed
from opgen.language.graph import Node, reachable
from opgen.space import analyze
from opgen.space.operator import Operator
from opgen.space.shapes import CallShapes
from opgen.spec import parse_spec
from opgen.spec.importers.draft import Draft, DraftAttr, DraftPort, new_draft
from opgen.spec.importers.writer import spec_text
from opgen.spec.model import ShapeRule

_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


class Drafting:
    def __init__(self, paths: Paths) -> None:
        self._function, self._arguments, self._limits = paths.function, paths.arguments, paths.limits
        self._paths = paths

    def draft(self, name: str, outputs: Outputs) -> Draft:
        arguments, paths = self._arguments, self._paths
        draft = new_draft(name, self._function.position)
        draft.states_shapes, draft.summary, draft.dtypes = True, self._summary(), tuple(arguments.mains)
        nodes = reachable([*outputs.values(), *filter(None, [paths.terms.interleaved])])
        sets = [node.value for node in nodes if isinstance(node.value, Axes)]
        read = (
            {_name_read(node) for node in nodes} | {each for axes in sets for each in _names_in(axes)} | outputs.keys()
        )
        # An index has to lack the very axis of its take, however else that is spelt.
        in_order = sorted(nodes, key=lambda node: node.op != "take")
        reduced = [node.value for node in in_order if node.op in REDUCING or node.op.endswith("softmax")]
        spanning = {axes.value for axes in sets if axes.op == "spans"}
        inputs = [name for name, each in arguments.inputs.items() if each.declared or name in read]
        is_widened = _is_widened(paths.layout, inputs)
        draft.inputs = [self._input(name, reduced, name in spanning, is_widened) for name in inputs]
        read |= {cut.number for label, cut in paths.layout.per_run.items() if label[0] in inputs}
        attrs = [name for name, each in arguments.settings.items() if each.declared or name in read]
        computed = {_name_read(arg) for node in nodes if node.op not in ("eq", "ne") for arg in node.args}
        computed |= paths.facts.axes | {runs.value[1] for axes in sets for runs in axes.runs}
        draft.attrs = [DraftAttr(name, self._attr(name, arguments.settings[name], name in computed)) for name in attrs]
        names = self._output_names(outputs, [*inputs, *attrs])
        draft.outputs = [self._output(key, name) for key, name in names.items()]
        draft.formula = formula_text(paths.terms, {names[key]: node for key, node in outputs.items()}, inputs, attrs)
        draft.notes = [*arguments.notes, *paths.facts.notes, *self._limit_notes()]
        targets = [node.value for node in nodes if node.op == "round_io"]
        targets += [dtype for port in draft.outputs for dtype in port.dtypes or ()]
        if any(isinstance(each, DType) and each.is_float8 for each in targets):
            draft.socs = (Soc.ASCEND950,)
            draft.notes.append("a cast to an 8-bit float needs ascend950, and saturates where PyTorch's may overflow")
        for key, port in zip(names, draft.outputs, strict=True):
            if isinstance(key, int):
                self._fit_keepdims(draft, key, port)
        return draft

    def unfit_mains(self, outputs: Outputs) -> list[DType]:
        """The fewest main dtypes to leave out, so that each output has the main dtype or a fixed one."""
        mains = self._arguments.mains
        unfit: set[DType] = set()
        for key in (key for key in outputs if isinstance(key, int)):
            dtypes = self._dtypes(key)
            options = [
                [main for main in mains if dtypes[main] is not (own or main)] for own in (None, *dtypes.values())
            ]
            fewest = min(options, key=len)
            unfit.update(fewest)
        return [main for main in mains if main in unfit]

    def _summary(self) -> str:
        target = self._function.target
        owner = type(target) if hasattr(target, "named_modules") else target
        is_own = getattr(owner, "__module__", None) == self._function.file.namespace["__name__"]
        return inspect.cleandoc(owner.__doc__ or "").partition("\n\n")[0][:300] if is_own else ""

    def _input(self, name: str, reduced: Collection[Axes], spans: bool, is_widened: bool) -> DraftPort:
        port = DraftPort(name, self._function.position, dtypes=self._arguments.inputs[name].dtypes)
        port.optional, port.is_list = self._paths.is_optional(name), name in self._function.lists
        if self._function.lists and not port.is_list and prod(self._arguments.inputs[name].shape) > 1:
            raise Unsayable(f"beside lists, '{name}' can have only one element", "pass it as a list too")
        port.shape, port.axis = _shape_rule(name, self._paths.layout, reduced, spans, is_widened)
        layout = self._paths.layout
        if port.shape is ShapeRule.SAME and name in self._function.members and name != layout.frame:
            # A module's tensor does not grow with the batch, though the example may have just one.
            port.shape = ShapeRule.BROADCAST if 1 in layout.shapes[name] else ShapeRule.TRAILING
        return port

    def _dtypes(self, key: Key) -> dict[DType, DType]:
        return {path.main: path.results[key].dtype for path in reversed(self._paths.paths) if key in path.results}

    def _output_names(self, outputs: Outputs, taken: Collection[str]) -> dict[Key, str]:
        names: dict[Key, str] = {}
        returned = [key for key in outputs if isinstance(key, int)]
        is_loop_name = bool(self._function.lists)
        for key, node in outputs.items():
            given = [path.results[key].name for path in self._paths.paths if key in path.results]
            name = spec_name(self._paths.terms.names.get(node) or given[0] or "") if any(given) else ""
            name = spec_name(given[0]) if given[0] and len(set(given)) == 1 else name
            if isinstance(key, str):
                name = key
            elif is_loop_name or not name.isascii() or name in ("_value", "") or (name in taken and len(returned) == 1):
                name = f"y{key + 1}" if key else "y"
            stems = (name, *(["out"] if name == "y" else []), f"{name}_out", *(f"{name}_out{n}" for n in range(2, 99)))
            free = (each for each in stems if each not in taken and each not in names.values())
            names[key] = key if isinstance(key, str) else next(free)
        return names

    def _output(self, key: Key, name: str) -> DraftPort:
        port = DraftPort(name, self._function.position, is_list=bool(self._function.lists))
        if isinstance(key, int):
            dtypes = self._dtypes(key)
            port.optional = any(key not in path.results for path in self._paths.paths)
            if any(dtype is not main for main, dtype in dtypes.items()):
                (dtype,) = set(dtypes.values())
                lists = (
                    name for name, each in self._arguments.inputs.items() if each.dtypes[1:] and each.dtypes[0] is dtype
                )
                port.dtype_of = next(lists, None)
                port.dtypes = () if port.dtype_of else (dtype,)
        return port

    def _attr(self, name: str, setting: Setting, is_computed: bool) -> dict[str, Any]:
        example, is_list = setting.example, isinstance(setting.example, tuple)
        options: dict[str, Any] = {"type": _TYPES[type(example[0] if is_list else example)]}
        if name in self._paths.facts.axes:
            options["type"] = "axes" if is_list else "axis"
        elif is_list:
            options["list"] = True
        if setting.has_default:
            options["default"] = list(example) if is_list else example
        if is_list and name in self._limits.held:
            message = f"a formula cannot follow the list '{name}': {self._limits.held[name]}"
            raise Unsayable(message, "write its value into the function")
        # A number that is computed with is more than a choice among cases, whatever values of it the function refuses.
        is_free = is_computed and name not in self._limits.held and not isinstance(example, bool | str)
        choices = [] if is_free else self._paths.accepted(name)
        return options | ({"choices": choices} if choices else {} if is_list else self._paths.range(name))

    def _limit_notes(self) -> list[str]:
        limits, settings = self._limits, self._arguments.settings
        notes = [f"'{name}' is required: {why}" for name, why in limits.required.items()]
        notes += [f"'{name}' has one value: {why}" for name, why in limits.held.items() if settings[name].declared]
        return notes + [f"'{name}' cannot be {_shown(word)}: {why}" for (name, word), why in limits.words.items()]

    def _fit_keepdims(self, draft: Draft, key: int, port: DraftPort) -> None:
        """Takes the first setting that gives the output its shape on the example's path, and on the most others."""
        paths = [path for path in self._paths.paths if path.natural and key in path.results]
        flags = [attr.name for attr in draft.attrs if attr.options["type"] == "bool"]
        fits: dict[bool | str | None, list[bool]] = {}
        for port.keepdims in (None, False, True, *flags):
            with suppress(InputError):
                operator = operator_of(draft)
                shapes = (self._shape(operator, port.name, path.setup) for path in paths)
                fits[port.keepdims] = [path.results[key].shape == next(shapes) for path in paths]
                if all(fits[port.keepdims]):
                    return
        port.keepdims = max(fits, key=lambda each: (fits[each][0], sum(fits[each])), default=None)
        if fits and not fits[port.keepdims][0]:
            result = paths[0].results[key]
            message = (
                f"this result has the shape {list(result.shape)}, and a formula gives the inputs' or a reduced one"
            )
            raise Unsayable(message, "reshape it, or compute it, outside the operator", result.position)

    def _shape(self, operator: Operator, output: str, setup: Mapping[str, Any]) -> tuple[int, ...]:
        arguments = self._arguments
        inputs = {name: arguments.inputs[name].shape for name in operator.inputs if setup.get(name, True)}
        attrs = {name: setup.get(name, each.example) for name, each in arguments.settings.items()}
        return CallShapes.of(operator, inputs, attrs).outputs[output]


def operator_of(draft: Draft) -> Operator:
    return analyze(parse_spec(spec_text(draft), f"{draft.name}.yaml", analyze))


def _shown(word: str) -> str:
    return word if word == OTHER_WORD else repr(word)


def _name_read(node: Node) -> object:
    if node.op in ("entry", "has_dtype"):
        return node.value[0]
    return node.value if isinstance(node.value, str) and node.op != "const" else None


def _names_in(axes: Axes) -> list[object]:
    return [each for leaf in axes.leaves() for each in (leaf.value if isinstance(leaf.value, tuple) else [leaf.value])]


def _is_widened(layout: Layout, inputs: Collection[str]) -> bool:
    """Whether the common shape is larger than the frame's. Raises if there is none."""
    is_widened = False
    for axis, own in enumerate(layout.shapes[layout.frame]):
        sizes = {name: size for name, size in layout.sizes(inputs, axis).items() if size != 1}
        sizes = {name: size for name, size in sizes.items() if not layout.has_runs(name, axis)}
        most = max(sizes.values(), default=1)
        if any(size != most and (size * 2 != most or axis != layout.split) for size in sizes.values()):
            shapes = " and ".join(f"{name} {list(layout.shapes[name])}" for name in sizes)
            raise Unsayable(
                f"{shapes} have no common shape", "unsqueeze them outside the operator, or import a function for each"
            )
        is_widened |= own == 1 != most
    return is_widened


def _shape_rule(
    name: str, layout: Layout, reduced: Collection[Axes], spans: bool, is_widened: bool
) -> tuple[ShapeRule, int | str | list[int] | None]:
    shape, full, places = layout.shapes[name], layout.shapes[layout.frame], layout.placement(name)
    rank, axes = layout.rank, [axis for axis in places if axis is not None]
    if len(shape) > rank:
        raise Unsayable(f"'{name}' has more axes than '{layout.frame}'", "give that an example with as many")
    if axes != sorted(set(axes)) or min(axes, default=0) < 0:
        raise Unsayable(f"'{name}' lies across the axes of '{layout.frame}'", "transpose it outside the operator")
    lacking = [axis for axis in range(rank) if axis not in axes]
    if runs := layout.runs_of(name):
        whole = [axis for axis in lacking if runs[0].op == "blocks" or axis < int(runs[0].cut_axis) % rank]
        return ShapeRule.REDUCED, str(reduce(Axes.__or__, runs, listed(*whole) if whole else NO_AXES))
    if len(shape) == 1 < rank and any(each.op == "groups" and [each.cut_axis] == axes for each in reduced):
        return ShapeRule.VECTOR, axes[0]
    fills = [
        size == full[axis] or (axis == layout.split and full[axis] in (size * 2, size / 2))
        for size, axis in zip(shape, places, strict=True)
        if axis is not None
    ]
    is_aligned = all(axis in (None, index + rank - len(shape)) for index, axis in enumerate(places))
    if is_aligned and is_widened:
        return ShapeRule.BROADCAST, None
    if len(shape) == 1 < rank and axes == [rank - 1] and set(reduced) == {listed(-1)} and all(fills) and not spans:
        # As a norm's weight, it spans just what is reduced, so its gradient needs no pass of its own.
        return ShapeRule.VECTOR, None
    if len(axes) == len(shape) and is_aligned and all(fills) and (shape or not rank):
        return ShapeRule.TRAILING if len(shape) < rank or spans else ShapeRule.SAME, None
    if not axes:
        return ShapeRule.SCALAR if len(shape) <= 1 else ShapeRule.BROADCAST, None
    written = [each.value for each in reduced if each.op == "listed" and all(isinstance(a, int) for a in each.value)]
    rows = next((list(each) for each in written if sorted(axis % rank for axis in each) == lacking), None)
    if is_aligned and (rows is None or len(shape) < rank):
        return ShapeRule.BROADCAST, None
    if len(shape) == 1 and rows is None and lacking != [rank - 1]:
        return ShapeRule.VECTOR, axes[0]
    rows = rows or (
        lacking if lacking[-1] < rank - 1 or len(lacking) < rank - lacking[0] else [*range(-len(lacking), 0)]
    )
    return ShapeRule.REDUCED, rows[0] if len(rows) == 1 else rows
