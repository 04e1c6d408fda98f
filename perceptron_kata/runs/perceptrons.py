"""The lesson's two rules, run exactly."""

from contextlib import suppress
from fractions import Fraction
from functools import partial

from perceptron import Rule, raschka, weinberger

from ..certificates.exact import written
from ..certificates.search import Certificate
from ..problems.problem import Problem
from .budget import epochs_for
from .options import Options
from .plan import ONE, Learner, Plan, Planner
from .training import Training, follow

Trained = tuple[Plan, Training]


def run_weinberger(problem: Problem, certificate: Certificate, options: Options) -> Trained:
    learner = Learner(title="Weinberger's rule", step=ONE)
    return run_exactly(learner, weinberger, problem, certificate, options)


def run_raschka(problem: Problem, certificate: Certificate, options: Options) -> Trained:
    eta, tie = written(options.eta or Fraction(1, 2)), options.tie or +1
    title = f"Raschka's rule (η = {float(eta):g}, tie to {tie:+})"
    learner = Learner(title=title, tie=tie, eta=eta, step=2 * eta)
    return run_exactly(learner, partial(raschka, eta=1, tie=tie), problem, certificate, options)


def run_exactly(
    learner: Learner, rule: Rule, problem: Problem, certificate: Certificate, options: Options
) -> Trained:
    """Try floats, which are faster. If they may have changed the outcome, run again in ints."""
    epochs = epochs_for(problem, certificate, options, cost=2 if options.shuffle else 1)
    planner = Planner(learner, rule, problem, options, epochs)
    with suppress(OverflowError):
        plan = planner.in_floats(certificate.radius)
        training = follow(plan, problem, certificate, options.update)
        if plan.exact or stands(training):
            return plan, training
    plan = planner.in_ints()
    return plan, follow(plan, problem, certificate, options.update)


def stands(training: Training) -> bool:
    """Of a run that may round. Errors are counted exactly, so only a false end need be feared."""
    epochs = len(training.updates_per_epoch)
    ran_out = training.outcome == "budget" and epochs == training.max_epochs
    return training.outcome == "converged" or ran_out
