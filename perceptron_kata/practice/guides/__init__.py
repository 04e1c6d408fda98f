"""All that belongs to an exercise besides its reference and its tests: its guide.

Every module in this folder is read. The guide to `with_bias` is the one called WITH_BIAS.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple

from perceptron import Data, Example, Run, Vector, dot


class Mistake:
    """A known wrong answer. Its words must be true of any answer that behaves as it does.

    Each edit is one way to make it: pieces of the reference's code, each with what replaces it, in
    turn. The new pieces may call `helper`.
    """

    def __init__(
        self, words: str, *edits: Mapping[str, str], helper: Callable[..., Any] | None = None
    ) -> None:
        self.words, self.edits, self.helper = words, edits, helper


def any_of(old: str, *pieces: str) -> list[dict[str, str]]:
    """The edits that each put one of these pieces in the place of an old one."""
    return [{old: piece} for piece in pieces]


class Call(NamedTuple):
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]


def call(*arguments: Any, **keywords: Any) -> Call:
    return Call(arguments, keywords)


class Once(list[Any]):
    """An argument that is handed over as an iterator, which can be read only once."""


class Show(NamedTuple):
    """The learner's code at work."""

    lines: list[str]
    run: Run | None = None  # for a picture in a notebook
    markdown: str = ""  # for a notebook, in place of the lines


class Draw:
    """The random parts of one input. They share a dimension and a unit.

    Where a tie decides, the numbers are halves and quarters, so that every right way to write a sum
    gives exactly the same result. An `ordinary` input has no extreme unit: it serves to recognise
    a mistake, and two ways to write one mistake need not agree on extremes.
    """

    def __init__(self, seed: int, ordinary: bool) -> None:
        self.random = Random(seed)
        self.seed, self.ordinary, self.pick = seed, ordinary, self.random.choice
        self.plain = seed < 12  # The first inputs are the ones most likely to be shown.
        self.dim = self.pick([2, 3] if self.plain else [1, 2, 3, 4, 7, 13])
        self.rows = self.pick([2, 3, 4] if self.plain else [1, 2, 3, 5, 9])
        units = [1, 0.5] if ordinary else [1, 0.5, 2.0**-30, 2.0**-10, 2.0**14, 2.0**40]
        self.unit: float = 1 if self.plain else self.pick(units)

    def integer(self, least: int, most: int) -> int:
        return least + int(self.random.random() * (most - least + 1))  # `randint` is much slower.

    def label(self) -> int:
        return self.integer(0, 1) * 2 - 1

    def whole(self, most: int = 3) -> float:
        """A whole number of units."""
        return self.integer(-most, most) * self.unit

    def exact(self, most: int = 3) -> Vector:
        return tuple(self.whole(most) for _ in range(self.dim))

    def number(self) -> float:
        """One that is not 0, and that no sum is likely to cancel."""
        if self.plain:
            return self.label() * self.integer(11, 99) / 10
        return self.label() * self.random.uniform(0.1, 9) * self.unit

    def vector(self) -> Vector:
        return tuple(self.number() for _ in range(self.dim))

    def biased(self) -> Vector:
        """Small whole numbers, after the bias trick."""
        return (*(self.integer(-2, 2) for _ in range(self.dim % 4)), 1)

    def examples(self, make: Callable[[], Vector]) -> list[Example]:
        """Data in which a row often stands twice."""
        data = [(make(), self.label()) for _ in range(self.rows)]
        return data + [self.pick(data) for _ in range(self.pick([0, 0, 1, 2]))]

    def tied(self) -> tuple[Vector, Vector]:
        """A w and an x, often with a score of exactly 0."""
        w, x = self.exact(), self.exact()
        if self.dim > 1 and self.pick([True, False, False]):
            x = (-w[1], w[0], *[0] * (self.dim - 2))
        return w, x

    def separated(self) -> tuple[Data, Vector]:
        """Data, and a w* that separates it."""
        w_star, xs = self.vector(), [x for x, _ in self.examples(self.vector)]
        return [(x, +1 if dot(w_star, x) > 0 else -1) for x in xs if dot(w_star, x)], w_star


class Guide(NamedTuple):
    hint: str = ""
    more: str = ""  # the stronger hint
    about: str = ""  # what introduces it
    example: str = ""  # code that shows a new piece of Python
    heading: str = ""  # of the notebook's section that it opens
    # A "ready" exercise comes ready written, and a "retired" one is left out. Either is still an
    # exercise in a folder whose list names it.
    status: Literal["set", "ready", "retired"] = "set"
    inputs: Callable[[Draw], Call] | None = None  # on which an answer must match the reference
    view: Callable[..., Any] = operator.call  # calls an answer, and gives as much as must match
    mistakes: Sequence[Mistake] = ()
    show: Callable[[Any], Show] | None = None  # It gets the lesson's names, with the answers in it.
    needs: Sequence[str] = ()  # the earlier answers that `show` puts to work


@cache
def guides() -> dict[str, Guide]:
    paths = sorted(Path(__file__).parent.glob("[!_]*.py"))
    modules = [vars(import_module(f".{path.stem}", __name__)) for path in paths]
    return {k: v for module in modules for k, v in module.items() if isinstance(v, Guide)}


def guide_for(exercise: str) -> Guide:
    return guides().get(exercise.upper()) or Guide()
