"""What one cell says: a number, a missing value, or text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import cast

MISSING = {"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
TRUTH = {"true": 1, "false": 0, "yes": 1, "no": 0}
LARGEST = 1e150  # Beyond this a sum of squares may overflow.

# Minus signs, a full-width point, and the unbreakable spaces that group thousands.
TYPOGRAPHY = str.maketrans("−–－．", "---.", "\xa0\u202f\u2009")
PLAIN = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity)", re.I)
COMMA = re.compile(r"[+-]?(\d*|\d{1,3}(\.\d{3})+),\d+(e[+-]?\d+)?", re.I)  # 1,5 and 1.234,5
GROUPED = re.compile(r"[+-]?\d{1,3}(,\d{3})+\.\d+|[+-]?\d{1,3}(,\d{3}){2,}")  # 1,234.5
DECIMAL_COMMA = re.compile(r",(?=\d)")
FRACTION = re.compile(r"[+-]?\d+/0*[1-9]\d*")
TWO_WAYS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 may be a thousand, or about one


def tidy(cell: str) -> str:
    return cell.strip().translate(TYPOGRAPHY)


def value(cell: str) -> float | None:
    """The number in a cell, if it holds one. Whole numbers and fractions stay exact."""
    text = tidy(cell)
    if len(text) > 400:  # No float needs that many, and the patterns would be slow.
        return None
    if FRACTION.fullmatch(text):
        return cast(float, Fraction(text))
    if not PLAIN.fullmatch(text):
        if GROUPED.fullmatch(text):
            text = text.replace(",", "")
        elif COMMA.fullmatch(text):
            text = text.replace(".", "").replace(",", ".")
        else:
            return None
    return int(text) if text.lstrip("+-").isdigit() else float(text)


def truth(cell: str) -> int | None:
    """1 for True or yes, and 0 for False or no."""
    return TRUTH.get(cell.strip().lower())


def feature_value(cell: str) -> float | None:
    number = value(cell)
    return truth(cell) if number is None else number


@lru_cache(maxsize=1024)  # The first rows are asked about again and again.
def is_number(cell: str) -> bool:
    return feature_value(cell) is not None


def is_word(cell: str) -> bool:
    return cell.strip() not in MISSING and not is_number(cell)


def plain_values(column: Sequence[str]) -> Sequence[float] | None:
    """The quick way for the usual column: all of it plain numbers, none missing or too large."""
    for kind in int, float:
        with suppress(ValueError):
            values = list(map(kind, column))
            # Python alone reads 1_0 as ten. A NaN fails the comparison.
            return (
                values if sum(map(abs, values)) <= LARGEST and "_" not in "".join(column) else None
            )
    return None


def feature_values(column: Sequence[str]) -> list[float | None]:
    """Any column, with None for a gap or a word. Each different cell is read once."""
    cells = [cell for cell in dict.fromkeys(column) if cell.strip() not in MISSING]
    pointed = DECIMAL_COMMA.sub(".", "\0".join(cells)).split("\0")  # No table has a null in it.
    values: Sequence[float | None] = plain_values(pointed) or [feature_value(c) for c in cells]
    meaning = dict(zip(cells, values, strict=True))
    return list(map(meaning.get, column))


def doubtful(cells: Sequence[str]) -> str | None:
    """A cell such as 1,234 or 1.234 that is open to two readings, given the other cells."""

    def clear(some: Iterable[str]) -> Iterator[str]:
        return (cell for cell in map(tidy, some) if not TWO_WAYS.fullmatch(cell))

    commas = [cell for cell in cells if "," in cell]
    points = [cell for cell in cells if "." in cell or "．" in cell]
    grouped = [cell for cell in commas if cell.count(",") > 1]
    decimal_comma = any(map(COMMA.fullmatch, clear(commas)))
    decimal_point = not all(map(COMMA.fullmatch, clear(grouped + points)))
    suspects = []
    if decimal_point or not decimal_comma:
        suspects += commas
    if decimal_comma or not decimal_point:
        suspects += points
    return next(filter(TWO_WAYS.fullmatch, map(tidy, suspects)), None)
