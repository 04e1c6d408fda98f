"""A two-class problem: how its rows are prepared, and what a report says about them."""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum, hypot, sqrt
from random import Random
from typing import NamedTuple

from perceptron import Data, Vector, with_bias

from ..bad_input import BadInput
from ..wording import abbreviated, count, listing, section, sentences, shortened
from .cells import value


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
    places: Sequence[object]  # what the user knows each row by: its line, number or index
    original: Data | None = None  # the data before standardizing, if that was asked for
    held_out: Data = ()

    @property
    def features(self) -> Sequence[str]:
        return self.source.features

    def where(self, *rows: int) -> str:
        """Some rows as the user knows them, such as "lines 2, 4"."""
        noun = self.source.place if len(rows) == 1 else f"{self.source.place}s"
        return f"{noun} {listing((self.places[row] for row in rows), 12)}"


# ── Preparing the rows ──


def pose(
    source: Source,
    xs: Sequence[Vector],
    ys: Sequence[int],
    places: Sequence[object],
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


class Units(NamedTuple):
    means: Vector
    deviations: Vector


def units_of(vectors: Sequence[Vector]) -> Units:
    """The mean and deviation of each column. A constant column is given a deviation of 1."""
    means, deviations = [], []
    for column in zip(*vectors, strict=True):
        if min(column) == max(column):
            mean, deviation = column[0], 1.0
        else:
            mean = fsum(column) / len(column)
            deviation = hypot(*[v - mean for v in column]) / sqrt(len(column))
        means.append(mean)
        deviations.append(deviation or 1.0)
    return Units(tuple(means), tuple(deviations))


def standardized(vectors: Sequence[Vector], units: Units) -> list[Vector]:
    columns = zip(zip(*vectors, strict=True), units.means, units.deviations, strict=True)
    scaled = [[(v - mean) / deviation for v in column] for column, mean, deviation in columns]
    return list(zip(*scaled, strict=True))


# ── What a report says about the data ──


def about(problem: Problem, classes: bool = True) -> list[str]:
    """What was used, and what was not. With `classes`, it says which class is +1."""
    source, names = problem.source, list(problem.features)
    size = f"{count(len(problem.data), 'row')} and {count(len(names), 'feature')}"
    if len(names) > 8:
        names[2:-1] = ["…"]
    x = f"({listing(names)}), with no bias"
    if problem.bias:
        x = f"({listing(names)}, 1), where the 1 is for the bias"
    label = f"Its label y comes from the column '{shortened(source.label)}'"
    text = sentences(
        f"The table '{source.name}' has {size}. Each row is an input x = {x}.",
        f"{label}, and is {sides(problem)}." if classes else f"{label}.",
        doubts(problem) if source.place == "line" else "",
        "The features are standardized, and so is every figure here." if problem.original else "",
    )
    return section("Data", text) + section("Left out", left_out(problem))


def left_out(problem: Problem) -> str:
    """The columns and rows that the rule did not see, or "" if it saw all."""
    notes = list(problem.source.left_out)
    if len(notes) > 13:
        notes[9:-3] = [f"{len(notes) - 12} more columns"]
    if problem.held_out:
        notes.append(f"{count(len(problem.held_out), 'row')} held out at random")
    return "; ".join(notes) + "." if notes else ""


def class_names(problem: Problem, most: int = 40) -> dict[int, str]:
    """The name of each label that has one, short enough to show."""
    both = {+1: problem.source.positive, -1: problem.source.negative}
    named = {y: name for y, name in both.items() if name is not None}
    return dict(zip(named, abbreviated(list(named.values()), most), strict=True))


def sides(problem: Problem) -> str:
    ys = [y for _, y in problem.data]
    both = []
    for y, name in class_names(problem).items():
        meaning = "" if value(name) == y else f" for '{name}'"
        both.append(f"{y:+}{meaning} on {count(ys.count(y), 'row')}")
    return " and ".join(both)


def doubts(problem: Problem) -> str:
    """Signs that a file's columns were not meant as they were taken."""
    text = ""
    if None in (problem.source.positive, problem.source.negative):
        text = "That is one class only: if it is the wrong column, name another with --label."
    # Row numbers as a feature can make sorted classes separable.
    first = [x[0] for x, _ in problem.original or problem.data]
    if len(first) > 9 and first[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(first)):
        text += (
            f" {shortened(problem.features[0]).capitalize()} counts up by one: "
            "if it only numbers the rows, leave it out with --features."
        )
    return text.strip()
