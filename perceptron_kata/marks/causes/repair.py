"""Try small edits on a learner's function. One that makes it right shows where the slip is."""

import ast
from collections.abc import Iterable
from itertools import combinations
from typing import Any, NamedTuple

from ..claims import first_refutation
from ..grader import Answer, Grader
from ..inputs import SEEDED_TESTS
from ..limits import LINES, Counter
from ..submission import Script
from ..trials import Outcome, Trials, same_outcome
from .edits import Edit, applied, edits_of
from .expressions import Common

WORK = 500_000  # nodes compiled and lines run, for one answer: about half a second
TRIAL = 50  # the further work of trying one edit
EDIT_LINES = 40_000  # for one test, in sifting edits that no input has refuted


class Cause(NamedTuple):
    words: str
    place: tuple[Script, int] | None = None


class Repair:
    def __init__(self, answer: Answer, grader: Grader, outcomes: dict[int, Outcome]) -> None:
        self.answer, self.workshop = answer, grader.workshop
        self.edits: Iterable[Edit] = []
        self.common: list[Edit] = []  # of those that were tried alone
        missed = [s for s in outcomes if not same_outcome(answer.trials.expected(s), outcomes[s])]
        # The inputs that are likeliest to refute an edit. Each further one that does is added.
        self.telling = sorted(missed, key=lambda seed: outcomes[seed].cost)[:3]
        node = answer.statement.node
        error = grader.refutations[answer.exercise.key].error
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and self.is_decidable(error):
            self.edits = edits_of(node, answer.home)
        self.size, self.work = len(list(ast.walk(node))), WORK

    def is_decidable(self, error: BaseException | None) -> bool:
        """Without seeded inputs, an edit may pass by luck. One that mends an error does not."""
        exercise = self.answer.exercise
        if self.answer.trials.seeds(1) or exercise.name in SEEDED_TESTS:
            return True
        takes_nothing = isinstance(exercise.node, ast.FunctionDef) and not exercise.node.args.args
        return takes_nothing and error is not None and not isinstance(error, AssertionError)

    def one_slip(self) -> Cause | None:
        for edit in self.edits:
            if self.work < 0:
                break
            if self.is_mended_by(edit):
                words = f"{edit.words} With that one change, it passes every test."
                return Cause(words, (self.answer.statement.script, edit.line))
            if isinstance(edit.words, Common):
                self.common.append(edit)
        return None

    def two_slips(self) -> Cause | None:
        """After `one_slip` has found none. Only the commonest kinds are tried in pairs."""
        if not self.telling:
            return None
        for pair in combinations(self.common, 2):
            if self.work < 0:
                break
            if self.is_mended_by(*pair):
                first, second = sorted(pair, key=lambda edit: edit.line)
                words = (
                    f"It passes every test after two changes. Line {first.line}: {first.words} "
                    f"Line {second.line}: {second.words}"
                )
                return Cause(words, (self.answer.statement.script, first.line))
        return None

    def is_mended_by(self, *edits: Edit) -> bool:
        before = Counter.total
        with applied(edits):
            function = self.defined()
        right = self.is_right(function)
        self.work -= TRIAL + self.size + Counter.total - before
        return right

    def defined(self) -> Any:
        answer = self.answer
        try:
            with Counter(2000):
                return self.workshop.defined(answer.statement, answer.exercise.name, answer.home)
        except KeyboardInterrupt:
            raise
        except BaseException:  # An edit need not even compile.
            return None

    def is_right(self, function: Any) -> bool:
        """On the tests, and on three times the inputs that an answer faces."""
        exercise, home, trials = self.answer.exercise, self.answer.home, self.answer.trials
        if function is None:
            return False
        with self.workshop.fitted(exercise, function, home):
            if trials.first_miss(function, self.telling, thrifty=True) is not None:
                return False
        if not self.telling and not self.passes_the_tests(function, EDIT_LINES):
            return False
        with self.workshop.fitted(exercise, function, home):
            seed = trials.first_miss(function, trials.seeds(Trials.FURTHER), thrifty=True)
        if seed is not None:
            self.telling.insert(0, seed)
            return False
        return self.passes_the_tests(function, LINES)

    def passes_the_tests(self, function: Any, limit: int) -> bool:
        exercise, home = self.answer.exercise, self.answer.home
        return first_refutation(self.workshop, exercise, function, home, limit) is None
