"""The lesson's claims, tested on the real w after each update of a run from any start."""

from math import sqrt

from perceptron import Data, Vector, dot, norm, scale
from proofs import Step, ceiling, floor, growth, margin, progress, rescale

from .certificates.search import Certificate


class Checker:
    """This is the loop of `proofs.check`, turned inside out so that a run can call it.

    The rule adds step·yx on a mistake. From a start w₀ the two lemmas stand as they are, and their
    sums begin at w₀·w* and ‖w₀‖² instead of 0.
    """

    def __init__(self, data: Data, w_star: Vector, step: float, start: Vector) -> None:
        self.shrink, self.w_star, self.gamma = rescale(data, w_star, step)
        self.m, self.w = 0, scale(self.shrink, start)
        self.first_floor, self.first_ceiling = dot(self.w, self.w_star), dot(self.w, self.w)
        self.bound = bound_from(self.w, self.w_star, self.gamma)

    def step(self, weights: Vector) -> Step:
        """The claims about the next update, which ended at these weights."""
        m, w, w_next = self.m + 1, self.w, scale(self.shrink, weights)
        self.m, self.w = m, w_next
        least, along = floor(m, w_next, self.w_star, self.gamma)
        square, most = ceiling(m, w_next)
        return Step(
            m=m,
            progress=progress(w, w_next, self.w_star, self.gamma),
            growth=growth(w, w_next),
            floor=(self.first_floor + least, along),
            ceiling=(square, self.first_ceiling + most),
            theorem=(m, self.bound),
        )


def bound_from(w: Vector, w_star: Vector, gamma: float) -> float:
    """From a start w, in the proof's units, the squeeze is (w·w* + Mγ)² ≤ ‖w‖² + M. Solve for M."""
    a, c = dot(w, w_star), norm(w)
    b = 1 - 2 * a * gamma
    return (b + sqrt(b * b + 4 * gamma**2 * max(0, c * c - a * a))) / (2 * gamma**2)


def usable_w_star(data: Data, certificate: Certificate) -> Vector | None:
    """w*, unless its margin is too thin to survive its rounding to floats."""
    w_star = certificate.w_star
    thin = (certificate.margin or 0) < 1e-12 * certificate.radius
    if w_star and thin and not margin(w_star, data) > 1e-150 * certificate.radius:
        return None
    return w_star
