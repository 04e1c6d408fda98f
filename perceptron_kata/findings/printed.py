"""The numbers on each line that a program printed, and how much of each printing may have lost."""

import re
from collections.abc import Iterator
from decimal import Decimal
from math import inf, isfinite, nan
from typing import NamedTuple

from ..bad_input import BadInput

MAX_LINES, MAX_NUMBERS = 1_000_000, 5_000_000

TOKEN = re.compile(r"""[][(){}]|[^\s,;:=|()\[\]{}<>"'#]+""")
NUMBER = re.compile(
    r"[+-]?(?:(?:\d{1,400}(?:\.\d{0,400})?|\.\d{1,400})(?:e[+-]?\d{1,3})?|inf(?:inity)?|nan)", re.I
)
FRACTION = re.compile(r"([+-]?\d{1,300})/(0*[1-9]\d{0,300})")
MISTYPED = re.compile(r"[+-]?\.?\d|[+-][a-zA-Z]$")
# A remark, the name w[0], an arrow, or a terminal's colour.
NO_NUMBER = re.compile(r"# +[^\W\d].*|\w\[\d+\](?= *[=:])|->|\x1b\[[\d;]*m")


class Line(NamedTuple):
    number: int
    cells: tuple[str, ...]  # the numbers, and what only starts like one
    labels: tuple[str, ...]  # the words before each cell
    brackets: str  # as they stand among the cells, such as n[nn]n
    further: tuple[int, ...] = ()  # the lines that were joined to this one


def lines_of(text: str, name: str) -> list[Line]:
    """The lines that hold numbers."""
    if text.count("\n") > MAX_LINES:
        raise BadInput(f"{name}: more lines than the limit of {MAX_LINES:,}")
    text = re.sub(r"Fraction\((-?\d+), (\d+)\)", r"\1/\2", text.replace("−", "-"))
    lines, total = [], 0
    for number, content in whole_lines(NO_NUMBER.sub(" ", text)):
        line = parsed(number, content)
        if line.cells:
            lines.append(line)
        total += len(line.cells)
        if total > MAX_NUMBERS:
            raise BadInput(f"{name}: more numbers than the limit of {MAX_NUMBERS:,}")
    return lines


def whole_lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines. NumPy and Node wrap a long vector, so an open bracket runs on to its end."""
    pending: list[str] = []
    depth = 0
    for number, content in enumerate(text.split("\n"), start=1):
        pending.append(content)
        depth = max(0, depth + content.count("[") - content.count("]"))
        if depth == 0:
            yield number + 1 - len(pending), " ".join(pending)
            pending = []
    yield from enumerate(pending, start=number + 1 - len(pending))  # That bracket never closed.


def parsed(number: int, content: str) -> Line:
    cells, labels, label, brackets = [], [], "", ""
    for token in TOKEN.findall(content):
        cell = token if NUMBER.fullmatch(token) else cell_in(token)
        if cell is not None:
            cells.append(cell)
            labels.append(label.strip())
            label, brackets = "", brackets + "n"
        elif token in "[](){}":
            brackets += token
        else:
            label += f" {token}"
    return Line(number, tuple(cells), tuple(labels), brackets)


def cell_in(word: str) -> str | None:
    word = word.removesuffix(".")  # the end of a sentence
    fraction = FRACTION.fullmatch(word)
    if fraction:
        return f"{int(fraction[1]) / int(fraction[2]):.17g}"
    return word if MISTYPED.match(word) else None


def value_of(cell: str) -> float:
    return float(cell) if NUMBER.fullmatch(cell) else nan


def roundings(cells: set[str]) -> dict[str, float]:
    """Half a unit in the last place that the program would print, for each number.

    Many programs drop trailing zeros, so one number cannot tell that place. The whole file can: a
    format keeps either so many decimals or so many significant digits.
    """
    values = {cell: Decimal(cell) for cell in cells if isfinite(value_of(cell))}
    shapes = {cell: ("e" in cell.lower(), value.as_tuple()) for cell, value in values.items()}
    place = min((int(shape.exponent) for e, shape in shapes.values() if not e), default=-400)
    digits = {
        kind: max((len(shape.digits) for e, shape in shapes.values() if e == kind), default=1)
        for kind in (False, True)
    }
    halves = dict.fromkeys(cells, inf)
    for cell, value in values.items():
        scientific = shapes[cell][0]
        last = value.adjusted() + 1 - digits[scientific] if value else -400
        halves[cell] = 10.0 ** min(300, last if scientific else max(last, place)) / 2
    return halves
