"""What could have made a run: a right rule, a known mistake, or updates that were left out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from perceptron import Data, Vector, predict, scale

from ..certificates.search import Certificate, certificate_of
from ..problems.problem import Problem
from .rules import (
    ANY,
    BATCH_SUM,
    BIAS_STEP,
    DEAD_ZONE,
    NO_BIAS,
    OWN_STEPS,
    PERCEPTRON,
    POSITIVE,
    STOPS_EARLY,
    THRESHOLD_FOR_BIAS,
    WHEN_RIGHT,
    ZERO,
    ZERO_ONE,
    Cause,
    Rule,
    conventions,
    mistakes,
)
from .steps import (
    DOUBLE,
    MAX_SUMS,
    Fit,
    Moves,
    Reading,
    final_theta,
    left_wrong,
    meets,
    multiples,
    roundest,
    separating_thetas,
    single_steps,
    sums_of_steps,
    walk,
)
from .tracks import Track

EVIDENCE = 100  # A mistake must explain a run up to its first bad update, and for so many more.
CHANCE = 2  # So many steps prove little: the first may only be the start, and one sets the size.


class Table:
    """A problem, with what is worked out once for all the tracks."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.data, self.steps = problem, problem.data, single_steps(problem.data)
        self.features, self.width = len(problem.features), len(problem.data[0][0])
        self.has_both_labels = len({y for _, y in self.data}) == 2

    @cached_property
    def certificate(self) -> Certificate:
        return certificate_of(self.problem, widest=False)

    @property
    def separable(self) -> bool | None:
        return self.certificate.separable

    @cached_property
    def columns(self) -> list[set[float]]:
        return [{x[j] for x, _ in self.data} for j in range(self.features)]

    @cached_property
    def sizes(self) -> list[float]:
        return [max(map(abs, column)) for column in self.columns]

    @cached_property
    def is_whole(self) -> bool:
        return all(value % 1 == 0 for column in self.columns for value in column)

    @property
    def has_a_constant(self) -> bool:
        """Whether a column of the table can serve as the 1 of the bias trick."""
        return any(len(column) == 1 and 0 not in column for column in self.columns)

    @cached_property
    def total(self) -> Vector:
        """Σyx over all the rows."""
        return tuple(map(sum, zip(*(scale(y, x) for x, y in self.data), strict=True)))

    @cached_property
    def swapped(self) -> Moves:
        return single_steps([(x, -y) for x, y in self.data])

    def shows_bias(self, track: Track) -> bool:
        return self.problem.bias and len(track.weights[0]) == self.width

    def lacks_bias(self, track: Track) -> bool:
        return len(track.weights[0]) < self.width

    def labels(self, rows: Iterable[int]) -> set[int]:
        return {self.data[row][1] for row in rows}

    def readings(self, track: Track, rounded: bool) -> list[Reading]:
        """The first w is the first update from zero, or else the start. The likeliest is first."""
        orders = track.bias_first if self.shows_bias(track) else [False]
        readings = [
            Reading(track, self.width, bias_first=first, from_zero=from_zero, rounded=rounded)
            for from_zero in (True, False)
            for first in orders
        ]
        return [r for r in readings if r.updates and (any(track.weights[0]) or not r.from_zero)]


class Explanation(NamedTuple):
    legal: Fit  # as far as the perceptron's own rule goes
    right: Fit | None  # a right rule that makes every update, if there is one
    wrong: Sequence[int]  # the rows that it leaves wrong
    mistakes: dict[Cause, Fit]  # Any one of these makes the updates too.
    readings: Sequence[Reading]

    @property
    def updates(self) -> int:
        """How many are explained: all or none."""
        fit = self.right or next(iter(self.mistakes.values()), None)
        return fit.reading.updates if fit else 0


def explain(track: Track, table: Table, rounded: bool) -> Explanation:
    """Try the perceptron's rule on each reading, then the conventions, and then the mistakes."""
    readings, fits = table.readings(track, rounded), []
    for reading in readings:
        fit = walk(reading, PERCEPTRON, table.steps, range(0) if table.lacks_bias(track) else None)
        fits.append(fit)
        if fit.is_whole:
            wrong = left_wrong(fit, table.data)
            if not wrong or not table.separable:
                return Explanation(
                    legal=fit, right=fit, wrong=wrong, mistakes={}, readings=readings
                )

    right = best_right_fit(fits, table)
    legal, found = next((fit for fit in fits if fit.is_whole), None), {}
    if legal is None:
        found = named_mistakes(fits, table)
        orders = {fit.reading.bias_first for fit in found.values()} or {False, True}
        legal = furthest([fit for fit in fits if fit.reading.bias_first in orders])
    if right and right.rule.oddities > 1 and set(found) - {WHEN_RIGHT, BIAS_STEP.cause, NO_BIAS}:
        right = None  # Two conventions at once can mimic most mistakes.
    wrong = left_wrong(right, table.data) if right else []
    return Explanation(legal=legal, right=right, wrong=wrong, mistakes=found, readings=readings)


def furthest(fits: Sequence[Fit]) -> Fit:
    """The reading that stays legal longest. Its first w is an update only if it is a legal one."""
    possible = [fit for fit in fits if fit.rows or not fit.reading.from_zero] or fits
    return min(possible, key=lambda fit: fit.reading.updates - len(fit.rows))


# ── Right rules ──


def best_right_fit(legal: Sequence[Fit], table: Table) -> Fit | None:
    """The plainest right rule that leaves no row wrong, or else the plainest that is no chance."""
    unfinished = None
    for fit in right_fits(legal, table):
        if not left_wrong(fit, table.data):
            return fit
        is_shown = fit.rule.constant != 0 and len(fit.rows) >= fit.rule.unknowns + CHANCE
        if unfinished is None and (fit.rule == PERCEPTRON or is_shown):
            unfinished = fit
    return unfinished


def right_fits(legal: Sequence[Fit], table: Table) -> Iterator[Fit]:
    """Each right rule that makes every update, the plainest first."""
    whole = [fit for fit in legal if fit.is_whole]
    yield from whole
    if not table.has_both_labels:  # A threshold alone would get every row right.
        return
    rules = conventions(table.problem.bias, table.shows_bias(legal[0].reading.track))
    from_zero = [fit.reading for fit in whole if not any(fit.reading.run[0])]
    if whole and stops_within_a_pass(whole[0].reading.track, table):
        rules = [rule for rule in rules if rule.theta == ZERO]
    elif from_zero:
        rules = [rule for rule in rules if rule.theta == ZERO]
        for reading in from_zero:
            yield from with_a_round_threshold(reading, table)
    for rule, start in product(rules, legal):
        # The odd update is where most rules fail, so try that one before the long walk to it.
        odd = range(len(start.rows), min(len(start.rows) + 1, start.reading.updates))
        if len(walk(start.reading, rule, table.steps, odd).rows) == len(odd):
            fit = walk(start.reading, rule, table.steps)
            if fit.is_whole and not is_a_mistake_in_disguise(fit, table):
                yield fit


def stops_within_a_pass(track: Track, table: Table) -> bool:
    """Whether w is shown after each row, and the last one was not tried on all of them."""
    return any(stay > 1 for stay in track.stays[:-1]) and track.stays[-1] < len(table.data)


def with_a_round_threshold(reading: Reading, table: Table) -> Iterator[Fit]:
    """A run that is legal from zero shows no sign of a θ, and some θ excuses many that stop early.

    So it may have only a θ such as people type, of one digit, and with no row exactly on it.
    """
    free = walk(reading, Rule(theta=ANY), table.steps)
    theta = float(f"{final_theta(free, table.data):.0e}")
    fit, end = walk(reading, Rule(theta=(theta, theta)), table.steps), reading.updates
    scores = [reading.score(end, x) for x, _ in table.data]
    doubt = max(blur for _, blur in scores)
    on_it = (
        x for (x, _), (z, _) in zip(table.data, scores, strict=True) if abs(z - theta) <= doubt
    )
    if fit.is_whole and not any(reading.is_exact(end, x) for x in on_it):
        yield fit


def is_a_mistake_in_disguise(fit: Fit, table: Table) -> bool:
    """A bias's own step is none, or one for each feature. Or a bias stays 0 with no threshold."""
    reading, d = fit.reading, table.features
    if fit.rule.constant == 0 and table.shows_bias(reading.track):
        at_zero = fit._replace(rule=Rule(constant=0), thetas=[ZERO])
        is_legal = not reading.run[0][-1] and meets(fit.thetas, ZERO)
        return is_legal and not left_wrong(at_zero, table.data)
    if fit.rule.constant != "own":
        return False
    if POSITIVE[0] in (fit.steps[0][0], fit.bias_steps[0][0]):
        return True
    return (fit.rule.sign > 0 and d > 1) and all(
        any(meets(fit.steps, (low / n, high / n)) for n in (d, d + 1))
        for low, high in fit.bias_steps
    )


def is_coarse(fit: Fit, table: Table) -> bool:
    """Whether rounding is so large that a step may look like none."""
    (_, doubt), (step, _) = fit.reading.change(min(1, len(fit.rows) - 1)), fit.steps[0]
    bias_step = fit.bias_steps[0][0] if fit.rule.constant == "own" else step
    of_the_bias = table.problem.bias and fit.rule.constant != 0 and bias_step <= 2 * doubt[-1]
    of_the_rest = all(step * size <= 2 * d for size, d in zip(table.sizes, doubt, strict=False))
    return fit.reading.rounded and (of_the_bias or of_the_rest)


# ── Mistakes ──


def evidence(legal: Fit) -> range:
    return range(min(len(legal.rows) + EVIDENCE, legal.reading.updates))


def named_mistakes(legal: Sequence[Fit], table: Table) -> dict[Cause, Fit]:
    """The plainest mistakes that fit. A reading from zero has more to explain, so it wins."""
    bias_is_shown = table.shows_bias(legal[0].reading.track)
    groups = mistakes(table.features, table.problem.bias, bias_is_shown)
    for rules, from_zero in product(groups, (True, False)):
        found: dict[Cause, Fit] = {}
        for start in (fit for fit in legal if fit.reading.from_zero == from_zero):
            if BIAS_STEP in rules and len(start.rows) + 1 < len(furthest(legal).rows):
                continue  # It says so little that it can fit with the bias in the wrong place.
            for rule in rules:
                fit = walk(start.reading, rule, table.steps, evidence(start))
                if len(fit.rows) == len(evidence(start)) and is_convincing(fit, table):
                    found.setdefault(rule.cause, fit)
            if cause := batch_sum(start, table):
                found.setdefault(cause, start)
        if found:
            return found
    return {}


def is_convincing(fit: Fit, table: Table) -> bool:
    """What a mistake must show, besides making each update."""
    reading, rule = fit.reading, fit.rule
    if rule == BIAS_STEP:  # It says little, so it must be a habit.
        changes = map(reading.change, range(len(fit.rows)))
        odd = [change for change in changes if not is_along_a_row(*change, table)]
        features_move = len({w[:-1] for w in reading.run[: len(fit.rows) + 1]}) > 2
        return len(odd) > 1 and len(fit.rows) > CHANCE and features_move
    if rule.cause == ("no-bias", *WHEN_RIGHT):  # A bias that is out of sight looks the same.
        return ignores_the_newest_w(fit, table.data)
    if rule.on_mistakes_only or not stands_still(reading, table):
        return True
    # A rule that moves w on every row can stand still only where all its steps are nothing.
    step, doubt = roundest(fit.steps), reading.doubt(reading.updates)
    return all(
        step * abs(rule.size(reading.score(reading.updates, x)[0], y)) * max(map(abs, x))
        <= 2 * max(doubt)
        for x, y in table.data
    )


def stands_still(reading: Reading, table: Table) -> bool:
    """Whether the last w was shown for a whole pass over the rows, wherever a pass began."""
    return reading.track.stays[-1] > 2 * len(table.data)


def ignores_the_newest_w(fit: Fit, data: Data) -> bool:
    """Whether each pass updates on every row, or on those that were wrong before it began."""
    steps = [scale(y, (*x[:-1], x[-1] if fit.rule.constant else 0)) for x, y in data]
    made = [steps[row] for row in fit.rows]

    def due(m: int, tie: int | None) -> Counter[Vector]:
        w = fit.reading.run[m]
        rows = (row for row, (x, y) in enumerate(data) if tie is None or predict(w, x, tie) != y)
        return Counter(steps[row] for row in rows if any(steps[row]))

    for tie in None, 0, +1, -1:
        m = 0
        while (size := (rows := due(m, tie)).total()) and Counter(made[m : m + size]) <= rows:
            m += size
            if m >= len(made):
                if m == len(made) or not fit.is_whole:
                    return True
                break
    return False


def batch_sum(legal: Fit, table: Table) -> Cause:
    """The mistake in which every change is the same multiple of Σyx, if this run shows it."""
    if len(evidence(legal)) < 2 or len(table.steps.rows) < 2:
        return ()
    sums: dict[Cause, Vector] = {BATCH_SUM: table.total}
    if table.problem.bias:
        sums["no-bias", "batch-sum"] = (*table.total[:-1], 0)
    for cause, vector in sums.items():
        low, high = POSITIVE
        for m in evidence(legal):
            span = multiples(vector, *legal.reading.change(m)) or (high, low)
            low, high = max(low, span[0]), min(high, span[1])
            if low > high:
                break
        else:
            return cause
    return ()


def causes_of_the_ending(fit: Fit, wrong: Sequence[int], table: Table) -> list[Cause]:
    """Why a legal run leaves these rows wrong."""
    if table.labels(fit.rows) != {+1} or table.labels(wrong) != {-1}:
        return [STOPS_EARLY]
    # One pass can end so too, unless it would have met a wrong row after its last update.
    one_pass = not comes_back(fit, table) and max(wrong) < fit.rows[-1]
    one_row_skipped = len(wrong) == 1 and sum(y < 0 for _, y in table.data) > 1
    return [ZERO_ONE, STOPS_EARLY] if one_pass or one_row_skipped else [ZERO_ONE]


def comes_back(fit: Fit, table: Table) -> bool:
    """Whether the program is seen to make more than one pass."""
    return fit.reading.track.stays[-1] > len(table.data) or len(set(fit.rows)) < len(fit.rows)


def rivals(found: Explanation, right: Fit, table: Table) -> list[Cause]:
    """The mistakes that explain a run as well as its convention does."""
    if found.legal.is_whole and right.rule.theta != ZERO:
        return causes_of_the_ending(found.legal, left_wrong(found.legal, table.data), table)

    def is_a_rival(fit: Fit) -> bool:
        if fit.rule == BIAS_STEP or fit.rule.theta != ZERO:
            return False
        if right.rule.theta == ZERO and not found.wrong:  # It must explain the ending too.
            return fit.rule.on_mistakes_only and not left_wrong(fit, table.data)
        if fit.rule.cause != WHEN_RIGHT:
            return True
        # That mistake makes the steps of any run with a threshold, so it needs a sign of its own.
        one_row = len(rows_that_were_right(fit, table)) == 1 and not left_wrong(fit, table.data)
        anything_fits = right.rule.dead_zone and bool(found.wrong)
        return one_row or anything_fits or ignores_the_newest_w(fit, table.data)

    return [cause for cause, fit in found.mistakes.items() if is_a_rival(fit)]


def rows_that_were_right(fit: Fit, table: Table) -> set[int]:
    rows = set()
    for m, row in enumerate(fit.rows):
        x, y = table.data[row]
        z, blur = fit.reading.score(m, x)
        if y * z > blur:
            rows.add(row)
    return rows


# ── Updates that were left out ──


def may_hide_updates(found: Explanation, table: Table) -> bool:
    """Whether the odd changes could be sums of legal steps, as when w is shown once per epoch.

    They could, unless no such sums are found and something speaks for single updates: a known
    mistake, a w that pauses as if shown for each row, or two lesser hints.
    """
    track = found.legal.reading.track
    if goes_in_circles(track, table) and is_hopeless(found, table):
        return False
    pauses = len(set(track.stays[1:-1])) > 1 and not an_epoch_can_cancel(table)
    # With one feature, `bias-step` fits anything.
    if any(cause != BIAS_STEP.cause or table.features > 1 for cause in found.mistakes):
        return not (pauses or is_a_habit(found, table)) and fits_sums(found, table)
    hints = [
        any(moves_along_rows(reading, table) for reading in found.readings),
        len(found.legal.rows) > 1 or bool(found.mistakes),
        2 ** len(table.data) <= MAX_SUMS + 1,  # The search tries every sum.
    ]
    return not (pauses or hints.count(True) > 1) or fits_sums(found, table)


def is_a_habit(found: Explanation, table: Table) -> bool:
    """Whether a mistake goes on in a way that the epochs of a right program do not."""
    if goes_in_circles(found.legal.reading.track, table):
        return True
    if table.separable and BATCH_SUM in found.mistakes:  # Every row would be wrong in every epoch.
        return True
    # Epochs may add the same sum again and again, but hardly mimic one mistake on several rows.
    return table.features > 1 and any(
        len(set(fit.rows)) > 1 and len(fit.rows) > 2 * len(table.data)
        for fit in found.mistakes.values()
        if fit.rule.on_mistakes_only and fit.rule != BIAS_STEP
    )


def goes_in_circles(track: Track, table: Table) -> bool:
    """Each legal step brings w closer to a separator, so no sum of them brings it back."""
    return len(set(track.weights)) < len(track.weights) and bool(table.separable)


def is_hopeless(found: Explanation, table: Table) -> bool:
    """Whether no right program ends at the last w, whatever its threshold."""
    return bool(table.separable) and not any(could_separate(r, table.data) for r in found.readings)


def moves_along_rows(reading: Reading, table: Table) -> bool:
    """Whether most changes are each a multiple of one row. Those that are alike count once."""
    changes = dict(map(reading.change, range(min(reading.updates, EVIDENCE))))
    along = sum(is_along_a_row(by, doubt, table) for by, doubt in changes.items())
    return along == len(changes) > 1 or along > max(CHANCE, len(changes) / 2)


def is_along_a_row(by: Vector, doubt: Vector, table: Table) -> bool:
    return any(table.steps.along(by, doubt, constant=1))


def could_separate(reading: Reading, data: Data) -> bool:
    """Whether the last w gets every row right with some threshold."""
    low, high = separating_thetas(reading, Rule(theta=ANY), data)
    return low < high


def fits_sums(found: Explanation, table: Table) -> bool:
    """Whether a right rule makes each change in one epoch."""
    legal, data = found.legal, table.data
    if not table.has_both_labels:
        return False
    # The usual rule may have had too few epochs, but that is no better a reading than a mistake.
    may_be_unfinished = not (legal.is_whole or found.mistakes)
    if is_hopeless(found, table) and not may_be_unfinished:
        return False
    # Not all the sums of a long table are tried. The rows that were wrong at the odd step go first.
    before = legal.reading.run[len(legal.rows)]
    order = sorted(range(len(data)), key=lambda row: predict(before, data[row][0]) == data[row][1])
    sums = sums_of_steps(data, order)
    rules = [PERCEPTRON, *OWN_STEPS] if table.problem.bias else [PERCEPTRON]
    readings = found.readings
    if legal.is_whole:  # Only the bias in its other place could make anything else of it.
        readings = [r for r in readings if r.bias_first != legal.reading.bias_first]
    else:
        rules += [Rule(theta=ANY), DEAD_ZONE]
        if table.separable:
            rules.append(THRESHOLD_FOR_BIAS)
    tries = [(rule, sums) for rule in rules]
    if 4 ** len(data) <= MAX_SUMS:  # With sign(0) = 0, an epoch adds half steps, up to two a row.
        tries.append((PERCEPTRON, sums_of_steps(data, order * 2)))
    for (rule, moves), reading in product(tries, readings):
        updates = range(min(len(legal.rows) + EVIDENCE, reading.updates))
        fit = walk(reading, rule, moves, updates)
        if len(fit.rows) < len(updates) or is_a_mistake_in_disguise(fit, table):
            continue
        # A sum does not tell which of its rows were ties, so the ending is judged without them.
        ends_right = not (table.separable and left_wrong(fit._replace(rows=[]), data))
        if ends_right or (may_be_unfinished and rule == PERCEPTRON):
            return True
    return False


def an_epoch_can_cancel(table: Table) -> bool:
    if table.separable:
        return False
    sums = sums_of_steps(table.data, range(len(table.data))).rows
    return any(max(map(abs, total)) <= DOUBLE * max(table.sizes) for total in sums)
