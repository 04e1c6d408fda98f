"""The weights that a program showed, and the ways to read them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from perceptron import Vector

DOUBLE, SINGLE = 1e-12, 3e-7  # relative noise from a program's own floats


class Shown(NamedTuple):
    """One w, in the program's own order."""

    place: int  # the line that it was printed on, or the call that recorded it
    w: Vector
    rounding: Vector  # how far each true weight may be from this one

    def with_zero_bias(self) -> "Shown":
        return Shown(self.place, (*self.w, 0.0), (*self.rounding, 0.0))


class History(NamedTuple):
    weights: Sequence[Shown]  # without the repeats where nothing changed
    stays: Sequence[int]  # how many times in a row each was shown
    place: str = "line"  # or "call"
    origin: str = ""  # which numbers were taken, and what was passed over
    sure: bool = True  # whether these numbers are plainly the weights
    more_weights: bool = False  # whether a line that was passed over could hold a w

    @property
    def repeats(self) -> int:
        """How often the last w was shown."""
        return self.stays[-1]

    @property
    def pauses(self) -> bool:
        """Whether w stood still on its way, more than showing it twice each time would explain."""
        inner = set(self.stays[1:-1])
        return len(inner) > 1 or max(inner, default=0) > 2


class Weights(NamedTuple):
    """One w, bias last, with the doubt in each entry."""

    place: int
    w: Vector
    doubt: Vector  # as it bears on the change from one w to the next
    blur: Vector  # as it bears on a score


class Reading:
    """One way to take what was shown. It is worked out only if it is needed."""

    def __init__(
        self, shown: Sequence[Shown], bias_first: bool, from_zero: bool, rounded: bool
    ) -> None:
        self.shown, self.bias_first, self.rounded = shown, bias_first, rounded
        self.from_zero = from_zero  # The program left its start of zeros out.

    @cached_property
    def run(self) -> list[Weights]:
        """The start, then w after each update."""
        lines = list(self.shown)
        if self.bias_first:
            lines = [Shown(place, (*w[1:], w[0]), (*r[1:], r[0])) for place, w, r in lines]
        if self.from_zero:
            zeros = (0.0,) * len(lines[0].w)
            lines.insert(0, Shown(0, zeros, zeros))
        return with_doubt(lines, self.rounded)

    @cached_property
    def is_dyadic(self) -> bool:
        """Whether the weights are numbers that floats hold and add exactly."""
        return not self.rounded and all(is_dyadic(entry.w) for entry in self.shown)

    def as_shown(self, w: Vector) -> Vector:
        return (w[-1], *w[:-1]) if self.bias_first else w


def is_dyadic(vector: Vector) -> bool:
    """Whether each entry is a whole number of 1024ths, which floats hold and add exactly."""
    return all(v * 1024 % 1 == 0 for v in vector)


def readings(shown: Sequence[Shown], bias: bool, rounded: bool) -> Iterator[Reading]:
    """Bias last or first, with a start or none. The likeliest comes first."""
    for bias_first in (False, True) if bias else (False,):
        if any(shown[0].w):
            yield Reading(shown, bias_first, from_zero=True, rounded=rounded)
        if len(shown) > 1:
            yield Reading(shown, bias_first, from_zero=False, rounded=rounded)


def with_doubt(lines: Sequence[Shown], rounded: bool) -> list[Weights]:
    """Noise is relative to the largest value that a weight has had, since errors outlive it."""
    start, run = lines[0], []
    # A random start may have been rounded though every step after it is exact.
    unseen = None if rounded or all(v % 1 == 0 for v in start.w) else start.rounding
    largest = tuple(map(abs, start.w))
    for place, w, rounding in lines:
        largest = tuple(map(max, largest, map(abs, w)))
        if rounded:
            doubt = tuple([SINGLE * v + half for v, half in zip(largest, rounding, strict=True)])
        else:
            doubt = tuple([DOUBLE * v for v in largest])
        run.append(Weights(place, w, doubt, tuple(map(max, doubt, unseen)) if unseen else doubt))
    return run
