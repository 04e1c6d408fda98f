"""What could have made a run: a right rule, a known mistake, or updates that were left out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from perceptron import Data, Vector, predict, scale

from ..certificates.search import Certificate, certificate_of
from ..problems.problem import Problem
from .rules import (
    ANY,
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
    left_wrong,
    meets,
    multiples,
    roundest,
    single_steps,
    sums_of_steps,
    walk,
)
from .tracks import Track

EVIDENCE = 100  # A mistake must explain a run up to its first bad update, and for so many more.
CHANCE = 2  # So many steps prove little: the first may only be the start, and one sets the size.
TEXTBOOK_THRESHOLDS = (0.5, 1.0)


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
        return len(self.data) > 1 and any(len(c) == 1 and 0 not in c for c in self.columns)

    @cached_property
    def total(self) -> Vector:
        """Σyx over all the rows."""
        return tuple(map(sum, zip(*(scale(y, x) for x, y in self.data), strict=True)))

    @cached_property
    def swapped(self) -> Moves:
        return single_steps([(x, -y) for x, y in self.data])

    def shows_bias(self, track: Track) -> bool:
        return self.problem.bias and len(track.weights[0]) == self.width

    def readings(self, track: Track, rounded: bool) -> list[Reading]:
        """The first w is the first update from zero, or else the start. The likeliest is first."""
        orders = track.bias_first if self.shows_bias(track) else [False]
        starts = [True] * any(track.weights[0]) + [False] * (len(track.weights) > 1)
        return [
            Reading(track, self.width, bias_first, from_zero, rounded)
            for from_zero, bias_first in product(starts, orders)
        ]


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
    readings, fits = table.readings(track, rounded), []
    lacks_bias = table.problem.bias and not table.shows_bias(track)
    for reading in readings:
        fit = walk(reading, PERCEPTRON, table.steps, range(0) if lacks_bias else None)
        fits.append(fit)
        if fit.is_whole:
            wrong = left_wrong(fit, table.data)
            if not wrong or not table.separable:
                return Explanation(fit, fit, wrong, {}, readings)

    whole = [fit for fit in fits if fit.is_whole]
    right, wrong = None, []
    for fit in right_fits(fits, table):
        wrong_here = left_wrong(fit, table.data)
        is_shown = fit.rule.constant != 0 and len(fit.rows) >= fit.rule.unknowns + CHANCE
        if not wrong_here or (right is None and (fit.rule == PERCEPTRON or is_shown)):
            right, wrong = fit, wrong_here
        if not wrong_here:
            break
    if whole:
        return Explanation(whole[0], right, wrong, {}, readings)
    found = named_mistakes(fits, table)
    if right and right.rule.oddities > 1 and set(found) - {WHEN_RIGHT, BIAS_STEP.cause, NO_BIAS}:
        right, wrong = None, []  # Two conventions at once can mimic most mistakes.
    orders = {fit.reading.bias_first for fit in found.values()} or {False, True}
    legal = furthest([fit for fit in fits if fit.reading.bias_first in orders])
    return Explanation(legal, right, wrong, found, readings)


def furthest(fits: Sequence[Fit]) -> Fit:
    """The reading that stays legal longest. Its first w is an update only if it is a legal one."""
    possible = [fit for fit in fits if fit.rows or not fit.reading.from_zero] or fits
    return max(possible, key=lambda fit: len(fit.rows) - fit.reading.from_zero)


# ── Right rules ──


def right_fits(legal: Sequence[Fit], table: Table) -> Iterator[Fit]:
    """Each right rule that makes every update, the plainest first."""
    yield from (fit for fit in legal if fit.is_whole)
    if not table.has_both_labels:  # A threshold alone would get every row right.
        return
    rules = conventions(table.problem.bias, table.shows_bias(legal[0].reading.track))
    if any(fit.is_whole and not any(fit.reading.run[0]) for fit in legal):
        # It is legal from zero as it is. A threshold of any size would excuse many that stop early.
        rules = [rule for rule in rules if rule.theta == ZERO]
        rules += [Rule(theta=(theta, theta)) for theta in TEXTBOOK_THRESHOLDS]
    whole = {(fit.reading, PERCEPTRON) for fit in legal if fit.is_whole}
    for rule, (reading, _, rows, *_) in product(rules, legal):
        plainer = rule._replace(half_at_zero=False), rule._replace(constant=1, half_at_zero=False)
        if any((reading, other) in whole for other in plainer):
            continue  # It would make the same run.
        if rule.constant == "own" and len({w[-1] for w in reading.run}) == 1:
            continue
        # The odd update is where most rules fail, so try that one before the long walk to it.
        odd = range(len(rows), min(len(rows) + 1, reading.updates))
        if len(walk(reading, rule, table.steps, odd).rows) == len(odd):
            fit = walk(reading, rule, table.steps)
            if fit.is_whole:
                whole.add((reading, rule))
                if not is_a_mistake_in_disguise(fit, table):
                    yield fit


def is_a_mistake_in_disguise(fit: Fit, table: Table) -> bool:
    """A bias's own step is none, or one for each feature. Or a bias stays 0 with no threshold."""
    reading, d = fit.reading, table.features
    if fit.rule.constant == 0 and table.shows_bias(reading.track):
        at_zero = Fit(reading, Rule(constant=0), fit.rows, fit.steps, fit.bias_steps, [ZERO])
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
    for rules, from_zero in product([*groups, [BIAS_STEP] * bias_is_shown], (True, False)):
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
    if is_coarse(fit, table):
        return False
    if rule == BIAS_STEP:  # It is a habit, and the features are seen to move.
        changes = [reading.change(m) for m in range(len(fit.rows))]
        odd = [change for change in changes if not any(table.steps.along(*change, 1))]
        return len(odd) > 1 and len({w[:-1] for w in reading.run[: len(fit.rows) + 1]}) > 2
    if rule.cause == ("no-bias", *WHEN_RIGHT):  # A bias that is out of sight looks the same.
        return ignores_the_newest_w(fit, table.data)
    if rule.on_mistakes_only or rule.cause == WHEN_RIGHT or not stands_still(reading, table):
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
    sums: dict[Cause, Vector] = {("batch-sum",): table.total}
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


def rivals(found: Explanation, right: Fit, table: Table) -> list[Cause]:
    """The mistakes that explain a run as well as its convention does."""
    has_threshold = right.rule.theta != ZERO
    if found.legal.is_whole:
        return [STOPS_EARLY] * has_threshold

    def is_a_rival(fit: Fit) -> bool:
        if fit.rule == BIAS_STEP or fit.rule.theta != ZERO:
            return False
        if not (has_threshold or found.wrong):  # The mistake must explain the ending too.
            return fit.is_whole and fit.rule.on_mistakes_only and not left_wrong(fit, table.data)
        if fit.rule.cause != WHEN_RIGHT:
            return True
        # That mistake makes the steps of any run with a threshold, so it needs a sign of its own.
        scores = (
            (row, *fit.reading.score(m, table.data[row][0])) for m, row in enumerate(fit.rows)
        )
        were_right = {row for row, z, blur in scores if table.data[row][1] * z > blur}
        one_row = len(were_right) == 1 and not left_wrong(fit, table.data)
        anything_fits = right.rule.dead_zone and bool(found.wrong)
        return one_row or anything_fits or ignores_the_newest_w(fit, table.data)

    return [cause for cause, fit in found.mistakes.items() if is_a_rival(fit)]


# ── Updates that were left out ──


def may_hide_updates(found: Explanation, table: Table) -> bool:
    """Whether the odd changes could be sums of legal steps, as when w is shown once per epoch."""
    legal, track = found.legal, found.legal.reading.track
    if not track.plain:  # It will not be blamed either way.
        return not found.mistakes

    # Signs that w is shown after single updates. With one feature, `bias-step` fits anything.
    is_named = bool(set(found.mistakes) - ({BIAS_STEP.cause} if table.features == 1 else set()))
    along, changes = max(along_rows(reading, table) for reading in found.readings)
    mostly_along = along > CHANCE and 2 * along > changes
    pauses = len(set(track.stays[1:-1])) > 1 and not an_epoch_can_cancel(table)

    if table.separable:
        # Each legal step brings w closer to a separator, so no sum of them brings it back.
        stalls = pauses or len(set(track.weights)) < len(track.weights)
        if not any(could_separate(reading, table.data) for reading in found.readings):
            # No right program ends here, so any sign will do.
            keeps_step = any(map(bias_keeps_step, found.readings))
            return not (is_named or stalls or mostly_along or keeps_step)
        # Nor does a right one add the whole table in every epoch, and then have no row wrong.
        same_sum = ("batch-sum",) in found.mistakes and legal.reading.updates > CHANCE
        if is_named and (stalls or same_sum):
            return False

    # A right program may end here. It takes a strong sign, and a search that finds no sums.
    can_try_all = 2 ** len(table.data) <= MAX_SUMS + 1
    signs = [
        is_named,
        pauses and along > CHANCE,
        len(legal.rows) > 1 and (mostly_along or can_try_all),
        can_try_all and along == changes > 1,
    ]
    return not any(signs) or fits_sums(found, table)


def along_rows(reading: Reading, table: Table) -> tuple[int, int]:
    """How many different changes are each a multiple of one row, and how many there are."""
    changes = dict(map(reading.change, range(min(reading.updates, EVIDENCE))))
    along = sum(any(table.steps.along(by, doubt, 1)) for by, doubt in changes.items())
    return along, len(changes)


def bias_keeps_step(reading: Reading) -> bool:
    """Whether the last weight goes up and down, always by the same amount."""
    moves = [reading.change(m) for m in range(min(reading.updates, EVIDENCE))]
    least = max(abs(by[-1]) - doubt[-1] for by, doubt in moves)
    most = min(abs(by[-1]) + doubt[-1] for by, doubt in moves)
    return 0 < least <= most and len(moves) > CHANCE and len({by[-1] > 0 for by, _ in moves}) == 2


def could_separate(reading: Reading, data: Data) -> bool:
    """Whether the last w gets every row right with some threshold."""
    highest, lowest = ANY  # of the scores of the negative rows, and of the positive ones
    for x, y in data:
        z, blur = reading.score(reading.updates, x)
        highest, lowest = (
            (highest, min(lowest, z + blur)) if y > 0 else (max(highest, z - blur), lowest)
        )
        if highest >= lowest:
            return False
    return True


def fits_sums(found: Explanation, table: Table) -> bool:
    """Whether a right rule makes each change in one epoch, and ends where it should."""
    legal, data = found.legal, table.data
    if not table.has_both_labels:
        return False
    if table.separable and not any(could_separate(reading, data) for reading in found.readings):
        return False
    # Not all the sums of a long table are tried. The rows that were wrong at the odd step go first.
    before = legal.reading.run[len(legal.rows)]
    order = sorted(range(len(data)), key=lambda row: predict(before, data[row][0]) == data[row][1])
    sums = sums_of_steps(data, order)
    rules = [PERCEPTRON, *OWN_STEPS * table.problem.bias]
    readings = found.readings
    if legal.is_whole:  # Only the bias in its other place could make anything else of it.
        readings = [r for r in readings if r.bias_first != legal.reading.bias_first]
    else:
        rules += [Rule(theta=ANY), DEAD_ZONE, *[THRESHOLD_FOR_BIAS] * bool(table.separable)]
    tries = [(rule, sums) for rule in rules]
    if 4 ** len(data) <= MAX_SUMS:  # With sign(0) = 0, an epoch adds half steps, up to two a row.
        tries.append((PERCEPTRON, sums_of_steps(data, order * 2)))
    for (rule, moves), reading in product(tries, readings):
        updates = range(min(len(legal.rows) + EVIDENCE, reading.updates))
        fit = walk(reading, rule, moves, updates)
        if len(fit.rows) == len(updates) and not is_a_mistake_in_disguise(fit, table):
            # A sum does not tell which of its rows were ties, so the ending is judged without them.
            ending = Fit(reading, rule, [], fit.steps, fit.bias_steps, fit.thetas)
            if not (table.separable and left_wrong(ending, data)):
                return True
    return False


def an_epoch_can_cancel(table: Table) -> bool:
    if table.separable:
        return False
    sums = sums_of_steps(table.data, range(len(table.data))).rows
    return any(max(map(abs, total)) <= DOUBLE * max(table.sizes) for total in sums)
