"""Exports one path through a function with `torch.export`, and notes what its graph leaves out.

That is, for each call of PyTorch: its place in the source, and the symbols among its arguments. An `alias` in the graph
marks each tensor that got a name, or whose size or value Python read.
"""

import inspect
import math
import sysconfig
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any
from unittest.mock import patch

import torch
from torch._subclasses import fake_tensor
from torch.fx.traceback import annotate, preserve_node_meta
from torch.overrides import TorchFunctionMode, redispatch_function

from opgen.capture.refusals import Unsayable
from opgen.capture.symbols import Real, Symbol, Word, example_of, symbol, symbolic_maths
from opgen.capture.tidying import Name
from opgen.check.python.function import UserFunction
from opgen.errors import InputError, Position
from opgen.language.graph import Node, NodeTable

CALL_KEY = "opgen_call"
MAX_CALLS = 5_000
_MOST_TESTS_A_PLACE = 12
_LIBRARIES = (str(Path(torch.__file__).parent), str(Path(__file__).parents[1]), "<")
_STANDARD_LIBRARY = sysconfig.get_path("stdlib")
_MAKING_NUMBERS = ("tensor", "as_tensor", "scalar_tensor", "new_tensor")


@dataclass
class Site:
    """One call. A float symbol is passed as a tag, a number that no function has; `wholes` are passed as they are."""

    position: Position
    function: str
    tags: dict[float, Real] = field(default_factory=dict)
    wholes: list[Symbol] = field(default_factory=list)
    integers: list[Any] = field(default_factory=list)
    """All of them as they were written, symbols or not."""
    words: list[Word] = field(default_factory=list)
    name: str | None = None
    counts_from_end: bool = False
    """Whether it is an index such as `[..., :d]`, whose axis the graph counts from the front."""


@dataclass(frozen=True)
class Decision:
    """A test of symbols that Python branched on. One on a tensor's values has the op `values`."""

    condition: Node
    outcome: bool
    position: Position


@dataclass
class Trace:
    """`returned` has each result's key and the site that marks it; `after` marks the inputs once the function ends."""

    graph: Any = None
    error: Exception | None = None
    sites: list[Site] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    names: dict[Node, str] = field(default_factory=dict)
    returned: list[tuple[str | None, int]] = field(default_factory=list)
    after: dict[str, int] = field(default_factory=dict)
    words: dict[str, dict[str, None]] = field(default_factory=dict)
    reads_rank: bool = False


def trace(
    function: UserFunction,
    table: NodeTable,
    tensors: Mapping[str, torch.Tensor],
    fixed: Mapping[str, Any],
    symbolic: Mapping[str, Any],
    forced: Mapping[Node, bool],
) -> Trace:
    """`symbolic` has the examples of the attrs that stay names, and `forced` the outcomes of tests on them."""
    recorder = _Recorder(function, table, forced)
    values = {**fixed, **{name: recorder.attr(name, example) for name, example in symbolic.items()}}

    class Exported(torch.nn.Module):
        def forward(self, *given: torch.Tensor) -> list[torch.Tensor]:
            recorder.run(values, dict(zip(tensors, given, strict=True)))
            return recorder.marks

    try:
        # PyTorch logs a traceback for each exception, and some paths are tried to see whether they raise.
        with torch.no_grad(), preserve_node_meta(), patch.object(fake_tensor.log, "disabled", True):
            program = torch.export.export(Exported(), tuple(tensors.values()), strict=False)
    except (InputError, Unsayable):
        raise
    except Exception as error:
        raise function.failure(error, "under torch.export", "simplify it") from None
    recorder.trace.graph = program
    return recorder.trace


class _Shape(tuple[Any, ...]):
    """Stands in for `torch.Size`, which would forget whether an axis was counted from the end, or by an attr."""

    at: Callable[[int], Any]

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice):
            return self.at(index)
        first = len(self) if index.stop is None and (index.start or 0) < 0 else 0
        part = _Shape(self.at(place - first) for place in range(len(self))[index])
        part.at = tuple(part).__getitem__
        return part

    def __eq__(self, other: object) -> bool:
        """The ports' shape rules settle it for every call, so it is no branch of the formula."""
        return isinstance(other, tuple) and [*map(example_of, self)] == [*map(example_of, other)]

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def numel(self) -> Any:
        return math.prod(self)


class _Recorder(TorchFunctionMode):
    def __init__(self, function: UserFunction, table: NodeTable, forced: Mapping[Node, bool]) -> None:
        super().__init__()
        self.table = table
        self.trace = Trace()
        self.marks: list[torch.Tensor] = []
        self._function = function
        self._outcomes = dict(forced)
        self._frames: dict[FrameType, dict[str, tuple[Any, int]]] = {}
        self._words: list[Word] = []
        self._top: FrameType | None = None
        self._tags = self._line = 0

    def attr(self, name: str, example: Any) -> Any:
        if isinstance(example, tuple):
            entries = (self.table.make("entry", value=(name, index)) for index in range(len(example)))
            return tuple(symbol(self, node, each) for node, each in zip(entries, example, strict=True))
        if not isinstance(example, str):
            return symbol(self, self.table.make("attr", value=name), example)
        word = Word(example)
        word.attr, word.met = name, self.trace.words.setdefault(name, {})
        self._words.append(word)
        return word

    def run(self, values: Mapping[str, Any], tensors: Mapping[str, torch.Tensor]) -> None:
        self._top = inspect.currentframe()
        try:
            with symbolic_maths(self._function.namespaces), self:
                results = self._function.call({**values, **tensors})
        except Unsayable:
            raise
        except Exception as error:
            self.trace.error = error
            return
        finally:
            self._look_for_words()
        self._name_locals()
        for key, value in results.returned:
            if isinstance(value, torch.Tensor):
                self.trace.returned.append((key or self._variable(value), self._mark(value)))
            elif value is not None:
                what = "a number" if isinstance(value, int | float | Symbol) else f"a {type(value).__name__}"
                raise Unsayable(f"{self._function.name} returns {what}", "return tensors", self._function.position)
        self.trace.after = {name: self._mark(results.after[name]) for name in tensors}

    def decide(self, condition: Node, natural: bool) -> bool:
        outcome = self._outcomes.setdefault(condition, natural)
        if all(decision.condition is not condition for decision in self.trace.decisions):
            place = self._position()
            if sum(decision.position == place for decision in self.trace.decisions) >= _MOST_TESTS_A_PLACE:
                raise Unsayable("this loop ends on a size or an attr", "write its result as arithmetic", place)
            self.trace.decisions.append(Decision(condition, outcome, place))
        return outcome

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs, name = kwargs or {}, getattr(func, "__name__", "")
        name = func.__self__.__name__ if name == "__get__" else name
        if len(self.trace.sites) > MAX_CALLS:
            raise Unsayable(f"the function makes more than {MAX_CALLS} steps", "shorten it", self._position())
        self._name_locals()
        if name in ("shape", "size", "numel", "nelement", "item", "__bool__"):
            return self._read(name, *args, *kwargs.values())
        if name in ("__int__", "__float__", "__index__"):
            raise Unsayable.data_dependent(self._position())
        if name in ("tolist", "numpy", "__array__"):
            raise Unsayable("this takes a tensor out of PyTorch", "use torch's own functions", self._position())
        if isinstance(out := kwargs.get("out"), torch.Tensor):
            with self:
                return out.copy_(func(*args, **{key: value for key, value in kwargs.items() if key != "out"}))
        self.trace.reads_rank |= name in ("dim", "ndim")
        if name == "data":
            func = torch.ops.aten.alias.default
        elif name in _MAKING_NUMBERS and (number := _lone_number(args[-1])):
            dtype = kwargs.get("dtype") or (args[0].dtype if name == "new_tensor" else None)
            func, args, kwargs = torch.full, number, {"dtype": dtype}
        elif name == "__setitem__" and getattr(args[1], "dtype", None) is torch.bool and _lone_number(args[2]):
            func = torch.Tensor.masked_fill_
        elif inspect.isfunction(func) and func.__module__ == "torch.nn.functional" and name != "smooth_l1_loss":
            # These read sizes and compute with attrs in Python. The one left out only has a shortcut for beta = 0.
            with self:
                return redispatch_function(func, types, args, kwargs)  # type: ignore[no-untyped-call]
        site = Site(self._position(), name)
        site.counts_from_end = name == "__getitem__" and isinstance(args[1], tuple) and args[1][0] is Ellipsis
        args, kwargs = self._bare(args, site), {key: self._bare(value, site) for key, value in kwargs.items()}
        return self._at(site, lambda: func(*args, **kwargs))

    def _read(self, what: str, tensor: torch.Tensor, dim: int | None = None) -> Any:
        mark = self._mark(tensor)
        if what == "__bool__" or (what == "item" and tensor.dtype is torch.bool):
            return self.decide(self.table.make("values", value=mark), False)
        if what == "item":
            return symbol(self, self.table.make("item", value=mark), 0.5 if tensor.is_floating_point() else 1)
        if what in ("numel", "nelement"):
            return symbol(self, self.table.make("extent", value=(mark, None, None)), tensor.numel())
        sizes = _Shape(self._extent(mark, tensor, index) for index in range(tensor.ndim))
        sizes.at = lambda index: self._extent(mark, tensor, index)
        return sizes if dim is None else sizes[dim]

    def _extent(self, mark: int, tensor: torch.Tensor, index: int) -> Any:
        axis = index.node if isinstance(index, Symbol) else None
        with torch._C.DisableTorchFunction():
            size = tensor.size(index)
        return symbol(self, self.table.make("extent", value=(mark, int(index), axis)), size)

    def _bare(self, value: Any, site: Site) -> Any:
        """The argument as PyTorch is given it."""
        if isinstance(value, Real):
            self._tags += 1
            site.tags[tag := 0.3183098861 + self._tags * 2.0**-20] = value
            return tag
        site.integers += [value] * isinstance(value, int | Symbol)
        if isinstance(value, Symbol):
            site.wholes.append(value)
            return value.example
        if isinstance(value, Word):
            site.words.append(value)
            return str.__str__(value)
        if isinstance(value, slice):
            return slice(*self._bare((value.start, value.stop, value.step), site))
        if isinstance(value, tuple | list):
            return (list if isinstance(value, list) else tuple)(self._bare(each, site) for each in value)
        return value

    def _at(self, site: Site, call: Callable[[], Any]) -> Any:
        self.trace.sites.append(site)
        with annotate({CALL_KEY: len(self.trace.sites) - 1}):
            return call()

    def _mark(self, tensor: torch.Tensor, name: str | None = None) -> int:
        self.marks.append(self._at(Site(self._position(), "mark", name=name), lambda: torch.ops.aten.alias(tensor)))
        return len(self.trace.sites) - 1

    def _user_frames(self) -> Iterator[FrameType]:
        """Innermost first."""
        frame = inspect.currentframe()
        while frame and frame is not self._top:
            file = frame.f_code.co_filename
            is_standard = file.startswith(_STANDARD_LIBRARY) and "-packages" not in file
            if file == self._function.file.name or not (file.startswith(_LIBRARIES) or is_standard):
                yield frame
            frame = frame.f_back

    def _position(self) -> Position:
        for frame in self._user_frames():
            if frame.f_code.co_filename == self._function.file.name:
                line, _, column, _ = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
                return Position(self._function.file.name, line or 1, (column or 0) + 1)
        return self._function.position

    def _name_locals(self) -> None:
        """A frame that has returned still holds its last assignments. A tensor was assigned by the call before."""
        before = self._line
        for frame in self._user_frames():
            self._line = frame.f_lineno
            if frame not in self._frames:
                arguments = inspect.getargvalues(frame)
                self._frames[frame] = {name: _state(arguments.locals.get(name)) for name in arguments.args}
        for frame, seen in self._frames.items():
            for name, value in list(frame.f_locals.items()):
                if isinstance(value, Symbol) and name not in inspect.getargs(frame.f_code).args:
                    self.trace.names.setdefault(value.node, Name.at((self._line, len(self.trace.sites)), name))
                elif isinstance(value, torch.Tensor):
                    old, state = seen.get(name, (None, 0)), _state(value)
                    if old[0] is not value or old[1] != state[1]:
                        seen[name] = state
                        self._mark(value, Name.at((before, len(self.trace.sites)), name))

    def _variable(self, tensor: torch.Tensor) -> str | None:
        """The function's own name for what it returns."""
        own = (frame for frame in self._frames if frame.f_code is getattr(self._function.body, "__code__", None))
        return next((name for frame in own for name, value in frame.f_locals.items() if value is tensor), None)

    def _look_for_words(self) -> None:
        """A lookup in a dictionary or a set compares nothing."""
        values: list[object] = []
        for frame in self._frames:
            values += [
                *frame.f_locals.values(),
                *frame.f_code.co_consts,
                *map(frame.f_globals.get, frame.f_code.co_names),
            ]
        for words in (value for value in values if isinstance(value, dict | set | frozenset | tuple | list)):
            if all(type(each) is str for each in words):
                ordered = sorted(words) if isinstance(words, set | frozenset) else words
                for word in (word for word in self._words if str.__str__(word) in words):
                    word.met |= dict.fromkeys(ordered)


def _state(value: Any) -> tuple[Any, int]:
    return value, value._version if isinstance(value, torch.Tensor) else 0


def _lone_number(data: Any) -> tuple[tuple[int, ...], Any] | None:
    """The shape and the value, if the data are one number."""
    if isinstance(data, list | tuple) and len(data) == 1 and (inner := _lone_number(data[0])):
        return (1, *inner[0]), inner[1]
    return ((), data) if isinstance(data, int | float | Symbol) else None
