"""The margin perceptron stops too, and it ends with at least a third of the widest margin."""

from margins import (
    broken_lemma,
    margin_perceptron,
    prove_a_third,
    prove_new_bound,
    prove_new_lemma,
)

from datasets import and_, separable
from perceptron import add, dot, norm, scale, train, with_bias
from perceptron_kata.katas.chains import FROM_ONE, LABEL, POSITIVE, VECTOR, Theorem, holds
from proofs import margin, radius


class TestMarginPerceptron:
    def test_a_right_example_is_added_until_its_score_is_above_1(self):
        updates = margin_perceptron([((0.5, 0.5), -1)])
        assert [update.w for update in updates] == [(-0.5, -0.5), (-1, -1), (-1.5, -1.5)]

    def test_an_update_names_its_row_and_its_epoch(self):
        updates = margin_perceptron([((2, 0), +1), ((0, 1), +1)])
        assert [(update.row, update.epoch) for update in updates] == [(0, 1), (1, 1), (1, 2)]

    def test_and_takes_35_updates(self):
        assert len(train(and_(), margin_perceptron).updates) == 35


class TestBrokenLemma:
    def test_the_rule_updates_on_this_example(self):
        w, x, y = broken_lemma()
        assert y in (-1, +1), "The label must be −1 or +1."
        assert round(norm(x), 9) <= 1, "This x is longer than 1."
        assert round(y * dot(w, x), 9) <= 1, "Here y(w·x) is above 1, so there is no update."

    def test_a_lemma_fails_there(self):
        w, x, y = broken_lemma()
        added = round(norm(add(w, scale(y, x))) ** 2 - norm(w) ** 2, 9)
        assert added > 1, "Both lemmas hold here. Which of your chains asked why w was updated?"


class AnyProof:
    def test_the_chain_proves_the_claim(self):
        self.theorem.check(self.proof)


class TestProveNewLemma(AnyProof):
    proof = staticmethod(prove_new_lemma)
    theorem = Theorem(
        arguments={"w": VECTOR, "x": VECTOR, "y": LABEL},
        small=("‖w′‖²", lambda c: norm(add(c.w, scale(c.y, c.x))) ** 2),
        large=("‖w‖² + 3", lambda c: norm(c.w) ** 2 + 3),
        reasons={
            "update": ("the rule updates", lambda c: holds(c.y * dot(c.w, c.x), "≤", 1)),
            "short x": ("x is short", lambda c: holds(norm(c.x), "≤", 1)),
        },
    )


CEILING = "the ceiling holds", lambda c: holds(c.length**2, "≤", 3 * c.m)


class TestProveNewBound(AnyProof):
    proof = staticmethod(prove_new_bound)
    theorem = Theorem(
        arguments={"m": FROM_ONE, "gamma": POSITIVE, "along": POSITIVE, "length": POSITIVE},
        small=("M", lambda c: c.m),
        large=("3/γ²", lambda c: 3 / c.gamma**2),
        reasons={
            "floor": ("the floor holds", lambda c: holds(c.m * c.gamma, "≤", c.along)),
            "Cauchy-Schwarz": ("Cauchy–Schwarz holds", lambda c: holds(c.along, "≤", c.length)),
            "ceiling": CEILING,
        },
    )


class TestProveAThird(AnyProof):
    proof = staticmethod(prove_a_third)
    theorem = Theorem(
        arguments={"m": FROM_ONE, "gamma": POSITIVE, "score": POSITIVE, "length": POSITIVE},
        small=("γ/3", lambda c: c.gamma / 3),
        large=("score / length", lambda c: c.score / c.length),
        reasons={
            "stopped": ("the score is at least 1", lambda c: holds(c.score, "≥", 1)),
            "ceiling": CEILING,
            "bound": ("the bound holds", lambda c: holds(c.m, "≤", 3 / c.gamma**2)),
        },
    )


def test_both_theorems_hold_on_random_data():
    for seed in range(30):
        points, w_star = separable(8, dim=2, margin=0.2, seed=seed)
        data = [(with_bias(x), y) for x, y in points]
        data = [(scale(1 / radius(data), x), y) for x, y in data]
        run, gamma = train(data, margin_perceptron, bias=False), margin(w_star, data)
        assert len(run.updates) <= 3 / gamma**2
        assert margin(run.w, data) > gamma / 3
