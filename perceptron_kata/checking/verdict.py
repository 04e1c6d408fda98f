"""Is this a perceptron's run? Pass on any reading; accuse only on a plain one; otherwise ask."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, islice, takewhile
from math import isnan
from typing import NamedTuple

from perceptron import Data, Vector, add, norm, scale
from proofs import Step, check, first_failure, margin

from ..checker import usable_w_star
from ..problems.problem import Problem
from ..wording import count, number, sentences
from .explanations import (
    CHANCE,
    Explanation,
    Table,
    an_epoch_can_cancel,
    causes_of_the_ending,
    comes_back,
    could_separate,
    explain,
    fits_sums,
    is_along_a_row,
    is_coarse,
    may_hide_updates,
    rivals,
    stands_still,
)
from .printed import lines_of, refuse_typos
from .rules import BIAS_STEP, CURES, NO_BIAS, PERCEPTRON, STOPS_EARLY, WHEN_RIGHT, ZERO, Cause, Rule
from .steps import Fit, Reading, final_theta, left_wrong, walk
from .tracks import Track, tracks_in

MAX_TRACKS, MAX_RUNS = 200, 10  # that are looked for in one output
LARGEST = 1e100  # A w that is longer has blown up.


class Finding(NamedTuple):
    ok: bool | None  # None: too little to judge
    problem: Problem
    verdict: str  # what was seen, its likely cause, and the one thing to do
    step: int | None = None  # the first bad update, from 1
    updates: int = 0  # how many were judged
    causes: Sequence[Cause] = ()  # Any one of them gives these weights.
    track: Track | None = None
    origin: str = ""  # which numbers were taken, and which were passed over
    fit: Fit | None = None  # as far as the run is legal
    wrong: int = 0  # the rows that a legal run leaves misclassified
    separable: bool | None = None  # It is asked only if there are such rows.
    explained: int = 0  # the updates that one rule makes, right or wrong, if it makes them all

    @property
    def mistake(self) -> str | None:
        """The likely cause, if there is just one. After a missing bias, the second mistake."""
        if self.ok is not False or len(self.causes) != 1:
            return None
        names = self.causes[0]
        return names[0] if names[-1] == "stops-early" else names[-1]

    def fields(self) -> dict[str, object]:
        return {"ok": self.ok, "step": self.step, "mistake": self.mistake, "updates": self.updates}


class Verdict(NamedTuple):
    ok: bool | None
    words: str
    causes: Sequence[Cause] = ()


def ask(words: str) -> Verdict:
    return Verdict(ok=None, words=words)


# ── Which numbers are the weights ──


def check_output(text: str, name: str, problem: Problem, every_update: bool) -> Finding:
    """The finding on whichever numbers in a program's output are best explained as its weights."""
    table, findings = Table(problem), list[Finding]()
    lines = lines_of(text, name, table.width)
    for track in islice(tracks_in(lines, problem), MAX_TRACKS):
        finding = judge(track, table, every_update)
        if any(outweighs(other, finding) for other in findings):
            continue
        if finding.ok or (track.plain and track.last and finding.explained > CHANCE):
            return finding
        findings.append(finding)
    refuse_typos(lines, name, table.width)
    if findings:
        return likeliest(findings)
    size = count(table.width, "number")
    verdict = f"There are no weights in {name}: print w after each update, as {size} on a line."
    return Finding(ok=None, problem=problem, verdict=verdict)


def outweighs(other: Finding, finding: Finding) -> bool:
    """Whether a finding comes only of leaving out a part of what an earlier one looked at."""
    assert other.track and finding.track
    whole, part = other.track, finding.track
    if not part.lines <= whole.lines:
        return False
    if not (finding.ok and finding.fit):  # A guess adds nothing to a question about plain lines.
        return whole.plain and other.ok is None and not part.plain
    if len(part.weights[0]) < len(whole.weights[0]):  # It left out a bias that moves by some rule.
        return other.explained > 0 and not part.plain
    return whole.plain and (bool(other.causes) or could_be_chance(finding.fit))


def could_be_chance(fit: Fit) -> bool:
    """A step or two can be found among any numbers."""
    return len(fit.rows) < fit.rule.unknowns + CHANCE


def likeliest(findings: Sequence[Finding]) -> Finding:
    """The finding whose numbers are most surely the weights, when none of them passes."""
    plain = [f for f in findings if f.track and f.track.plain]
    named = [f for f in plain if f.track and f.track.named]
    best = (
        [f for f in named if f.explained]
        or [f for f in plain if f.explained]
        or [f for f in named if f.track and sum(f.track.stays) > CHANCE]
        or [f for f in findings if f.explained]
        or named
        or plain
        or findings
    )
    return max(best, key=lambda f: (f.explained, len(f.track.weights) if f.track else 0))


# ── One track ──


def judge(track: Track, table: Table, every_update: bool) -> Finding:
    """The finding on one track. `every_update` is the learner's word that none was left out."""
    if table.lacks_bias(track) and table.has_a_constant:
        table = Table(without_bias(table.problem))
    finite = len(list(takewhile(lambda w: norm(w) < LARGEST, track.weights)))
    found = best_explanation(track.part(slice(finite)), table) if finite else None
    fit = found.legal if found else None
    if finite < len(track.weights):
        verdict = blown_up(track, finite, found)
    elif found is None or (finite == 1 and not is_an_update(found, table, every_update)):
        verdict, found, fit = never_moves(track, table, every_update), None, None
    elif found.right and (ends_right(found, table) or not found.mistakes):
        verdict, fit = legal_updates(found, found.right, table, every_update), found.right
    else:
        verdict = bad_update(found, table, every_update)

    verdict = unless_in_doubt(verdict, track, fit)
    legal = len(fit.rows) if fit else 0
    step = legal + 1 if verdict.ok is False and fit and not fit.is_whole else None
    wrong = len(found.wrong) if found and fit is found.right else 0
    return Finding(
        ok=verdict.ok,
        problem=table.problem,
        verdict=verdict.words,
        step=step,
        updates=step or legal,
        causes=verdict.causes,
        track=track,
        origin=track.origin,
        fit=fit,
        wrong=wrong,
        separable=table.separable if wrong else None,
        explained=found.updates if found and (track.plain or is_no_chance(found)) else 0,
    )


def is_an_update(found: Explanation, table: Table, every_update: bool) -> bool:
    """A lone w may be a start or a final answer, unless every row or update is shown."""
    for_every_row = found.legal.reading.track.stays[0] >= max(2, len(table.data))
    return found.legal.is_whole and (for_every_row or every_update)


def is_no_chance(found: Explanation) -> bool:
    """Whether guessed numbers are explained by a long chain, under one mistake at most."""
    return found.updates > CHANCE and all(len(cause) == 1 for cause in found.mistakes)


def without_bias(problem: Problem) -> Problem:
    data = [(x[:-1], y) for x, y in problem.data]
    return Problem(source=problem.source, data=data, bias=False, places=problem.places)


def best_explanation(track: Track, table: Table) -> Explanation | None:
    """Take the numbers as exact if that explains them: rounding forgives much."""
    if len(track.weights) == 1 and not any(track.weights[0]):
        return None
    exact = explain(track, table, rounded=False)
    if table.is_whole and track.precision.decimals == 0:
        return exact
    # A start that was rounded leaves every step exact, and every score in doubt.
    about_scores = any(exact.legal.reading.run[0]) and set(exact.mistakes) <= {WHEN_RIGHT}
    if exact.right and ends_right(exact, table):
        if exact.legal.is_whole or not (about_scores or exact.right.rule.constant == "own"):
            return exact
        rounded = explain(track, table, rounded=True)  # That is plainer than a convention.
        is_usual = rounded.right is rounded.legal and not is_coarse(rounded.legal, table)
        return rounded if is_usual and ends_right(rounded, table) else exact
    if exact.updates and not about_scores and set(exact.mistakes) != {BIAS_STEP.cause}:
        return exact
    rounded = explain(track, table, rounded=True)
    goes_further = rounded.updates and len(rounded.legal.rows) > len(exact.legal.rows)
    return rounded if ends_right(rounded, table) or goes_further or not exact.updates else exact


def ends_right(found: Explanation, table: Table) -> bool:
    return bool(found.right) and not (found.wrong and table.separable)


def unless_in_doubt(verdict: Verdict, track: Track, fit: Fit | None) -> Verdict:
    """Numbers that may not be the weights are never blamed, and pass only on a long chain."""
    advice = f"To be sure, {each_update(track)}, alone on its line."
    if not track.plain and (verdict.ok is False or verdict.causes):
        return Verdict(ok=None, words=f"These numbers may not be your weights. {advice}")
    if not track.plain and verdict.ok and fit and could_be_chance(fit):
        return Verdict(ok=None, words=f"So few steps may fit by chance. {advice}")
    if verdict.ok is False and not track.last and (fit is None or fit.is_whole):
        doubt = "Your run may go on further down, in lines of another kind."
        words = f"{doubt} {advice} As it stands: {verdict.words}"
        return Verdict(ok=None, words=words, causes=verdict.causes)
    return verdict


# ── The verdicts ──


def legal_updates(found: Explanation, fit: Fit, table: Table, every_update: bool) -> Verdict:
    """A right rule makes every update. It remains to ask how sure that is, and how the run ends."""
    track = fit.reading.track
    if is_coarse(fit, table):
        seen = "The weights have too few digits to tell a slip from rounding."
        return ask(f"{seen} To settle it, {each_update(track)}, with more digits.")
    if found.wrong and table.separable:
        if not every_update and could_be_chance(fit) and fits_sums(found, table):
            return could_be_a_sum(found)
        return ends_early(fit, found.wrong, table)

    if fit.rule != PERCEPTRON:
        if causes := rivals(found, fit, table):
            words = (
                f"Two readings fit. With {unusual(fit, table.data)}, this is a sound run. If your "
                f"program has no such thing, its mistake is {cures(causes)}"
            )
            return Verdict(ok=None, words=words, causes=causes)
        needs_both_labels = fit.rule.constant == "own" and len(table.labels(fit.rows)) < 2
        if len(fit.rows) < max(2, fit.rule.unknowns) or needs_both_labels:
            return ask(
                f"These steps are right only with {unusual(fit, table.data)}, and they are too "
                f"few to show that. If some are missing, {each_update(track)}."
            )

    # Where no separator exists a run has to stop somewhere, but not to stall or shun a label.
    if found.wrong and table.has_both_labels:
        one_label = table.labels(fit.rows) == {+1}
        if stands_still(fit.reading, table) or (one_label and track.stays[-1] > len(table.data)):
            if every_update or (one_label and not an_epoch_can_cancel(table)):
                return ends_early(fit, found.wrong, table)
            seen = "w stands still with rows wrong, as it may if the updates of an epoch cancel."
            return ask(f"{seen} {which_is_it(track)}")
        if one_label:
            seen = "Rows are left wrong, and only rows with y = +1 have moved w."
            return ask(f"{seen} Show w after each row, for a few more epochs.")

    if failure := proof_failure(fit, table):
        broken = " and ".join(failure.broken)
        words = (
            f"CHECK FAILED: {broken} first failed at update {failure.m:,}, where the rows of your "
            "updates were replayed in full precision. Print more digits to see why."
        )
        return Verdict(ok=False, words=words)
    updates = count(len(fit.rows), "update")
    return Verdict(
        ok=True, words=f"This is a correct perceptron run, on the evidence of {updates}."
    )


def ends_early(fit: Fit, wrong: Sequence[int], table: Table) -> Verdict:
    """Every update is legal, but the last w leaves rows wrong."""
    causes, advice = causes_of_the_ending(fit, wrong, table), dict(CURES)
    if comes_back(fit, table):
        advice["stops-early"] = (
            "Your program does come back to its rows. So it runs out of epochs, or skips a row, "
            "or its test misses a mistake: work out y(w·x) by hand for "
            f"{table.problem.where(wrong[0])} of the data."
        )
    seen = f"Every update is legal, but the run ends with {count(len(wrong), 'row')} wrong."
    words = f"{seen} The likely cause is {cures(causes, advice)}"
    return Verdict(ok=False, words=words, causes=causes)


def bad_update(found: Explanation, table: Table, every_update: bool) -> Verdict:
    """No right rule makes this run."""
    legal, causes = found.legal, list(found.mistakes)
    track = legal.reading.track
    if any(is_right_if_swapped(reading, table, bool(causes)) for reading in found.readings):
        return ask(
            "Every update is legal with the two classes swapped. If your program labels them the "
            "other way round, say which is +1: with --positive, or in the y that you pass."
        )
    if table.lacks_bias(track) and may_hide_a_bias(found, table):
        verb = "print" if track.place == "line" else "pass"
        return ask(f"Each w is one number short: {verb} the bias too, or say that there is none.")
    if not causes and any(step_shrinks(reading, table) for reading in found.readings):
        return ask(
            "Every update is on a row that was wrong, but the step size shrinks. The theorem is "
            "about a constant step: keep it so, and try again."
        )
    if not every_update and track.plain and may_hide_updates(found, table):
        return could_be_a_sum(found)
    if causes == [NO_BIAS] and found.mistakes[NO_BIAS].is_whole:
        causes = [with_its_ending(found.mistakes[NO_BIAS], table)]
    if causes:
        return Verdict(ok=False, words=f"The likely cause is {cures(causes)}", causes=causes)

    if (
        not every_update
        and track.place == "line"
        and track.plain
        and (lines := right_part(found, table))
    ):
        words = f"Lines {lines} hold a right run, and the others may belong to something else."
        return ask(f"{words} Print this run alone. If you do, say --every-update.")
    words = (
        f"Update {len(legal.rows) + 1} is wrong, and no known mistake fits. Make sure too that "
        "your program has the same rows and features as above."
    )
    return Verdict(ok=False, words=words)


def could_be_a_sum(found: Explanation) -> Verdict:
    causes = list(found.mistakes)
    words = sentences(
        "That step could be a sum of several legal ones, as when w is shown once per epoch.",
        which_is_it(found.legal.reading.track),
        f"The likely cause would then be {cures(causes)}" if causes else "",
    )
    return Verdict(ok=None, words=words, causes=causes)


def never_moves(track: Track, table: Table, every_update: bool) -> Verdict:
    """Only one w was shown."""
    at_zero = not any(track.weights[0])
    goes_on = track.stays[0] > len(table.data) and table.has_both_labels
    if not at_zero and goes_on:
        goes_on = not any(could_separate(r, table.data) for r in table.readings(track, True))
    if not (goes_on or (at_zero and table.has_both_labels)):
        return ask(f"There is no update to judge: show the start, and {each_update(track)}.")
    seen = "w never changes, although rows are wrong."
    if not every_update and an_epoch_can_cancel(table):
        doubt = "On data that no line separates, the updates of a whole epoch can also cancel."
        return ask(f"{seen} {doubt} {which_is_it(track)}")
    stored = "make sure that the new weights are stored in the w that you show."
    if not at_zero:
        return Verdict(
            ok=False, words=f"{seen} Your update may never be reached; if it is, {stored}"
        )
    causes: list[Cause] = [("strict-inequality",)]
    if table.lacks_bias(track):
        causes = [("no-bias", "strict-inequality")]
    return Verdict(
        ok=False,
        words=f"{seen} The likely cause is {cures(causes)} Otherwise, {stored}",
        causes=causes,
    )


def blown_up(track: Track, finite: int, found: Explanation | None) -> Verdict:
    """The weights stop being numbers, after so many that are."""
    is_nan = any(map(isnan, track.weights[finite]))
    what = "NA or NaN, which is not a number," if is_nan else "infinite, or nearly so,"
    seen = f"w is {what} at {track.place} {track.places[finite]}."
    if found and found.mistakes and finite > CHANCE:
        causes = list(found.mistakes)
        return Verdict(ok=False, words=f"{seen} The likely cause is {cures(causes)}", causes=causes)
    advice = (
        "Look for a missing value, an index past the end of x or w, or steps that keep growing."
    )
    return Verdict(ok=False, words=f"{seen} {advice}")


# ── What the verdicts ask ──


def may_hide_a_bias(found: Explanation, table: Table) -> bool:
    """A bias that is out of sight looks like none in a run that is short, or that has no end."""
    fit = next(iter(found.mistakes.values()), None)
    if fit is None or (NO_BIAS in found.mistakes and not table.separable):
        return True
    return len(set(fit.rows)) == len(fit.rows) and could_separate(fit.reading, table.data)


def step_shrinks(reading: Reading, table: Table) -> bool:
    return reading.updates > CHANCE and walk(reading, Rule(shrinks=True), table.steps).is_whole


def proof_failure(fit: Fit, table: Table, w_star: Vector | None = None) -> Step | None:
    """Printing may have lost digits, so test the proof on the run that these rows give in full."""
    data, last = table.data, fit.reading.run[-1]
    if fit.rule != PERCEPTRON or any(fit.reading.run[0]):
        return None
    if w_star is None:  # Any separator will do, and the last w is most often one.
        separates = any(last) and margin(last, data) > 1e-12 * max(table.sizes)
        w_star = last if separates else usable_w_star(data, table.certificate)
    steps = (scale(y, x) for x, y in map(data.__getitem__, fit.rows))
    return first_failure(check(data, w_star, accumulate(steps, add))) if w_star else None


def with_its_ending(fit: Fit, table: Table) -> Cause:
    """A run without a bias also stops early, if it leaves rows wrong that need none."""
    if fit.reading.run[0][-1] or not left_wrong(fit, table.data):
        return NO_BIAS
    needs_none = Table(without_bias(table.problem)).separable
    return (*NO_BIAS, *STOPS_EARLY) if needs_none else NO_BIAS


def is_right_if_swapped(reading: Reading, table: Table, has_a_rival: bool) -> bool:
    fit = walk(reading, PERCEPTRON, table.swapped)
    return fit.is_whole and not (has_a_rival and left_wrong(fit, table.swapped.data))


def right_part(found: Explanation, table: Table) -> str:
    """The lines of a right run, if a heading, a summary or another run was read as part of it."""
    track, rounded = found.legal.reading.track, found.legal.reading.rounded
    weights = track.weights
    # A run begins at the top, under a heading, or again from the same start or from zero.
    starts = (k for k, w in enumerate(weights) if k <= 1 or w == weights[0] or not any(w))
    for first in islice(starts, MAX_RUNS):
        rest = track.part(slice(first, None))
        for reading in table.readings(rest, rounded) if first else [found.legal.reading]:
            made = len(walk(reading, PERCEPTRON, table.steps).rows)
            end = len(weights) - (reading.updates - made)
            goes_on = end < len(weights) and is_along_a_row(*reading.change(made), table)
            if made > (CHANCE if first else 0) and not (goes_on and any(weights[end])):
                part = explain(track.part(slice(first, end)), table, rounded)
                if not part.wrong or (not table.separable and end - first == len(weights) - 1):
                    return f"{track.places[first]} to {track.places[end - 1]}"
    return ""


# ── Words ──


def each_update(track: Track) -> str:
    return "print w after each update" if track.place == "line" else "call it after each update"


def which_is_it(track: Track) -> str:
    flag = "--every-update" if track.place == "line" else "every_update=True"
    return f"To settle it, {each_update(track)}. If you do so already, say {flag}."


def cures(causes: Sequence[Cause], advice: Mapping[str, str] = CURES) -> str:
    """Some mistakes by name, each with its cure."""
    names = dict.fromkeys(name for cause in causes for name in cause)
    if len(names) == 1:
        lead = ""
    elif len(causes) == 1:
        lead = "two mistakes."
    else:
        lead = f"one of these, which give the same weights here: {', '.join(names)}."
    return sentences(lead, *(f"{name}: {advice[name]}" for name in names))


def unusual(fit: Fit, data: Data) -> str:
    """The conventions of a fit, in words."""
    rule, words = fit.rule, []
    if rule.sign < 0:
        words.append("a constant input of −1, so that the last weight is the threshold θ")
    if rule.constant == "own":
        words.append("a bias with a step size of its own")
    if rule.theta != ZERO and not rule.dead_zone:
        place = " in place of a bias" if rule.constant == 0 else ""
        words.append(f"a fixed threshold of about {number(final_theta(fit, data))}{place}")
    if rule.dead_zone:
        words.append(
            f"a dead zone of about ±{number(final_theta(fit, data))}, in which any row is a mistake"
        )
    if rule.half_at_zero:
        words.append("sign(0) = 0, which halves the step where the score is 0")
    return " and ".join(words)
