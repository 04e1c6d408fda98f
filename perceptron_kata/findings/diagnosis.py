"""Decide whether some weights are a perceptron's run, and if not, which mistake made them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise, product

from perceptron import Vector, errors

from ..certificates.search import WORK, Certificate, certificate_of, certify
from ..problems.problem import Problem
from .behaviours import LEGAL, SLOWING, Behaviour, conventions, scorings, unusual
from .ending import left_wrong, why_it_stopped
from .finding import Explanation, Finding, Fit
from .history import History, Reading, readings
from .matching import Matcher, change_from, roundest, score
from .naming import Named, bias_step, named
from .rounding import is_coarse
from .strict import strictly
from .sums import TINY, could_be_a_sum, could_be_epochs, shows_each_update

EACH_UPDATE = "print w after each update"


def diagnose(problem: Problem, history: History, strict: bool = False) -> Finding:
    if history.weights and len(history.weights[0].w) < len(problem.data[0][0]):
        columns = zip(*(x[:-1] for x, _ in problem.data), strict=True)
        if len(problem.data) > 1 and any(len(set(c)) == 1 and c[0] for c in columns):
            problem = without_bias(problem)  # The table has a constant column of its own.
    finding = Case(problem, history).finding()
    if finding.ok is False and not history.sure:
        remark = "It is not clear which numbers are the weights: print them after the word w."
        return Finding(ok=None, problem=problem, history=history, remark=remark)
    return strictly(finding) if strict and finding.ok else finding


def without_bias(problem: Problem) -> Problem:
    data = [(x[:-1], y) for x, y in problem.data]
    return Problem(source=problem.source, data=data, bias=False, places=problem.places)


class Case:
    """One history of weights under examination."""

    def __init__(self, problem: Problem, history: History) -> None:
        self.problem, self.history, self.data = problem, history, problem.data
        self.matcher = Matcher(problem.data)
        self.shown = list(history.weights)
        self.lacks_bias = bool(self.shown) and len(self.shown[0].w) < len(self.data[0][0])
        if self.lacks_bias:
            self.shown = [shown.with_zero_bias() for shown in self.shown]
        self.each_update = EACH_UPDATE if history.place == "line" else "call it after each update"

    @cached_property
    def certificate(self) -> Certificate:
        return certificate_of(self.problem)

    @cached_property
    def is_plainly_inseparable(self) -> bool:
        """By a short search: on a wide table the whole one takes seconds."""
        data = self.problem.original if self.problem.original and self.problem.bias else self.data
        return certify(data, WORK // 100, widest=False).separable is False

    @cached_property
    def shows_each_row(self) -> bool:
        """Where a separator exists, every epoch but the last moves w. So a pause is no epoch."""
        return self.history.pauses and self.certificate.separable is True

    def verdict(
        self,
        ok: bool | None,
        fit: Fit | None,
        explanations: Sequence[Explanation] = (),
        remark: str = "",
        wrong: int = 0,
    ) -> Finding:
        return Finding(
            ok=ok,
            problem=self.problem,
            history=self.history,
            fit=fit,
            explanations=explanations,
            wrong=wrong,
            certificate=self.certificate if wrong else None,
            remark=remark,
        )

    def no_update(self) -> Finding:
        remark = f"There is no update to judge: show the start, and {self.each_update}."
        return self.verdict(None, None, remark=remark)

    def finding(self) -> Finding:
        """Take the numbers as exact first: rounding forgives much, and must hide no mistake."""
        if len(self.shown) == 1 and not any(self.shown[0].w):
            return self.stuck_at_zero()
        if not self.shown or len(self.shown) == self.history.repeats == 1:
            return self.no_update()
        unexplained: list[Fit] = []
        for rounded in (False,) if self.is_whole() else (False, True):
            tried = self.tried(rounded)
            found = self.as_legal(tried) or self.as_conventional(tried) or self.as_named(tried)
            if found:
                return found
            unexplained += tried
        if len(self.shown) == 1:
            return self.no_update()
        order = furthest(unexplained).reading.bias_first
        likely = [
            fit
            for fit in unexplained
            if fit.reading.bias_first == order or not any(f.walk.rows for f in unexplained)
        ]
        found = self.as_mistakes(bias_step(likely, self.problem, self.matcher), unexplained)
        return found or self.as_unknown(unexplained)

    def is_whole(self) -> bool:
        """Whole numbers on whole-number data have lost nothing in printing."""
        vectors = [*(shown.w for shown in self.shown), *(x for x, _ in self.data)]
        return self.shown[0].rounding[0] < 1 and all(v % 1 == 0 for x in vectors for v in x)

    def tried(self, rounded: bool) -> list[Fit]:
        """Each reading, with as much of it as is legal. The first that is wholly right will do."""
        fits: list[Fit] = []
        for reading in readings(self.shown, self.problem.bias and not self.lacks_bias, rounded):
            if reading.from_zero or not any(f.is_whole for f in fits if f.reading.from_zero):
                fits.append(Fit(reading, self.matcher.walk(reading.run, LEGAL)))
        return fits

    def stuck_at_zero(self) -> Finding:
        labels = {y for _, y in self.data}
        if len(labels) == 1 or (self.history.repeats == 1 and self.history.more_weights):
            return self.no_update()
        explanations: list[Explanation] = [("strict-inequality",)]
        if self.lacks_bias:
            explanations = [("no-bias", "strict-inequality")]
        stalled = self.history.repeats > len(self.data) + 1
        for label in labels if stalled and self.problem.bias else ():
            if not any(any(x[:-1]) for x, y in self.data if y == label):
                explanations.append(("no-bias",))  # Only the bias could have moved for these rows.
        remark = ""
        if self.is_plainly_inseparable:
            remark = (
                "On data that no line separates, the updates of a whole epoch can also cancel: "
                f"if you show w once per epoch, {self.each_update}."
            )
        return self.verdict(False, None, explanations, remark)

    # ── Every update is legal ──

    def as_legal(self, tried: list[Fit]) -> Finding | None:
        whole = [fit for fit in tried if fit.is_whole]
        if not whole or self.lacks_bias:
            return None
        whole = [fit for fit in whole if fit.reading.from_zero] or whole
        found = min(map(self.at_the_end, whole), key=lambda finding: finding.wrong)
        if found.ok is False:
            # One line is too little to tell which number is the bias, or to show a threshold.
            if self.leaps(tried, 1) and (len(self.shown) == 1 or not self.leaps(whole, 1)):
                return self.no_update()
            rival = self.conventional(tried)
            if rival and not left_wrong(rival, self.data):
                return self.two_readings(rival, found.explanations)
        return found

    def at_the_end(self, fit: Fit) -> Finding:
        if fit.reading.rounded and is_coarse(fit, self.problem):
            remark = "The weights have too few digits to tell a slip from rounding: print more."
            return self.verdict(None, None, remark=remark)
        wrong = left_wrong(fit, self.data)
        if not wrong:
            return self.verdict(True, fit)
        cause = why_it_stopped(fit, self.data, wrong)
        # Where no separator exists a run has to stop somewhere, but it must not stall.
        stalled = self.history.repeats > 2 * len(self.data) + 1
        if stalled and not self.certificate.separable and len(fit.walk.rows) < 3:
            remark = f"w stands still, as it may from epoch to epoch: {self.each_update}."
            return self.verdict(None, fit, remark=remark, wrong=len(wrong))
        if self.certificate.separable or stalled:
            # After so few updates, with no sign of going on, it may just as well have stopped.
            brief = len(fit.walk.rows) < 3 and self.history.repeats == 1
            causes = dict.fromkeys([cause, "stops-early"] if brief else [cause])
            return self.verdict(False, fit, [(name,) for name in causes], wrong=len(wrong))
        return self.verdict(True, fit, wrong=len(wrong))

    # ── Every update is legal, by another convention ──

    def conventional(self, tried: list[Fit]) -> Fit | None:
        """The plainest convention that fits. One that leaves no row wrong comes first."""
        if self.lacks_bias or len({y for _, y in self.data}) == 1 or len(self.shown) == 1:
            return None
        first = None
        for behaviour in conventions(self.problem.bias):
            for reading, _ in tried:
                fit = Fit(reading, self.matcher.walk(reading.run, behaviour))
                if fit.is_whole and self.is_shown(fit):
                    if not left_wrong(fit, self.data):
                        return fit
                    first = first or fit
        return first

    def is_shown(self, fit: Fit) -> bool:
        """A bias has a step of its own if that is steady, for both labels, and no known mistake."""
        if fit.walk.behaviour.constant is not None:
            return True
        changes = [change_from(*pair) for pair in pairwise(fit.reading.run)]
        low = max(abs(change.by[-1]) - change.doubt[-1] for change in changes)
        high = min(abs(change.by[-1]) + change.doubt[-1] for change in changes)
        features, (slowest, _), (_, fastest) = (
            len(self.problem.features),
            fit.walk.steps[0],
            fit.walk.steps[-1],
        )
        ratios = (1, features, features + 1) if features > 1 else (1,)
        known = any(slowest * ratio <= high and low <= fastest * ratio for ratio in ratios)
        labels = {self.data[row][1] for row in fit.walk.rows}
        return 0 < low <= high and len(labels) == 2 and not known

    def as_conventional(self, tried: list[Fit]) -> Finding | None:
        fit = self.conventional(tried)
        if fit is None:
            return None
        found = self.at_the_end(fit)
        if found.ok is None or not (found.wrong or fit.walk.behaviour.threshold):
            return found
        rivals = named(tried, self.problem, self.matcher, rival=not found.wrong)
        if found.ok:
            return self.two_readings(fit, list(rivals)) if rivals else found
        if rivals:
            return self.as_mistakes(rivals, tried)
        if self.could_be_epochs(tried):
            return self.as_sum(furthest(tried))
        return found

    def two_readings(self, fit: Fit, explanations: Sequence[Explanation]) -> Finding:
        names = " or ".join(" with ".join(explanation) for explanation in explanations)
        remark = (
            f"Two readings fit. With {' and '.join(unusual(fit.walk.behaviour))}, this is a sound "
            f"run. If your program has no such thing, its mistake is {names}."
        )
        return self.verdict(None, fit, explanations, remark)

    # ── An update is not legal ──

    def as_named(self, tried: list[Fit]) -> Finding | None:
        if len(self.shown) == 1:
            return None
        if self.lacks_bias:  # Steps of a row with x = 0 look legal, so none may count as legal.
            tried = [
                Fit(reading, self.matcher.walk(reading.run[:1], LEGAL)) for reading, _ in tried
            ]
        return self.as_mistakes(named(tried, self.problem, self.matcher), tried)

    def as_mistakes(self, found: Named, tried: list[Fit]) -> Finding | None:
        if not found:
            return None
        bias_first = next(iter(found.values())).reading.bias_first
        fit = furthest([fit for fit in tried if fit.reading.bias_first == bias_first])
        plain = list(found) == [("no-bias",)] and self.is_plainly_still(fit.reading.run[0].w[-1])
        if not plain and (self.leaps(tried, 3) or self.could_be_epochs(tried)):
            return self.as_sum(fit, list(found))
        if list(found) == [("no-bias",)]:
            return self.as_no_bias(fit, found["no-bias",])
        return self.verdict(False, fit, list(found))

    def is_plainly_still(self, bias: float) -> bool:
        """Whether a bias stands still for too long to be the work of epochs whose steps cancel."""
        if len(self.problem.features) == 1:
            return False
        if self.history.repeats > len(self.data) and self.is_plainly_inseparable:
            return False
        if len(self.data) <= TINY and bias:
            return False
        return self.lacks_bias or len(self.shown) > (2 if len(self.data) <= TINY else 4)

    def leaps(self, tried: list[Fit], most: int) -> bool:
        """Whether w reaches a separator by changes that chance could explain.

        That is so if they are few. With one feature or one moving weight, any number of them fit.
        """
        few = len(self.shown) <= most + 1
        columns = zip(*(shown.w for shown in self.shown), strict=True)
        moving = sum(len(set(column)) > 1 for column in columns)
        if not few and moving > 1 and len(self.problem.features) > 1:
            return False
        if len(self.data) < 3 or self.shows_each_row:
            return False
        for fit, behaviour in product(tried, [LEGAL, *conventions(self.problem.bias)]):
            before, last = fit.reading.run[-2:]
            if not self.separates(last.w, behaviour):
                continue
            if few or not self.separates(before.w, behaviour):
                return True
        return False

    def separates(self, w: Vector, behaviour: Behaviour) -> bool:
        """A tie convention forgives the rows of one label on the hyperplane."""
        tied = set()
        for x, y in self.data:
            z = score(w, x, behaviour)
            if not y * z >= 0:
                return False
            if z == 0:
                tied.add(y)
        return any(w) and len(tied) < 2

    def could_be_epochs(self, tried: list[Fit]) -> bool:
        if len(self.data) * len(self.shown) > 20_000 or self.shows_each_row:
            return False
        separable = self.certificate.separable is not False
        return any(could_be_epochs(fit, self.problem, self.matcher, separable) for fit in tried)

    def as_no_bias(self, fit: Fit, explained: Fit) -> Finding:
        """The bias may only be out of sight, and a second mistake may show at the end."""
        reading = explained.reading
        whole = Fit(reading, self.matcher.walk(reading.run, Behaviour(constant=0)))
        wrong = left_wrong(whole, self.data) if whole.is_whole else []
        if self.lacks_bias and not whole.is_whole and not self.settles_without_bias(reading):
            return self.verdict(None, None, remark=self.bias_too())
        if not wrong:
            return self.verdict(False, fit, [("no-bias",)])
        if self.lacks_bias and self.a_bias_would_do(whole):
            return self.verdict(None, None, remark=self.bias_too())
        cause = why_it_stopped(whole, self.data, wrong)
        through_origin = (
            not reading.run[0].w[-1] and certify(without_bias(self.problem).data).separable
        )
        if through_origin:
            return self.verdict(False, fit, [("no-bias", cause)])
        return self.verdict(False, fit, [("no-bias",)])

    def settles_without_bias(self, reading: Reading) -> bool:
        """A threshold looks much like a bias that is out of sight, unless it explains the end."""
        for behaviour in scorings(Behaviour(constant=0)):
            fit = Fit(reading, self.matcher.walk(reading.run, behaviour))
            if fit.is_whole and not (behaviour.threshold and left_wrong(fit, self.data)):
                return True
        return False

    def a_bias_would_do(self, fit: Fit) -> bool:
        """Whether the bias that these updates would have made leaves no row wrong."""
        *_, total = accumulate(self.data[row][1] for row in fit.walk.rows)
        w = (*fit.reading.run[-1].w[:-1], roundest(fit.walk.steps) * total)
        return any(errors(w, self.data, tie) == 0 for tie in (-1, +1))

    def bias_too(self) -> str:
        verb = "print" if self.history.place == "line" else "pass"
        return f"Each w is one number short: {verb} the bias too, or say that there is none."

    def as_sum(self, fit: Fit, explanations: Sequence[Explanation] = ()) -> Finding:
        remark = (
            "That step could be a sum of several legal ones, as when w is shown once per epoch: "
            f"{self.each_update}. If you do so already, the step is wrong"
        )
        names = " or ".join(" with ".join(explanation) for explanation in explanations)
        return self.verdict(
            None, fit, explanations, f"{remark}: {names}." if names else f"{remark}."
        )

    def as_unknown(self, tried: list[Fit]) -> Finding:
        fit = furthest(tried)
        swapped = Matcher([(x, -y) for x, y in self.data])
        for reading, _ in tried:
            if Fit(reading, swapped.walk(reading.run, LEGAL)).is_whole:
                remark = (
                    "If your program labels the classes the other way round, say which is +1: "
                    "with --positive, or in the y that you pass."
                )
                return Finding(
                    ok=None, problem=self.problem, history=self.history, remark=remark, swapped=True
                )
            if (
                len(reading.run) > 3
                and Fit(reading, self.matcher.walk(reading.run, SLOWING)).is_whole
            ):
                remark = (
                    "Every update is on a row that was wrong, but the step size shrinks. The "
                    "theorem is about a constant step: keep it so, and try again."
                )
                return self.verdict(None, fit, remark=remark)
        if self.lacks_bias:
            return self.verdict(None, None, remark=self.bias_too())
        if self.shows_each_row:
            return self.verdict(False, fit)
        if self.leaps(tried, 3) or not shows_each_update(fit, self.problem, self.matcher):
            return self.as_sum(fit)
        if could_be_a_sum(fit, self.problem, self.matcher) or self.could_be_epochs(tried):
            return self.as_sum(fit)
        return self.verdict(False, fit)


def furthest(fits: Sequence[Fit]) -> Fit:
    """The reading that stays legal longest. Its first w is an update only if it is a legal one."""
    possible = [fit for fit in fits if fit.walk.rows or not fit.reading.from_zero] or fits
    return max(possible, key=lambda fit: fit.reading.run[len(fit.walk.rows)].place)
