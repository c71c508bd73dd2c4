"""The user's names for the parameters, residuals or limits."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ._checks import labelled, number, numbers, whole


@dataclass(frozen=True)
class Names:
    noun: str
    keys: tuple[str, ...] | range  # the positions, where no names were given

    @classmethod
    def declared(cls, noun: str, given: int | Iterable[str]) -> Self:
        if isinstance(given, str) or not isinstance(given, Iterable):
            return cls(noun, range(whole(given, f"the number of {noun}s", most=sys.maxsize)))
        if isinstance(given, set | frozenset):
            raise TypeError(f"the {noun}s' names must be in order, which a set is not")
        keys = tuple(given)
        for key in keys:
            if not isinstance(key, str):
                raise TypeError(f"a {noun}'s name must be a string, not {key!r}")
        _refuse_repeats(noun, keys)
        return cls(noun, tuple(map(str, keys)))

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def are_given(self) -> bool:
        return not isinstance(self.keys, range)

    def label(self, index: int) -> str:
        """For a message."""
        return f"{self.noun} {self.keys[index]!r}"

    def title(self, index: int) -> str:
        """For a table or a picture."""
        return str(self.keys[index]) if self.are_given else self.label(index)

    def index(self, key: Any) -> int:
        if key not in self.keys:
            raise ValueError(f"there is no {self.noun} {key!r}")
        return self.keys.index(key)

    def values(self, given: object) -> list[float]:
        """A number for each, from an array in order or from what has labels."""
        if given is None:
            if self.keys:
                raise ValueError(f"the {self.noun}s are missing: the run has {len(self)}")
            return []
        given = self.ordered(given)
        if isinstance(given, list | tuple) and len(given) == len(self):
            return [
                value if type(value) is float else number(value, self.label(i))
                for i, value in enumerate(given)
            ]
        array = np.atleast_1d(numbers(given, f"the {self.noun}s"))
        if array.shape != (len(self),):
            raise ValueError(f"the {self.noun}s must have shape ({len(self)},), not {array.shape}")
        values: list[float] = array.tolist()
        return values

    def ordered(self, given: object) -> Any:
        """What is labelled by these names, as a list in their order. All else stays as it is."""
        items = self.matched(given)
        if items is None:
            return given
        for key in self.keys:
            if key not in items:
                raise ValueError(f"{self.noun} {key!r} is missing")
        return [items[key] for key in self.keys]

    def matched(self, given: object) -> dict[Any, Any] | None:
        """The items of `given` by name, or None if it is to be read by position.

        A Series always has labels. They count if they are names and so are these, or if they are
        these positions in some order. The row numbers of a filtered table do not.
        """
        items = labelled(given)
        if items is None:
            return None
        labels, keys = [label for label, _ in items], set(self.keys)
        are_names = self.are_given and any(isinstance(label, str) for label in labels)
        if not (isinstance(given, Mapping) or are_names or set(labels) == keys):
            return None
        _refuse_repeats(self.noun, labels)
        for label in labels:
            if label not in keys:
                raise ValueError(f"there is no {self.noun} {label!r}")
        return dict(items)


def _refuse_repeats(noun: str, keys: Iterable[Any]) -> None:
    for key, count in Counter(keys).items():
        if count > 1:
            raise ValueError(f"two {noun}s are named {key!r}")
