"""The built-in data sets, as CSV text: they take the same road as a user's file."""

import os
from collections.abc import Callable
from random import Random
from typing import Any

from datasets import and_, nand, noisy_xor, or_, separable, slow, tight, xor
from perceptron import Data, Example, train

from ..bad_input import BadInput
from ..files import read_text
from .table import MAX_COLUMNS, MAX_LINES


def by_hand(seed: int = 0) -> list[Example]:
    """4 to 6 points with whole coordinates, which take 5 to 7 updates within 3 epochs.

    The clean epoch at the end is one of the three. Tables are drawn until one fits.
    """
    random = Random(f"by hand {seed}")

    def whole(low: int, high: int) -> int:
        return low + int(random.random() * (high - low + 1))  # the same on every Python

    size = whole(4, 6)
    while True:
        points = {(whole(-3, 4), whole(-3, 4)): 2 * whole(0, 1) - 1 for _ in range(size)}
        data: list[Example] = list(points.items())
        if len(data) == size and set(points.values()) == {-1, +1}:
            run = train(data, max_epochs=3)
            if run.outcome == "converged" and 5 <= len(run.updates) <= 7:
                return data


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
