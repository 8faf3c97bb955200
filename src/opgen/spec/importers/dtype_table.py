"""Fits a source's dtypes to a spec's: one main list, and for some ports dtypes of their own or an input's."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import prod

from opgen.dtypes import DType, find_dtype
from opgen.errors import InputError
from opgen.spec.importers.draft import Draft, DraftPort
from opgen.spec.importers.host_inputs import mark_host_inputs
from opgen.spec.model import AttrType

Row = tuple[str, ...]
"""One combination of dtypes as the source spells them, inputs first."""

_Signature = tuple[DType, ...]
_MAIN_CANDIDATES = 4
_DTYPE_ATTR = re.compile(r"(dst|out|output|y)_?d?type|dtype", re.IGNORECASE)


@dataclass(frozen=True)
class _Fit:
    """`own` has each port's own dtypes, and `kept` those of the source's combinations that the spec covers.

    The ports of `beside_main` take the main dtype too, and those of `sources` have another port's.
    """

    main: tuple[DType, ...]
    own: list[tuple[DType, ...]]
    beside_main: set[int]
    sources: dict[int, int]
    kept: list[_Signature]

    @property
    def added(self) -> int:
        def choices(index: int, main: DType) -> int:
            return len({*self.own[index], *[main] * (index in self.beside_main)}) or 1

        return sum(prod(choices(index, main) for index in range(len(self.own))) for main in self.main) - len(self.kept)


def rows_of(ports: Sequence[DraftPort], columns: Sequence[Sequence[str]]) -> list[Row]:
    """CANN's lists go by position: entry i of every port makes one combination. A lone entry is in all of them."""
    count = max(map(len, columns))
    for port, column in zip(ports, columns, strict=True):
        if len(column) not in (1, count):
            message = f"'{port.name}' lists {len(column)} dtypes, and another port lists {count}"
            raise InputError(message, port.position, "give every port one entry for each combination")
    return [tuple(column[index % len(column)] for column in columns) for index in range(count)]


def fit_rows(draft: Draft, rows: Sequence[Row]) -> None:
    """For a source that lists whole combinations."""
    inner, places = _without_host_inputs(draft, list(zip(*rows, strict=True)))
    _fit_rows(inner, [tuple(row[place] for place in places) for row in rows])
    draft.dtypes = inner.dtypes


def _without_host_inputs(draft: Draft, columns: Sequence[Sequence[str]]) -> tuple[Draft, list[int]]:
    """A draft that shares the other ports and the notes, and the place of each of those ports."""
    mark_host_inputs(draft, columns)
    places = [place for place, port in enumerate(draft.ports) if not port.type]
    return replace(draft, inputs=[port for port in draft.inputs if not port.type]), places


def _fit_rows(draft: Draft, rows: Sequence[Row]) -> None:
    known = dict.fromkeys(tuple(filter(None, map(find_dtype, row))) for row in rows)
    signatures = [row for row in known if len(row) == len(draft.ports)]
    if not signatures:
        _fit_sets(draft, [list(dict.fromkeys(row[index] for row in rows)) for index in range(len(draft.ports))])
        return
    unknown = [name for row in rows for name in row if not find_dtype(name)]
    draft.note("left out, with their combinations, as dtypes that opgen lacks", unknown)
    signatures, named = _without_named_outputs(draft, signatures)
    mains: dict[_Signature, int] = {}
    for index in _main_candidates(draft):
        mains.setdefault(tuple(row[index] for row in signatures), index)
    fits = [_fit(signatures, main, len(draft.inputs)) for main in list(mains.values())[:_MAIN_CANDIDATES]]
    fit = min(fits, key=lambda one: (-len(one.kept), one.added, sum(map(bool, one.own))))
    draft.dtypes = fit.main
    for index, port in enumerate(draft.ports):
        port.dtypes, port.takes_main = fit.own[index], index in fit.beside_main
        if index in fit.sources and not _is_updated(draft, port):
            port.dtype_of = draft.ports[fit.sources[index]].name
        if index in named:
            port.dtypes, port.dtype_of = (), named[index]
    kept = set(fit.kept)
    dropped = (show_row(draft, row) for row in signatures if row not in kept)
    draft.note("left out as combinations that a spec cannot express", dropped)
    if fit.added:
        draft.notes.append(
            f"own dtypes combine with every main one, which adds {fit.added} to the source's combinations"
        )


def _without_named_outputs(draft: Draft, rows: list[_Signature]) -> tuple[list[_Signature], dict[int, str]]:
    """Gives the outputs whose dtype the inputs leave open to an integer attr that is named like a dtype.

    Returns the rows with one dtype for those outputs, and the attr's name by their places.
    """
    attrs = [each for each in draft.attrs if _DTYPE_ATTR.fullmatch(each.name) and each.options.get("type") == "int"]
    inputs, columns = len(draft.inputs), list(zip(*rows, strict=True))
    calls = len({row[:inputs] for row in rows})
    places = [at for at in range(inputs, len(columns)) if len({(*row[:inputs], row[at]) for row in rows}) > calls]
    places = [at for at in places if columns[at] == columns[places[0]] and not _is_updated(draft, draft.ports[at])]
    if len(attrs) != 1 or not places or "list" in attrs[0].options or any(port.is_list for port in draft.ports):
        return rows, {}
    attr, choices = attrs[0], _distinct(columns[places[0]])
    names = {dtype.names.code: dtype.label for dtype in choices}
    attr.options |= {"type": AttrType.DTYPE.value, "choices": [*names.values()]}
    if isinstance(code := attr.options.get("default"), int):
        attr.options["default"] = names.get(code)
        attr.about = "" if code in names else f"the source's default, {code}, is a dtype that opgen lacks"
    fixed = dict.fromkeys(tuple(choices[0] if at in places else each for at, each in enumerate(row)) for row in rows)
    if added := len(fixed) * len(choices) - len(rows):
        draft.notes.append(f"each choice of {attr.name} goes with all inputs, which adds {added} combinations")
    return [*fixed], dict.fromkeys(places, attr.name)


def show_row(draft: Draft, row: Sequence[object]) -> str:
    names = [str(find_dtype(str(name)) or name) for name in row]
    if len(set(names)) == 1:
        return names[0]
    return f"({' '.join(names[: len(draft.inputs)])} -> {' '.join(names[len(draft.inputs) :])})"


def fit_sets(draft: Draft, spelt: Sequence[Sequence[str]], sources: Mapping[str, str] | None = None) -> None:
    """For a source that lists each port's dtypes, and not how they combine. `sources` has each output's input."""
    inner, places = _without_host_inputs(draft, spelt)
    _fit_sets(inner, [spelt[place] for place in places], sources)
    draft.dtypes = inner.dtypes


def _fit_sets(draft: Draft, spelt: Sequence[Sequence[str]], sources: Mapping[str, str] | None = None) -> None:
    draft.note(
        "left out as dtypes that opgen lacks", (name for names in spelt for name in names if not find_dtype(name))
    )
    sets = [_distinct(filter(None, map(find_dtype, names))) for names in spelt]
    candidates = [sets[index] for index in _main_candidates(draft)]
    result = set(sets[len(draft.inputs) if draft.outputs else 0])
    main = next((dtypes for dtypes in candidates if set(dtypes) == result), candidates[0])
    draft.dtypes = main or None
    for index, (port, dtypes) in enumerate(zip(draft.ports, sets, strict=True)):
        if set(dtypes) == set(main):
            port.dtypes = ()
        elif len(dtypes) == 1 or (dtypes and index < len(draft.inputs)):
            port.dtypes = dtypes
        elif dtypes and (source := (sources or {}).get(port.name)):
            port.dtype_of = None if _is_updated(draft, port) else source
        else:
            port.dtypes = None
            port.about = f"the source has {', '.join(spelt[index]) or 'no dtype'}. {port.about}"
    sharing = [port.name for port in draft.inputs if port.dtypes == ()]
    if len(sharing) > 1 and len(main) > 1:
        draft.note("taken to have the same dtype in each call", sharing)


def _is_updated(draft: Draft, port: DraftPort) -> bool:
    return any(other is not port and other.name == port.name for other in draft.inputs)


def _main_candidates(draft: Draft) -> list[int]:
    return [index for index, port in enumerate(draft.inputs) if not port.optional] or [0]


def _distinct(dtypes: Iterable[DType]) -> tuple[DType, ...]:
    return tuple(dict.fromkeys(dtypes))


def _fit(rows: list[_Signature], main: int, inputs: int) -> _Fit:
    """Settles the outputs first, since they have the least freedom, and drops the rows that each choice rules out."""
    ports = range(len(rows[0]))
    sources = _sources(rows, main, inputs)
    has_own, beside_main = set(), set()
    for index in (index for index in reversed(ports) if index not in sources):
        following = [row for row in rows if row[index] == row[main]]
        keeps_every_main = {row[main] for row in following} == {row[main] for row in rows}
        tied = {index, *(follower for follower, source in sources.items() if source == index)}
        is_free = index < inputs and _is_free(rows, tied, None)
        if index < inputs and len(following) < len(rows) and not is_free and _is_free(rows, tied, main):
            beside_main.add(index)
        elif len(following) == len(rows) or (keeps_every_main and not is_free):
            rows = following
        elif index < inputs:
            has_own.add(index)
        else:
            commonest, count = Counter(row[index] for row in rows).most_common(1)[0]
            if count > len(following):
                has_own.add(index)
            rows = [row for row in rows if row[index] == commonest] if index in has_own else following
    own = [
        _distinct(row[index] for row in rows if index in has_own or row[index] != row[main])
        if index in has_own | beside_main and any(row[index] != row[main] for row in rows)
        else ()
        for index in ports
    ]
    sources = {follower: source for follower, source in sources.items() if own[source]}
    return _Fit(_distinct(row[main] for row in rows), own, beside_main, sources, rows)


def _sources(rows: list[_Signature], main: int, inputs: int) -> dict[int, int]:
    """For each port whose dtype varies with an earlier input's, and not with the main one: the first such input."""
    columns = list(zip(*rows, strict=True))
    firsts = {index: columns.index(column) for index, column in enumerate(columns) if len(set(column)) > 1}
    return {
        index: first
        for index, first in firsts.items()
        if first < min(index, inputs) and columns[first] != columns[main]
    }


def _is_free(rows: list[_Signature], tied: set[int], main: int | None) -> bool:
    """Whether ports that share a dtype have each of theirs with every combination of the others'.

    With `main`, the dtype of that port counts as one of theirs in each.
    """
    index = min(tied)
    found: dict[tuple[DType | None, ...], set[DType]] = {}
    for row in rows:
        found.setdefault(tuple(None if at in tied else dtype for at, dtype in enumerate(row)), set()).add(row[index])
    own = {row[index] for row in rows if main is None or row[index] != row[main]}
    return all(dtypes == (own if main is None else {*own, others[main]}) for others, dtypes in found.items())
