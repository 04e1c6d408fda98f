"""Every visit to a row, as it goes on the blackboard."""

from typing import NamedTuple

from perceptron import Vector, dot

from ..bad_input import BadInput
from .plan import Plan, order
from .training import Training

MAX_NUMBERS = 2_000_000


class Visit(NamedTuple):
    epoch: int
    row: int
    score: float  # w·x before the visit
    mistake: bool
    w: Vector  # after it


def visits(plan: Plan, training: Training) -> list[Visit]:
    """Make the run again, and fill in the visits between its updates."""
    rows, epochs = len(plan.data), len(training.updates_per_epoch)
    per_epoch = rows * (2 * len(plan.start) + 4)
    if epochs * per_epoch > MAX_NUMBERS:
        fit = MAX_NUMBERS // per_epoch
        raise BadInput(
            f"a trace of these {epochs * rows:,} visits is past the limit of {MAX_NUMBERS:,} "
            f"numbers; " + (f"try --max-epochs {fit}" if fit else "use a smaller table")
        )
    updates = plan.updates()
    pending = next(updates, None)
    w, shown, trace = plan.start, training.start, []
    for epoch in range(1, epochs + 1):
        for row in order(rows, epoch, plan.seed):
            score, mistake = plan.true_score(dot(w, plan.data[row][0])), False
            if pending and (pending.epoch, pending.row) == (epoch, row):
                w, shown, mistake = pending.w, plan.float_weights(pending.w), True
                pending = next(updates, None)
            trace.append(Visit(epoch=epoch, row=row, score=score, mistake=mistake, w=shown))
    return trace
