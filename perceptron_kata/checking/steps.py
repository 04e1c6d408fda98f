"""Follow a run from one w to the next, and solve for what a rule leaves open.

Printed numbers are rounded, so what is solved for is a span: the least and the greatest value that
fits. Each update narrows the spans, and a rule explains the run for as long as none is empty.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, islice
from math import inf
from operator import add, itemgetter, mul, sub
from typing import NamedTuple

from perceptron import Data, Example, Vector, norm, scale

from ..terminal import status
from .rules import ANY, PERCEPTRON, POSITIVE, ZERO, Rule, Span
from .tracks import Track

DOUBLE, SINGLE = 1e-12, 3e-7  # the relative noise in a program's own floats, of 64 or 32 bits
LEAF = 6  # So few moves are quicker to try than to search.
MAX_SUMS = 2047  # all the sums of 11 rows, or the pairs of 63


class Reading:
    """One way to take a track: bias first or last, with or without its start, exact or rounded."""

    def __init__(
        self, track: Track, width: int, bias_first: bool, from_zero: bool, rounded: bool
    ) -> None:
        self.track, self.width = track, width
        self.bias_first, self.from_zero, self.rounded = bias_first, from_zero, rounded
        self.places = [0, *track.places] if from_zero else track.places  # of each w of the run
        self.updates = len(self.places) - 1
        self.known: dict[int, Vector] = {}

    @cached_property
    def run(self) -> Sequence[Vector]:
        """The start, and then w after each update. The bias is last, and 0 if none is shown."""
        weights = self.track.weights
        if len(weights[0]) < self.width:
            weights = [(*w, 0.0) for w in weights]
        elif self.bias_first:
            weights = [(*w[1:], w[0]) for w in weights]
        return [(0.0,) * self.width, *weights] if self.from_zero else weights

    def doubt(self, m: int) -> Vector:
        """How far each true weight may be from that of run[m]."""
        if m not in self.known:
            w, rounding = self.run[m], self.track.precision.rounding
            if self.rounded and not (m == 0 and self.from_zero):
                self.known[m] = tuple([rounding(v) + SINGLE * abs(v) for v in w])
            else:  # What is left of a weight that cancelled is noise of its former size.
                pairs = zip(w, self.run[max(0, m - 1)], strict=True)
                self.known[m] = tuple([DOUBLE * (abs(now) + abs(then)) for now, then in pairs])
        return self.known[m]

    def change(self, m: int) -> tuple[Vector, Vector]:
        """The change from run[m] to the next w, and the doubt in it."""
        by = tuple(map(sub, self.run[m + 1], self.run[m]))
        return by, tuple(map(add, self.doubt(m), self.doubt(m + 1)))

    def score(self, m: int, x: Vector, sign: int = +1) -> tuple[float, float]:
        """The score that run[m] gives to x, and the doubt in it."""
        w = self.run[m] if sign > 0 else (*self.run[m][:-1], -self.run[m][-1])
        return sum(map(mul, w, x)), sum(map(mul, self.doubt(m), map(abs, x)))

    @cached_property
    def sizes(self) -> list[set[float]]:
        """For each weight, the sizes that it has had, other than 0."""
        return [{abs(v) for v in column if v} for column in zip(*self.run, strict=True)]

    @cached_property
    def is_dyadic(self) -> list[bool]:
        return [all(map(is_dyadic, sizes)) for sizes in self.sizes]

    def is_exact(self, m: int, x: Vector) -> bool:
        """Whether the program, too, got the score of x under run[m] with no rounding.

        Floats hold halves and quarters exactly. A weight that is only ever ±a or 0 is truly 0.
        """
        w = self.run[m]
        return not any(w[:-1]) or (
            not self.rounded
            and all(
                (self.is_dyadic[j] and is_dyadic(x[j])) or (not w[j] and len(self.sizes[j]) < 2)
                for j in range(self.width)
                if x[j]
            )
        )

    def place(self, m: int) -> str:
        return f"{self.track.place} {self.places[m]}"


def is_dyadic(value: float) -> bool:
    return value * 2**20 % 1 == 0


class Fit(NamedTuple):
    """How far one rule explains one reading."""

    reading: Reading
    rule: Rule
    rows: list[int]  # the row behind each update, for as long as one fits
    steps: list[Span]  # the step sizes that fit all of those
    bias_steps: list[Span]  # the same for a bias that has its own
    thetas: list[Span]

    @property
    def is_whole(self) -> bool:
        return len(self.rows) == self.reading.updates


class Move(NamedTuple):
    """What may be added to w, for a step of 1."""

    number: int
    vector: Vector
    length: float
    labels: float  # Σy, which is what it adds to a bias
    rows: list[int]  # One of these must be wrong.


class Moves:
    """The moves that a table allows, each given as Σyx with its rows."""

    def __init__(self, data: Data, rows: dict[Vector, list[int]]) -> None:
        self.data, self.rows = data, rows
        self.trees: dict[int, Tree] = {}
        self.next = 0  # the move after the one that was found last

    def along(self, by: Vector, doubt: Vector, constant: int) -> Iterator[tuple[Move, Span]]:
        """Each move of which a change is a multiple, if x ends in `constant`, and that multiple."""
        if constant not in self.trees:
            moves: list[Move] = []
            for total, rows in self.rows.items():
                vector = (*total[:-1], constant * total[-1])
                length, labels = norm(vector) or 1, total[-1]
                moves.append(
                    Move(number=len(moves), vector=vector, length=length, labels=labels, rows=rows)
                )
            self.trees[constant] = Tree(moves)
        tree, length, unsure = self.trees[constant], norm(by), norm(doubt)
        near: Iterator[Move] = iter(tree.moves)
        if length > unsure:
            slack = 2 * unsure / length + DOUBLE
            ahead = tree.moves[self.next : self.next + LEAF]  # Most programs go in order.
            near = chain(ahead, tree.near(by, length, slack), tree.near(by, -length, slack))
        for move in near:
            if span := multiples(move.vector, by, doubt):
                self.next = move.number + 1
                yield move, span


def single_steps(data: Data) -> Moves:
    first: dict[Example, int] = {}
    for row, example in enumerate(data):
        first.setdefault(example, row)
    rows = defaultdict(list)
    for (x, y), row in first.items():
        rows[scale(y, x)].append(row)
    return Moves(data, rows)


def sums_of_steps(data: Data, order: Sequence[int]) -> Moves:
    """What an epoch may add: the steps of some rows, one of which was wrong when it began."""
    steps = [scale(y, x) for x, y in data]
    subsets = chain.from_iterable(combinations(order, size + 1) for size in range(len(order)))
    rows: dict[Vector, set[int]] = defaultdict(set)
    for subset in islice(subsets, MAX_SUMS):
        rows[tuple(map(sum, zip(*(steps[row] for row in subset), strict=True)))].update(subset)
    return Moves(data, {total: sorted(some) for total, some in rows.items()})


class Tree:
    """A k-d tree of directions, to find the moves along a vector without trying them all."""

    def __init__(self, moves: list[Move]) -> None:
        self.moves = moves

    @cached_property
    def split(self) -> tuple[int, float, "Tree", float, "Tree"]:
        """The axis on which a few directions differ most, and two halves with their inner ends."""
        few = [scale(1 / m.length, m.vector) for m in self.moves[:: 1 + len(self.moves) // 8]]
        spreads = [max(column) - min(column) for column in zip(*few, strict=True)]
        axis = spreads.index(max(spreads))

        def entry(move: Move) -> float:
            return move.vector[axis] / move.length

        moves, middle = sorted(self.moves, key=entry), len(self.moves) // 2
        lower, upper = Tree(moves[:middle]), Tree(moves[middle:])
        return axis, entry(moves[middle - 1]), lower, entry(moves[middle]), upper

    def near(self, v: Vector, length: float, slack: float) -> Iterator[Move]:
        """Every move whose direction is within the slack of v / length, and a few more."""
        trees = [self]
        while trees:
            tree = trees.pop()
            if len(tree.moves) <= LEAF:
                yield from tree.moves
                continue
            axis, below, lower, above, upper = tree.split
            if v[axis] / length - slack <= below:
                trees.append(lower)
            if v[axis] / length + slack >= above:
                trees.append(upper)


# ── The walk ──


class Match(NamedTuple):
    """A row that explains one update, if the unknowns lie in these spans."""

    row: int
    step: Span
    bias_step: Span
    theta: Span


def walk(reading: Reading, rule: Rule, moves: Moves, updates: range | None = None) -> Fit:
    """Follow all the updates, or some, for as long as the rule explains them."""
    steps, bias_steps, thetas = [POSITIVE], [POSITIVE], [rule.theta]
    history: list[list[Match]] = []
    for m in range(reading.updates) if updates is None else updates:
        if rule.shrinks:
            steps = [(POSITIVE[0], steps[-1][1])]
        found = []
        for match in matches(reading, m, rule, moves, steps):
            _, step, bias_step, theta = match
            if covers(step, steps) and covers(bias_step, bias_steps) and covers(theta, thetas):
                found = [match]  # It leaves everything open, so no other row could matter.
                break
            if meets(steps, step) and meets(bias_steps, bias_step) and meets(thetas, theta):
                found.append(match)
        else:
            if not found:
                break
            steps = narrowed(steps, [match.step for match in found])
            bias_steps = narrowed(bias_steps, [match.bias_step for match in found])
            thetas = narrowed(thetas, [match.theta for match in found])
        history.append(found)
        if m % 256 == 255:
            status(f"matching update {m:,}")
    rows = [
        next((match for match in found if meets(steps[:1], match.step)), found[0]).row
        for found in history
    ]
    return Fit(
        reading=reading, rule=rule, rows=rows, steps=steps, bias_steps=bias_steps, thetas=thetas
    )


def matches(
    reading: Reading, m: int, rule: Rule, moves: Moves, steps: list[Span]
) -> Iterator[Match]:
    """The ways in which a rule can make the change from run[m] to the next w."""
    by, doubt = reading.change(m)
    bias_moved = rule.sign * by[-1] - doubt[-1], rule.sign * by[-1] + doubt[-1]
    if isinstance(rule.constant, int):
        along = moves.along(by, doubt, rule.constant)
    else:
        along = moves.along((*by[:-1], 0), (*doubt[:-1], 0), 0)
    for move, moved in along:
        if rule.size is PERCEPTRON.size and not (rule.half_at_zero or meets(steps, moved)):
            continue  # Spare the scores of its rows.
        labels = move.labels
        bias_step = quotients(bias_moved, (labels, labels)) if rule.constant == "own" else ANY
        for row in move.rows:
            x, y = moves.data[row]
            z, blur = reading.score(m, x, rule.sign)
            a, b = y * rule.size(z - blur, y), y * rule.size(z + blur, y)
            step = quotients(moved, (a, b) if a < b else (b, a))
            # The row is a mistake if y(z − θ) ≤ 0, or in a dead zone if yz ≤ θ.
            theta = (y * z - blur, inf) if y > 0 or rule.dead_zone else (-inf, z + blur)
            theta = theta if rule.on_mistakes_only else ANY
            yield Match(row=row, step=step, bias_step=bias_step, theta=theta)
            if rule.half_at_zero and abs(z) <= blur:
                yield Match(row=row, step=doubled(step), bias_step=doubled(bias_step), theta=ANY)


# ── The ending ──


def left_wrong(fit: Fit, data: Data) -> list[int]:
    """The rows that the last w gets wrong, with the kindest θ and tie that the updates allow."""
    reading, rule = fit.reading, fit.rule
    scores = [reading.score(reading.updates, x, rule.sign) for x, _ in data]
    theta = final_theta(fit, data)

    def gap(z: float, y: int) -> float:
        return y * z - (theta if rule.dead_zone else y * theta)

    def is_tie(m: int, row: int) -> bool:
        """A score of 0 is a sure tie only where no float on the way can have rounded."""
        x, y = data[row]
        z, blur = reading.score(m, x, rule.sign)
        return abs(gap(z, y)) <= blur and reading.is_exact(m, x)

    wrong, tied = [], []
    for row, ((z, blur), (_, y)) in enumerate(zip(scores, data, strict=True)):
        if gap(z, y) < -blur:
            wrong.append(row)
        elif gap(z, y) <= blur and is_tie(reading.updates, row):
            tied.append(row)
    if not tied:
        return wrong
    # A rule may give a tie to one label, but not to one that it has corrected at a tie.
    corrected = {data[row][1] for m, row in enumerate(fit.rows) if is_tie(m, row)}
    forgiven = max({-1, 0, +1} - corrected, key=[data[row][1] for row in tied].count)
    return wrong + [row for row in tied if data[row][1] != forgiven]


def separating_thetas(reading: Reading, rule: Rule, data: Data) -> Span:
    """The θ for which the last w is right on every row. The span is backwards if there are none."""
    low, high = ANY
    for x, y in data:
        z, blur = reading.score(reading.updates, x, rule.sign)
        if y > 0 or rule.dead_zone:
            high = min(high, y * z + blur)
        else:
            low = max(low, z - blur)
    return low, high


def final_theta(fit: Fit, data: Data) -> float:
    """A θ that the updates allow, and for which the last w is right on every row if any is."""
    if fit.rule.theta == ZERO:
        return 0
    low, high = separating_thetas(fit.reading, fit.rule, data)
    spans = (narrowed(fit.thetas, [(low, high)]) if low <= high else []) or fit.thetas
    low, high = max(spans, key=lambda span: span[1] - span[0])
    if high - low == inf:
        return min(max(0.0, low), high)
    inset = (high - low) / 4  # At either end some row is a tie.
    return roundest([(low + inset, high - inset)])


# ── Spans ──


def multiples(x: Vector, by: Vector, doubt: Vector) -> Span | None:
    """The k for which k·x is the change, within its doubt."""
    low, high = ANY
    for xj, change, unsure in zip(x, by, doubt, strict=True):
        if xj:
            middle, reach = change / xj, abs(unsure / xj)
            if middle - reach > low:
                low = middle - reach
            if middle + reach < high:
                high = middle + reach
        if low > high or (not xj and abs(change) > unsure):
            return None
    return low, high


def quotients(product: Span, factor: Span) -> Span:
    """The s > 0 for which s·factor can be the product. The span is backwards if there are none."""
    low, high = POSITIVE
    for a, b in (factor[0], product[1]), (-factor[1], -product[0]):  # s·a ≤ b
        if a > 0:
            high = min(high, b / a)
        elif a < 0:
            low = max(low, b / a)
        elif b < 0:
            high = -inf
    return low, high


def doubled(span: Span) -> Span:
    return 2 * span[0], 2 * span[1]


def covers(span: Span, spans: list[Span]) -> bool:
    return span[0] <= spans[0][0] and spans[-1][1] <= span[1]


def meets(spans: list[Span], span: Span) -> bool:
    """Whether a span overlaps any of some that are sorted and apart."""
    at = bisect_left(spans, span[0], key=itemgetter(1))
    return span[0] <= span[1] and at < len(spans) and spans[at][0] <= span[1]


def narrowed(spans: list[Span], allowed: list[Span]) -> list[Span]:
    """What some sorted spans have in common with any of the allowed ones."""
    joined: list[Span] = []
    for low, high in sorted(allowed):
        if joined and low <= joined[-1][1]:
            low, before = joined.pop()
            high = max(high, before)
        joined.append((low, high))
    common = []
    for low, high in joined:
        at = bisect_left(spans, low, key=itemgetter(1))
        while at < len(spans) and spans[at][0] <= high:
            common.append((max(low, spans[at][0]), min(high, spans[at][1])))
            at += 1
    return common


def roundest(spans: list[Span]) -> float:
    """The number with the fewest digits in some spans, or 1 if they have no bounds."""
    middles = [(low + high) / 2 for low, high in spans if high - low < inf]
    rounded = (float(f"{middle:.{digits}e}") for digits in range(17) for middle in middles)
    return next((value for value in rounded if meets(spans, (value, value))), 1.0)
