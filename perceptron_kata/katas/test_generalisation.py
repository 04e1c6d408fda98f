"""Ten times the points to learn from leave about an eighth of the error on fresh ones."""

from collections import Counter
from random import Random

from generalisation import (
    experiment,
    fresh_error,
    learn_at_random,
    random_point,
    random_target,
    sample,
)
from pytest import approx

from datasets import slow, tight
from perceptron import dot, errors, norm, with_bias


class TestRandomTarget:
    def test_it_is_a_line(self):
        w1, w2, _ = random_target(Random(0))
        assert norm((w1, w2)) > 0

    def test_it_goes_through_both_points(self):
        for seed in range(20):
            w, twin = random_target(Random(seed)), Random(seed)
            scores = [dot(w, with_bias(random_point(twin))) / norm(w) for _ in range(2)]
            assert scores == approx([0, 0], abs=1e-9)


class TestLearnAtRandom:
    def test_each_basis_vector_is_wrong_once(self):
        assert learn_at_random(tight(4), Random(0)) == ((1, 1, 1, 1), 4)

    def test_a_negative_example_is_subtracted(self):
        assert learn_at_random([((2, 1), -1)], Random(0)) == ((-2, -1), 1)

    def test_it_goes_on_until_no_example_is_wrong(self):
        assert learn_at_random(slow(3), Random(0)) == ((1, 2, 4), 21)
        for seed in range(10):
            data = sample((1, -2, 0.5), 8, Random(seed))
            w, _ = learn_at_random(data, Random(seed))
            assert errors(w, data) == 0

    def test_each_wrong_example_is_as_likely_to_be_taken(self):
        data = [((1,), +1), ((2,), +1), ((3,), +1)]  # The first update is also the last.
        taken = Counter(learn_at_random(data, Random(seed))[0] for seed in range(300))
        assert [taken[x] for x, _ in data] == approx([100, 100, 100], abs=35)

    def test_the_same_seed_gives_the_same_run(self):
        data = sample((1, -2, 0.5), 12, Random(0))
        assert len({learn_at_random(data, Random(5)) for _ in range(4)}) == 1


class TestFreshError:
    def test_the_target_itself_is_never_wrong(self):
        assert fresh_error((2, 4, 1), (2, 4, 1), 50, Random(0)) == 0

    def test_its_opposite_is_always_wrong(self):
        assert fresh_error((-2, -4, -1), (2, 4, 1), 50, Random(0)) == approx(1)

    def test_it_is_the_share_of_the_square_between_the_lines(self):
        assert fresh_error((1, 0, -0.5), (1, 0, 0), 2000, Random(0)) == approx(0.25, abs=0.04)


def test_the_figures_of_learning_from_data():
    # Now and then a margin is tiny, so the mean number of updates varies far more than the error.
    assert experiment(10) == (approx(10, rel=0.5), approx(0.11, abs=0.02))
    assert experiment(100, runs=100) == (approx(110, rel=0.6), approx(0.014, abs=0.004))
