"""Could a step be a sum of several legal ones? Weights printed once per epoch look like that."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product
from math import isfinite
from typing import NamedTuple

from perceptron import Vector, add, norm

from ..problems.problem import Problem
from .behaviours import THRESHOLDS, Behaviour
from .finding import Fit
from .history import Weights
from .matching import Change, Matcher, change_from, roundest, score, score_blur

TINY = 12  # rows. On so few, a sum of steps often looks like a single one.
WORK = 1500  # sums that are tried for one step, or as many as there are rows


class Rule(NamedTuple):
    """One guess at what a right program does."""

    step: float
    bias_step: float
    behaviour: Behaviour


def single_steps(run: Sequence[Weights], problem: Problem, matcher: Matcher) -> list[float | None]:
    """For the first changes, the multiple of one row's features that each is, if it is one."""
    # Among many rows of few features, some row fits any change unless the bias must fit too.
    crowded = len(problem.features) < (2 if len(problem.data) <= TINY else 3)
    sizes: list[float | None] = []
    for before, after in islice(pairwise(run), 60):
        change = change_from(before, after)
        found = next(matcher.along_a_row(change, problem.bias and not crowded), None)
        sizes.append(
            roundest([(min(map(abs, found[1])), max(map(abs, found[1])))]) if found else None
        )
    return sizes


def shows_each_update(fit: Fit, problem: Problem, matcher: Matcher) -> bool:
    """Whether the program evidently shows w after each update, and not less often."""
    sizes = single_steps(fit.reading.run, problem, matcher)
    if len(fit.walk.rows) >= 3:
        return True
    return len(problem.features) > 1 and len(sizes) >= 3 and sizes.count(None) <= len(sizes) // 5


def rules_for(fit: Fit, problem: Problem, matcher: Matcher) -> Iterator[Rule]:
    run = fit.reading.run
    bias_moves = [abs(b.w[-1] - a.w[-1]) for a, b in islice(pairwise(run), 60)]
    least_bias = min((v for v in bias_moves if v > 2 * run[-1].doubt[-1]), default=1.0)
    least_bias = float(f"{least_bias:.12g}")
    least = min((size for size in single_steps(run, problem, matcher) if size), default=least_bias)
    known = roundest(fit.walk.steps) if fit.walk.rows else least_bias
    if len(problem.data) > TINY or len({y for _, y in problem.data}) == 1:
        yield from (Rule(step, step, Behaviour()) for step in dict.fromkeys([known, least_bias]))
        return
    steps = dict.fromkeys(
        [known, least, least_bias, known / 2, least / 2, least_bias / 2, known / 3]
    )
    features = len(problem.features)
    for threshold, step in product((0, *THRESHOLDS), steps):
        yield Rule(step, step, Behaviour(threshold=threshold))
        if problem.bias:
            yield Rule(step, -step, Behaviour(sign=-1, threshold=threshold))
        # A bias that moves once for each feature is a known mistake, and no convention.
        if problem.bias and round(least_bias / step, 6) not in (1, features, features + 1):
            yield Rule(step, least_bias, Behaviour(threshold=threshold))


def is_sum(before: Weights, after: Weights, rule: Rule, problem: Problem, once: bool) -> bool:
    """Whether legal updates lead from one w to the other; with `once`, no row twice."""
    data, doubt = (
        problem.data,
        tuple(2 * d + 1e-9 * rule.step for d in change_from(before, after).doubt),
    )
    moves: list[Vector] = []
    for x, y in data:
        move = [rule.step * y * xj for xj in x]
        moves.append((*move[:-1], rule.bias_step * y if problem.bias else move[-1]))
    blurs = [score_blur(before, x) + 1e-9 * rule.step * norm(x) ** 2 for x, _ in data]
    queue: deque[tuple[Vector, frozenset[int]]] = deque([(before.w, frozenset())])
    seen, work = set(), 0
    while queue and work < max(WORK, 20_000 if len(data) > TINY else 0):
        w, used = queue.popleft()
        for row, (x, y) in enumerate(data):
            work += 1
            if row in used or y * score(w, x, rule.behaviour) > blurs[row]:
                continue
            reached = add(w, moves[row])
            if Change(
                tuple(a - b for a, b in zip(reached, after.w, strict=True)), doubt
            ).is_nothing():
                return True
            state = tuple(round(v / rule.step, 6) for v in reached), used | {row} if once else used
            if state not in seen:
                seen.add(state)
                queue.append((reached, state[1]))
    return False


def is_two_steps(before: Weights, after: Weights, step: float, matcher: Matcher) -> bool:
    """The quick test for a long table, where one line of a good run may have gone missing."""
    spans = [(step * (1 - 1e-3), step * (1 + 1e-3))]
    for x, y in matcher.data:
        if y * score(before.w, x, Behaviour()) <= score_blur(before, x):
            middle = before._replace(
                w=tuple(w + step * y * v for w, v in zip(before.w, x, strict=True))
            )
            if any(matcher.fits(middle, after, Behaviour(), spans)):
                return True
    return False


def could_be_a_sum(fit: Fit, problem: Problem, matcher: Matcher) -> bool:
    """Of the first bad step."""
    before, after = fit.bad_pair
    if not isfinite(norm(before.w) + norm(after.w)):
        return False
    if fit.walk.rows and is_two_steps(before, after, roundest(fit.walk.steps), matcher):
        return True
    rules = rules_for(fit, problem, matcher)
    return any(is_sum(before, after, rule, problem, once=False) for rule in rules)


def could_be_epochs(fit: Fit, problem: Problem, matcher: Matcher, separable: bool) -> bool:
    """Whether a right program, in some order of the rows, ends its epochs at all these weights."""
    run = fit.reading.run
    if len(problem.data) > TINY and len(run) > 9:
        return False
    for rule in rules_for(fit, problem, matcher) if norm(run[-1].w) < 1e30 else []:
        ends_right = all(
            y * score(run[-1].w, x, rule.behaviour) >= -score_blur(run[-1], x)
            for x, y in problem.data
        )
        steps = islice(pairwise(run), 40)
        if (ends_right or not separable) and all(
            is_sum(*s, rule, problem, once=True) for s in steps
        ):
            return True
    return False
