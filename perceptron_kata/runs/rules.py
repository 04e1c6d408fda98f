"""The table of rules. A new one needs a file of its own and a line here."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from ..bad_input import BadInput
from ..certificates.search import Certificate
from ..problems.problem import Problem
from .fit import Fit, Setting
from .options import Options
from .perceptrons import Trained, run_raschka, run_weinberger


class Method(NamedTuple):
    run: Callable[[Problem, Certificate, Options], Trained]  # the perceptron's run
    fit: Callable[[Setting], Fit] | None = None  # what is set beside it; it words its own result
    options: tuple[str, ...] = ()  # which of eta and tie it takes


def later(module: str, name: str) -> Callable[..., Any]:
    """A function of a file beside this one, which is loaded only for the run that needs it."""
    return lambda *given: getattr(import_module(f".{module}", __package__), name)(*given)


RULES = {
    "weinberger": Method(run=run_weinberger),
    "raschka": Method(run=run_raschka, options=("eta", "tie")),
    "pocket": Method(run=run_weinberger, fit=later("pocket", "fit_pocket")),
    "adaline": Method(run=run_weinberger, fit=later("adaline", "fit_adaline"), options=("eta",)),
    "logistic": Method(run=run_weinberger, fit=later("logistic", "fit_logistic")),
}
OWN = Method(run=later("own", "run_own"), options=("eta", "tie"))


def method_for(options: Options) -> Method:
    if callable(options.rule) or ".py:" in options.rule:
        return OWN
    if options.rule not in RULES:
        raise BadInput(
            f"--rule: {options.rule!r} is not one of {', '.join(RULES)}, or FILE.py:NAME"
        )
    return RULES[options.rule]


def idle_options(options: Options) -> dict[str, list[str]]:
    """Each option that was given and that this rule ignores, with the rules that do take it."""
    given = {"eta": options.eta, "tie": options.tie}
    return {
        option: [name for name, method in RULES.items() if option in method.options]
        for option, value in given.items()
        if value is not None and option not in method_for(options).options
    }
