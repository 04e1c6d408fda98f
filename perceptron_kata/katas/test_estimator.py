"""The estimator adds nothing to the rules: it gives their results, in other shapes."""

import pytest
from estimator import Perceptron

from datasets import separable
from perceptron import raschka, train, weinberger

AND = [[0, 0], [0, 1], [1, 0], [1, 1]]


class TestPerceptron:
    def test_fit_gives_weights_in_the_shapes_of_scikit_learn(self):
        model = Perceptron().fit(AND, [0, 0, 0, 1])
        assert (model.coef_, model.intercept_) == ([[3, 2]], [-4])

    def test_with_no_bias_every_weight_is_a_coefficient(self):
        model = Perceptron(bias=False).fit([[1, 2], [-1, 0]], [1, 0])
        assert len(model.coef_[0]) == 2, "With bias=False, every weight belongs in coef_."
        assert (model.coef_, model.intercept_) == ([[1, 2]], [0])

    def test_any_two_labels_come_back_as_they_went_in(self):
        model = Perceptron().fit(AND, ["yes", "yes", "yes", "no"])
        assert model.classes_ == ["no", "yes"]
        assert model.predict([(1, 1), range(2)]) == ["no", "yes"]

    def test_the_classes_are_sorted(self):
        assert Perceptron().fit(AND, [8, 8, 8, 1]).classes_ == [1, 8]

    def test_the_options_go_to_train_and_the_run_decides_a_tie(self):
        # Both runs end with a row on the hyperplane.
        for tie in -1, +1:
            assert Perceptron(raschka, tie=tie).fit(AND, "FFFT").score(AND, "FFFT") == 1

    def test_the_score_is_the_share_that_is_right(self):
        assert Perceptron().fit(AND, "fffT").score(AND, "ffTT") == 0.75

    def test_it_matches_the_functions(self):
        data, _ = separable(rows=40, dim=3, seed=1)
        X, y = zip(*data, strict=True)
        for rule, options in (weinberger, {"max_epochs": 1}), (raschka, {"eta": 0.1, "tie": -1}):
            model, run = Perceptron(rule, **options).fit(X, y), train(data, rule, **options)
            assert (*model.coef_[0], *model.intercept_) == run.w
            assert model.predict(X) == [run.predict(x) for x in X]


def test_eta_is_for_raschkas_rule():
    with pytest.raises(ValueError, match="raschka"):
        Perceptron(eta=0.1)


def test_three_classes_are_refused():
    with pytest.raises(ValueError, match="two classes"):
        Perceptron().fit(AND, "abca")
