"""Follow a run as it streams: check every update, and keep a sample that does not grow."""

from collections import deque
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from perceptron import Outcome, Update, Vector, add, dot, norm, outcome_of, scale
from proofs import Step

from ..certificates.search import Certificate
from ..problems.problem import Problem
from ..terminal import status
from ..wording import Number
from .checker import Checker, usable_w_star
from .plan import Learner, Plan

KEPT = 256  # A longer run is thinned to a few times this many updates.
REMEMBERED = 1000  # Past this many epochs, one w in as many is enough to meet any cycle.


class Sample(NamedTuple):
    """One update, in the data's units."""

    m: int
    epoch: int
    row: int
    before: Vector
    score: float  # before·x
    w: Vector
    step: Step | None  # None where there is no w* to check against


class Training(NamedTuple):
    learner: Learner
    step_size: float
    start: Vector
    max_epochs: int
    shuffled: bool
    exact: bool
    outcome: Outcome
    w: tuple[Number, ...]
    updates_per_epoch: list[int]
    errors: int
    samples: list[Sample]
    checked: bool
    failure: Step | None  # the first step with a broken claim
    stray: int | None  # the first update that the theorem does not cover

    @property
    def updates(self) -> int:
        return sum(self.updates_per_epoch)

    @property
    def proof_holds(self) -> bool | None:
        if not self.checked or self.stray is not None:
            return None
        return self.failure is None


def follow(plan: Plan, problem: Problem, certificate: Certificate, wanted: int | None) -> Training:
    """Make the run. Update number `wanted` will be among the samples."""
    watcher = Watcher(plan, problem, usable_w_star(problem.data, certificate), wanted)
    counts: list[int] = []
    seen, repeats = {plan.start}, False
    for _, updates in groupby(plan.updates(), key=attrgetter("epoch")):
        before = watcher.m
        for update in updates:
            watcher.see(update)
        counts.append(watcher.m - before)
        repeats = plan.deterministic and watcher.w in seen
        if repeats:
            break
        if len(counts) <= REMEMBERED or len(counts) % REMEMBERED == 0:
            seen.add(watcher.w)
    wrong = plan.errors(watcher.w)
    outcome = outcome_of(repeats, wrong, len(counts), plan.max_epochs)
    return Training(
        learner=plan.learner,
        step_size=watcher.step_size,
        start=plan.float_weights(plan.start),
        max_epochs=plan.max_epochs,
        shuffled=plan.seed is not None,
        exact=plan.exact,
        outcome=outcome,
        w=plan.true_weights(watcher.w),
        updates_per_epoch=[*counts, 0] if outcome == "converged" else counts,
        errors=wrong,
        samples=watcher.samples(),
        checked=watcher.w_star is not None,
        failure=watcher.failure,
        stray=watcher.stray,
    )


Seen = tuple[int, Vector, Update, Step | None]  # m, the w before, the update, its claims


class Watcher:
    def __init__(
        self, plan: Plan, problem: Problem, w_star: Vector | None, wanted: int | None
    ) -> None:
        self.plan, self.data, self.w_star, self.wanted = plan, problem.data, w_star, wanted
        self.m, self.w = 0, plan.start
        self.trusted = plan.learner.step is not None
        self.step_size = float(plan.learner.step or 1)
        self.huge = plan.x_scale > 1e100  # Then the rule's own w may be too large for a float.
        self.checker: Checker | None = None
        self.failure: Step | None = None
        self.stray: int | None = None
        self.kept: list[Seen] = []
        self.tail: deque[Seen] = deque(maxlen=8)
        self.due = 1  # the next update to keep

    def see(self, update: Update) -> None:
        self.m += 1
        if self.m == 1:
            self.begin(update)
        step = None
        if self.checker:
            step = self.checker.step(self.plan.float_weights(update.w) if self.huge else update.w)
            if self.failure is None and step.broken:
                self.failure = step
        if not self.trusted and self.stray is None and not self.is_covered(update):
            self.stray = self.m
        self.tail.append((self.m, self.w, update, step))
        if self.m in (self.due, self.wanted):
            self.kept.append(self.tail[-1])
        if self.m == self.due:
            self.due += 1 if self.m < KEPT else self.m // 32
            status(f"training: epoch {update.epoch:,}, update {self.m:,}")
        self.w = update.w

    def begin(self, first: Update) -> None:
        """The first update of an unknown rule shows its step size."""
        plan = self.plan
        if not self.trusted:
            x, y = self.data[first.row]
            ratio = y * (dot(first.w, x) - dot(plan.start, x)) / (dot(x, x) or 1)
            self.step_size = ratio if 1e-100 < ratio < 1e100 else 1
        if self.w_star and self.huge:
            start = plan.float_weights(plan.start)
            self.checker = Checker(self.data, self.w_star, self.step_size, start)
        elif self.w_star:
            step = self.step_size / plan.w_unit
            self.checker = Checker(self.data, self.w_star, step, plan.start)

    def is_covered(self, update: Update) -> bool:
        """Whether an update is the theorem's: step·yx, added on a mistake."""
        x, y = self.data[update.row]
        gap = add(add(self.w, scale(self.step_size * y, x)), scale(-1, update.w))
        rounding = 1e-12 * (norm(self.w) + self.step_size * norm(x))
        return norm(gap) <= rounding and y * dot(self.w, x) <= rounding * norm(x)

    def samples(self) -> list[Sample]:
        plan = self.plan
        shown = cache(plan.float_weights)  # Most w end one update and begin the next.
        earlier = [seen for seen in self.kept if seen[0] < self.tail[0][0]]
        return [
            Sample(
                m=m,
                epoch=update.epoch,
                row=update.row,
                before=shown(before),
                score=plan.true_score(dot(before, plan.data[update.row][0])),
                w=shown(update.w),
                step=step,
            )
            for m, before, update, step in [*earlier, *self.tail]
        ]
