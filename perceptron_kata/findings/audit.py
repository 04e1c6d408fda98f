"""`Audit`: `check`, for a loop in Python."""

from collections.abc import Iterator
from html import escape
from typing import Any

from ..bad_input import BadInput
from ..problems.arrays import number_of, plain, problem_of
from ..problems.problem import Preparation
from ..reports.finding import body, conclusion
from ..wording import count, section, shortened
from .diagnosis import diagnose
from .finding import Finding
from .history import History, Shown
from .printed import MAX_NUMBERS


class Audit:
    """Call it with your weights after each update. It then tells whether your perceptron is right.

    audit = Audit(X, y)     before the loop; Audit(X, y, bias=False) if you have no bias
    audit(w, b)             in the loop; or audit(w), or audit(w1, w2, b)
    print(audit)            after it; a notebook draws the run too
    """

    def __init__(self, X: Any, y: Any, bias: bool = True) -> None:
        self.problem = problem_of(X, y, Preparation(bias=bias))
        self.weights: list[Shown] = []
        self.stays: list[int] = []
        self.calls = 0
        self.found: Finding | None = None

    def __call__(self, *weights: Any) -> None:
        w = tuple(numbers_in(list(map(plain, weights))))
        self.refuse_bad_length(len(w))
        self.calls += 1
        self.found = None
        if self.weights and w == self.weights[-1].w:
            self.stays[-1] += 1
        elif len(self.weights) * len(w) < MAX_NUMBERS:
            self.weights.append(Shown(self.calls, w, (0.0,) * len(w)))
            self.stays.append(1)
        else:
            raise BadInput(f"audit: past the limit of {MAX_NUMBERS:,} numbers; use fewer epochs")

    def refuse_bad_length(self, length: int) -> None:
        features = len(self.problem.features)
        allowed = [features, features + 1] if self.problem.bias else [features]
        wanted = f"X has {count(features, 'feature')}"
        if self.weights:
            allowed, wanted = (
                [len(self.weights[0].w)],
                f"the first call had {len(self.weights[0].w)}",
            )
        elif self.problem.bias:
            wanted += ", and the bias is one more"
        if length not in allowed:
            raise BadInput(f"audit got {count(length, 'number')}, but {wanted}")

    @property
    def finding(self) -> Finding:
        if self.found is None:
            self.found = diagnose(
                self.problem, History(self.weights[:], self.stays[:], place="call")
            )
        return self.found

    @property
    def ok(self) -> bool | None:
        """None with too little to judge."""
        return self.finding.ok

    @property
    def step(self) -> int | None:
        """The first bad update, from 1."""
        return self.finding.step

    @property
    def mistake(self) -> str | None:
        return self.finding.mistake

    @property
    def updates(self) -> int:
        """How many were judged."""
        return self.finding.updates

    def __repr__(self) -> str:
        return "\n".join(body(self.finding) + section("Verdict", conclusion(self.finding)))

    def _repr_html_(self) -> str:
        from ..pictures.finding import their_run

        return f"<pre>{escape(str(self))}</pre>{their_run(self.finding)}"


def numbers_in(values: list[Any]) -> Iterator[float]:
    for value in values:
        if isinstance(value, list):
            yield from numbers_in(value)
            continue
        number = value if type(value) is float else number_of(value)
        if number is None or value is None:
            raise BadInput(f"audit takes numbers, lists and arrays, not {shortened(repr(value))}")
        yield float(number)
