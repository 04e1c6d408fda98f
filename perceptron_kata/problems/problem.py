"""A two-class problem, and how rows with labels become one."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from perceptron import Data, Vector, with_bias

from ..bad_input import BadInput
from ..wording import count, listing
from .standardize import standardized, units_of


class Preparation(NamedTuple):
    """What is done to the rows before a rule sees them."""

    bias: bool = True
    standardize: bool = False
    holdout: float | None = None  # the share of the rows that is kept out of training
    seed: int = 0


class Source(NamedTuple):
    """Where the rows came from, in the user's own words."""

    name: str
    features: Sequence[str]
    label: str = "y"
    positive: str | None = "+1"  # the classes, as the user spells them
    negative: str | None = "−1"
    place: str = "row"  # what the number of a row counts: the "line" of a file, or a "row"
    left_out: Sequence[str] = ()
    siblings: int = 1  # how many problems the table poses, this one included


class Problem(NamedTuple):
    source: Source
    data: Data  # as a rule sees it: after any standardizing and the bias trick
    bias: bool
    places: Sequence[int]  # the number by which the user knows each row
    original: Data | None = None  # the data before standardizing, if that was asked for
    held_out: Data = ()

    @property
    def features(self) -> Sequence[str]:
        return self.source.features

    def number(self, row: int) -> int:
        """A row's number where no file is at hand, as on a blackboard: from 1, or Python's own."""
        return row + 1 if self.source.place == "line" else self.places[row]

    def where(self, *rows: int) -> str:
        """Some rows as the user knows them, such as "lines 2, 4"."""
        noun = self.source.place if len(rows) == 1 else f"{self.source.place}s"
        return f"{noun} {listing((self.places[row] for row in rows), 10)}"


def pose(
    source: Source,
    xs: Sequence[Vector],
    ys: Sequence[int],
    places: Sequence[int],
    preparation: Preparation,
) -> Problem:
    """Hold rows out, standardize by the rest, and apply the bias trick, each if it is asked for."""
    held = held_out_rows(len(xs), preparation)
    kept = [row for row in range(len(xs)) if row not in held]

    def examples(vectors: Sequence[Vector], rows: Sequence[int]) -> Data:
        if preparation.bias:
            return [(with_bias(vectors[row]), ys[row]) for row in rows]
        return [(vectors[row], ys[row]) for row in rows]

    original = None
    if preparation.standardize:
        original = examples(xs, kept)
        xs = standardized(xs, units_of([xs[row] for row in kept]))
    return Problem(
        source=source,
        data=examples(xs, kept),
        bias=preparation.bias,
        places=[places[row] for row in kept],
        original=original,
        held_out=examples(xs, sorted(held)),
    )


def side_name(classes: Collection[object]) -> str | None:
    """What to call the classes that share a label."""
    if len(classes) > 1:
        return "the rest"
    return str(next(iter(classes))) if classes else None


def held_out_rows(rows: int, preparation: Preparation) -> set[int]:
    share = preparation.holdout
    if share is None:
        return set()
    if not 0 < share < 1:
        raise BadInput(f"holdout must lie between 0 and 1, not {share}")
    size = round(share * rows)
    if not 0 < size < rows:
        purpose = "train" if size else "test"
        raise BadInput(
            f"a holdout of {share:g} of {count(rows, 'row')} leaves none to {purpose} on"
        )
    return set(shuffled(rows, f"holdout {preparation.seed}")[:size])


def shuffled(rows: int, seed: str) -> list[int]:
    """The rows in a random order. Of Python's generator only `random` is promised not to change."""
    random = Random(seed)
    return sorted(range(rows), key=lambda _: random.random())
