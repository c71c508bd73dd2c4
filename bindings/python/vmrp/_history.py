"""A run's experiments as the rows of a table, and back."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from ._checks import labelled, number
from ._names import Names
from ._values import Choice, Experiment, Outcome

if TYPE_CHECKING:
    from pandas import DataFrame

OWN_COLUMNS = ("time", "purpose", "outcome", "cost", "total", "solution_value")


class Row(NamedTuple):
    """What a table says of one experiment."""

    label: str
    point: list[float]
    cost: float
    residuals: list[float]
    limits: list[float]


class Columns:
    """A column has its plain name, or its noun too where that is not unique: "limit gain"."""

    def __init__(self, parameters: Names, residuals: Names, limits: Names) -> None:
        self._groups = parameters, residuals, limits
        uses = Counter([*OWN_COLUMNS, *(key for names in self._groups for key in names.keys)])
        self._titles = [
            [
                str(key) if names.are_given and uses[key] == 1 else f"{names.noun} {key}"
                for key in names.keys
            ]
            for names in self._groups
        ]

    def titles(self) -> list[str]:
        parameters, residuals, limits = self._titles
        return [*OWN_COLUMNS[:3], *parameters, "cost", *residuals, *limits, *OWN_COLUMNS[-2:]]

    def cells(self, entry: Experiment) -> list[Any]:
        point, residuals, limits = ([math.nan] * len(titles) for titles in self._titles)
        return [
            None if entry.time is None else _timestamp(entry.time),
            None if entry.purpose is None else entry.purpose.value,
            entry.outcome.value,
            *(point if entry.named is None else entry.named.values()),
            math.nan if entry.cost is None else entry.cost,
            *(residuals if entry.residuals is None else entry.residuals.tolist()),
            *(limits if entry.limits is None else entry.limits.tolist()),
            entry.total,
            math.nan if entry.solution_value is None else entry.solution_value,
        ]

    def rows(self, table: Any) -> Iterator[Row]:
        """From a history, a DataFrame, or rows with labels. A row that is blank is left out."""
        for place, given in enumerate(_records(table)):
            label = f"row {place}"
            if isinstance(given, Experiment):
                items = list(zip(self.titles(), self.cells(given), strict=True))
            else:
                items = labelled(given) or []
                if not items:
                    raise TypeError(f"{label} must map the columns to their values: {given!r}")
            row = self._row(label, {str(title).strip(): cell for title, cell in items})
            if not all(map(math.isnan, [*row.point, *row.residuals, *row.limits])):
                yield row
            elif not math.isnan(row.cost) and row.cost != 0:
                raise ValueError(f"{label} has a cost, but no point")

    def _row(self, label: str, cells: dict[str, Any]) -> Row:
        def read(*titles: str) -> float:
            for title in titles:
                if title in cells:
                    cell = cells[title]
                    return math.nan if cell is None else number(cell, f"{label}: {title!r}")
            raise ValueError(f"{label} has no column {titles[-1]!r}")

        point, residuals, limits = (
            [read(f"{names.noun} {key}", own) for key, own in zip(names.keys, titles, strict=True)]
            for names, titles in zip(self._groups, self._titles, strict=True)
        )
        cost = 0.0 if residuals and "cost" not in cells else read("cost")
        has_failed = isinstance(cells.get("outcome"), str) and cells["outcome"] == Outcome.FAILED
        return Row(label, point, math.nan if has_failed else cost, residuals, limits)


class History(list[Experiment]):
    """A list of a run's experiments, the oldest first."""

    def __init__(self, entries: Iterable[Experiment], names: tuple[Names, Names, Names]) -> None:
        super().__init__(entries)
        self._names = names

    def to_dicts(self) -> list[dict[str, Any]]:
        """One flat dict of numbers and text for each. The time is in ISO 8601."""
        columns = Columns(*self._names)
        titles = columns.titles()
        return [dict(zip(titles, columns.cells(entry), strict=True)) for entry in self]

    def to_frame(self) -> "DataFrame":
        """The same as a table, which pandas can write to a file."""
        from pandas import DataFrame

        columns = Columns(*self._names)
        return DataFrame(map(columns.cells, self), columns=columns.titles())


class Choices(list[Choice]):
    """A list of a duel's choices, the oldest first."""

    def __init__(self, entries: Iterable[Choice], names: Names) -> None:
        super().__init__(entries)
        self._names = names

    def to_dicts(self) -> list[dict[str, Any]]:
        """One flat dict for each, with columns such as "first gain". The time is in ISO 8601."""
        titles = self._titles()
        return [dict(zip(titles, self._cells(entry), strict=True)) for entry in self]

    def to_frame(self) -> "DataFrame":
        """The same as a table, which pandas can write to a file."""
        from pandas import DataFrame

        return DataFrame(self.to_dicts(), columns=self._titles())

    def _titles(self) -> list[str]:
        sides = (f"{side} {key}" for side in ("first", "second") for key in self._names.keys)
        return ["time", *sides, "winner"]

    @staticmethod
    def _cells(entry: Choice) -> list[Any]:
        first, second, winner, time = entry
        return [_timestamp(time), *first.values(), *second.values(), winner.value]


def _timestamp(time: datetime) -> str:
    return time.isoformat(timespec="microseconds")


def _records(table: Any) -> Iterable[Any]:
    if isinstance(table, History):
        return table.to_dicts()
    if hasattr(table, "columns") and hasattr(table, "itertuples"):
        if not table.columns.is_unique:
            raise ValueError(
                f"two columns are named {table.columns[table.columns.duplicated()][0]!r}"
            )
        return list(table.to_dict("records"))
    if isinstance(table, str | bytes | Mapping) or not isinstance(table, Iterable):
        raise TypeError(f"rows must be a DataFrame, a history or a list of dicts, not {table!r}")
    return table
