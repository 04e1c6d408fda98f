"""A plan: a rule, with all that it needs to make one run."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import Literal, NamedTuple

from perceptron import Data, Rule, Update, Vector, errors, initial_weights

from ..certificates.exact import exact_errors, written
from ..problems.problem import Problem, shuffled
from ..wording import Number
from .options import Options
from .whole_numbers import whole_table

ONE = Fraction(1)
# The last two are exact: whole floats only while they are short, and ints always.
Numbers = Literal["floats", "whole floats", "ints"]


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
    numbers: Numbers = "floats"
    x_scale: int = 1
    w_unit: Fraction = ONE
    seed: int | None = None  # of the order of the rows in each epoch, if they are shuffled

    @property
    def exact(self) -> bool:
        return self.numbers != "floats"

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


def plan_for(
    learner: Learner, rule: Rule, problem: Problem, options: Options, epochs: int, numbers: Numbers
) -> Plan:
    """The plan for one of our rules, run with η = 1: any other η only scales its weights."""
    data, x_scale = problem.data, 1
    start = [written(wi) / learner.eta for wi in initial_weights(data, options.start)]
    kind = int if numbers == "ints" else float
    if numbers != "floats":
        data, x_scale = whole_table(data, lcm(*(wi.denominator for wi in start)), kind)
    first: Vector = tuple(kind(wi * x_scale) for wi in start)
    seed = options.seed if options.shuffle else None

    def updates() -> Iterator[Update]:
        if seed is None:
            return rule(data, start=first, max_epochs=epochs)
        return in_random_order(rule, data, first, epochs, seed)

    return Plan(
        learner=learner,
        updates=updates,
        data=data,
        start=first,
        max_epochs=epochs,
        deterministic=seed is None,
        numbers=numbers,
        x_scale=x_scale,
        w_unit=learner.eta / x_scale,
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
