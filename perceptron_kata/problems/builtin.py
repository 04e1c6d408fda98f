"""The built-in data sets, as CSV text: they take the same road as a user's file."""

import os
from collections.abc import Callable
from typing import Any

from datasets import and_, nand, noisy_xor, or_, separable, slow, tight, xor
from perceptron import Data

from ..bad_input import BadInput
from ..files import read_text
from .by_hand import by_hand
from .rows import MAX_COLUMNS, MAX_LINES

# Each maker, and the options of the `data` command that it takes.
MAKERS: dict[str, tuple[Callable[..., Data], set[str]]] = {
    "and": (and_, set()),
    "or": (or_, set()),
    "nand": (nand, set()),
    "xor": (xor, set()),
    "noisy-xor": (noisy_xor, {"rows", "seed"}),
    "separable": (lambda **options: separable(**options)[0], {"rows", "dim", "margin", "seed"}),
    "by-hand": (by_hand, {"seed"}),
    "tight": (tight, {"dim"}),
    "slow": (slow, {"dim"}),
}
NAMES = ["iris", *MAKERS]
WITHOUT_BIAS = {"tight", "slow"}
MAX_NUMBERS = 3_000_000  # Written in full, that many stay within the limit on a file's size.


def text(name: str, **options: Any) -> str:
    takes = MAKERS[name][1] if name in MAKERS else set()
    if extra := sorted(options.keys() - takes):
        raise BadInput(f"--{extra[0]} does not apply to {name}")
    if name == "iris":
        return read_text(os.path.join(os.path.dirname(__file__), "iris.csv"))
    dim = options.get("dim", 2)
    rows = dim if name in WITHOUT_BIAS else options.get("rows", 100)
    if rows >= MAX_LINES or dim >= MAX_COLUMNS or rows * dim > MAX_NUMBERS:
        raise BadInput(
            f"past the limit of {MAX_LINES - 1:,} rows, {MAX_COLUMNS - 1:,} features or "
            f"{MAX_NUMBERS:,} numbers"
        )
    data = MAKERS[name][0](**options)
    header = [f"x{j + 1}" for j in range(len(data[0][0]))]
    return "".join(",".join(map(str, (*x, y))) + "\n" for x, y in [(header, "y"), *data])
