"""The user's names for the parameters, residuals or limits."""

import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from ._checks import number, numbers, whole


@dataclass(frozen=True)
class Names:
    noun: str
    keys: tuple[str, ...] | range  # the positions, where no names were given

    @classmethod
    def declared(cls, noun: str, given: int | Iterable[str]) -> Self:
        if isinstance(given, str) or not isinstance(given, Iterable):
            return cls(noun, range(whole(given, f"the number of {noun}s", most=sys.maxsize)))
        keys = tuple(given)
        for key in keys:
            if not isinstance(key, str):
                raise TypeError(f"a {noun}'s name must be a string, not {key!r}")
            if keys.count(key) > 1:
                raise ValueError(f"two {noun}s are named {key!r}")
        return cls(noun, keys)

    def __len__(self) -> int:
        return len(self.keys)

    def label(self, index: int) -> str:
        return f"{self.noun} {self.keys[index] if index < len(self) else index!r}"

    def reword(self, text: str) -> str:
        """The library's text, which knows only positions, with the names."""
        return re.sub(rf"\b{self.noun} (\d+)", lambda match: self.label(int(match[1])), text)

    def reword_points(self, text: str) -> str:
        """The library's text with each `[1.0, 2.0, 0.0]` named, and without its padding."""

        def point(match: re.Match[str]) -> str:
            values = match[1].split(", ")[: len(self)]
            if isinstance(self.keys, range):
                return f"[{', '.join(values)}]"
            return ", ".join(map("{} = {}".format, self.keys, values))

        return re.sub(r"\[(.*?)\]", point, text)

    def values(self, given: object) -> list[float]:
        """A number for each, from an array in order or a mapping by name."""
        if given is None and not self.keys:
            return []
        if isinstance(given, Mapping):
            return self._by_name(given)
        if given is None:
            raise ValueError(f"the {self.noun}s are missing: the run has {len(self)}")
        if isinstance(given, list | tuple) and len(given) == len(self):
            return [number(value, self.label(i)) for i, value in enumerate(given)]
        array = np.atleast_1d(numbers(given, f"the {self.noun}s"))
        if array.shape != (len(self),):
            raise ValueError(f"the {self.noun}s must have shape ({len(self)},), not {array.shape}")
        values: list[float] = array.tolist()
        return values

    def _by_name(self, given: Mapping[object, object]) -> list[float]:
        for key in given:
            if key not in self.keys:
                raise ValueError(f"there is no {self.noun} {key!r}")
        for key in self.keys:
            if key not in given:
                raise ValueError(f"{self.noun} {key!r} is missing")
        return [number(given[key], self.label(i)) for i, key in enumerate(self.keys)]
