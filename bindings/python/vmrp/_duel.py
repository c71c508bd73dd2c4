"""Tuning by comparisons."""

import zlib
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, Literal

from numpy.typing import DTypeLike

from ._checks import MOST_U64, choice, flag, function, whole
from ._declaration import Params, Settings
from ._history import Choices
from ._native import DuelCore
from ._space import Space
from ._tuner import Tuner
from ._values import Choice, Pair, Point, Solution, Status, Winner


class Duel(Tuner):
    """Tunes by asking which of two settings is better: for a taste, or for matches.

    `ask` for a pair and `tell` the winner, until `done`. It needs no gain and no hint of noise. Bad
    input raises ValueError or TypeError, and changes nothing. It can be pickled at any moment.

    Args:
        params: As for `Optimizer`, but with no `max_move`.
        dtype, seed: As for `Optimizer`.
        budget: Stop after this many choices.
        on_stall: "stop", or "track" to follow a taste that drifts.
    """

    _core: DuelCore

    def __init__(
        self,
        params: Params,
        *,
        dtype: DTypeLike = "f64",
        seed: int = 0,
        budget: int | None = None,
        on_stall: Literal["stop", "track"] = "stop",
    ) -> None:
        self._space = Space.declared(params, dtype)
        self._settings = Settings().updated({"seed": seed, "budget": budget, "on_stall": on_stall})
        self._history: list[Choice] = []
        self._core = self._new_core()

    def ask(self) -> Pair:
        """The pair to compare, the same until it is answered. Once done, both are the solution."""
        pair_id, *points = self._core.ask()
        first, second = (self._space.outward(Point, point) for point in points)
        return Pair(first, second, pair_id)

    def tell(self, winner: Winner | str) -> Status:
        """Takes "first", "second", or "neither" for a draw. Once done, it is ignored."""
        _winner(winner)
        return self.status if self.done else self.tell_for(self.ask(), winner)

    def tell_for(self, pair: Pair | int, winner: Winner | str) -> Status:
        """Answers a pair, or its id. Raises `ReplyError` for a late or repeated reply."""
        pair_id = pair.id if isinstance(pair, Pair) else whole(pair, "a pair's id")
        asked, winner = self.ask(), _winner(winner)
        self._core.tell_for(pair_id, winner)
        self._history.append(
            Choice(asked.first.named, asked.second.named, winner, datetime.now(UTC))
        )
        return self.status

    def run(self, choose: Callable[[Any, Any], Winner | str], *, by_name: bool = False) -> Solution:
        """Asks and tells until done. After an exception or Ctrl-C, call it again to go on.

        `choose` takes the two points as arrays, or `by_name` as dicts, and gives the winner.
        """
        function(choose, "choose")
        flag(by_name, "by_name")
        while not self.done:
            pair = self.ask()
            first, second = (
                own.named if by_name else own.point for own in (pair.first, pair.second)
            )
            self.tell_for(pair, choose(first, second))
        return self.solution()

    @property
    def choices(self) -> int:
        return self._core.choices()

    @property
    def history(self) -> Choices:
        """A list of every choice, with `to_dicts` and `to_frame`. A snapshot does not hold it."""
        return Choices(self._history, self._space.names)

    def solution(self) -> Solution:
        """The best estimate, which need not have been played. It has no value."""
        return self._space.outward(Solution, self._core.solution(), None, None)

    def set_budget(self, choices: int | None) -> None:
        """Counts from the start of the run. A run that had spent its budget goes on."""
        self._core.set_budget(MOST_U64 if choices is None else whole(choices, "budget"))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._core = self._new_core()
        self._core.restore(zlib.decompress(state["_core"]))

    def __repr__(self) -> str:
        return f"<Duel: {self.status} after {self.choices}, at {self.solution().named}>"

    def _new_core(self) -> DuelCore:
        space = self._space
        return DuelCore(space.is_single, space.labels, space.inner_params, self._settings)


def _winner(given: object) -> Winner:
    return Winner(choice(given, "the winner", [winner.value for winner in Winner]))
