"""The proof, link by link; and a counter-example for each assumption that it makes."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate, pairwise, product

import pytest
import reasoning
from pytest import approx
from reasoning import (
    meets_the_bound,
    most_updates,
    prove_cauchy_schwarz,
    prove_ceiling,
    prove_floor,
    prove_growth,
    prove_progress,
    prove_squeeze,
    times_wrong,
    without_a_separator,
    without_mistakes,
    without_short_x,
    without_unit_w_star,
    without_zero_start,
    xor_witness,
)

from datasets import xor
from perceptron import add, dot, norm, scale, weinberger, with_bias
from perceptron_kata.katas.chains import (
    DIRECTION,
    FROM_ONE,
    FROM_ZERO,
    LABEL,
    LENGTH,
    NUMBER,
    POSITIVE,
    VECTOR,
    Theorem,
    holds,
)


def square(a):
    return dot(a, a)


def updated(case):
    return add(case.w, scale(case.y, case.x))


class TestNextSquare:
    def test_from_zero_it_is_the_square_of_x(self):
        assert reasoning.next_square(0, 0, +1, 5) == approx(5)

    @pytest.mark.parametrize("y", [-1, +1])
    def test_it_agrees_with_the_vectors(self, y):
        w, x = (3, -1), (1, 2)
        got = reasoning.next_square(square(w), dot(w, x), y, square(x))
        assert got == approx(square(add(w, scale(y, x))))


class TestNextAlong:
    @pytest.mark.parametrize("y", [+1, -1])
    def test_it_agrees_with_the_vectors(self, y):
        w, x, w_star = (3, -1), (1, 2), (0.6, 0.8)
        got = reasoning.next_along(dot(w, w_star), y, dot(x, w_star))
        assert got == approx(dot(add(w, scale(y, x)), w_star))


class AnyProof:
    def test_the_chain_proves_the_claim(self):
        self.theorem.check(self.proof)


class TestProveProgress(AnyProof):
    proof = staticmethod(prove_progress)
    theorem = Theorem(
        arguments={"w": VECTOR, "x": VECTOR, "y": LABEL, "w_star": DIRECTION, "gamma": POSITIVE},
        small=("w·w* + γ", lambda c: dot(c.w, c.w_star) + c.gamma),
        large=("w′·w*", lambda c: dot(updated(c), c.w_star)),
        reasons={
            "margin": ("the margin holds", lambda c: holds(c.y * dot(c.x, c.w_star), "≥", c.gamma))
        },
    )


class TestProveGrowth(AnyProof):
    proof = staticmethod(prove_growth)
    theorem = Theorem(
        arguments={"w": VECTOR, "x": VECTOR, "y": LABEL},
        small=("‖w′‖²", lambda c: square(updated(c))),
        large=("‖w‖² + 1", lambda c: square(c.w) + 1),
        reasons={
            "mistake": ("x is a mistake", lambda c: holds(c.y * dot(c.w, c.x), "≤", 0)),
            "short x": ("x is short", lambda c: holds(norm(c.x), "≤", 1)),
        },
    )


class TestProveFloor(AnyProof):
    proof = staticmethod(prove_floor)
    theorem = Theorem(
        arguments={
            "m": FROM_ZERO,
            "w": VECTOR,
            "w_next": VECTOR,
            "w_star": DIRECTION,
            "gamma": POSITIVE,
        },
        small=("(M + 1)γ", lambda c: (c.m + 1) * c.gamma),
        large=("w′·w*", lambda c: dot(c.w_next, c.w_star)),
        reasons={
            "so far": (
                "the floor holds so far",
                lambda c: holds(c.m * c.gamma, "≤", dot(c.w, c.w_star)),
            ),
            "lemma 1": (
                "lemma 1 holds",
                lambda c: holds(dot(c.w, c.w_star) + c.gamma, "≤", dot(c.w_next, c.w_star)),
            ),
        },
    )


class TestProveCeiling(AnyProof):
    proof = staticmethod(prove_ceiling)
    theorem = Theorem(
        arguments={"m": FROM_ZERO, "w": VECTOR, "w_next": VECTOR},
        small=("‖w′‖²", lambda c: square(c.w_next)),
        large=("M + 1", lambda c: c.m + 1),
        reasons={
            "so far": ("the ceiling holds so far", lambda c: holds(square(c.w), "≤", c.m)),
            "lemma 2": ("lemma 2 holds", lambda c: holds(square(c.w_next), "≤", square(c.w) + 1)),
        },
    )


def square_of_the_rest(case):
    """‖w − along·w*‖², from the products that w and w* make with each other."""
    products = (case.length**2, case.along), (case.along, case.star**2)
    factors = (1, -case.along)
    return dot(factors, [dot(factors, row) for row in products])


class TestProveCauchySchwarz(AnyProof):
    proof = staticmethod(prove_cauchy_schwarz)
    theorem = Theorem(
        arguments={"along": NUMBER, "length": LENGTH, "star": POSITIVE},
        small=("along²", lambda c: c.along**2),
        large=("length²", lambda c: c.length**2),
        reasons={
            "square": (
                "that square is not below 0",
                lambda c: holds(square_of_the_rest(c), "≥", 0),
            ),
            "unit w*": ("w* has length 1", lambda c: holds(c.star, "=", 1)),
        },
    )


class TestProveSqueeze(AnyProof):
    proof = staticmethod(prove_squeeze)
    theorem = Theorem(
        arguments={"m": FROM_ONE, "gamma": POSITIVE, "along": POSITIVE, "length": POSITIVE},
        small=("M", lambda c: c.m),
        large=("1/γ²", lambda c: 1 / c.gamma**2),
        reasons={
            "floor": ("the floor holds", lambda c: holds(c.m * c.gamma, "≤", c.along)),
            "Cauchy-Schwarz": ("Cauchy–Schwarz holds", lambda c: holds(c.along, "≤", c.length)),
            "ceiling": ("the ceiling holds", lambda c: holds(c.length**2, "≤", c.m)),
        },
    )


class TestMostUpdates:
    def test_the_floor_may_touch_the_ceiling(self):
        assert most_updates(0.5, 1) == 4

    def test_faster_growth_allows_more_updates(self):
        assert most_updates(0.5, 9) == 36

    def test_there_is_no_part_of_an_update(self):
        assert most_updates(0.375, 1) == 7
        assert most_updates(0.75, 1) == 1


class TestTimesWrong:
    def test_it_is_wrong_until_its_own_updates_outweigh_the_score(self):
        assert times_wrong(-7, +1, 5) == 2

    def test_an_example_that_is_right_causes_none(self):
        assert times_wrong(12, +1, 5) == 0

    def test_it_agrees_with_the_rule(self):
        for k, y in product(range(-11, 12), (-1, +1)):
            updates = list(weinberger([((1, 2), y)], start=(k, 0)))
            assert times_wrong(k, y, 5) == len(updates)


# ── The claims, on the numbers as they are. Nine decimals shed the rounding. ──


def gamma_of(w_star, data):
    return min(y * dot(x, w_star) for x, y in data)


def run_on(data, start=None):
    """The weights after each update."""
    return [update.w for update in weinberger(data, start=start, max_epochs=1000)]


def greatest_growth(weights):
    """The most that one step adds to ‖w‖², on the way from w = 0 through these weights."""
    squares = [0, *(dot(w, w) for w in weights)]
    return round(max(after - before for before, after in pairwise(squares)), 9)


def has_a_separator(data):
    """Cancel one coordinate of the vectors yx at a time. If none is left, they never made a 0."""
    vectors = {tuple(y * Fraction(str(v)) for v in x) for x, y in data}
    for j in range(len(data[0][0])):
        pairs = [(a, b) for a, b in product(vectors, repeat=2) if a[j] > 0 > b[j]]
        mixes = {add(scale(1 / a[j], a), scale(-1 / b[j], b)) for a, b in pairs}
        vectors = {v for v in vectors if v[j] == 0} | mixes
    return not vectors


EXAMPLES = (
    "The data must be a list of pairs (x, y), where the x are tuples of one length and each y is "
    "−1 or +1. A tuple of one entry needs a comma: [((0.5,), +1)]."
)
LEMMA_HOLDS = "No step adds more than 1 to ‖w‖², so the lemma holds."


def is_an_example(row):
    is_pair = isinstance(row, tuple | list) and len(row) == 2
    return is_pair and hasattr(row[0], "__len__") and row[1] in (-1, +1)


class AnyExamples:
    def test_it_is_a_list_of_examples(self):
        data = self.data()
        assert isinstance(data, Iterable) and all(map(is_an_example, data)), EXAMPLES
        assert len({len(x) for x, _ in self.data()}) == 1, EXAMPLES


class ShortExamples(AnyExamples):
    def test_no_x_is_longer_than_1(self):
        longest = round(max(norm(x) for x, _ in self.data()), 9)
        assert longest <= 1, "One x is longer than 1, and that assumption must hold here."


class Separated(ShortExamples):
    """For an answer that begins with the data and w*."""

    def data(self):
        return self.answer()[0]

    def gamma(self):
        return gamma_of(self.answer()[1], self.data())

    def test_w_star_has_a_margin(self):
        assert self.gamma() > 0, "This w* gets an example wrong, so it has no margin γ > 0."


class SeparatedByAUnitVector(Separated):
    def test_w_star_has_length_1(self):
        length = norm(self.answer()[1])
        assert length == approx(1), "w* does not have length 1, and that assumption must hold here."


class TestWithoutMistakes(ShortExamples):
    data = staticmethod(without_mistakes)

    def test_one_step_adds_more_than_1_to_the_square(self):
        weights = accumulate((scale(y, x) for x, y in self.data()), add)
        assert greatest_growth(weights) > 1, LEMMA_HOLDS


class TestWithoutShortX(AnyExamples):
    data = staticmethod(without_short_x)

    def test_one_step_adds_more_than_1_to_the_square(self):
        assert greatest_growth(run_on(self.data())) > 1, LEMMA_HOLDS


class TestWithoutASeparator(ShortExamples):
    data = staticmethod(without_a_separator)

    def test_no_w_star_has_a_margin(self):
        assert has_a_separator(self.data()) is False, (
            "Some w* separates these examples. If they only just fail to on paper, write their "
            "numbers as plain decimals: 3 * 0.1 is not quite 0.3."
        )


class TestWithoutUnitWStar(Separated):
    answer = staticmethod(without_unit_w_star)

    def test_the_rule_makes_more_updates_than_the_bound(self):
        m, bound = len(run_on(self.data())), round(1 / self.gamma() ** 2, 9)
        assert m > bound, "The run stays within 1/γ², so nothing breaks."


class TestWithoutZeroStart(SeparatedByAUnitVector):
    answer = staticmethod(without_zero_start)

    def test_a_claim_fails(self):
        (data, w_star, start), gamma = self.answer(), self.gamma()
        assert run_on(data, start), (
            "From this start the rule makes no update, so no claim is tested."
        )
        claims = []  # each as (small, large)
        for m, w in enumerate(run_on(data, start), start=1):
            claims += [(m * gamma, dot(w, w_star)), (dot(w, w), m), (m, 1 / gamma**2)]
        assert any(round(small - large, 9) > 0 for small, large in claims), (
            "All three claims hold after every update of this run, so nothing breaks."
        )


class TestXorWitness:
    def test_it_has_a_weight_for_each_row_and_none_below_zero(self):
        assert len(xor_witness()) == 4, "There must be four weights, one for each row."
        assert min(xor_witness()) >= 0, "No weight may be below 0. The labels come in through yx."
        assert max(xor_witness()) > 0, "The weights must not all be 0."

    def test_the_weighted_vectors_add_up_to_zero(self):
        total, largest = (0, 0, 0), max(xor_witness())
        for weight, (x, y) in zip(xor_witness(), xor(), strict=True):
            total = add(total, scale(weight / largest * y, with_bias(x)))
        assert total == approx((0, 0, 0)), (
            "With these weights, Σ λyx is not 0. Each x ends in its 1, so there are three "
            "equations."
        )


class TestMeetsTheBound(SeparatedByAUnitVector):
    def answer(self):
        return meets_the_bound(3)

    @pytest.mark.parametrize("m", [3, 1, 2, 7])
    def test_the_rule_makes_m_updates(self, m):
        data, _ = meets_the_bound(m)
        assert len(run_on(data)) == m, "The rule does not make m updates on these examples."

    @pytest.mark.parametrize("m", [3, 1, 2, 7])
    def test_the_bound_is_m(self, m):
        data, w_star = meets_the_bound(m)
        assert norm(w_star) == approx(1), "For this m, w* does not have length 1."
        assert max(norm(x) for x, _ in data) == approx(1), "The longest x must have length 1."
        assert gamma_of(w_star, data) == approx(m**-0.5), "With this w*, the bound 1/γ² is not m."
