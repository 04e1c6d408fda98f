"""The perceptron, in lecture order. Each class is an exercise on the function of that name."""

from collections import UserList
from itertools import islice, product
from math import inf, nan
from random import Random

import pytest
from pytest import approx

from datasets import and_, nand, noisy_xor, or_, slow, tight, xor
from perceptron import (
    add,
    classify,
    dot,
    errors,
    fold,
    neuron,
    norm,
    one_update,
    plain_loop,
    predict,
    raschka,
    scale,
    train,
    weinberger,
    with_bias,
)


class TestDot:
    def test_it_adds_up_the_products(self):
        assert dot((1, 2, 3), (4, 5, 6)) == 32

    def test_signs_and_fractions_count(self):
        assert dot((1 / 3, -2), (2, 1)) == approx(-4 / 3)

    def test_it_works_in_any_dimension(self):
        assert dot(tuple(range(10)), tuple(range(10))) == 285

    def test_unequal_lengths_are_refused(self):
        with pytest.raises(ValueError):
            dot((1, 2, 3), (4, 5))


class TestAdd:
    def test_it_adds_entry_to_entry(self):
        assert add((1, 2), (10, 20)) == (11, 22)

    def test_it_works_in_any_dimension(self):
        assert add((1, -2, 1 / 3), (-3, 2, 1 / 7)) == approx((-2, 0, 10 / 21))


class TestScale:
    def test_it_multiplies_every_entry(self):
        assert scale(3, (1, -2)) == (3, -6)

    def test_a_negative_factor_turns_the_vector_round(self):
        assert scale(-1 / 3, (1, -2, 0)) == approx((-1 / 3, 2 / 3, 0))


class TestNorm:
    def test_it_is_the_length(self):
        assert norm((3, 4)) == approx(5)

    def test_it_works_in_any_dimension(self):
        assert norm((1, -1, 1)) == approx(3**0.5)


class TestNeuron:
    def test_it_fires_above_the_threshold(self):
        assert neuron((2, 1), 2.5, (1, 1)) == +1

    def test_it_rests_below_the_threshold(self):
        assert neuron((2, 1), 2.5, (1, 0)) == -1

    def test_reaching_the_threshold_is_enough(self):
        assert neuron((1, 1), 2, (1, 1)) == +1

    def test_a_negative_weight_inhibits(self):
        assert neuron((2, -3), 1, (1, 1)) == -1


class TestWithBias:
    def test_the_constant_goes_last(self):
        assert with_bias((2, 3)) == (2, 3, 1)

    def test_a_feature_that_happens_to_be_1_is_no_bias(self):
        assert with_bias((1,)) == (1, 1)


class TestFold:
    def test_the_threshold_becomes_the_last_weight(self):
        assert fold((2, 1), 3) == (2, 1, -3)

    def test_folding_leaves_the_neuron_as_it_was(self):
        for theta, x in product((-1, 0, 2), product((-1, 0, 1), repeat=3)):
            fires = dot(fold((2, -1, 3), theta), with_bias(x)) >= 0
            assert fires == (neuron((2, -1, 3), theta, x) == +1)


class TestPredict:
    def test_a_positive_score_predicts_plus_one(self):
        assert predict((1, -2), (2.5, 1), -1) == +1

    def test_a_negative_score_predicts_minus_one(self):
        assert predict((1, -2), (1.5, 1)) == -1

    def test_only_a_score_of_exactly_zero_is_a_tie(self):
        assert predict((1e-20,), (-1e-20,)) == -1

    def test_the_tie_decides_on_the_hyperplane(self):
        assert predict((1, -2), (2, 1)) == +1
        assert predict((1, -2), (2, 1), -1) == -1
        assert predict((1, -2), (2, 1), 0) == 0


class TestClassify:
    def test_the_bias_counts_at_prediction_too(self):
        assert classify((1, 1, -5), (2, 1)) == -1

    def test_enough_input_outweighs_the_bias(self):
        assert classify((1, -5), (6,), -1) == +1

    def test_the_tie_is_passed_on(self):
        assert classify((1, 1, -5), (2, 3)) == +1
        assert classify((1, 1, -5), (2, 3), -1) == -1


class TestErrors:
    def test_it_counts_the_wrong_examples(self):
        assert errors((1,), [((2,), +1), ((3,), -1), ((-1,), +1)]) == 2

    def test_the_tie_decides_on_the_hyperplane(self):
        data = [((0,), +1), ((0,), +1), ((0,), -1)]
        assert errors((1,), data) == 3
        assert errors((1,), data, +1) == 1
        assert errors((1,), data, -1) == 2


class TestOneUpdate:
    def test_a_mistake_adds_y_times_x(self):
        assert one_update((4, 0, 0), (1, 1, 1), -1) == (3, -1, -1)

    def test_an_example_that_is_right_changes_nothing(self):
        assert one_update((4, 0, 0), (1, 1, 1), +1) == (4, 0, 0)

    def test_a_point_on_the_hyperplane_counts_as_a_mistake(self):
        assert one_update((0, 0), (2, 1), +1) == (2, 1)
        assert one_update((0, 0), (2, 1), -1) == (-2, -1)


class TestPlainLoop:
    TWO = (((0, 1), -1), ((1, 1), +1))

    def test_each_example_meets_the_newest_weights(self):
        assert plain_loop((0, 0), self.TWO, 1) == (1, 0)

    def test_each_epoch_goes_on_from_the_one_before(self):
        assert plain_loop((0, 0), self.TWO, 2) == (2, 0)
        assert plain_loop((0, 0), self.TWO, 3) == (2, -1)

    def test_no_epochs_leave_the_weights_as_they_were(self):
        assert plain_loop((5, 7), self.TWO, 0) == (5, 7)


def weights(updates):
    """The weights after each update. Fifty are enough to see a rule that does not stop."""
    return [update.w for update in islice(updates, 50)]


class EitherRule:
    """Away from a tie, Raschka's rule with η = ½ is Weinberger's, so both must pass these."""

    THREE = (((2, 1), -1), ((1, 1), +1), ((0, 1), +1))
    BY_HAND = ((-2, -0.5), (-1, 0.5), (0, 1.5), (-2, 0.5), (-1, 1.5))

    def test_a_mistake_adds_y_times_x(self):
        updates = self.rule([((1, 1, 1), -1)], start=(4, 0, 0), max_epochs=1)
        assert weights(updates) == [(3, -1, -1)]

    def test_all_the_weights_move_on_one_prediction(self):
        updates = self.rule([((2, 3, 1), -1)], start=(1, 0, 0), max_epochs=1)
        assert weights(updates) == [(-1, -3, -1)]

    def test_an_example_that_is_right_changes_nothing(self):
        assert weights(self.rule([((0, 1), -1)] * 2, start=(0, 0.5))) == [(0, -0.5)]

    def test_it_goes_through_the_examples_in_order(self):
        got = weights(self.rule(self.THREE, start=(0, 0.5)))
        assert got[:2] == list(self.BY_HAND[:2])

    def test_it_goes_on_until_a_whole_epoch_has_no_mistake(self):
        assert weights(self.rule(self.THREE, start=(0, 0.5))) == list(self.BY_HAND)

    def test_an_update_names_its_row_and_its_epoch(self):
        got = [(update.row, update.epoch) for update in self.rule(self.THREE, start=(0, 0.5))]
        assert got == [(0, 1), (1, 1), (1, 2), (0, 3), (1, 3)]

    def test_it_makes_at_most_max_epochs_passes(self):
        updates = self.rule(self.THREE, start=(0, 0.5), max_epochs=2)
        assert weights(updates) == list(self.BY_HAND[:3])

    def test_it_stops_reading_once_an_epoch_is_clean(self):
        reads = []

        class Watched(UserList):
            def __getitem__(self, row):
                reads.append(row)
                return self.data[row]

        assert len(weights(self.rule(Watched(self.THREE), start=(0, 0.5)))) == 5
        assert len(reads) < 500  # Four epochs are enough, and a thousand were allowed.


class TestWeinberger(EitherRule):
    rule = staticmethod(weinberger)

    def test_a_point_on_the_hyperplane_counts_as_a_mistake(self):
        assert weights(weinberger([((2, 1), +1)])) == [(2, 1)]
        assert weights(weinberger([((2, 1), -1)])) == [(-2, -1)]

    @pytest.mark.parametrize(
        ("data", "options", "rows", "w"),
        [
            # Li Hang, Statistical Learning Methods, example 2.1
            ([((3, 3), +1), ((4, 3), +1), ((1, 1), -1)], {}, [0, 2, 2, 2, 0, 2, 2], (1, 1, -3)),
            ([((-1, -1), +1), ((1, 0), -1), ((-1, 1.5), +1)], {"bias": False}, [0, 2], (-2, 0.5)),
            # The same with one point further out: a larger radius, and more updates.
            (
                [((-1, -1), +1), ((1, 0), -1), ((-1, 10), +1)],
                {"bias": False},
                [0, 2, 0, 0, 0, 0],
                (-6, 5),
            ),
            ([((1, 3), +1), ((-1, 4), -1)], {"bias": False}, [0, 1, 0, 1, 0], (5, 1)),
            (
                [((1, 3), +1), ((2.5, 1.5), +1), ((-1.5, 1.5), -1)],
                {"start": (1, -1, 1)},
                [0, 2],
                (3.5, 0.5, 1),
            ),
            ([((0,), -1), ((1,), +1)], {}, [0, 1, 0, 1, 0], (2, -1)),
        ],
    )
    def test_it_agrees_with_runs_done_by_hand(self, data, options, rows, w):
        run = train(data, weinberger, **options)
        assert ([update.row for update in run.updates], run.w) == (rows, w)

    @pytest.mark.parametrize(
        ("data", "options", "updates", "w"),
        [
            (and_(), {}, 18, (3, 2, -4)),
            ([((10,), -1), ((11,), +1)], {}, 445, (2, -21)),
            ([((3,), +1)], {"bias": False, "start": (-30,)}, 11, (3,)),
            (slow(5), {"bias": False}, 341, (1, 2, 4, 8, 16)),
        ],
    )
    def test_it_agrees_with_longer_runs(self, data, options, updates, w):
        run = train(data, weinberger, **options)
        assert (run.outcome, len(run.updates), run.w) == ("converged", updates, w)

    def test_one_point_is_wrong_until_its_own_updates_outweigh_the_start(self):
        # This is the lecture's quiz.
        for k, updates in (0, 1), (4, 1), (5, 2), (9, 2), (10, 3):
            assert len(weights(weinberger([((1, 2), +1)], start=(-k, 0)))) == updates


class TestRaschka(EitherRule):
    rule = staticmethod(raschka)

    def test_a_mistake_moves_w_by_twice_eta(self):
        assert weights(raschka([((4, 1), -1)], 0.25)) == [(-2, -0.5)]

    def test_on_the_hyperplane_only_the_other_label_is_a_mistake(self):
        assert weights(raschka([((2, 1), +1)], tie=+1)) == []
        assert weights(raschka([((2, 1), +1)], tie=-1)) == [(2, 1)]
        assert weights(raschka([((2, 1), -1)], tie=-1)) == []

    @pytest.mark.parametrize(("tie", "updates", "w"), [(+1, 11, (2, 1, -3)), (-1, 10, (2, 1, -2))])
    def test_the_tie_changes_the_run_on_and(self, tie, updates, w):
        run = train(and_(), raschka, tie=tie)
        assert (len(run.updates), run.w, run.errors) == (updates, w, 0)

    @pytest.mark.parametrize(("tie", "rows"), [(+1, [1, 0]), (-1, [0, 1])])
    def test_the_tie_picks_the_first_mistake(self, tie, rows):
        run = train([((0.5, 0.5), +1), ((-0.5, -0.5), -1)], raschka, tie=tie)
        assert ([update.row for update in run.updates], run.w) == (rows, (1, 1, 0))

    @pytest.mark.parametrize("eta", [1, 0.25, 0.0625])
    def test_from_zero_eta_only_scales_the_weights(self, eta):
        run = train(and_(), raschka, eta=eta)
        assert (len(run.updates), run.w) == (11, (4 * eta, 2 * eta, -6 * eta))


class TestXor:
    def test_it_is_true_where_the_inputs_differ(self):
        assert sorted(xor()) == [((0, 0), -1), ((0, 1), +1), ((1, 0), +1), ((1, 1), -1)]

    def test_no_line_separates_it(self):
        data = [(with_bias(x), y) for x, y in xor()]
        assert min(errors(w, data) for w in product((-2, -1, 1, 2), repeat=3)) == 1

    def test_so_the_weights_come_back_and_it_never_stops(self):
        run = train(xor())
        assert (run.outcome, run.errors > 0) == ("cycle", True)


# ── What the exercises give you ready-made: train, and the data sets ──


@pytest.mark.parametrize("rule", [weinberger, raschka])
def test_the_other_gates_are_learned(rule):
    for gate, truth in (and_, all), (or_, any), (nand, lambda x: not all(x)):
        run = train(gate(), rule)
        for x in product((0, 1), repeat=2):
            assert run.predict(x) == (+1 if truth(x) else -1)


@pytest.mark.parametrize("unit", [2.0**-30, 2.0**-200, 2.0**40])
def test_the_units_of_the_data_change_nothing(unit):
    data = [(scale(unit, with_bias(x)), y) for x, y in and_()]
    for rule, updates, w in (weinberger, 18, (3, 2, -4)), (raschka, 11, (2, 1, -3)):
        run = train(data, rule, bias=False)
        assert (run.outcome, len(run.updates), run.w) == ("converged", updates, scale(unit, w))
    w = scale(unit, (3, 2, -4))
    assert plain_loop((0, 0, 0), data, 20) == w
    assert (errors(w, data), errors(scale(-1, w), data)) == (0, 4)
    assert [neuron(w, 0, x) for x, _ in data] == [predict(w, x) for x, _ in data] == [-1, -1, -1, 1]
    assert norm(scale(unit, (3, 4))) == 5 * unit


def test_a_run_converges_only_once_it_has_seen_a_clean_epoch():
    data = [((0,), -1), ((1,), +1)]
    assert train(data, max_epochs=4)[:3] == ("converged", (2, -1), [2, 2, 1, 0])
    assert train(data, max_epochs=3)[:3] == ("budget", (2, -1), [2, 2, 1])
    assert train(data, max_epochs=0)[:3] == ("budget", (0, 0), [])


def test_a_cycle_ends_the_run_as_soon_as_it_closes():
    run = train([((1,), +1), ((1,), -1)], start=(3, 0))
    assert (run.outcome, run.updates_per_epoch) == ("cycle", [1, 1, 2])
    assert weights(run.updates) == [(2, -1), (1, -2), (2, -1), (1, -2)]


def test_each_tight_example_costs_one_update():
    run = train(tight(5), bias=False)
    assert ([update.row for update in run.updates], run.w) == ([0, 1, 2, 3, 4], (1, 1, 1, 1, 1))


def test_noisy_xor_is_not_learned():
    assert train(noisy_xor(), max_epochs=20).outcome == "budget"


def test_from_zero_the_rules_agree_where_no_score_is_zero():
    random = Random(0)
    data = [((random.random(), random.random()), y) for y in (-1, +1) * 10]
    assert train(data, raschka, max_epochs=9).updates == train(data, max_epochs=9).updates


@pytest.mark.parametrize("rule", [weinberger, raschka])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "empty"),
        ([((1, 2), +1), ((1,), -1)], "row 1: a vector of length"),
        ([((1, nan), +1)], "NaN or infinity"),
        ([((1, 2), +1), ((-inf, 2), -1)], "row 1: NaN or infinity"),
        ([((1, 2), 1), ((2, 1), 0)], r"for 0/1 use 2 \* y - 1"),
    ],
)
def test_bad_data_is_refused_with_its_cause(rule, data, cause):
    with pytest.raises(ValueError, match=cause):
        train(data, rule)
