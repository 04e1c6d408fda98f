"""Adaline finds the least-squares fit for a small η, and flies apart for a large one."""

from statistics import linear_regression

from adaline import adaline, downhill, squared_error
from pytest import approx

# The mean of xxᵀ has 8 as its largest eigenvalue, so η must stay below ¼.
TWO = [((2, 2, 1), +1), ((-2, -2, 1), -1)]


class TestSquaredError:
    def test_it_is_the_mean_squared_gap(self):
        assert squared_error((2, 0, 1), TWO) == approx(10)


class TestDownhill:
    def test_it_is_the_mean_pull(self):
        assert downhill((2, 0, 1), TWO) == approx((-6, -6, -1))


class TestAdaline:
    def test_one_step_goes_downhill(self):
        assert adaline(TWO, 0.0625, max_epochs=1) == ("budget", (0.125, 0.125, 0), 1)

    def test_a_small_eta_converges(self):
        assert adaline(TWO, 0.24)[:2] == ("converged", approx((0.25, 0.25, 0)))

    def test_it_counts_its_steps(self):
        # Each step halves the slope, and 2⁻³⁴ is the first power below 10⁻¹⁰.
        assert adaline([((1,), +1)], 0.5) == ("converged", approx((1,)), 34)

    def test_a_large_eta_diverges(self):
        assert adaline(TWO, 0.26)[0] == "diverged"
        assert adaline(TWO, 0.5) == ("diverged", (1, 1, 0), 1)

    def test_it_is_least_squares_even_where_no_line_separates(self):
        xs, ys = [0, 1, 2, 3, 4], [-1, +1, -1, +1, +1]
        ending, w, _ = adaline([((x, 1), y) for x, y in zip(xs, ys, strict=True)], 0.2)
        assert (ending, w) == ("converged", approx(tuple(linear_regression(xs, ys))))
