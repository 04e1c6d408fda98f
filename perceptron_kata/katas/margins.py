"""Kata 9. Can the rule keep its distance, and can you prove it?

The perceptron stops at the first line that separates, however close to an example it runs. The
margin perceptron asks for more: it updates wherever y(w·x) ≤ 1, even if that example is right.
Does it still stop, and how good is its line? As before, every ‖x‖ ≤ 1, and a w* of length 1 has
y(x·w*) ≥ γ > 0 on every example.
"""

from collections.abc import Iterator

from perceptron import Data, Update, Vector, add, dot, initial_weights, norm, scale, validate
from perceptron_kata.katas.chains import Chain, at_least, at_most, chain, equals


def margin_perceptron(data: Data, *, max_epochs: int = 1000) -> Iterator[Update]:
    """For each example in turn: if y(w·x) ≤ 1, then w ← w + yx. Stop after an epoch with none."""
    validate(data)
    w = initial_weights(data)
    for epoch in range(1, max_epochs + 1):
        updates = 0
        for row, (x, y) in enumerate(data):
            if y * dot(w, x) <= 1:
                w = add(w, scale(y, x))
                updates += 1
                yield Update(w, row, epoch)
        if updates == 0:
            return


def broken_lemma() -> tuple[Vector, Vector, int]:
    """One of your two lemmas fails now. Return a w, an x and a y at whose update it does.

    Your x must have ‖x‖ ≤ 1.
    """
    return (1,), (1,), +1


def prove_new_lemma(w: Vector, x: Vector, y: int) -> Chain:
    """The lemma that you broke, with a 3 as its last term. Your reasons are these.

    "algebra"    assumes nothing, and gives only `equals`
    "update"     y(w·x) ≤ 1
    "short x"    ‖x‖ ≤ 1
    """
    w_next = add(w, scale(y, x))
    return chain(
        norm(w_next) ** 2,
        equals(norm(w) ** 2 + 2 * y * dot(w, x) + norm(x) ** 2, by="algebra"),
        at_most(norm(w) ** 2 + 2 + norm(x) ** 2, by="update"),
        at_most(norm(w) ** 2 + 3, by="short x"),
    )


def prove_new_bound(m: int, gamma: float, along: float, length: float) -> Chain:
    """The theorem: M ≤ 3/γ². Here along = w·w* and length = ‖w‖, and all four are above 0.

    "algebra"           assumes nothing, and gives only `equals`
    "floor"             Mγ ≤ along
    "Cauchy-Schwarz"    along² ≤ length²
    "ceiling"           length² ≤ 3M
    """
    return chain(
        m,
        equals((m * gamma) ** 2 / (m * gamma**2), by="algebra"),
        at_most(along**2 / (m * gamma**2), by="floor"),
        at_most(length**2 / (m * gamma**2), by="Cauchy-Schwarz"),
        at_most(3 / gamma**2, by="ceiling"),
    )


def prove_a_third(m: int, gamma: float, score: float, length: float) -> Chain:
    """At the end, score / length ≥ γ/3 for any example. Here score = y(w·x) and length = ‖w‖.

    "algebra"    assumes nothing, and gives only `equals`
    "stopped"    score ≥ 1
    "ceiling"    length² ≤ 3M
    "bound"      M ≤ 3/γ²
    """
    return chain(
        score / length,
        at_least(1 / length, by="stopped"),
        at_least(1 / (3 * m) ** 0.5, by="ceiling"),
        at_least(gamma / 3, by="bound"),
    )
