"""What the user may ask of a run, and the budget that it gets where they ask for none."""

from numbers import Real
from typing import NamedTuple

from perceptron import Rule, Start

from ..bad_input import BadInput
from ..certificates.search import Certificate
from ..problems.problem import Problem

# A budget is a count of multiplications, so that a run ends at the same place on any machine.
BUDGET = 10_000_000  # for all the problems of one table
STRETCHED = 120_000_000  # what a large table may spend to reach ten epochs
SMALL = 20  # rows. On such a table there is time to wait for the end, or for a cycle.
OUT_OF_REACH = 1_000_000  # a bound, in updates


class Options(NamedTuple):
    rule: str | Rule = "weinberger"  # a name in the table of rules, FILE.py:NAME, or a function
    eta: float | None = None
    tie: int | None = None
    max_epochs: int | None = None  # None: as many as the budget pays for
    start: Start = None
    shuffle: bool = False
    seed: int = 0
    trace: bool = False
    update: int | None = None  # the number of an update to keep, for a slide of it


def refuse_bad_values(options: Options) -> None:
    eta = options.eta
    if eta is not None and not (isinstance(eta, Real) and 0 < eta <= 1):
        raise BadInput(f"eta must lie in (0, 1], not {eta!r}")
    if options.tie not in (None, -1, +1):
        raise BadInput(f"tie must be -1 or +1, not {options.tie}")
    epochs = options.max_epochs
    if epochs is not None and not (isinstance(epochs, int) and epochs >= 0):
        raise BadInput(f"max-epochs must be a whole number from 0, not {epochs}")


def default_epochs(problem: Problem, certificate: Certificate) -> int:
    """The certificate has the verdict already, so a run with no end in sight is kept short."""
    small = len(problem.data) <= SMALL
    if certificate.separable is False:
        return max(2, min(paid_for(problem, BUDGET // 4), 1000 if small else 100))
    in_reach = certificate.bound is not None and certificate.bound <= OUT_OF_REACH
    return affordable(problem, BUDGET if small or in_reach else BUDGET // 8)


def affordable(problem: Problem, work: int) -> int:
    """The epochs that this much work pays for, but ten if that can be managed, and at least two."""
    return max(2, paid_for(problem, work), min(10, paid_for(problem, STRETCHED)))


def paid_for(problem: Problem, work: int) -> int:
    # A row costs as much again as 10 multiplications, and an epoch's updates as 40 more rows.
    epoch = (len(problem.data) + 40) * (len(problem.features) + 10)
    return work // (epoch * problem.source.siblings)
