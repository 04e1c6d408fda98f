"""Kata 4. Can XOR be learned after all?

Yes: give it the product x₁x₂ as a third feature, and a plane separates it. And that feature need
never be computed. The weights are always Σ αᵢyᵢxᵢ, where αᵢ counts the mistakes on row i, so a
score needs only dot products between examples. A kernel is a short cut to those.
"""

from collections.abc import Callable, Sequence

from perceptron import Data, Vector

Kernel = Callable[[Vector, Vector], float]


def lift(x: Vector) -> Vector:
    """(x₁, x₂) ↦ (x₁, x₂, x₁x₂)"""
    x1, x2 = x
    return x1, x2, x1 * x2


def kernel(a: Vector, b: Vector) -> float:
    """with_bias(lift(a))·with_bias(lift(b)), as a product of two factors and with no lifting."""
    return (1 + a[0] * b[0]) * (1 + a[1] * b[1])


def dual_score(alphas: Sequence[int], data: Data, k: Kernel, x: Vector) -> float:
    """w·x without w: Σ αᵢ yᵢ k(xᵢ, x)."""
    return sum(alpha * yi * k(xi, x) for alpha, (xi, yi) in zip(alphas, data, strict=True))


def dual(data: Data, k: Kernel, max_epochs: int = 1000) -> list[int]:
    """Weinberger's rule in dual form: from α = 0, a mistake on row i adds 1 to αᵢ.

    Return α after an epoch with no mistake, or else after max_epochs.
    """
    alphas = [0] * len(data)
    for _ in range(max_epochs):
        before = sum(alphas)
        for row, (x, y) in enumerate(data):
            if y * dual_score(alphas, data, k, x) <= 0:
                alphas[row] += 1
        if sum(alphas) == before:
            break
    return alphas
