"""Is this a perceptron's run? Pass on any reading; accuse only on a plain one; otherwise ask."""

from collections.abc import Sequence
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
    could_separate,
    explain,
    fits_sums,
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
    fit: Fit | None = None  # if a right rule makes every update


# ── Which numbers are the weights ──


def check_output(text: str, name: str, problem: Problem, every_update: bool) -> Finding:
    """The finding on whichever numbers in a program's output are best explained as its weights."""
    table, findings = Table(problem), list[Finding]()
    lines = lines_of(text, name, table.width)
    for track in islice(tracks_in(lines, problem), MAX_TRACKS):
        finding = judge(track, table, every_update)
        if any(outweighs(other, finding, table) for other in findings):
            continue
        if finding.ok or (track.plain and track.last and finding.explained > CHANCE):
            return finding
        findings.append(finding)
    refuse_typos(lines, name, table.width)
    if findings:
        return max(findings, key=standing)
    size = count(table.width, "number")
    verdict = f"There are no weights in {name}: print w after each update, as {size} on a line."
    return Finding(ok=None, problem=problem, verdict=verdict)


def outweighs(other: Finding, finding: Finding, table: Table) -> bool:
    """Whether a finding comes only of leaving out a part of what an earlier one looked at."""
    assert other.track and finding.track
    whole, part = other.track, finding.track
    if not part.lines <= whole.lines:
        return False
    if not (finding.ok and finding.fit):  # A guess adds nothing to a question about plain lines.
        return whole.plain and other.ok is None and not part.plain
    if len(part.weights) > len(whole.weights):
        return False
    if len(part.weights[0]) < len(whole.weights[0]):  # It left out a bias that moves by some rule.
        return other.explained > 0 and not part.plain
    return whole.plain and (bool(other.causes) or could_be_chance(finding.fit, table))


def could_be_chance(fit: Fit, table: Table) -> bool:
    """A step or two can be found among any numbers, and a count can pass for one label's steps."""
    labels = labels_of(fit.rows, table)
    return len(fit.rows) < fit.rule.unknowns + CHANCE or (len(labels) < 2 and not table.separable)


def standing(finding: Finding) -> tuple[int, ...]:
    """How likely a track is to be the weights. The earlier entries count first."""
    track = finding.track
    assert track
    # Numbers that are not plain count as explained only by a long chain under one mistake at most.
    is_shown = finding.explained > CHANCE and all(len(cause) == 1 for cause in finding.causes)
    explained = finding.explained if track.plain or is_shown else 0
    size = len(track.weights)
    return track.plain and explained > 0, explained > 0, track.named, explained, track.plain, size


# ── One track ──


def judge(track: Track, table: Table, every_update: bool) -> Finding:
    """The finding on one track. `every_update` is the learner's word that none was left out."""
    if table.problem.bias and not table.shows_bias(track) and table.has_a_constant:
        table = Table(without_bias(table.problem))
    finite = len(list(takewhile(lambda w: norm(w) < LARGEST, track.weights)))
    found = best_explanation(track.part(slice(finite)), table) if finite else None
    if finite < len(track.weights):
        verdict = blown_up(track, finite, found)
    elif found is None or (finite == 1 and not (found.legal.is_whole and is_kept(track, table))):
        verdict, found = never_moves(track, table, every_update), None
    elif ends_right(found, table):
        verdict = ends_well(found, table, every_update)
    elif found.right and not found.mistakes:
        verdict = ends_early(found, table, every_update)
    else:
        verdict = bad_update(found, table, every_update)

    fit = verdict.fit or (found.legal if found else None)
    legal = len(fit.rows) if fit else 0
    at_an_update = verdict.ok is False and fit is not None and not fit.is_whole
    ok, words = unless_in_doubt(verdict, track, at_an_update, table)
    is_blurred = not track.plain and verdict.fit is not None and is_coarse(verdict.fit, table)
    wrong = len(found.wrong) if found and fit is found.right else 0
    return Finding(
        ok=ok,
        problem=table.problem,
        verdict=words,
        step=legal + 1 if at_an_update and ok is False else None,
        updates=legal + (at_an_update and ok is False),
        causes=verdict.causes,
        track=track,
        origin=track.origin,
        fit=fit,
        wrong=wrong,
        separable=table.separable if wrong else None,
        explained=found.updates if found and not is_blurred else 0,
    )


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
    if exact.right and exact.right.rule.theta == ZERO and ends_right(exact, table):
        return exact
    # A start that was rounded leaves every step exact, and every score in doubt.
    about_scores = any(exact.legal.reading.run[0]) and set(exact.mistakes) <= {WHEN_RIGHT}
    if exact.updates and not about_scores and set(exact.mistakes) != {BIAS_STEP.cause}:
        return exact

    def merit(found: Explanation) -> tuple[int, ...]:
        is_right = ends_right(found, table)
        return is_right and found.legal.is_whole, is_right, found.updates > 0, len(found.legal.rows)

    rounded = explain(track, table, rounded=True)
    return max((exact, rounded) if exact.updates else (rounded, exact), key=merit)


def ends_right(found: Explanation, table: Table) -> bool:
    return bool(found.right) and not (found.wrong and table.separable)


def unless_in_doubt(
    verdict: Verdict, track: Track, at_an_update: bool, table: Table
) -> tuple[bool | None, str]:
    """Numbers that may not be the weights are never blamed, and pass only on a long chain."""
    if verdict.ok is False and not track.plain:
        doubt = "These numbers may not be your weights."
    elif verdict.ok is False and not at_an_update and not track.last:
        doubt = "Your run may go on further down, in lines of another kind."
    elif verdict.ok and verdict.fit and not track.plain and could_be_chance(verdict.fit, table):
        return None, f"So few steps may fit by chance. To be sure, {each_update(track)}, alone."
    else:
        return verdict.ok, verdict.words
    advice = f"To be sure, {each_update(track)}, alone on its line."
    return None, f"{doubt} {advice} As they stand: {verdict.words}"


# ── The verdicts ──


def ends_well(found: Explanation, table: Table, every_update: bool) -> Verdict:
    """A right rule makes every update, and leaves no row wrong that it could get right."""
    fit = found.right
    assert fit
    track = fit.reading.track
    if is_coarse(fit, table):
        words = "The weights have too few digits to tell a slip from rounding."
        words += f" To settle it, {each_update(track)}, with more digits."
        return Verdict(None, words, fit=fit)
    if fit.rule != PERCEPTRON:
        if causes := rivals(found, fit, table):
            return two_readings(fit, causes, table)
        both_labels = len(labels_of(fit.rows, table)) == 2
        if len(fit.rows) < max(2, fit.rule.unknowns) or (
            fit.rule.constant == "own" and not both_labels
        ):
            words = (
                f"These steps are right only with {unusual(fit, table.data)}, and they are too "
                f"few to show that. If some are missing, {each_update(track)}."
            )
            return Verdict(None, words, fit=fit)
    if found.wrong and table.has_both_labels:
        # Where no separator exists a run has to stop somewhere, but not to stall or shun a label.
        one_label = labels_of(fit.rows, table) == {+1}
        stalls = stands_still(fit.reading, table) or (
            one_label and track.stays[-1] > len(table.data)
        )
        if stalls and (every_update or (one_label and not an_epoch_can_cancel(table))):
            return ends_early(found, table, every_update)
        if stalls:
            words = "w stands still with rows wrong, as it may if the updates of an epoch cancel."
            return Verdict(None, f"{words} {which_is_it(track)}", fit=fit)
        if one_label:
            words = "Rows are left wrong, and only rows with y = +1 have moved w."
            return Verdict(None, f"{words} Show w after each row, for a few more epochs.", fit=fit)
    if failure := proof_failure(fit, table):
        broken = " and ".join(failure.broken)
        words = (
            f"CHECK FAILED: {broken} first failed at update {failure.m:,}, where the rows of your "
            "updates were replayed in full precision. Print more digits to see why."
        )
        return Verdict(False, words, fit=fit)
    updates = count(len(fit.rows), "update")
    return Verdict(
        True, f"This is a correct perceptron run, on the evidence of {updates}.", fit=fit
    )


def two_readings(fit: Fit, causes: Sequence[Cause], table: Table) -> Verdict:
    words = (
        f"Two readings fit. With {unusual(fit, table.data)}, this is a sound run. If your "
        f"program has no such thing, its mistake is {cures(causes)}"
    )
    return Verdict(None, words, causes, fit)


def ends_early(found: Explanation, table: Table, every_update: bool) -> Verdict:
    """Every update is legal, but the last w leaves rows wrong."""
    fit = found.right
    assert fit
    if is_coarse(fit, table):
        return ends_well(found, table, every_update)
    if (
        not every_update
        and table.separable
        and could_be_chance(fit, table)
        and fits_sums(found, table)
    ):
        return could_be_a_sum(found)
    track, causes = fit.reading.track, [STOPS_EARLY]
    goes_on = track.stays[-1] > len(table.data) or len(set(fit.rows)) < len(fit.rows)
    if labels_of(fit.rows, table) == {+1} and labels_of(found.wrong, table) == {-1}:
        # One pass can end so too, unless it would have met a wrong row after its last update.
        one_pass = not goes_on and max(found.wrong) < fit.rows[-1]
        causes = [("zero-one-labels",), *[STOPS_EARLY] * one_pass]
    seen = f"Every update is legal, but the run ends with {count(len(found.wrong), 'row')} wrong."
    if goes_on and causes == [STOPS_EARLY]:
        advice = (
            "stops-early: Your program does come back to its rows. So either it runs out of "
            "epochs, or its test misses a mistake: work out y(w·x) by hand for "
            f"{table.problem.where(found.wrong[0])} of the data."
        )
        return Verdict(False, f"{seen} {advice}", causes, fit)
    return Verdict(False, f"{seen} The likely cause is {cures(causes)}", causes, fit)


def bad_update(found: Explanation, table: Table, every_update: bool) -> Verdict:
    """No right rule makes this run."""
    legal, causes = found.legal, list(found.mistakes)
    track = legal.reading.track
    if any(is_right_if_swapped(reading, table, bool(causes)) for reading in found.readings):
        words = (
            "Every update is legal with the two classes swapped. If your program labels them the "
            "other way round, say which is +1: with --positive, or in the y that you pass."
        )
        return Verdict(None, words)
    if table.problem.bias and not table.shows_bias(track) and may_hide_a_bias(found, table):
        verb = "print" if track.place == "line" else "pass"
        words = f"Each w is one number short: {verb} the bias too, or say that there is none."
        return Verdict(None, words)
    if not causes and any(step_shrinks(reading, table) for reading in found.readings):
        words = (
            "Every update is on a row that was wrong, but the step size shrinks. The theorem is "
            "about a constant step: keep it so, and try again."
        )
        return Verdict(None, words)
    if not every_update and may_hide_updates(found, table):
        return could_be_a_sum(found)
    if causes == [NO_BIAS] and found.mistakes[NO_BIAS].is_whole:
        causes = [with_its_ending(found.mistakes[NO_BIAS], table)]
    if causes:
        return Verdict(False, f"The likely cause is {cures(causes)}", causes)

    if not every_update and track.place == "line" and (lines := right_part(found, table)):
        words = f"Lines {lines} hold a right run, and the others may belong to something else."
        return Verdict(None, f"{words} Print this run alone. If you do, say --every-update.")
    words = (
        f"Update {len(legal.rows) + 1} is wrong, and no known mistake fits. Make sure too that "
        "your program has the same rows and features as above."
    )
    return Verdict(False, words)


def could_be_a_sum(found: Explanation) -> Verdict:
    causes = list(found.mistakes)
    words = sentences(
        "That step could be a sum of several legal ones, as when w is shown once per epoch.",
        which_is_it(found.legal.reading.track),
        f"The likely cause would then be {cures(causes)}" if causes else "",
    )
    return Verdict(None, words, causes)


def never_moves(track: Track, table: Table, every_update: bool) -> Verdict:
    """Only one w was shown."""
    at_zero = not any(track.weights[0])
    goes_on = track.stays[0] > len(table.data) and table.has_both_labels
    if not at_zero and goes_on:
        goes_on = not any(could_separate(r, table.data) for r in table.readings(track, True))
    if not (goes_on or (at_zero and table.has_both_labels)):
        return Verdict(
            None, f"There is no update to judge: show the start, and {each_update(track)}."
        )
    seen = "w never changes, although rows are wrong."
    if not every_update and an_epoch_can_cancel(table):
        doubt = "On data that no line separates, the updates of a whole epoch can also cancel."
        return Verdict(None, f"{seen} {doubt} {which_is_it(track)}")
    stored = "make sure that the new weights are stored in the w that you show."
    if not at_zero:
        return Verdict(False, f"{seen} Your update may never be reached; if it is, {stored}")
    causes: list[Cause] = [("strict-inequality",)]
    if table.problem.bias and not table.shows_bias(track):
        causes = [("no-bias", "strict-inequality")]
    return Verdict(False, f"{seen} The likely cause is {cures(causes)} Otherwise, {stored}", causes)


def blown_up(track: Track, finite: int, found: Explanation | None) -> Verdict:
    """The weights stop being numbers, after so many that are."""
    is_nan = any(map(isnan, track.weights[finite]))
    what = "NA or NaN, which is not a number," if is_nan else "infinite, or nearly so,"
    seen = f"w is {what} at {track.place} {track.places[finite]}."
    if found and found.mistakes and finite > CHANCE:
        causes = list(found.mistakes)
        return Verdict(False, f"{seen} The likely cause is {cures(causes)}", causes)
    advice = (
        "Look for a missing value, an index past the end of x or w, or steps that keep growing."
    )
    return Verdict(False, f"{seen} {advice}")


# ── What the verdicts ask ──


def is_kept(track: Track, table: Table) -> bool:
    """Whether a lone w is shown for every row, and so is no mere final answer."""
    return track.stays[0] >= max(2, len(table.data))


def labels_of(rows: Sequence[int], table: Table) -> set[int]:
    return {table.data[row][1] for row in rows}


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
    starts = (
        k
        for k, w in enumerate(weights)
        if k == 0 or (k == 1 and any(weights[0])) or w == weights[0] or not any(w)
    )
    for first in islice(starts, MAX_RUNS):
        rest = track.part(slice(first, None))
        for reading in table.readings(rest, rounded) if first else [found.legal.reading]:
            made = len(walk(reading, PERCEPTRON, table.steps).rows)
            end = first + made + 1 - reading.from_zero
            goes_on = made < reading.updates and any(table.steps.along(*reading.change(made), 1))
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


def cures(causes: Sequence[Cause]) -> str:
    """Some mistakes by name, each with its cure."""
    names = dict.fromkeys(name for cause in causes for name in cause)
    if len(names) == 1:
        lead = ""
    elif len(causes) == 1:
        lead = "two mistakes."
    else:
        lead = f"one of these, which give the same weights here: {', '.join(names)}."
    return sentences(lead, *(f"{name}: {CURES[name]}" for name in names))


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
