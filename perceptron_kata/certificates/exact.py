"""Exact tests of weights and of a witness. They trust nothing of whoever found them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from math import lcm

from perceptron import Data, dot, norm

from ..wording import Number

Witness = list[tuple[int, Fraction]]  # (row, λ)


def ratio(value: Number | Decimal) -> tuple[int, int]:
    """The numerator and denominator of a number as it is written: 0.1 is one tenth."""
    exact = Decimal(repr(value)) if isinstance(value, float) else value
    return exact.as_integer_ratio()


def written(value: Number | Decimal) -> Fraction:
    return Fraction(*ratio(value))


def sign_of(score: Number, tie: int) -> int:
    """ŷ for a score that is known already."""
    if score == 0:
        return tie
    return +1 if score > 0 else -1


def predictions(w: Sequence[Number | Decimal], data: Data, tie: int = 0) -> Iterator[int]:
    """ŷ for each row, exactly: in floats where they leave no doubt, and else in fractions."""
    rough, exact = tuple(map(float, w)), [written(wi) for wi in w]
    # Each term is rounded thrice and the sum once per term, each time by 2⁻⁵³ of ‖w‖‖x‖ at most.
    doubt = (len(w) + 4) * 2**-52 * norm(rough)
    for x, _ in data:
        z = dot(rough, x)
        if abs(z) > doubt * norm(x) + 1e-150:  # The last term covers underflow.
            yield +1 if z > 0 else -1
        else:
            terms = [wi * written(xi) for wi, xi in zip(exact, x, strict=True) if wi and xi]
            yield sign_of(sum(terms), tie)


def exact_errors(w: Sequence[Number], data: Data, tie: int = 0) -> int:
    return sum(y_hat != y for y_hat, (_, y) in zip(predictions(w, data, tie), data, strict=True))


def separates(w: Sequence[Number | Decimal], data: Data) -> bool:
    """Whether y(w·x) > 0 on every row."""
    return all(y_hat == y for y_hat, (_, y) in zip(predictions(w, data), data, strict=True))


def witness_on(rows: Sequence[int], data: Data) -> Witness | None:
    """Weights λ ≥ 0 on these rows with Σλ = 1 and Σλyx = 0 exactly, if solving finds them."""
    vectors = [[data[row][1] * written(xi) for xi in data[row][0]] for row in rows]
    equations = [[*entries, Fraction(0)] for entries in zip(*vectors, strict=True)]
    weights = solve([*equations, [Fraction(1)] * (len(rows) + 1)])
    balanced = all(sum(a * b for a, b in zip(weights, e, strict=False)) == 0 for e in equations)
    if not (balanced and min(weights) >= 0 and sum(weights) == 1):
        return None
    return sorted((row, weight) for row, weight in zip(rows, weights, strict=True) if weight)


def solve(equations: list[list[Fraction]]) -> list[Fraction]:
    """A solution of linear equations, if they have one; each lists its right-hand side last.

    Bareiss's elimination stays in whole numbers, which spares a gcd at every step.
    """
    rest = []
    for equation in equations:
        unit = lcm(*(a.denominator for a in equation))
        rest.append([a.numerator * (unit // a.denominator) for a in equation])
    pivots, last = [], 1
    for _ in equations[0][1:]:
        pivot = next((row for row in rest if row[0]), None)
        pivots.append(pivot)
        if pivot is None:
            rest = [row[1:] for row in rest]
            continue
        rest = [
            [(pivot[0] * a - row[0] * b) // last for a, b in zip(row[1:], pivot[1:], strict=True)]
            for row in rest
            if row is not pivot
        ]
        last = pivot[0]
    scaled: list[int] = []  # the unknowns times the determinant, which makes them whole too
    for row in reversed(pivots):
        known = sum(a * b for a, b in zip(row[1:], scaled, strict=False)) if row else 0
        scaled.insert(0, (row[-1] * last - known) // row[0] if row else 0)
    return [Fraction(value, last) for value in scaled]
