"""Python: one of two thin doors. It takes what a notebook holds, and hands plain values on."""

from collections.abc import Sequence
from html import escape
from typing import Any

from perceptron import Data, Example, Rule, Run

from .bad_input import BadInput
from .certificates import search
from .certificates.search import Certificate
from .findings.audit import Audit
from .katas.estimator import plain
from .pictures.svg import Picture
from .problems.arrays import numbers_of, problem_of, problem_of_examples
from .problems.problem import Preparation
from .reports.fields import fields_of
from .reports.text import report
from .runs.options import Options
from .runs.rules import idle_options
from .runs.study import Study, study_problem, study_run

__all__ = ["Audit", "certify", "examples", "explain", "picture"]


def examples(X: Any, y: Any) -> list[Example]:
    """X and y as the lesson's (x, y) pairs of plain numbers. The greater label is +1."""
    return list(problem_of(X, y, Preparation(bias=False)).data)


def certify(data: Data) -> Certificate:
    """Whether a hyperplane through the origin separates these (x, y) pairs, with the evidence.

    It takes data as a rule sees it, so for a bias each x must end in its 1, as in `run.data`.
    """
    return search.certify(problem_of_examples(data, bias=False).data)


def picture(run: Run, update: int | None = None) -> Picture:
    """A run as SVG text, which a notebook displays; or one update of it; or for 0 its data."""
    from .pictures.slide import slide

    if not isinstance(run, Run):
        raise BadInput("picture takes the run that train gives: picture(train(examples(X, y)))")
    return slide(study_run(run, problem_of_examples(run.data, run.bias), update), update)


class Report:
    """The fields of `run --json` as attributes. `str` gives the text, and a notebook the replay."""

    def __init__(self, study: Study) -> None:
        self.study, self.fields = study, fields_of(study)

    def __getattr__(self, name: str) -> Any:
        if name != "fields" and name in self.fields:
            return self.fields[name]
        raise AttributeError(f"this report has no field {name!r}")

    def __dir__(self) -> list[str]:
        return list(self.fields)

    def __repr__(self) -> str:
        return "\n".join(report(self.study))

    def _repr_html_(self) -> str:
        from .pictures.replay import embedded, replay

        return f"<pre>{escape(str(self))}</pre>{embedded(replay(self.study))}"


def explain(
    X: Any,
    y: Any,
    *,
    rule: str | Rule = "weinberger",
    eta: float | None = None,
    tie: int | None = None,
    max_epochs: int | None = None,
    start: Any = None,
    shuffle: bool = False,
    holdout: float | None = None,
    seed: int = 0,
    trace: bool = False,
    bias: bool = True,
    standardize: bool = False,
    features: Sequence[str | int] | None = None,
    positive: Any = None,
    negative: Any = None,
) -> Report:
    """The `run` command, for data in memory. The keywords are its options."""
    options = Options(
        rule=rule,
        eta=plain(eta),
        tie=plain(tie),
        max_epochs=plain(max_epochs),
        start=None if start is None else numbers_of(plain(start), "start"),
        shuffle=shuffle,
        seed=seed,
        trace=trace,
    )
    for option, rules in idle_options(options).items():
        raise BadInput(f"{option} is for rule={' or '.join(map(repr, rules))}")
    preparation = Preparation(bias=bias, standardize=standardize, holdout=holdout, seed=seed)
    problem = problem_of(X, y, preparation, features, positive, negative)
    return Report(study_problem(problem, options))
