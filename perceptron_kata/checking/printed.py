"""The numbers in a text, as programs print them and people type them, and the words around them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import floor, inf, log10, nan
from typing import NamedTuple

from perceptron import Vector

from ..bad_input import BadInput
from ..wording import shortened

MAX_LINES, MAX_NUMBERS = 1_000_000, 5_000_000

NUMBER = re.compile(
    r"""(?<![\w.]) (?<!\w[-+]) (?<!\d/)
    ( [-+]? (?: (?:\d+(?:\.\d*)?|\.\d+) (?:[eE][-+]?\d{1,3})? | (?i:inf|infinity|nan) | NA ) )
    (?! \w | [./]\d )""",
    re.VERBOSE,
)
FRACTION = re.compile(r"(?<![\w./])(\d{1,99}) ?/ ?([1-9]\d{0,99})(?![\w/]|\.\d)")
SPELLINGS = [  # Each is rewritten, in this order, before the numbers are read.
    (r"[−–—‐‑－]|\{-\}", "-"),
    (r"\x1b\[[\d;]*m|\\(?:begin|end)\{\w+\}|\\left|\\right\b|\\[,;! ]|\$|\*\*|`", ""),
    (r"\\[dt]?frac(?:\{(-?\d+)\}|(\d))(?:\{(\d+)\}|(\d))", r"\1\2/\3\4"),
    (r"Fraction\((-?\d+), (\d+)\)", r"\1/\2"),
    (r"np\.\w+\(([^()]*)\)", r"\1"),
    (r"(?:array|tensor|matrix)(?=\()|, dtype=[\w.]+", ""),
    (r"\\(?:to|rightarrow|Rightarrow|mapsto)\b|-?->|=>", "→"),
    (r"\\(?:mathbf|boldsymbol|vec|text|q?quad)", " "),
    (r"w[_^]*[{(\[]+(\d+)[])}]+(?= *[=:&])", r"w\1"),  # w[0] is a name.
    (r"([,;=(\[&|] *)- (?=[\d.])", r"\1-"),
    (r"=[-+*×·.()\d\s]+(?== *[-+(\d])", ""),  # the working in w1 = 2 + 1 = 3
    (r"(?m)^\[1\] |:\d\d:\d\d\b", " "),  # R's mark on each line, and the time of day
]

MISTYPED = re.compile(r"[-+]?\.?\d[\w.]*|[-+][a-zA-Z]")
WORD = re.compile(r"[^\W\d_]")
BREAK = re.compile(r"[^\W\d_]|[*·×+=:→]")  # what never stands between the numbers of one vector
WEIGHT = re.compile(
    r"(?i)(?<![a-z])(w[a-df-z]?|b|θ|weights?|bias|theta|threshold|coef[a-z]*|intercept)(?![a-z])"
)
BIAS = re.compile(r"(?i)(?<![a-z])(b|bias|intercept)[ =:(\[]*$")
NEAR_WEIGHT = re.compile(r"(?i)w\W{0,2}(\*|·|\\cdot|star)|delta|Δ|\bdw|grad|change")
OTHER = re.compile(
    r"(?i)(?<![a-z])(y?x|y|z|lr|eta|rows?|lines?|epochs?|iter\w*|inputs?|outputs?|points?|samples?"
    r"|labels?|targets?|pred\w*|scores?|err\w*|mistakes|loss|cost|acc\w*|rate|total)(?![a-z])"
)


class Line(NamedTuple):
    number: int
    cells: tuple[str, ...]  # its numbers, as they are written
    shape: tuple[str, ...]  # the text before each of them, and after the last


def lines_of(text: str, name: str, width: int) -> list[Line]:
    """The lines that hold numbers. A w has `width` of them."""
    if text.count("\n") > MAX_LINES:
        raise BadInput(f"{name}: more lines than the limit of {MAX_LINES:,}")
    for pattern, replacement in SPELLINGS:
        text = re.sub(pattern, replacement, text)
    if "/" in text:
        text = FRACTION.sub(lambda found: f"{int(found[1]) / int(found[2]):.16e}", text)
    lines, total = [], 0
    for number, content in whole_lines(text):
        parts = NUMBER.split(content)
        if len(parts) > 1:
            lines.append(
                Line(number=number, cells=tuple(parts[1::2]), shape=tidied(tuple(parts[::2])))
            )
        total += len(parts) // 2
        if total > MAX_NUMBERS:
            raise BadInput(f"{name}: more numbers than the limit of {MAX_NUMBERS:,}")
    shapes = Counter(line.shape for line in lines if len(line.cells) > width)
    return [
        part
        for line in lines
        for part in (vectors_in(line, width) if shapes[line.shape] == 1 else [line])
    ]


def whole_lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines. NumPy wraps a long vector, so a line runs on after an open [ or a last =."""
    pending: list[str] = []
    depth = 0
    for number, content in enumerate(text.split("\n"), start=1):
        pending.append(content)
        depth = max(0, depth + content.count("[") - content.count("]"))
        if depth == 0 and not content.endswith(("=", "≈", "~")):
            yield number + 1 - len(pending), " ".join(pending)
            pending = []
    yield from enumerate(pending, start=number + 1 - len(pending))  # That bracket never closed.


@lru_cache
def tidied(shape: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(" ".join(text.split()) for text in shape)


def vectors_in(line: Line, width: int) -> list[Line]:
    """A list of whole vectors becomes one line for each. Any other line stays as it is."""
    size, shape = len(line.cells), line.shape
    starts = range(0, size, width)
    between = all(re.fullmatch(r"[])→;][][()→,; ]*", shape[start]) for start in starts[1:])
    if size % width or not between or WORD.search("".join(shape[1:-1])):
        return [line]
    each = (shape[0], *shape[1:width], shape[-1])
    return [
        Line(number=line.number, cells=line.cells[at : at + width], shape=each) for at in starts
    ]


# ── What a line says its numbers are ──


def could_hold(shape: tuple[str, ...], size: int) -> bool:
    """Whether so many numbers of a line stand together, or any of them is called a weight."""
    marks = "".join("|" if BREAK.search(text) else "-" for text in shape[1:-1])
    return "-" * (size - 1) in marks or bool(named_columns(shape))


def names_w(label: str) -> bool:
    return bool(WEIGHT.search(label)) and not NEAR_WEIGHT.search(label)


@lru_cache
def named_columns(shape: tuple[str, ...]) -> list[int]:
    """The numbers of a line whose nearest words, to their left, are a name for weights."""
    columns, named = [], False
    for column, text in enumerate(shape[:-1]):
        if WORD.search(text):
            named = names_w(text) and not OTHER.search(text.rstrip(" :=([").split()[-1])
        if named:
            columns.append(column)
    return columns


@lru_cache
def plain_columns(shape: tuple[str, ...], size: int) -> Sequence[int]:
    """Where w stands, if a line names it or holds nothing else after its label. Otherwise empty."""
    if len(named_columns(shape)) == size:
        return named_columns(shape)
    first = len(shape) - 1 - size
    if first < 0 or WORD.search(shape[-1]) or BREAK.search("".join(shape[first + 1 : -1])):
        return ()
    label = shape[first]
    if first > 0 and not re.search(r"[^\W\d_]|[:=→]|^[^])]*[(\[]", label):
        return ()  # The numbers before these belong with them.
    if NEAR_WEIGHT.search(label) or (OTHER.search(label) and not WEIGHT.search(label)):
        return ()
    return range(first, first + size)


def places_of_the_bias(shape: tuple[str, ...]) -> list[bool]:
    """Whether the bias of a w is first: either may be, unless one number alone is called so."""
    if len(shape) > 2 and BIAS.search(shape[-2]):
        return [False]
    if BIAS.search(shape[0]) and WORD.search(shape[1]):
        return [True]
    return [False, True]


def refuse_typos(lines: Sequence[Line], name: str, width: int) -> None:
    """Among lines of bare numbers, a word that begins like a number was meant as one."""
    if any(len(line.cells) == width and not WORD.search("".join(line.shape)) for line in lines):
        for line in (line for line in lines if len(line.cells) == width - 1):
            for column, text in enumerate(line.shape, start=1):
                if MISTYPED.fullmatch(text.strip(" ,;()[]")):
                    where = f"{name}, line {line.number}, column {column}"
                    raise BadInput(f"{where}: {shortened(text.strip(' ,;()[]'))!r} is not a number")


# ── What printing may have lost ──


def values_of(cells: Sequence[str]) -> Vector:
    return tuple([nan if cell == "NA" else float(cell) for cell in cells])


class Precision(NamedTuple):
    """A format keeps so many decimals, or so many significant digits."""

    decimals: float = inf
    digits: float = inf

    def rounding(self, value: float) -> float:
        """How far the true value may be from this one: half a unit in its last place."""
        place = floor(log10(abs(value))) + 1 - self.digits if value else -inf
        return 10 ** max(place, -self.decimals) / 2


def precision_of(cells: Iterable[str]) -> Precision:
    """Many programs drop trailing zeros, so one number cannot tell the format. All of them can."""
    fixed, scientific, digits = set(), set(), 1
    for cell in cells:
        mantissa, _, exponent = cell.lower().partition("e")
        if not mantissa[-1].isalpha():
            whole, _, decimals = mantissa.partition(".")
            digits = max(digits, len((whole + decimals).lstrip("+-0")))
            if exponent:
                scientific.add(len(decimals) - int(exponent))
            else:
                fixed.add(len(decimals))
    return Precision(decimals=max(fixed, default=0) or max([0, *scientific]), digits=digits)
