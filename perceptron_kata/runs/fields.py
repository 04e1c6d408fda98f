"""A study as plain values: the fields of `run --json`, and of a report in Python."""

from decimal import Decimal
from math import isfinite

from ..wording import Number
from .fits import Fit
from .study import Study
from .training import Visit, Weights


def fields_of(study: Study) -> dict[str, object]:
    problem, certificate = study.problem, study.certificate
    witness = None
    if certificate.witness:
        witness = [[row, float(weight)] for row, weight in certificate.witness]
    fields: dict[str, object] = {
        "rows": len(problem.data),
        "features": len(problem.features),
        "positive": problem.source.positive,
        "left_out": list(problem.source.left_out),
        **run_fields(study),
        "max_epochs": study.training.plan.max_epochs,
        "separable": certificate.separable,
        "radius": certificate.radius,
        "margin": certificate.margin,
        "w_star": list(certificate.w_star) if certificate.w_star else None,
        "widest": certificate.widest if certificate.w_star else None,
        "bound": plain_bound(study.bound),
        "witness": witness,
    }
    if problem.held_out:
        fields["holdout_rows"] = len(problem.held_out)
    if study.fit:
        fields |= fit_fields(study, study.fit)
    if study.trace is not None:
        fields["trace"] = list(map(visit_fields, study.trace))
    return fields


def run_fields(study: Study) -> dict[str, object]:
    training = study.training
    return {
        "outcome": training.outcome,
        "updates": training.updates,
        "updates_per_epoch": training.updates_per_epoch,
        **weights_fields(study, training.w, training.errors),
        "proof_holds": training.proof_holds,
    }


def fit_fields(study: Study, fit: Fit) -> dict[str, object]:
    """The other method's result takes the perceptron's place, which moves to a field of its own."""
    fields = weights_fields(study, fit.w, fit.errors)
    fields |= {"ending": fit.ending, "perceptron": run_fields(study)}
    if fit.steps is not None:
        fields |= {
            "outcome": "converged" if fit.ending == "converged" else "budget",
            "updates": fit.steps,
            "updates_per_epoch": [1] * fit.steps,
            "proof_holds": None,
        }
    return fields


def weights_fields(study: Study, w: Weights, errors: int) -> dict[str, object]:
    fields: dict[str, object] = {"weights": list(map(plain_number, w)), "errors": errors}
    if study.problem.held_out:
        fields["holdout_errors"] = study.holdout_errors(w)
    return fields


def visit_fields(visit: Visit) -> dict[str, object]:
    return {
        "epoch": visit.epoch,
        "row": visit.row,
        "score": float(visit.score),
        "mistake": visit.mistake,
        "w": list(map(float, visit.new_w)),
    }


def plain_number(value: Number) -> float:
    """An exact whole number stays one."""
    if not isinstance(value, float) and value == int(value):
        return int(value)
    return float(value)


def plain_bound(bound: Decimal | None) -> float | None:
    if bound is None:
        return None
    return float(bound) if isfinite(bound) else int(bound)
