"""Fits a source's dtypes to a spec's: one main list, own lists for some inputs, and fixed dtypes for some outputs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import prod

from opgen.dtypes import DType, find_dtype
from opgen.errors import InputError
from opgen.spec.importers.draft import Draft, DraftPort

Row = tuple[str, ...]
"""One combination of dtypes as the source spells them, inputs first."""

_Signature = tuple[DType, ...]
_MAIN_CANDIDATES = 4


@dataclass(frozen=True)
class _Fit:
    """`own` has each port's own dtypes, and `kept` those of the source's combinations that the spec covers."""

    main: tuple[DType, ...]
    own: list[tuple[DType, ...]]
    kept: list[_Signature]

    @property
    def added(self) -> int:
        return len(self.main) * prod(len(dtypes) or 1 for dtypes in self.own) - len(self.kept)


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
    known = dict.fromkeys(tuple(filter(None, map(find_dtype, row))) for row in rows)
    signatures = [row for row in known if len(row) == len(draft.ports)]
    if not signatures:
        fit_sets(draft, [list(dict.fromkeys(row[index] for row in rows)) for index in range(len(draft.ports))])
        return
    unknown = [name for row in rows for name in row if not find_dtype(name)]
    draft.note("left out, with their combinations, as dtypes that opgen lacks", unknown)
    mains: dict[_Signature, int] = {}
    for index in _main_candidates(draft):
        mains.setdefault(tuple(row[index] for row in signatures), index)
    fits = [_fit(signatures, main, len(draft.inputs)) for main in list(mains.values())[:_MAIN_CANDIDATES]]
    fit = min(fits, key=lambda one: (-len(one.kept), one.added, sum(map(bool, one.own))))
    draft.dtypes = fit.main
    for port, own in zip(draft.ports, fit.own, strict=True):
        port.dtypes = own
    kept = set(fit.kept)
    dropped = (show_row(draft, row) for row in signatures if row not in kept)
    draft.note("left out as combinations that a spec cannot express", dropped)
    if fit.added:
        draft.notes.append(
            f"own dtypes combine with every main one, which adds {fit.added} to the source's combinations"
        )


def show_row(draft: Draft, row: Sequence[object]) -> str:
    names = [str(find_dtype(str(name)) or name) for name in row]
    if len(set(names)) == 1:
        return names[0]
    return f"({' '.join(names[: len(draft.inputs)])} -> {' '.join(names[len(draft.inputs) :])})"


def fit_sets(draft: Draft, spelt: Sequence[Sequence[str]]) -> None:
    """For a source that lists each port's dtypes, and not how they combine."""
    draft.note(
        "left out as dtypes that opgen lacks", (name for names in spelt for name in names if not find_dtype(name))
    )
    sets = [_distinct(filter(None, map(find_dtype, names))) for names in spelt]
    candidates = [sets[index] for index in _main_candidates(draft)]
    result = set(sets[len(draft.inputs)])
    main = next((dtypes for dtypes in candidates if set(dtypes) == result), candidates[0])
    draft.dtypes = main or None
    for index, (port, dtypes) in enumerate(zip(draft.ports, sets, strict=True)):
        if set(dtypes) == set(main):
            port.dtypes = ()
        elif len(dtypes) == 1 or (dtypes and index < len(draft.inputs)):
            port.dtypes = dtypes
        else:
            port.dtypes = None
            port.about = f"the source has {', '.join(spelt[index]) or 'no dtype'}. {port.about}"
    sharing = [port.name for port in draft.inputs if port.dtypes == ()]
    if len(sharing) > 1 and len(main) > 1:
        draft.note("taken to have the same dtype in each call", sharing)


def _main_candidates(draft: Draft) -> list[int]:
    return [index for index, port in enumerate(draft.inputs) if not port.optional] or [0]


def _distinct(dtypes: Iterable[DType]) -> tuple[DType, ...]:
    return tuple(dict.fromkeys(dtypes))


def _fit(rows: list[_Signature], main: int, inputs: int) -> _Fit:
    """Settles the outputs first, since they have the least freedom, and drops the rows that each choice rules out."""
    ports = range(len(rows[0]))
    has_own = set()
    for index in reversed(ports):
        following = [row for row in rows if row[index] == row[main]]
        keeps_every_main = {row[main] for row in following} == {row[main] for row in rows}
        if len(following) == len(rows) or (keeps_every_main and not (index < inputs and _is_free(rows, index))):
            rows = following
        elif index < inputs:
            has_own.add(index)
        else:
            commonest, count = Counter(row[index] for row in rows).most_common(1)[0]
            if count > len(following):
                has_own.add(index)
            rows = [row for row in rows if row[index] == commonest] if index in has_own else following
    has_own = {index for index in has_own if any(row[index] != row[main] for row in rows)}
    own = [_distinct(row[index] for row in rows) if index in has_own else () for index in ports]
    return _Fit(_distinct(row[main] for row in rows), own, rows)


def _is_free(rows: list[_Signature], index: int) -> bool:
    """Whether each of the port's dtypes occurs with every combination of the others'."""
    others = {row[:index] + row[index + 1 :] for row in rows}
    return len(rows) == len(others) * len({row[index] for row in rows})
