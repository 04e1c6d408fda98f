"""A study: all that is known of one problem and one run. Reports and pictures show it."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from typing import NamedTuple, cast

from perceptron import Run, Update, Vector, norm, scale

from ..bad_input import BadInput
from ..certificates.exact import exact_errors
from ..certificates.search import Certificate, certificate_of
from ..problems.problem import Problem
from ..wording import Number, count
from .checker import bound_from
from .fit import Fit, Setting
from .options import Options, refuse_bad_values
from .plan import Learner, Plan
from .rules import method_for
from .trace import Visit, visits
from .training import Training, follow


class Study(NamedTuple):
    problem: Problem
    certificate: Certificate
    training: Training
    fit: Fit | None = None
    trace: list[Visit] | None = None

    @property
    def unit(self) -> float:
        """What the proof divides each w by: the step size times R."""
        return self.training.step_size * (self.certificate.radius or 1)

    @property
    def gamma(self) -> float:
        return (self.certificate.margin or 0) / (self.certificate.radius or 1)

    @property
    def bound(self) -> Decimal | None:
        """The most updates that the theorem allows from this run's start."""
        w_star, start = self.certificate.w_star, self.training.start
        if not (w_star and any(start)):
            return self.certificate.bound
        if self.gamma < 1e-100:
            return None
        return Decimal(f"{bound_from(scale(1 / self.unit, start), w_star, self.gamma):.12g}")

    def length(self, w: Vector) -> float:
        """‖w‖ in the proof's units."""
        return norm(w) / self.unit

    def holdout_errors(self, w: Sequence[Number]) -> int:
        return exact_errors(w, self.problem.held_out, self.training.learner.tie)


def study_problem(problem: Problem, options: Options) -> Study:
    refuse_bad_values(options)
    method = method_for(options)
    certificate = certificate_of(problem)
    refuse_bad_sizes(problem, certificate, options)
    plan, training = method.run(problem, certificate, options)
    setting = Setting(
        problem=problem, certificate=certificate, options=options, plan=plan, training=training
    )
    return Study(
        problem=problem,
        certificate=certificate,
        training=training,
        fit=method.fit(setting) if method.fit else None,
        trace=visits(plan, training) if options.trace else None,
    )


def study_run(run: Run, problem: Problem, wanted: int | None) -> Study:
    """The study of a run that `train` has made, on the problem that its data poses."""
    updates = [Update(tuple(map(float, u.w)), u.row, u.epoch) for u in run.updates]
    plan = Plan(
        learner=Learner(title="The perceptron", tie=run.tie),
        updates=lambda: iter(updates),
        data=problem.data,
        start=tuple(map(float, run.start)),
        max_epochs=len(run.updates_per_epoch),
        deterministic=run.outcome == "cycle",
    )
    certificate = certificate_of(problem)
    training = follow(plan, problem, certificate, wanted)
    return Study(problem=problem, certificate=certificate, training=training)


def refuse_bad_sizes(problem: Problem, certificate: Certificate, options: Options) -> None:
    name, eta, r = problem.source.name, options.eta or 1, certificate.radius
    if r and eta * r**2 < 1e-295:
        raise BadInput(
            f"{name}: the scores would be too small for floats; rescale the data, "
            "try --standardize, or raise --eta"
        )
    if options.start is None:
        return
    dim = len(problem.data[0][0])
    if len(options.start) != dim:
        last = ", the bias last" if problem.bias else ""
        raise BadInput(
            f"the start has {count(len(options.start), 'number')}, but w has {dim}{last}"
        )
    if r and norm(options.start) > 1e12 * eta * r:
        raise BadInput("the start is past the limit of 10¹² steps from zero")


def true_run(problem: Problem, options: Options) -> Run:
    """The whole run that `run` makes with these options, with every w exact."""
    refuse_bad_values(options)
    certificate = certificate_of(problem)
    refuse_bad_sizes(problem, certificate, options)
    plan, training = method_for(options).run(problem, certificate, options)
    made = islice(plan.updates(), training.updates)
    return Run(
        outcome=training.outcome,
        w=cast(Vector, training.w),
        updates_per_epoch=training.updates_per_epoch,
        updates=[Update(cast(Vector, plan.true_weights(u.w)), u.row, u.epoch) for u in made],
        errors=training.errors,
        data=problem.data,
        bias=problem.bias,
        tie=training.learner.tie,
        start=cast(Vector, plan.true_weights(plan.start)),
    )
