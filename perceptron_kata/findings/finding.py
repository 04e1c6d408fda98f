"""What was found out about a learner's run."""

from collections.abc import Sequence
from typing import NamedTuple

from ..certificates.search import Certificate
from ..problems.problem import Problem
from .history import History, Reading, Weights
from .matching import Walk

Explanation = tuple[str, ...]  # mistakes that are made together


class Fit(NamedTuple):
    """A reading of the weights, and how far one behaviour explains it."""

    reading: Reading
    walk: Walk

    @property
    def is_whole(self) -> bool:
        return len(self.walk.rows) == len(self.reading.run) - 1

    @property
    def bad_pair(self) -> tuple[Weights, Weights]:
        """w before and after the first update that the behaviour does not explain."""
        legal = len(self.walk.rows)
        return self.reading.run[legal], self.reading.run[legal + 1]


class Finding(NamedTuple):
    ok: bool | None  # None: too little to judge
    problem: Problem
    history: History
    fit: Fit | None = None  # as far as the run is legal
    explanations: Sequence[Explanation] = ()  # Any one of them gives these weights.
    wrong: int = 0  # rows that a legal run leaves misclassified
    certificate: Certificate | None = None
    remark: str = ""  # why it cannot be judged, or what else is amiss
    swapped: bool = False  # whether it is legal with the two classes swapped
    out_of_order: int | None = None  # the first update that the strict run would not make

    @property
    def step(self) -> int | None:
        """The first bad update, from 1."""
        if self.ok is not False or self.fit is None:
            return None
        return self.out_of_order if self.fit.is_whole else len(self.fit.walk.rows) + 1

    @property
    def mistake(self) -> str | None:
        """Where a missing bias comes with a second mistake in the updates, the second."""
        if self.ok is not False or len(self.explanations) != 1:
            return None
        names = self.explanations[0]
        return names[0] if names[-1] == "stops-early" else names[-1]

    @property
    def updates(self) -> int:
        """How many were judged: all that were legal, and the first that was not."""
        if self.fit is None:
            return 0
        if self.fit.is_whole or self.ok is None:
            return len(self.fit.walk.rows)
        return len(self.fit.walk.rows) + 1

    def fields(self) -> dict[str, object]:
        return {"ok": self.ok, "step": self.step, "mistake": self.mistake, "updates": self.updates}
