"""Exports every path that the attrs, the optional inputs and the dtypes can take through a function, and joins them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from opgen.capture.arguments import Arguments
from opgen.capture.layout import Layout
from opgen.capture.merging import Choice, OverDtypes, as_test
from opgen.capture.refusals import Unsayable
from opgen.capture.scalars import attrs_in
from opgen.capture.tidying import new_terms
from opgen.capture.tracing import Decision, Trace, trace
from opgen.capture.translation import Facts, Result, Translation
from opgen.check.python.function import UserFunction
from opgen.dtypes import DType
from opgen.errors import InputError
from opgen.language.axes import NO_AXES
from opgen.language.graph import Node, NodeTable, reachable
from opgen.space.access import Access
from opgen.spec.model import Port, ShapeRule

MAX_PATHS = 128
OTHER_WORD = "any other word"
_DEPRECATED_WORDS = ("elementwise_mean",)
_BELOW = {"lt": True, "le": True, "gt": False, "ge": False}

Key = int | str
"""The place of a returned tensor, or the name of an input that is updated in place."""
Outputs = dict[Key, Node]
_INTERLEAVED: Key = -1
"""Whether a path's halves are interleaved is joined over the paths like one more output."""
Setup = Mapping[str, Any]
"""The value of each bool and string attr, and whether each optional input is present."""


@dataclass
class Limits:
    """Why an attr is held at its example, an input cannot be left out, or a word is no choice."""

    held: dict[str, str] = field(default_factory=dict)
    required: dict[str, str] = field(default_factory=dict)
    words: dict[tuple[str, str], str] = field(default_factory=dict)
    counts_from_end: bool = False


@dataclass(frozen=True)
class Path:
    """It is `natural` if the examples of the attrs take it."""

    main: DType
    setup: Setup
    natural: bool
    results: Mapping[Key, Result]


class _Narrowed(Exception):
    """The limits have grown, so the paths have to be walked again."""


class Paths:
    """`walk` fills in the rest.

    `tests` has each test of attrs with the outcomes on which the function returns, and `bounds` those that guard all
    paths, with the outcome on which it raises.
    """

    def __init__(self, function: UserFunction, arguments: Arguments) -> None:
        self.function, self.arguments, self.limits = function, arguments, Limits()
        self._table = NodeTable()
        self._traces: dict[Any, Trace] = {}
        self._words = {name: dict.fromkeys(each.words) for name, each in arguments.settings.items()}
        self._count = self._returned_inputs = 0
        self._reset(True)

    def walk(self) -> Outputs:
        """The second walk knows where each input lies, and the words that the first one met."""
        self._reset(True)
        before = None
        while True:
            try:
                by_main = {
                    main: self._for_main(main) for main in sorted(self.arguments.mains, key=lambda each: each.size)
                }
            except _Narrowed:
                self._reset(True)
                before = None
                continue
            if before == (known := self._knowledge()):
                break
            before = known
            self._reset(False)
        inputs = self.arguments.inputs
        port = next((name for name, each in inputs.items() if not each.dtypes and not self.is_optional(name)), "")
        over = OverDtypes(self.terms, port)
        keys = [key for key in next(iter(by_main.values())) if all(key in each for each in by_main.values())]
        outputs = {key: over.joined({main: each[key] for main, each in by_main.items()}) for key in keys}
        self.terms.interleaved = as_test(self.terms, outputs.pop(_INTERLEAVED, self.terms.number(0)))
        return outputs

    def is_optional(self, name: str) -> bool:
        return self.arguments.inputs[name].optional and name not in self.limits.required

    def accepted(self, name: str) -> list[Any]:
        """The only values of an attr that the formula is right for; none if it is right for the others too."""
        example = self.arguments.settings[name].example
        if name in self.limits.held:
            return [example]
        alive = [*self.choices.get(name, ())]
        if isinstance(example, bool):
            return alive if len(alive) == 1 else []
        if isinstance(example, str):
            is_open = {*self._unusual(name), OTHER_WORD} <= {*alive}
            return [] if is_open else [word for word in alive if word != OTHER_WORD]
        cases = {test: sides for test, sides in self.tests.items() if test.op in ("eq", "ne") and _bound(test, name)}
        if isinstance(example, int) and any(len(sides) == 1 for sides in cases.values()):
            equal = [test.args[1].value for test, sides in cases.items() if (test.op == "eq") in sides]
            return sorted({example, *(value for value in equal if isinstance(value, int))})
        return []

    def range(self, name: str) -> dict[str, float]:
        """An attr's `min` and `max`. They are included, so a float's open end is left to the formula."""
        found, kind = {}, type(self.arguments.settings[name].example)
        for test, raises_if in self.bounds.items():
            if test.op in _BELOW and _bound(test, name) and isinstance(limit := test.args[1].value, int | kind):
                is_min, raises_at_limit = _BELOW[test.op] == raises_if, (test.op in ("le", "ge")) == raises_if
                inward = (1 if is_min else -1) * (raises_at_limit and kind is int)
                found["min" if is_min else "max"] = limit + inward
        return found

    def _learn_words(self) -> bool:
        before = repr(self._words)
        for found in self._traces.values():
            for name, words in found.words.items():
                self._words[name] |= {word: None for word in words if word != OTHER_WORD}
        return before != repr(self._words)

    def _knowledge(self) -> object:
        self._learn_words()
        places = [self.layout.placement(name) for name in self.arguments.inputs]
        return places, self.layout.split, repr(self._words), sorted(self.facts.axes)

    def _reset(self, wholly: bool) -> None:
        arguments, place = self.arguments, self.function.position
        if wholly:
            shapes = {name: each.shape for name, each in arguments.inputs.items()}
            self.layout = Layout(shapes, arguments.frame, self.limits.counts_from_end)
            self.facts = Facts()
        ports = (Port(name, place, optional=self.is_optional(name)) for name in arguments.inputs)
        accesses = {port.name: Access(port, ShapeRule.SAME, NO_AXES, NO_AXES) for port in ports}
        self.terms = new_terms(accesses)
        self.paths: list[Path] = []
        self.choices: dict[str, dict[Any, None]] = {}
        self.tests: dict[Node, set[bool]] = {}
        self.bounds: dict[Node, bool] = {}
        self._error: Exception | None = None

    def _for_main(self, main: DType) -> Outputs:
        settings = self.arguments.settings
        names = [name for name in self.arguments.inputs if self.is_optional(name)]
        names += [
            name
            for name, each in settings.items()
            if isinstance(each.example, bool | str) and name not in self.limits.held
        ]
        self._count, self._error = 0, None
        outputs = self._discrete(main, {}, names)
        if outputs is None and self._learn_words():
            raise _Narrowed
        return outputs or self._fail(main)

    def _fail(self, main: DType) -> Outputs:
        if self._error:
            fix = "check the shapes and dtypes in --shape"
            raise self.function.failure(self._error, f"on the example in {main}", fix)
        message = f"{self.function.name} returns no tensor and changes none"
        raise InputError(message, self.function.position, "return the result")

    def _discrete(self, main: DType, setup: Setup, names: Sequence[str]) -> Outputs | None:
        """None if the function raises."""
        if not names:
            return self._numeric(main, setup, {}, self._is_usual(setup))
        name, *rest = names
        usual, arms = self._usual(name), {}
        options = [usual, *self._unusual(name)]
        for value in (value for value in dict.fromkeys(options) if (name, value) not in self.limits.words):
            try:
                arms[value] = self._discrete(main, {**setup, name: value}, rest)
            except Unsayable as refusal:
                if value == usual and value != "":
                    raise
                self._rule_out(name, value, refusal)
            if arms[value] is None and value == usual != "" and self._is_usual(setup):
                return None
        alive = {value: arms[value] for value in [*options[1:], usual] if arms.get(value) is not None}
        self.choices.setdefault(name, {}).update(dict.fromkeys(alive))
        if name in self.arguments.inputs and False not in alive and self._is_usual(setup):
            self.limits.required[name] = "the function raises without it"
            raise _Narrowed
        return self._among(name, alive) if alive else None

    def _among(self, name: str, arms: Mapping[Any, Any]) -> Outputs:
        terms = self.terms
        if not isinstance(self._usual(name), str):
            condition = terms.leaf("present" if name in self.arguments.inputs else "attr", name)
            return self._either(condition, arms.get(True), arms.get(False))
        *tested, last = sorted(arms, key=lambda word: word == OTHER_WORD)
        result: Outputs = arms[last]
        for word in (word for word in reversed(tested) if arms[word] != arms[last]):
            condition = terms.as_written("eq", terms.leaf("attr", name), terms.leaf("const", word))
            result = self._either(condition, arms[word], result)
        return result

    def _usual(self, name: str) -> Any:
        return True if name in self.arguments.inputs else self.arguments.settings[name].example

    def _unusual(self, name: str) -> list[Any]:
        if not isinstance(self._usual(name), str):
            return [not self._usual(name)]
        is_closed = bool(self.arguments.settings[name].words) or self._words[name].keys() == {"none", "tanh"}
        return [word for word in self._words[name] if word not in _DEPRECATED_WORDS] + [OTHER_WORD] * (not is_closed)

    def _is_usual(self, setup: Setup) -> bool:
        return all(value == self._usual(name) for name, value in setup.items())

    def _rule_out(self, name: str, value: Any, refusal: Unsayable) -> None:
        reason = _reason(refusal)
        if name in self.arguments.inputs:
            self.limits.required[name] = reason
        elif isinstance(value, str):
            self.limits.words[name, value] = reason
        else:
            self.limits.held[name] = reason
        raise _Narrowed

    def _numeric(self, main: DType, setup: Setup, forced: Mapping[Node, bool], is_first: bool) -> Outputs | None:
        found = self._trace(main, setup, forced)
        translation = None if found.error else self._translation(found, setup)
        result = self._outputs(main, setup, found, translation, not forced) if translation else None
        self._error = self._error or found.error
        taken, forks = dict(forced), []
        for decision in (each for each in found.decisions if each.condition not in forced):
            condition = decision.condition
            if not attrs_in(condition) & self.facts.axes and not self._is_trivial(condition, translation):
                other = self._flipped(main, setup, taken, decision, result is not None)
                if other is None and is_first:
                    self.bounds[condition] = not decision.outcome
                is_first &= other is None
                forks.append((decision, other))
            taken[condition] = decision.outcome
        for decision, other in reversed(forks):
            sides = {decision.outcome: result, not decision.outcome: other}
            self.tests.setdefault(decision.condition, set()).update(key for key in sides if sides[key] is not None)
            if result is None or other is None or result == other:
                result = other if result is None else result
                continue
            test = (translation or self._last).scalars.value(decision.condition).term
            result = self._either(test, sides[True], sides[False])
        return result

    def _is_trivial(self, condition: Node, translation: Translation | None) -> bool:
        """Whether it compares a size with itself, as a check of two tensors' shapes does."""
        if translation is None or [arg.op for arg in condition.args] != ["extent"] * 2:
            return False
        try:
            return len({translation.scalars.value(arg).term for arg in condition.args}) == 1
        except Unsayable:
            return True

    def _flipped(
        self, main: DType, setup: Setup, taken: Mapping[Node, bool], decision: Decision, is_alive: bool
    ) -> Outputs | None:
        forced = {**taken, decision.condition: not decision.outcome}
        if any(node.op in ("values", "item") for node in reachable([decision.condition])):
            # A test that only guards an exception is a check of the arguments.
            if self._trace(main, setup, forced).error:
                return None
            if is_alive:
                raise Unsayable.data_dependent(decision.position)
        try:
            return self._numeric(main, setup, forced, False)
        except Unsayable as refusal:
            attrs = attrs_in(decision.condition)
            if not is_alive or (not attrs and refusal.position == decision.position):
                raise
            if not attrs:
                note = f"only the example's side of the test on line {decision.position.line} is imported: "
                self.facts.notes[note + _reason(refusal)] = None
                return None
            self.limits.held |= dict.fromkeys(sorted(attrs), _reason(refusal))
            raise _Narrowed from None

    def _trace(self, main: DType, setup: Setup, forced: Mapping[Node, bool]) -> Trace:
        arguments, held = self.arguments, self.limits.held
        self._count += 1
        if self._count > MAX_PATHS:
            message = f"there are more than {MAX_PATHS} paths through {self.function.name}"
            raise InputError(message, self.function.position, "wrap it in a function that fixes some of its flags")
        key = (main, tuple(setup.items()), tuple(forced.items()), tuple(held))
        if key not in self._traces:
            tensors = {
                name: torch.empty(
                    arguments.inputs[name].shape, dtype=getattr(torch, arguments.dtype(name, main).names.array)
                )
                for name in self._present(setup)
            }
            values = {name: setup.get(name, each.example) for name, each in arguments.settings.items()}
            fixed = {name: value for name, value in values.items() if name in held or isinstance(value, bool)}
            symbolic = {name: value for name, value in values.items() if name not in fixed}
            self._traces[key] = trace(self.function, self._table, tensors, fixed, symbolic, forced)
        return self._traces[key]

    def _present(self, setup: Setup) -> list[str]:
        return [name for name in self.arguments.inputs if setup.get(name, True)]

    def _translation(self, found: Trace, setup: Setup) -> Translation:
        self._last = Translation(found, self._present(setup), self.terms, self.layout, self.facts)
        return self._last

    def _outputs(self, main: DType, setup: Setup, found: Trace, translation: Translation, natural: bool) -> Outputs:
        changed = {name: mark for name, mark in found.after.items() if translation.has_changed(name, mark)}
        if main is DType.FLOAT32 and self.paths and self.paths[0].main is not main:
            # Only here is x.float() the caller's own tensor, which the function did not mean to change.
            changed = {name: mark for name, mark in changed.items() if any(name in path.results for path in self.paths)}
        after = {name: translation.result(mark) for name, mark in changed.items()}
        returned = [
            (key, mark)
            for key, mark in found.returned
            if not any(translation.is_one_tensor(mark, other) for other in changed.values())
        ]
        if self.paths and len(found.returned) - len(returned) != self._returned_inputs:
            raise Unsayable("the result is an input on only some paths", "do not work in place", self.function.position)
        self._returned_inputs = len(found.returned) - len(returned)
        results: dict[Key, Result] = {i: translation.result(mark, key) for i, (key, mark) in enumerate(returned)}
        results.update(after.items())
        for name in (name for name in after if self.is_optional(name)):
            self.limits.required[name] = "it is updated in place"
            raise _Narrowed
        ways = {way for result in results.values() for way in result.value.ways}
        if len(ways) > 1:
            message, fix = "this has both plain and interleaved halves", "import a function for each"
            raise Unsayable(message, fix, self.function.position)
        self.paths.append(Path(main, setup, natural, results))
        terms = {key: result.value.term for key, result in results.items()}
        return terms | ({_INTERLEAVED: self.terms.leaf("const", ways.pop())} if ways else {})

    def _either(self, condition: Node, chosen: Outputs | None, other: Outputs | None) -> Outputs:
        """An output that one side lacks is 0 there, or the input as it was."""
        if chosen is None or other is None:
            return chosen or other or {}
        choice = Choice(self.terms, condition)

        def arm(outputs: Outputs, key: Key) -> Node:
            return outputs.get(key) or (self.terms.leaf("input", key) if isinstance(key, str) else self.terms.number(0))

        return {key: choice.between(arm(chosen, key), arm(other, key)) for key in _ordered([*chosen, *other])}


def _bound(test: Node, attr: str) -> bool:
    """Whether it compares the attr with a number."""
    return [(arg.op, arg.op == "const" or arg.value) for arg in test.args] == [("attr", attr), ("const", True)]


def _ordered(keys: Iterable[Key]) -> list[Key]:
    return sorted(dict.fromkeys(keys), key=lambda key: (isinstance(key, str), key if isinstance(key, int) else 0))


def _reason(refusal: Unsayable) -> str:
    return refusal.message + (f" (line {refusal.position.line})" if refusal.position else "")
