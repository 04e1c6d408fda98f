"""The lift and the dual form both learn XOR, by the very same mistakes."""

from inspect import unwrap
from itertools import product

from kernel import dual, dual_score, kernel, lift

from datasets import xor
from perceptron import dot, train, with_bias
from proofs import check, first_failure


def lifted_run(**options):
    return train([(lift(x), y) for x, y in xor()], **options)


class TestLift:
    def test_it_adds_the_product(self):
        assert lift((2, 3)) == (2, 3, 6)

    def test_lifted_xor_is_learned_and_the_proof_holds(self):
        run = lifted_run()
        assert (run.outcome, run.errors) == ("converged", 0)
        assert first_failure(check(run.data, (2, 2, -4, -1), (u.w for u in run.updates))) is None


class TestKernel:
    def test_it_counts_the_bias(self):
        assert kernel((1, 3), (7, 8)) == 200

    def test_it_is_the_dot_product_of_the_lifts(self):
        for a, b in product(product((-1, 0, 2), repeat=2), repeat=2):
            assert kernel(a, b) == dot(with_bias(lift(a)), with_bias(lift(b)))

    def test_it_lifts_nothing(self):
        lifts = "lift" in unwrap(kernel).__code__.co_names
        assert not lifts, "It calls lift. A kernel gives the same number without that."


class TestDualScore:
    def test_with_dot_as_the_kernel_it_is_w_dot_x(self):
        assert dual_score([2, 3], [((1, 0), +1), ((0, 1), -1)], dot, (10, 5)) == 5


class TestDual:
    def test_it_makes_the_mistakes_of_the_lifted_run(self):
        for max_epochs in 2, 1000:
            rows = [update.row for update in lifted_run(max_epochs=max_epochs).updates]
            assert dual(xor(), kernel, max_epochs) == [rows.count(row) for row in range(4)]

    def test_both_forms_give_the_same_scores(self):
        alphas, w = dual(xor(), kernel), lifted_run().w
        for x in product((-1, 0, 1, 2), repeat=2):
            assert dual_score(alphas, xor(), kernel, x) == dot(w, with_bias(lift(x)))

    def test_it_stops_after_an_epoch_with_no_mistake(self):
        assert dual([((1, 1), +1)], dot, max_epochs=10**6) == [1]

    def test_the_plain_dot_product_still_fails(self):
        assert dual([(with_bias(x), y) for x, y in xor()], dot, 7) == [7, 7, 7, 7]
