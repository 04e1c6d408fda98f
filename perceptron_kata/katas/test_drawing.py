"""The line is where the score is 0, whichever way it runs."""

from drawing import line
from pytest import approx

from perceptron import dot, with_bias


def scores(w):
    """The scores of the two points, which must differ."""
    a, b = line(w)
    assert a != b, "For this w its two points are the same, and one point does not fix a line."
    return [round(dot(w, with_bias(point)), 9) for point in (a, b)]


class TestLine:
    def test_a_line_through_the_origin_has_a_score_of_zero(self):
        assert scores((1, 2, 0)) == approx([0, 0])

    def test_the_bias_shifts_the_line(self):
        for w in (1, 2, 6), (-3, 1, 0.5), (2, -2, -1):
            assert scores(w) == approx([0, 0])

    def test_vertical_and_horizontal_lines_are_lines_too(self):
        assert scores((2, 0, -3)) == approx([0, 0])
        assert scores((0, 2, -3)) == approx([0, 0])

    def test_zero_weights_have_no_line(self):
        assert line((0, 0, 0)) is None
        assert line((0, 0, 1)) is None
