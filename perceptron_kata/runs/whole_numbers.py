"""Exact arithmetic, at nearly the speed of floats.

Multiply every x, with its 1, by the common denominator of the table. That changes the sign of no
score, and leaves only whole numbers, which Python adds and multiplies exactly.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from math import lcm
from operator import mul, truediv
from typing import NamedTuple, cast

from perceptron import Data, Update, Vector, norm

from ..certificates.exact import written
from ..wording import Number

DIGITS = 15  # A decimal of this many digits comes back from a float as it was written.
LARGE = 20_000  # cells. Past that, long numbers would make a run noticeably slower.


class Column(NamedTuple):
    numerators: Sequence[int]
    denominator: int


class WholeTable:
    """The data times `scale`: a common denominator, which is a multiple of `factor`."""

    def __init__(self, data: Data, factor: int) -> None:
        xs, self.labels = zip(*data, strict=True)
        self.columns = [whole_column(column) for column in zip(*xs, strict=True)]
        self.scale = lcm(factor, *(column.denominator for column in self.columns))

    def rows(self, kind: Callable[[int], float]) -> Data:
        """`kind` is int, or else float, which is faster, and as exact while no sum reaches 2⁵³."""
        scaled = [
            values if unit == self.scale else map(mul, values, repeat(self.scale // unit))
            for values, unit in self.columns
        ]
        xs = zip(*(map(kind, column) for column in scaled), strict=True)
        ys = cast(Iterable[int], map(kind, self.labels))  # Numbers of one kind multiply fastest.
        return list(zip(xs, ys, strict=True))


def while_exact(updates: Iterable[Update], start: Vector, longest_x: float) -> Iterator[Update]:
    """A run in whole floats, until a score could be rounded. No part of one exceeds ‖w‖‖x‖."""
    longest_w = 0.99 * 2**53 / max(1, longest_x)
    if norm(start) > longest_w:
        raise OverflowError
    for update in updates:
        if norm(update.w) > longest_w:
            raise OverflowError
        yield update


def whole_column(values: Sequence[Number]) -> Column:
    kinds = set(map(type, values))
    if kinds == {int}:
        return Column(list(map(int, values)), 1)
    short = short_decimals(values) if kinds <= {int, float} else None  # type: ignore[arg-type]
    if short:
        return short
    fractions = list(map(written, values))
    common = lcm(*{fraction.denominator for fraction in fractions})
    return Column([f.numerator * (common // f.denominator) for f in fractions], common)


def short_decimals(values: Sequence[float]) -> Column | None:
    """The quick way for the usual column, in which every number has a few decimal places."""
    largest = max(max(values), -min(values))
    for places in range(DIGITS + 1):
        unit = 10**places
        if largest * unit >= 10**DIGITS:
            break
        if all(round(v * unit) / unit == v for v in values[:50]):
            numerators = list(map(round, map(mul, values, repeat(float(unit)))))
            if list(map(truediv, numerators, repeat(float(unit)))) == list(values):
                return Column(numerators, unit)
    return None


def is_too_long(data: Data) -> bool:
    """Whether a table is large, and most of its rows have numbers as long as a program's floats."""
    if len(data) * len(data[0][0]) <= LARGE:
        return False
    sample = data[:: 1 + len(data) // 20]
    long = [x for x, _ in sample if any(map(is_long, x))]
    return 2 * len(long) > len(sample)


def is_long(value: float) -> bool:
    return isinstance(value, float) and float(f"{value:.{DIGITS}g}") != value
