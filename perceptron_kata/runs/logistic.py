"""Logistic regression: maximum likelihood, by Newton's method."""

from collections.abc import Sequence
from math import isfinite

from perceptron import Data, Vector, dot, with_bias

from ..bad_input import BadInput
from ..certificates.exact import exact_errors
from ..katas.logistic import log_loss, logistic
from ..problems.problem import Problem
from ..problems.standardize import standardized, units_of
from ..terminal import status
from ..wording import Number, count, number
from .budget import BUDGET
from .fit import Fit, Setting, beside

NAME = "logistic regression"


def fit_logistic(setting: Setting) -> Fit:
    problem = setting.problem
    status(f"fitting {NAME}")
    ending, w, steps = newton(problem, allowed_steps(setting))
    if not all(map(isfinite, w)):
        raise BadInput(
            f"{problem.source.name}: the logistic weights are too large for a float; "
            "try --standardize"
        )
    if setting.certificate.separable:
        ending = "no maximum"  # even if the steps ran out first
    taken = count(steps, "step")
    told = {
        "converged": f"It reached the maximum likelihood in {taken} of Newton's method:",
        "no maximum": (
            "Here the likelihood has no maximum: one direction helps some rows and harms none, "
            f"so ‖w‖ would grow for ever. Stopped after {taken} at"
        ),
        "budget": f"It is not at a maximum yet after {taken}:",
    }
    wrong = exact_errors(w, problem.data)
    words = (
        "Logistic regression swaps the hard threshold sign(z) for the soft σ(z), and the loss "
        f"max(0, −yz) for log(1 + e^(−yz)). {told[ending]} {beside(w, wrong, setting)} The means "
        f"of those two losses are {losses(setting.training.w, problem.data)} for the perceptron's "
        f"w, and {losses(w, problem.data)} for this one."
    )
    return Fit(name=NAME, ending=ending, w=w, errors=wrong, words=words, steps=steps)


def allowed_steps(setting: Setting) -> int:
    if setting.options.max_epochs is not None:
        return setting.options.max_epochs
    data, source = setting.problem.data, setting.problem.source
    dim = len(data[0][0])
    steps = min(100, 20 * BUDGET // ((len(data) + 3 * dim) * dim * dim * source.siblings))
    if steps < 10:
        raise BadInput(
            f"{source.name}: past the limit for {NAME}, where a step costs rows × features²; "
            "choose fewer --features, or allow a number of steps with --max-epochs"
        )
    return steps // 4 if setting.certificate.separable else steps  # There is no maximum to reach.


def newton(problem: Problem, steps: int) -> tuple[str, Vector, int]:
    """Newton's method takes the same path in any units, and centred columns lose fewer digits."""
    if not problem.bias:
        return logistic(problem.data, steps)
    xs, ys = [x[:-1] for x, _ in problem.data], [y for _, y in problem.data]
    units = units_of(xs)
    centred = list(zip(map(with_bias, standardized(xs, units)), ys, strict=True))
    ending, w, taken = logistic(centred, steps)
    weights = tuple(wj / d for wj, d in zip(w[:-1], units.deviations, strict=True))
    return ending, (*weights, w[-1] - dot(weights, units.means)), taken


def losses(weights: Sequence[Number], data: Data) -> str:
    w = tuple(map(float, weights))
    hinge = sum(max(0, -y * dot(w, x)) for x, y in data) / len(data)
    return f"{number(hinge)} and {number(log_loss(w, data))}"
