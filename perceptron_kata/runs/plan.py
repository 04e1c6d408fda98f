"""A plan: a rule, with all that it needs to make one run."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

from perceptron import Data, Rule, Update, Vector, errors, initial_weights

from ..certificates.exact import exact_errors, written
from ..problems.problem import Problem, shuffled
from ..wording import Number
from .options import Options
from .whole_numbers import WholeTable, is_too_long, while_exact

ONE = Fraction(1)


class Learner(NamedTuple):
    """What the reports need to know of a rule."""

    title: str
    tie: int = 0  # ŷ at a score of 0. With a tie of 0, the rule's test is y(w·x) ≤ 0.
    eta: Fraction = ONE
    step: Fraction | None = None  # A mistake adds step·yx. None: the rule is not one of ours.


class Plan(NamedTuple):
    """The rule sees each x times `x_scale`, and holds the true w divided by `w_unit`."""

    learner: Learner
    updates: Callable[[], Iterator[Update]]
    data: Data
    start: Vector
    max_epochs: int
    deterministic: bool  # whether the same w is known to lead to the same epoch
    exact: bool = False  # whether the rule sees only whole numbers
    x_scale: int = 1
    w_unit: Fraction = ONE
    seed: int | None = None  # of the order of the rows in each epoch, if they are shuffled

    def true_weights(self, w: Vector) -> tuple[Number, ...]:
        if self.exact:
            return tuple(self.w_unit * int(wi) for wi in w)
        return self.float_weights(w)

    def float_weights(self, w: Vector) -> Vector:
        numerator, denominator = self.w_unit.as_integer_ratio()
        entries = map(int, w) if self.exact else w  # A quotient of ints is rounded only once.
        return tuple([wi * numerator / denominator for wi in entries])

    def true_score(self, z: float) -> float:
        numerator, denominator = self.w_unit.as_integer_ratio()
        return (int(z) if self.exact else z) * numerator / (denominator * self.x_scale)

    def errors(self, w: Vector) -> int:
        if self.exact:
            return errors(w, self.data, self.learner.tie)
        return exact_errors(self.true_weights(w), self.data, self.learner.tie)


def order(rows: int, epoch: int, seed: int | None) -> Sequence[int]:
    """The rows, as an epoch visits them."""
    return range(rows) if seed is None else shuffled(rows, f"epoch {epoch} {seed}")


class Planner:
    """Plans for one of our rules, run with η = 1: any other η only scales its weights."""

    def __init__(
        self, learner: Learner, rule: Rule, problem: Problem, options: Options, epochs: int
    ) -> None:
        self.learner, self.rule, self.data, self.epochs = learner, rule, problem.data, epochs
        self.start = [written(wi) / learner.eta for wi in initial_weights(self.data, options.start)]
        self.seed = options.seed if options.shuffle else None

    @cached_property
    def table(self) -> WholeTable:
        return WholeTable(self.data, lcm(*(wi.denominator for wi in self.start)))

    def in_floats(self, radius: float) -> Plan:
        """The fast one, which rounds only on a large table of long numbers.

        On any other it raises OverflowError, now or in its run, before it could round.
        """
        if is_too_long(self.data):
            return self.plan(self.data, float, x_scale=1, exact=False)
        longest_x = radius * self.table.scale
        if longest_x > 2**25:
            raise OverflowError
        data = self.table.rows(float)
        return self.plan(data, float, self.table.scale, exact=True, longest_x=longest_x)

    def in_ints(self) -> Plan:
        return self.plan(self.table.rows(int), int, self.table.scale, exact=True)

    def plan(
        self, data: Data, kind: type, x_scale: int, exact: bool, longest_x: float | None = None
    ) -> Plan:
        rule, epochs, seed = self.rule, self.epochs, self.seed
        start = tuple(kind(wi * x_scale) for wi in self.start)

        def updates() -> Iterator[Update]:
            if seed is None:
                made = rule(data, start=start, max_epochs=epochs)
            else:
                made = in_random_order(rule, data, start, epochs, seed)
            return made if longest_x is None else while_exact(made, start, longest_x)

        return Plan(
            learner=self.learner,
            updates=updates,
            data=data,
            start=start,
            max_epochs=epochs,
            deterministic=seed is None,
            exact=exact,
            x_scale=x_scale,
            w_unit=self.learner.eta / x_scale,
            seed=seed,
        )


def in_random_order(rule: Rule, data: Data, w: Vector, epochs: int, seed: int) -> Iterator[Update]:
    """Run a rule one epoch at a time, on the rows in a new order each time."""
    for epoch in range(1, epochs + 1):
        rows, mistakes = order(len(data), epoch, seed), 0
        for update in rule([data[row] for row in rows], start=w, max_epochs=1):
            w = update.w
            mistakes += 1
            yield Update(w, rows[update.row], epoch)
        if mistakes == 0:
            return
