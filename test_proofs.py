"""The convergence proof, in lecture order."""

from math import cos, sin, sqrt
from random import Random

import pytest
from pytest import approx

from datasets import and_, separable, slow, tight
from perceptron import norm, raschka, scale, train, weinberger, with_bias
from proofs import (
    Step,
    bound,
    ceiling,
    check,
    first_failure,
    floor,
    growth,
    margin,
    progress,
    radius,
    rescale,
    tightness,
)


class TestRadius:
    def test_it_is_the_length_of_the_longest_x(self):
        assert radius([((0, 0, 1), +1), ((-2, 2, 1), -1), ((1, 1, 1), +1)]) == approx(3)

    def test_it_works_in_any_dimension(self):
        assert radius([((0.1, -0.1), -1), ((0.1, 0), +1)]) == approx(sqrt(0.02))


class TestMargin:
    def test_it_is_the_distance_to_the_nearest_example(self):
        assert margin((3, 4), [((3, 4), +1), ((2, 1), +1), ((0, -5), -1)]) == approx(2)

    def test_it_is_negative_when_w_does_not_separate(self):
        assert margin((0, 2), [((5, 1), +1), ((5, 3), -1)]) == approx(-3)

    def test_it_works_in_any_dimension(self):
        assert margin((1, 1, 1), [((1, 0, 0), +1)]) == approx(1 / sqrt(3))


class TestProgress:
    def test_it_gives_both_sides_of_lemma_1(self):
        assert progress((1, 2), (3, 5), (0, 1), 0.25) == approx((2.25, 5))

    def test_a_step_away_from_w_star_gives_a_false_claim(self):
        assert progress((5, 0), (0, -5), (0.6, 0.8), 0.5) == approx((3.5, -4))


class TestGrowth:
    def test_it_gives_both_sides_of_lemma_2(self):
        assert growth((3, 4), (0, 2)) == approx((4, 26))

    def test_a_step_that_is_too_long_gives_a_false_claim(self):
        assert growth((1, 0, 0), (1, 2, -2)) == approx((9, 2))


class TestFloor:
    def test_it_gives_both_sides(self):
        assert floor(3, (1, 2), (0, 1), 0.25) == approx((0.75, 2))

    def test_too_little_progress_gives_a_false_claim(self):
        assert floor(8, (5, -5), (0.6, 0.8), 0.5) == approx((4, -1))


class TestCeiling:
    def test_it_gives_both_sides(self):
        assert ceiling(36, (3, 4)) == approx((25, 36))

    def test_too_long_a_w_gives_a_false_claim(self):
        assert ceiling(2, (1, -2, 2)) == approx((9, 2))


class TestBound:
    def test_it_comes_from_the_radius_and_the_margin(self):
        assert bound([((3, 4, 12), +1), ((-3, 0, 1), -1)], (5, 0, 0)) == approx(169 / 9)

    def test_and_needs_at_most_51_updates(self):
        assert bound([(with_bias(x), y) for x, y in and_()], (2, 2, -3)) == approx(51)

    @pytest.mark.parametrize("w_star", [(-1, 0), (0, 1), (0, 0)])
    def test_only_a_separator_gives_a_bound(self, w_star):
        with pytest.raises(ValueError):
            bound([((1, 0), +1)], w_star)


class TestRescale:
    # R = 5, and the first axis separates these with a margin of 3.
    DATA = (((3, 4), +1), ((-3, 4), -1))

    def test_w_shrinks_with_the_data(self):
        assert rescale(self.DATA, (1, 0), 1)[0] == approx(1 / 5)

    def test_a_longer_step_needs_more_shrinking(self):
        assert rescale(self.DATA, (1, 0), 4)[0] == approx(1 / 20)

    def test_w_star_gets_length_1(self):
        assert rescale(self.DATA, (10, 0), 1)[1] == approx((1, 0))

    def test_gamma_is_the_margin_of_the_shrunk_data(self):
        assert rescale(self.DATA, (10, 0), 4)[2] == approx(3 / 5)


def broken(steps):
    return [step.broken for step in steps]


def rotated(x, angle):
    """x turned by the same angle in each plane of two neighbouring axes."""
    x, c, s = list(x), cos(angle), sin(angle)
    for i in range(len(x) - 1):
        x[i], x[i + 1] = c * x[i] - s * x[i + 1], s * x[i] + c * x[i + 1]
    return tuple(x)


class TestCheck:
    # R = 5, and this w* has a margin of 3, so γ = 0.6.
    DATA = (((3, 4), +1), ((-3, 4), -1))

    def steps(self, w_star=(1, 0), weights=((3, 4), (6, 0)), step=1):
        return list(check(self.DATA, w_star, weights, step))

    def test_there_is_one_step_for_each_update(self):
        assert [step.m for step in self.steps(weights=iter([(3, 4), (6, 0)]))] == [1, 2]

    def test_w_is_divided_by_the_radius(self):
        assert self.steps()[0].ceiling == approx((1, 1))

    def test_gamma_is_divided_by_the_radius(self):
        assert self.steps()[1].floor == approx((1.2, 1.2))

    def test_the_length_of_w_star_does_not_matter(self):
        assert self.steps(w_star=(10, 0))[1].floor == approx((1.2, 1.2))

    def test_the_step_size_does_not_matter(self):
        assert self.steps(weights=[(1.5, 2), (3, 0)], step=0.5)[1].ceiling == approx((1.44, 2))

    def test_the_lemmas_compare_each_w_with_the_one_before(self):
        assert self.steps()[1].progress == approx((1.2, 1.2))
        assert self.steps()[1].growth == approx((1.44, 2))

    def test_the_last_claim_is_the_theorem(self):
        assert self.steps()[1].theorem == approx((2, 1 / 0.36))

    @pytest.mark.parametrize("unit", [1, 1e-9, 1e12])
    @pytest.mark.parametrize(
        ("weights", "verdicts"),
        [
            ([(1, 0, 0), (1, 1, 0), (1, 1, 1)], [[], [], []]),
            ([(1, 0, 0), (1, 0, 0)], [[], ["progress", "floor"]]),
            ([(1, 0, 0), (2, 0, 0)], [[], ["growth", "ceiling"]]),
            ([(0.5, 0.5, 0.5), (0.7, 0.7, 0.7)], [[], ["progress"]]),
            ([(0.4, 0.4, 0.4), (0.8, 0.8, 0.8)], [[], ["growth"]]),
            ([(0, 0, 0), (1, 0, 0)], [["progress", "floor"], ["floor"]]),
            ([(1.000001, 0, 0)], [["growth", "ceiling"]]),
            (
                [(1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 1, 2)],
                [[], [], [], ["growth", "ceiling", "theorem"]],
            ),
        ],
    )
    def test_each_claim_fails_at_the_step_that_breaks_it(self, weights, verdicts, unit):
        data = [(scale(unit, x), y) for x, y in tight(3)]
        assert broken(check(data, (1, 1, 1), [scale(unit, w) for w in weights])) == verdicts

    @pytest.mark.parametrize("angle", [0.1, 1, 2.5])
    def test_rounding_raises_no_false_alarm_where_the_claims_are_equalities(self, angle):
        data = [(rotated(x, angle), y) for x, y in tight(12)]
        weights = [rotated((1,) * m + (0,) * (12 - m), angle) for m in range(1, 13)]
        assert broken(check(data, weights[-1], weights)) == [[]] * 12


class TestFirstFailure:
    def steps(self, *holding):
        true, false = (0, 1), (1, 0)
        claims = [true if holds else false for holds in holding]
        return (Step(m, true, claim, true, true, true) for m, claim in enumerate(claims, start=1))

    def failed_at(self, *holding):
        step = first_failure(list(self.steps(*holding)))
        return None if step is None else step.m

    def test_it_finds_a_broken_step(self):
        assert self.failed_at(True, True, False) == 3

    def test_a_failure_counts_even_if_the_run_recovers(self):
        assert self.failed_at(True, False, False, True) == 2

    def test_a_proof_that_holds_has_no_failure(self):
        assert first_failure(self.steps(True, True)) is None


class TestTightness:
    def test_it_is_updates_over_the_bound(self):
        assert tightness(train(and_()), (2, 2, -3)) == approx(18 / 51)

    def test_a_run_may_use_all_of_its_allowance(self):
        assert tightness(train(tight(5), bias=False), (1, 1, 1, 1, 1)) == approx(1)


# ── The theorem at work, and the data sets ──


def test_the_theorem_holds_on_300_random_data_sets():
    for seed in range(300):
        random = Random(seed)
        data, w_star = separable(6, random.randint(1, 3), random.uniform(0.05, 0.5), seed)
        eta = random.uniform(0.01, 1)
        run = train(data, raschka, eta=eta) if seed % 2 else train(data, weinberger)
        weights = (update.w for update in run.updates)
        steps = check(run.data, w_star, weights, step=2 * eta if seed % 2 else 1)
        assert (run.outcome, first_failure(steps)) == ("converged", None)
        assert tightness(run, w_star) <= 1


@pytest.mark.parametrize("unit", [1e-15, 1e-60, 1e12])
def test_the_units_of_the_data_change_nothing(unit):
    run = train([(scale(unit, x), y) for x, y in tight(4)], bias=False)
    w_star = scale(unit, (1, 1, 1, 1))
    assert (radius(run.data) / unit, margin(w_star, run.data) / unit) == approx((1, 0.5))
    assert (bound(run.data, w_star), tightness(run, w_star)) == approx((4, 1))
    assert broken(check(run.data, w_star, [update.w for update in run.updates])) == [[]] * 4


@pytest.mark.parametrize(("rows", "dim", "wanted"), [(2, 1, 0.01), (50, 2, 0.1), (20, 500, 5)])
def test_generated_data_has_the_size_and_the_margin_asked_for(rows, dim, wanted):
    data, w_star = separable(rows, dim, wanted, seed=rows)
    assert [len(x) for x, _ in data] == [dim] * rows
    assert sum(y for _, y in data) == 0
    assert norm(w_star) == approx(1)
    assert margin(w_star, [(with_bias(x), y) for x, y in data]) == approx(wanted)


@pytest.mark.parametrize("dim", range(1, 6))
def test_a_tiny_margin_makes_the_slow_set_slow(dim):
    run = train(slow(dim), bias=False)
    assert len(run.updates) == (4**dim - 1) / 3
    assert margin(run.w, run.data) == approx(1 / sqrt(len(run.updates)))
