"""Turns the graph of one exported path into terms of a formula."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import torch
from torch.fx.experimental.proxy_tensor import make_fx
from torch.utils._pytree import tree_map

from opgen.capture import rules, runs, views
from opgen.capture.layout import Dims, Layout, labels_of, reshaped, size_of, unlabelled
from opgen.capture.pairs import Pair
from opgen.capture.refusals import Unsayable, is_refused
from opgen.capture.scalars import Scalars, attrs_in
from opgen.capture.symbols import Symbol
from opgen.capture.tracing import CALL_KEY, Site, Trace
from opgen.capture.values import HALVES_FIX, Along, Value, Values
from opgen.derive.terms import CONDITIONS, Terms
from opgen.dtypes import DType, find_dtype
from opgen.errors import Position
from opgen.language import operations
from opgen.language.axes import Axes
from opgen.language.torch_functions import REDUCTION_CHOICES

_PARAMETERS = {"self": "input", "dim": "axis", "dims": "axis", "normalized_shape": "axis", "fill_value": "value"}
_PARAMETERS |= {"indices": "index"}
_CASTS = ("to", "_to_copy", "type_as")
_FILLS = {"zeros": 0, "ones": 1, "empty": 0, "full": None, "fill": None, "zero": 0, "scalar_tensor": None}
_CUTS = ("chunk", "split", "split_with_sizes", "tensor_split", "slice", "narrow")
_EXPANDS = ("expand", "expand_as", "broadcast_to", "broadcast_tensors", "repeat")
_DROPOUTS = ("dropout", "alpha_dropout", "feature_dropout")


@dataclass
class Facts:
    """What all paths add to: attrs that name axes or went into one of PyTorch's decompositions, and notes."""

    axes: set[str] = field(default_factory=set)
    decomposed: set[str] = field(default_factory=set)
    notes: dict[str, None] = field(default_factory=dict)


@dataclass
class _Cell:
    """What a tensor and its views hold. A step without a formula is refused only if a result needs it.

    A half may be able to `write_back` a new value into its whole.
    """

    content: Value | Unsayable
    is_part: bool = False
    write_back: Callable[[Value], None] | None = None


@dataclass(frozen=True)
class _Tensor:
    cell: _Cell
    dims: Dims
    meta: Any
    position: Position | None = None
    pair: Pair | None = None

    @property
    def value(self) -> Value:
        if isinstance(self.cell.content, Unsayable):
            raise self.cell.content
        return replace(self.cell.content, dims=self.dims)


@dataclass(frozen=True)
class Result:
    value: Value
    dtype: DType
    shape: tuple[int, ...]
    name: str | None
    position: Position


class Translation:
    """`inputs` are the exported function's, in order."""

    def __init__(self, trace: Trace, inputs: Sequence[str], terms: Terms, layout: Layout, facts: Facts) -> None:
        self._trace, self._terms, self._layout, self._facts = trace, terms, layout, facts
        self._values = Values(terms, layout, trace.reads_rank)
        self._marks: dict[int, _Tensor] = {}
        self._contents: dict[int, Value | Unsayable] = {}
        self._input_dtypes: dict[str, torch.dtype] = {}
        self.scalars = Scalars(trace, self._values, self._marked, facts.axes)
        program, names = trace.graph, iter(inputs)
        placeholders = [node for node in program.graph.nodes if node.op == "placeholder"]
        given = [
            self._outside((program.constants | program.state_dict)[spec.target])
            if spec.target
            else self._input(next(names), node.meta["val"])
            for spec, node in zip(program.graph_signature.input_specs, placeholders, strict=True)
        ]
        self._run(program.graph_module, given, None)

    def result(self, mark: int, key: str | None = None) -> Result:
        """A store rounds, so a last cast says nothing."""
        tensor, value = self._marks[mark], self._marked(mark)
        place = tensor.position or self._trace.sites[mark].position
        axes = [self._layout.axis(label) for label in labels_of(value.dims)]
        if axes != sorted(axes) or any(len(dim) > 1 for dim in value.dims):
            fix = "give it the inputs' axes in their order, and reshape it outside the operator"
            raise Unsayable("this result is transposed or flattened", fix, place)
        if (dtype := find_dtype(str(tensor.meta.dtype))) is None:
            raise Unsayable(f"this result is {tensor.meta.dtype}, which a spec cannot declare", "cast it", place)
        name = key or self._terms.names.get(value.term)
        if value.term.op == "round_io" and value.term.value is dtype:
            value = replace(value, term=value.term.args[0])
        name = name or self._terms.names.get(value.term)
        if value.spans:
            value = replace(value, term=self._values.varying(value, labels_of(value.dims)))
        frame = self._layout.frame
        if self._terms.spread(value.term).constant.runs and tuple(tensor.meta.shape) == self._layout.shapes[frame]:
            # PyTorch has repeated the value of each run.
            value = replace(
                value, term=self._terms.as_written("expand_as", value.term, self._terms.leaf("input", frame))
            )
        return Result(value, dtype, tuple(tensor.meta.shape), name, place)

    def has_changed(self, name: str, mark: int) -> bool:
        content = self._contents[mark]
        return not isinstance(content, Value) or content.term is not self._terms.leaf("input", name)

    def is_one_tensor(self, mark: int, other: int) -> bool:
        return self._marks[mark].cell is self._marks[other].cell

    def _marked(self, mark: int) -> Value:
        tensor = self._marks[mark]
        return replace(tensor, cell=_Cell(self._contents[mark])).value

    def _input(self, name: str, meta: Any) -> _Tensor:
        dims, self._input_dtypes[name] = self._layout.dims(name), meta.dtype
        value = Value(self._terms.leaf("input", name, meta.dtype.is_floating_point), dims, frozenset(labels_of(dims)))
        return _Tensor(_Cell(value), dims, meta)

    def _outside(self, constant: torch.Tensor) -> _Tensor:
        if constant.numel() == 1:
            return _Tensor(_Cell(self._values.number(constant.item())), unlabelled(constant.shape), constant)
        refusal = Unsayable("this reads a tensor that is no argument or parameter", "pass it in as an argument")
        return _Tensor(_Cell(refusal), (), constant)

    def _run(self, module: Any, given: Sequence[Any], outer: Site | None) -> Any:
        found: dict[Any, Any] = {}
        arguments = iter(given)
        for node in module.graph.nodes:
            args, kwargs = torch.fx.node.map_arg((node.args, node.kwargs), found.__getitem__)
            if node.op == "output":
                return args[0]
            if node.op == "placeholder":
                found[node] = next(arguments)
            elif node.op == "get_attr":
                member = operator.attrgetter(node.target)(module)
                found[node] = self._outside(member) if isinstance(member, torch.Tensor) else member
            elif node.target is operator.getitem:
                found[node] = args[0] if isinstance(args[0], _Tensor) else args[0][args[1]]
            elif str(node.target) in ("wrap_with_set_grad_enabled", "wrap_with_autocast"):
                place = next(index for index, arg in enumerate(args) if isinstance(arg, torch.fx.GraphModule))
                found[node] = self._run(args[place], args[place + 1 :], outer)
            else:
                index = node.meta.get("custom", {}).get(CALL_KEY)
                site = outer or (self._trace.sites[index] if index is not None else self._trace.sites[-1])
                found[node] = self._node(node, args, kwargs, site)
                if site.function == "mark" and index is not None and not outer:
                    self._mark(index, found[node], site.name)
        raise AssertionError("a graph ends in its output")

    def _mark(self, index: int, tensor: _Tensor, name: str | None) -> None:
        self._marks[index], self._contents[index] = tensor, (content := tensor.cell.content)
        if name and isinstance(content, Value) and content.term.op not in operations.LEAVES:
            self._terms.names.setdefault(content.term, name)

    def _node(self, node: Any, args: Sequence[Any], kwargs: Mapping[str, Any], site: Site) -> Any:
        schema, meta = getattr(node.target, "_schema", None), node.meta.get("val")
        name = schema.name.partition("::")[2] if schema else str(getattr(node.target, "__name__", node.target))
        if name.startswith(("_assert", "sym_constrain")):
            return None
        in_place = bool(schema and schema.is_mutable and args and isinstance(args[0], _Tensor) and name != "detach_")
        bare = (name.strip("_") if name.startswith("__") else name.removesuffix("_")).removeprefix("special_")
        try:
            if not schema or not schema.name.startswith("aten::"):
                raise Unsayable.step(name)
            if any(each.is_out for each in schema.arguments):
                raise Unsayable("several out= have no formula", "assign the results")
            result = self._step(rules.ALIASES.get(bare, bare), node, _Arguments.of(schema, args, kwargs), site)
        except Unsayable as refusal:
            refusal.position = refusal.position or site.position
            result = refusal
        if in_place and bare not in views.VIEWS:
            return self._update(args[0], result, site)
        if isinstance(result, list):
            return [self._tensor(each, own, site) for each, own in zip(result, meta, strict=True)]
        return self._tensor(result, meta, site)

    def _tensor(self, result: _Tensor | Value | Unsayable, meta: Any, site: Site) -> _Tensor:
        if isinstance(result, _Tensor):
            return replace(result, meta=meta, position=result.position if site.function == "mark" else site.position)
        if isinstance(result, Unsayable):
            return _Tensor(_Cell(result, is_part=True), (), meta)
        return _Tensor(_Cell(result, result.term.op in operations.HALVES), result.dims, meta, site.position)

    def _update(self, target: _Tensor, result: _Tensor | Value | Unsayable, site: Site) -> _Tensor:
        if target.cell.write_back and isinstance(result, Value):
            target.cell.write_back(result)
        elif target.cell.is_part:
            if isinstance(target.cell.content, Unsayable):
                raise target.cell.content
            raise Unsayable("this changes a part of a tensor in place", "join the parts with torch.cat", site.position)
        target.cell.content = result.cell.content if isinstance(result, _Tensor) else result
        return replace(target, dims=result.dims) if isinstance(result, Value) else target

    def _step(self, name: str, node: Any, given: "_Arguments", site: Site) -> Any:
        meta, first = node.meta.get("val"), next(iter(given.values()))
        if paired := self._on_pairs(name, given, meta, site):
            return paired
        if name in views.VIEWS:
            if site.function == "detach":
                self._facts.notes["detach is left out, so a derived gradient does not stop there"] = None
            if not isinstance(first.cell.content, Value):
                return _unpaired(first, name)
            return replace(_unpaired(first, name), dims=views.VIEWS[name](first.dims, given, meta.shape))
        if name in views.COPIES:
            return first.value
        if name in _CASTS:
            return first if first.meta.dtype == meta.dtype else self._cast(first, meta.dtype)
        if name == "copy":
            value = self._cast(given["src"], meta.dtype)
            return replace(value, dims=self._layout.met([first.dims, value.dims]))
        if name.removeprefix("new_").removesuffix("_like") in _FILLS:
            return self._filled(name, given, meta, site)
        if name in _CUTS:
            return self._cut(name, given, meta, site)
        if name in _EXPANDS:
            return self._expanded(name, given, meta)
        if name == "cat":
            if len(first) != 2 or first[0].meta.shape != first[1].meta.shape:
                raise Unsayable("cat has a formula only for two halves of one shape", "join them outside the operator")
            along = self.scalars.along(given["axis"], [*site.wholes])
            return self._values.concat(first[0].value, first[1].value, along)
        if name in _DROPOUTS and (not given["train"] or getattr(site.tags.get(given["p"]), "example", given["p"]) == 0):
            return first
        if name in rules.ON_CONDITIONS and getattr(meta, "dtype", None) is torch.bool:
            name = rules.ON_CONDITIONS[name]
        if mode := given.get("rounding_mode"):
            name = f"{mode}_divide"
        if name == "cross_entropy_loss" and not given["target"].meta.is_floating_point():
            name = "cross_entropy"
        if name in rules.RULES:
            return self._by_rule(name, given, meta, site)
        return self._decomposed(name, node, given, site)

    def _on_pairs(self, name: str, given: "_Arguments", meta: Any, site: Site) -> Any:
        """A step that makes or takes a tensor of pairs; None for any other."""
        first, values = next(iter(given.values())), self._values
        pair, refusal = getattr(first, "pair", None), Unsayable.step("stack")
        if name == "stack" and len(first) == 2:
            pair = Pair([each.value for each in first], tuple(first[0].meta.shape), given["axis"] % meta.ndim)
        elif name in views.RESHAPES and pair:
            return pair.joined(values, meta.shape)
        elif name in views.RESHAPES and isinstance(first.cell.content, Value):
            try:
                reshaped(first.dims, meta.shape)
                return None
            except Unsayable as cut:
                return self._parted(first, given, meta, site, cut)
        elif name in ("select", "unbind") and pair and given["axis"] % first.meta.ndim == pair.index:
            return pair.halves[given["index"]] if name == "select" else [*pair.halves]
        elif name == "repeat_interleave" and isinstance(given.get("repeats"), int) and given["axis"] is not None:
            times = next((each for each in site.wholes if each.example == given["repeats"]), given["repeats"])
            if runs.run_number(times) != 2 or any(run.cut for run in first.dims[given["axis"]]):
                return replace(first.value, dims=runs.repeated(first.dims, given["axis"], times, self._layout))
            along = self.scalars.along(given["axis"], [])
            return values.concat(first.value, first.value, along, interleaved=True)
        else:
            return None
        refusal.position = site.position
        return pair and _Tensor(_Cell(refusal, is_part=True), (), meta, pair=pair)

    def _parted(self, whole: _Tensor, given: "_Arguments", meta: Any, site: Site, refusal: Unsayable) -> _Tensor:
        """A reshape that cuts an axis in two: into blocks or groups, and if one part is 2 long, into halves as well."""
        is_attr = any(each.node.op == "attr" and each.example == 2 for each in site.wholes)
        pair = None if is_attr else Pair.reshaped(self._values, whole.value, whole.meta.shape, meta.shape)
        sizes = list(site.integers)
        if "sizes" in given:
            later = whole.meta.ndim - 1 - given["axis"] % whole.meta.ndim
            sizes = [*sizes[-len(given["sizes"]) :], *[-1] * later]
        try:
            dims = runs.with_cuts(reshaped(whole.dims, meta.shape, may_cut=True), sizes)
        except Unsayable:
            refusal.position = site.position
            return _Tensor(_Cell(refusal, is_part=True), (), meta, pair=pair)
        return replace(whole, dims=dims, pair=pair)

    def _cast(self, tensor: _Tensor, dtype: torch.dtype) -> Value:
        value, source = tensor.value, tensor.meta.dtype
        if dtype is torch.float64:
            self._facts.notes["float64 is computed as float32"] = None
        target = DType.FLOAT32 if dtype is torch.float64 else find_dtype(str(dtype))
        if target is None:
            raise Unsayable(f"formulas have no {dtype}", f"use one of: {', '.join(map(str, DType))}")
        is_own = value.term.op == "input" and self._input_dtypes[value.term.value] == dtype
        is_exact = source is torch.bool or value.term.op in CONDITIONS
        if source == dtype or is_own or is_exact or (source.is_floating_point and target is DType.FLOAT32):
            return value
        if target is DType.BOOL:
            return self._values.step("ne", value, self._values.number(0))
        return self._values.step("round_io", value, value=target)

    def _filled(self, name: str, given: "_Arguments", meta: Any, site: Site) -> Value:
        fill = _FILLS[name.removeprefix("new_").removesuffix("_like")]
        fill = given.get("value", given.get("s")) if fill is None else fill
        value = fill.value if isinstance(fill, _Tensor) else self.scalars.number(fill, site, [*site.wholes])
        if value.term.op == "const" and (meta.dtype is torch.bool or not meta.dtype.is_floating_point):
            value = self._values.number((bool if meta.dtype is torch.bool else int)(value.term.value))
        is_like = name.endswith("_like") or name in ("fill", "zero")
        return replace(value, dims=given["input"].dims if is_like else views.expanded((), meta.shape, self._layout))

    def _cut(self, name: str, given: "_Arguments", meta: Any, site: Site) -> Any:
        whole, parts = given["input"], meta if isinstance(meta, list | tuple) else None
        size, sizes = whole.meta.shape[given["axis"]], [part.shape[given["axis"]] for part in parts or [meta]]
        if sizes == [size]:
            return [whole] if parts else whole
        start = (given.get("start") or 0) % size
        interleaved = given.get("step") == 2
        starts = (0, 1) if interleaved else (0, size / 2) if given.get("step", 1) == 1 else ()
        if sizes != [size / 2] * (2 if parts else 1) or start not in starts:
            raise Unsayable(
                "a formula can cut a tensor only into two halves, or its even and odd positions", HALVES_FIX
            )
        if name not in ("chunk", "tensor_split") and not site.wholes and not interleaved:
            raise Unsayable("this cuts a tensor at a fixed size", HALVES_FIX)
        # The sizes among the arguments are not the axis, though they may be equal to it.
        spare = [each for each in site.wholes if each.node.op == "attr" or name in ("chunk", "tensor_split")]
        axis = given["axis"] - whole.meta.ndim * site.counts_from_end
        along = self.scalars.along(axis, spare * (name != "slice"))
        halves = self._values.halves(whole.value, along, interleaved)
        if parts:
            return halves

        def write_back(half: Value) -> None:
            whole.cell.content = self._values.with_half(whole.value, along, interleaved, start > 0, half)

        cell = _Cell(halves[start > 0], is_part=True, write_back=None if whole.cell.is_part else write_back)
        return _Tensor(cell, halves[0].dims, meta)

    def _expanded(self, name: str, given: "_Arguments", meta: Any) -> Any:
        layout = self._layout
        if name == "broadcast_tensors":
            dims = layout.met([each.dims for each in given["tensors"]])
            return [replace(each.value, dims=dims) for each in given["tensors"]]
        value = given["input"].value
        if name == "expand_as":
            return replace(value, dims=layout.met([value.dims, given["other"].dims]))
        for back, times in enumerate(reversed(given.get("repeats", ())), 1):
            if times != 1 and back <= len(value.dims) and size_of(value.dims[-back]) != 1:
                if times != 2:
                    raise Unsayable.step(name, "tile")
                value = self._values.concat(value, value, Along((-back,)))
        return replace(value, dims=views.expanded(value.dims, meta.shape, layout))

    def _by_rule(self, name: str, given: "_Arguments", meta: Any, site: Site) -> Any:
        self._check_form(name, given)
        spare, operand = [*site.wholes], next(iter(given.values()))
        arguments: dict[str, Any] = {}
        if "axis" in given:
            is_norm = name in ("layer_norm", "rms_norm")
            arguments["axis"] = self._last_axes(given) if is_norm else self.scalars.along(given["axis"], spare)
        if name == "nan_to_num":
            limits = torch.finfo(meta.dtype)
            given |= {
                end: limit for end, limit in (("posinf", limits.max), ("neginf", limits.min)) if given[end] is None
            }
        wanted = [each for each in given if each in rules.RULES[name].parameters and each != "axis"]
        for parameter in sorted(wanted, key=given.defaults.__contains__):
            arguments[parameter] = self._argument(parameter, given[parameter], site, spare)
            if name in rules.WITH_CLASSES and parameter == "target":
                rows = arguments[parameter].dims
                arguments[parameter] = replace(arguments[parameter], dims=(*rows[:1], (), *rows[1:]))
            elif name in rules.PER_CHANNEL and len(getattr(arguments[parameter], "dims", ())) == 1 < operand.meta.ndim:
                channels = arguments[parameter]
                arguments[parameter] = replace(channels, dims=channels.dims + ((),) * (operand.meta.ndim - 2))
        if given.get("dtype"):
            arguments["input"] = self._cast(operand, given["dtype"])
        result = self._values.apply(name, arguments)
        if not isinstance(meta, list | tuple):
            return _dropped(result, given.get("axis", 1), meta)
        if not isinstance(result, list):
            result = [result, self._values.apply(f"arg{name}", arguments)]
        return [_dropped(each, given["axis"], own) for each, own in zip(result, meta, strict=True)]

    def _check_form(self, name: str, given: "_Arguments") -> None:
        if name in rules.WITH_CLASSES and given["input"].meta.ndim < 2:
            raise Unsayable(f"this {name} has no batch", "give an example of the shape [N, C]")
        if name in ("gather", "take_along_dim") and not _picks_one_of_each_row(given):
            raise Unsayable(f"{name} has a formula only for one element of each row", "keep it outside the operator")
        if given.get("running_mean") and (given.get("training") or given.get("use_input_stats")):
            raise Unsayable(f"{name} updates its running statistics", "call .eval() on the module")

    def _argument(self, parameter: str, given: Any, site: Site, spare: list[Symbol]) -> Any:
        if isinstance(given, _Tensor):
            return given.value
        if parameter == "reduction":
            return REDUCTION_CHOICES[given]
        if isinstance(given, str) and site.words:
            site.words[0].met |= dict.fromkeys(("none", "tanh"))
            return Value(self._terms.leaf("attr", site.words[0].attr))
        return given if given is None or isinstance(given, str) else self.scalars.number(given, site, spare)

    def _last_axes(self, given: "_Arguments") -> Along:
        weight = given["weight"].value.term if given["weight"] else None
        weight = weight.args[0] if weight and weight.op == "round_io" else weight
        is_port = weight is not None and weight.op == "input" and not self._terms.inputs[weight.value].port.optional
        spelt = Axes("spans", weight.value) if weight and is_port and weight.value != self._layout.frame else None
        return Along(tuple(range(-len(given["axis"]), 0)), spelt)

    def _decomposed(self, name: str, node: Any, given: "_Arguments", site: Site) -> Any:
        tensors = [each for each in given.values() if isinstance(each, _Tensor)]
        for tensor in tensors:
            _ = tensor.value
        if is_refused(name) or not tensors or node.target._schema.is_mutable:
            raise Unsayable.step(name)

        def step(*examples: torch.Tensor) -> Any:
            supply = iter(examples)
            args = [next(supply) if isinstance(each, _Tensor) else each for each in given.values()]
            names = [each.name for each in node.target._schema.arguments]
            return node.target(**dict(zip(names, args, strict=True)))

        # In float32, a decomposition has no casts of its own.
        dtypes = [torch.float32 if each.meta.is_floating_point() else each.meta.dtype for each in tensors]
        examples = [torch.empty(each.meta.shape, dtype=dtype) for each, dtype in zip(tensors, dtypes, strict=True)]
        try:
            parts = make_fx(step, _decompositions(), tracing_mode="fake")(*examples)
        except Exception:
            raise Unsayable.step(name) from None
        if any(each.target is node.target for each in parts.graph.nodes):
            raise Unsayable.step(name)
        self._facts.decomposed.update(*(attrs_in(each.node) for each in (*site.tags.values(), *site.wholes)))
        results = self._run(parts, tensors, site)
        try:
            return tree_map(lambda each: each.value, [*results] if isinstance(results, list | tuple) else results)
        except Unsayable as refusal:
            raise Unsayable(f"in {name}, {refusal.message}", refusal.fix) from None


class _Arguments(dict[str, Any]):
    """By the names that rules use. `defaults` are those that the graph leaves out."""

    defaults: set[str]

    @classmethod
    def of(cls, schema: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> "_Arguments":
        written = {each.name: arg for each, arg in zip(schema.arguments, args, strict=False)} | dict(kwargs)
        names = {each.name: _PARAMETERS.get(each.name, each.name) for each in schema.arguments}
        found = cls({names[each.name]: written.get(each.name, each.default_value) for each in schema.arguments})
        found.defaults = {new for old, new in names.items() if old not in written}
        return found


@cache
def _decompositions() -> dict[Any, Any]:
    table = torch.export.default_decompositions().materialize()
    names = {op: str(op).split(".")[1] for op in table}
    return {op: table[op] for op, name in names.items() if rules.ALIASES.get(name, name) not in rules.RULES}


def _dropped(value: Value, axis: Any, meta: Any) -> Value:
    """A rule keeps the axes that it reduces, and the operation may not."""
    if len(value.dims) == meta.ndim:
        return value
    gone = {index % len(value.dims) for index in ([axis] if isinstance(axis, int) else axis or ())}
    return replace(value, dims=tuple(dim for index, dim in enumerate(value.dims) if meta.ndim and index not in gone))


def _picks_one_of_each_row(given: _Arguments) -> bool:
    shape, axis = [*given["input"].meta.shape], given["axis"]
    if axis is None or not shape:
        return False
    shape[axis] = 1
    return shape == [*given["index"].meta.shape]


def _unpaired(tensor: _Tensor, view: str) -> _Tensor:
    return tensor if view in views.SAME_TENSOR else replace(tensor, pair=None)
