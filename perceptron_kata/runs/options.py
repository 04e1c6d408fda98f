"""What the user may ask of a run."""

from numbers import Real
from typing import NamedTuple

from perceptron import Rule, Start

from ..bad_input import BadInput


class Options(NamedTuple):
    rule: str | Rule = "weinberger"  # a name in the table of rules, FILE.py:NAME, or a function
    eta: float | None = None
    tie: int | None = None
    max_epochs: int | None = None  # None: as many as the budget pays for
    start: Start = None
    shuffle: bool = False
    seed: int = 0
    trace: bool = False
    update: int | None = None  # one that must be among the samples, for a picture of it


def refuse_bad_values(options: Options) -> None:
    eta = options.eta
    if eta is not None and not (isinstance(eta, Real) and 0 < eta <= 1):
        raise BadInput(f"eta must lie in (0, 1], not {eta!r}")
    if options.tie not in (None, -1, +1):
        raise BadInput(f"tie must be -1 or +1, not {options.tie}")
    epochs = options.max_epochs
    if epochs is not None and not (isinstance(epochs, int) and epochs >= 0):
        raise BadInput(f"max-epochs must be a whole number from 0, not {epochs}")
