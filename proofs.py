"""Why the perceptron converges: Novikoff's proof, each line beside the code that checks it.

Assume that every ‖x‖ ≤ 1, and that some w* with ‖w*‖ = 1 has y(x·w*) ≥ γ > 0 on every example.
Start at w = 0. An update turns w into w′ = w + yx, and happens only where y(w·x) ≤ 0.
Proof, in short: after M updates, w lies between a floor that rises as M and a ceiling as √M.

    Mγ ≤ w·w* ≤ ‖w‖ ≤ √M,    and so    M ≤ 1/γ².
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from perceptron import Data, Run, Vector, dot, initial_weights, norm, scale, validate

Claim = tuple[float, float]  # (small, large) stands for small ≤ large


# ── The assumptions ──


def radius(data: Data) -> float:
    """R = max ‖x‖. Each x is as the rule sees it, so any bias trick has come first."""
    return max(norm(x) for x, _ in data)


def margin(w: Vector, data: Data) -> float:
    """min y(w·x) / ‖w‖: the nearest example's distance from the hyperplane, below 0 if wrong."""
    return min(y * dot(w, x) for x, y in data) / norm(w)


# ── One update ──


def progress(w: Vector, w_next: Vector, w_star: Vector, gamma: float) -> Claim:
    """Lemma 1: w·w* + γ ≤ w′·w*.

    Proof: w′·w* = w·w* + y(x·w*), and y(x·w*) ≥ γ because w* separates with that margin.
    """
    return dot(w, w_star) + gamma, dot(w_next, w_star)


def growth(w: Vector, w_next: Vector) -> Claim:
    """Lemma 2: ‖w′‖² ≤ ‖w‖² + 1.

    Proof: ‖w′‖² = ‖w‖² + 2y(w·x) + ‖x‖², where y(w·x) ≤ 0 as x was a mistake, and ‖x‖² ≤ 1.
    """
    return dot(w_next, w_next), dot(w, w) + 1


# ── M updates ──


def floor(m: int, w: Vector, w_star: Vector, gamma: float) -> Claim:
    """Mγ ≤ w·w*. Proof: it was 0 at the start, and lemma 1 has raised it M times."""
    return m * gamma, dot(w, w_star)


def ceiling(m: int, w: Vector) -> Claim:
    """‖w‖² ≤ M. Proof: it was 0 at the start, and lemma 2 has held it back M times."""
    return dot(w, w), m


def bound(data: Data, w_star: Vector) -> float:
    """1/γ², the most updates that a run can make, where γ = margin / R.

    Proof: Cauchy–Schwarz joins floor to ceiling, as w·w* ≤ ‖w‖‖w*‖ = ‖w‖. So Mγ ≤ √M, and M ≤ 1/γ².
    """
    if not any(w_star) or not margin(w_star, data) > 0:
        raise ValueError("w* does not separate the data, so it gives no bound")
    return (radius(data) / margin(w_star, data)) ** 2


# ── The checker ──

# A claim may hold with equality, where rounding can tip it. After M steps of length at most 1 no
# term exceeds M, whatever the data's units. Of a float's 16 digits, a long sum may spoil 4.
ROUNDING = 1e-12


def holds(claim: Claim, size: float) -> bool:
    """Whether a claim with terms of at most this size is true, give or take rounding."""
    small, large = claim
    return small <= large + ROUNDING * size


class Step(NamedTuple):
    """The whole proof at update number m."""

    m: int
    progress: Claim
    growth: Claim
    floor: Claim
    ceiling: Claim
    theorem: Claim  # M ≤ 1/γ²

    @property
    def broken(self) -> list[str]:
        """The names of the claims that fail."""
        size = max(self.m, self.ceiling[1])  # That is M, unless the run started away from 0.
        names = []
        for name in "progress", "growth", "floor", "ceiling", "theorem":
            if not holds(getattr(self, name), size):
                names.append(name)
        return names

    def __str__(self) -> str:
        below = f"Mγ ≤ w·w*: {self.floor[0]:.4g} ≤ {self.floor[1]:.4g}"
        above = f"‖w‖² ≤ M: {self.ceiling[0]:.4g} ≤ {self.ceiling[1]:.4g}"
        if self.broken:
            return f"{below}   {above}   BROKEN: {', '.join(self.broken)}"
        return f"{below}   {above}   all five claims hold"


def rescale(data: Data, w_star: Vector, step: float) -> tuple[float, Vector, float]:
    """Meet the proof's assumptions: no x longer than 1, steps of yx, and a w* of length 1.

    Imagine every x divided by R. A rule has built w from steps of step·yx. Return the number to
    multiply w by, so that its steps are plain yx on the shrunk data; w* with length 1; and γ there.
    """
    r = radius(data)
    return 1 / (step * r), scale(1 / norm(w_star), w_star), margin(w_star, data) / r


def check(data: Data, w_star: Vector, weights: Iterable[Vector], step: float = 1) -> Iterator[Step]:
    """Yield a Step for the weights after each update, from m = 1, whoever computed them.

    Their rule added step·yx on a mistake: step is 1 for Weinberger, 2η for Raschka. The claims are
    about the rescaled w, w* and γ.
    """
    validate(data)
    if not (step > 0 and all(y * dot(w_star, x) > 0 for x, y in data)):
        raise ValueError("the proof needs a w* that separates the data, and a step above 0")
    w = initial_weights(data)
    shrink, w_star, gamma = rescale(data, w_star, step)
    for m, raw in enumerate(weights, start=1):
        w_next = scale(shrink, raw)
        yield Step(
            m=m,
            progress=progress(w, w_next, w_star, gamma),
            growth=growth(w, w_next),
            floor=floor(m, w_next, w_star, gamma),
            ceiling=ceiling(m, w_next),
            theorem=(m, 1 / gamma**2),
        )
        w = w_next


def first_failure(steps: Iterable[Step]) -> Step | None:
    """The first step with a broken claim, or None if the proof held all the way."""
    for step in steps:
        if step.broken:
            return step
    return None


def tightness(run: Run, w_star: Vector) -> float:
    """M / bound: the share of its allowance that a run used. The theorem says at most 1."""
    return len(run.updates) / bound(run.data, w_star)
