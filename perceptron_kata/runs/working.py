"""The words and the arithmetic beside a picture. Each equation holds for the numbers as printed."""

import os
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import isfinite

from perceptron import dot, scale

from ..certificates.exact import written
from ..problems.problem import left_out
from ..wording import Number, comes_to, count, equals_sign, number, sentences, shortened, vector
from .report import ending
from .study import Study
from .tables import rules_test, unit_name
from .training import Visit, Weights, floats


def title(study: Study) -> str:
    rules, name = study.training.plan.title, os.path.basename(study.problem.source.name)
    if study.fit:
        rules += f" and {study.fit.name}"
    return f"{rules} on {shortened(name)}" if name else rules


def summary(study: Study) -> str:
    found = {
        True: "The data is separable.",
        False: "The data is not separable.",
        None: "Whether the data is separable is undecided.",
    }
    fit, other = study.fit, ""
    if fit:
        how = "" if fit.steps is None else f" ({fit.ending})"
        other = f"{fit.name[0].upper()}{fit.name[1:]}{how} gets {count(fit.errors, 'row')} wrong."
    return sentences(found[study.certificate.separable], ending(study.training), other)


def not_shown(study: Study) -> str:
    """What the picture does not show of the user's table."""
    notes = left_out(study.problem)
    return f"Left out: {shortened(notes, 300)}" if notes else ""


def argument(study: Study) -> str:
    """Why no line can separate the data, if none can."""
    witness, data = study.certificate.witness, study.problem.data
    if not witness:
        return ""
    where = study.problem.where(*(row for row, _ in witness))
    mix = f"A weighted mean of the vectors yx of {where} is exactly 0"
    steps = [(share, scale(data[row][1], data[row][0])) for row, share in witness]
    short = all(equals_sign(share, *step) == "=" for share, step in steps)
    if short and len(witness) <= 4 and len(data[0][0]) <= 3:
        mix += f": {' + '.join(f'{share}·{vector(step)}' for share, step in steps)} = 0"
    return f"{mix}. So for any w the same mean of y(w·x) is 0, and they cannot all be positive."


# ── One update ──


def the_test(study: Study, visit: Visit) -> list[str]:
    """The row, its score, and what the rule makes of that."""
    tie = study.training.plan.tie
    test = rules_test(visit, tie, "old w")
    if tie and visit.score == 0:
        test = f"A score of 0 is the tie, so the prediction is {test}"
    elif tie:
        side = "above" if visit.score > 0 else "below"
        test = f"The score is {side} 0, so the prediction is {test}"
    return [
        f"Epoch {visit.epoch:,}, {the_row(study, visit.row)}",
        stated("old w", visit.old_w),
        the_score(visit),
        f"{test}: {'a mistake.' if visit.mistake else 'right, but the rule updates.'}",
    ]


def the_row(study: Study, row: int) -> str:
    x, y = study.problem.data[row]
    return f"{study.problem.where(row)}: {stated('x', x)} and y = {y:+}"


def stated(name: str, values: Weights) -> str:
    return f"{name} {equals_sign(*values)} {vector(values)}"


def the_score(visit: Visit) -> str:
    if len(visit.x) > 5:
        return f"old w·x {comes_to(visit.score)}"
    operands = [value for pair in zip(visit.old_w, visit.x, strict=True) for value in pair]
    products = " + ".join(["{}×{}"] * len(visit.x))
    return "old w·x " + worked(products, lambda *v: dot(v[::2], v[1::2]), operands, visit.score)


def step_name(study: Study, visit: Visit) -> str:
    training = study.training
    if training.stray and visit.m >= training.stray:
        return "the change"
    return "yx" if training.plan.step == 1 else f"{number(training.plan.step)}·yx"


def the_sum(study: Study, visit: Visit) -> str:
    """The new w. Its two terms are shown only where, as printed, they add up to it."""
    plan, name = study.training.plan, step_name(study, visit)
    if plan.tie and plan.w_unit:
        name = f"η(y − ŷ)x = old w + {name}"
    pairs = list(zip(visit.old_w, visit.new_w, strict=True))
    change = [written(new) - written(old) for old, new in pairs]
    terms = ""
    if all(
        Fraction(number(old)) + Fraction(number(step)) == Fraction(number(new))
        for (old, new), step in zip(pairs, change, strict=True)
    ):
        terms = f"{equals_sign(*visit.old_w, *change)} {vector(visit.old_w)} + {vector(change)} "
    return f"new w = old w + {name} {terms}{equals_sign(*visit.new_w)} {vector(visit.new_w)}"


def the_claims(study: Study, visit: Visit) -> list[str]:
    """The ceiling and the floor, for the new w."""
    w, w_star, unit = floats(visit.new_w), study.certificate.w_star, unit_name(study)
    start, m = study.shrunk(study.training.start), visit.m
    square = f"‖new w‖²/{unit}² {quotient(dot(w, w), study.unit * study.unit)}"
    ceiling = f"M = {m}"
    if any(start):
        ceiling = f"‖w₀‖²/{unit}² + M " + worked(
            "{} + {}", lambda a, b: a + b, [dot(start, start), m], dot(start, start) + m
        )
    if not (visit.claims and w_star):
        return [f"Ceiling: {square}, against {ceiling}.", "There is no w* to set a floor."]
    along = study.without_noise(visit.claims.floor[1]) * study.unit
    least = study.without_noise(visit.claims.floor[0])
    floor = "Mγ " + worked("{}×{}", lambda a, b: a * b, [m, study.gamma], least)
    if any(start):
        operands = [study.without_noise(dot(start, w_star)), m, study.gamma]
        floor = f"w₀·w*/{unit} + Mγ " + worked(
            "{} + {}×{}", lambda a, b, c: a + b * c, operands, least
        )
    broken = visit.claims.broken
    others = [name for name in broken if name not in ("floor", "ceiling")]
    lines = [
        f"Ceiling: {square} ≤ {ceiling}: {'fails' if 'ceiling' in broken else 'holds'}.",
        f"Floor: new w·w*/{unit} {quotient(along, study.unit)} ≥ {floor}: "
        f"{'fails' if 'floor' in broken else 'holds'}.",
    ]
    return [*lines, f"The claim {' and '.join(others)} fails."] if others else lines


def quotient(top: float, bottom: float) -> str:
    return worked("{}/{}", lambda a, b: a / b, [top, bottom], top / bottom)


def worked(
    template: str, formula: Callable[..., Number], operands: Sequence[Number], result: Number
) -> str:
    """The end of an equation with its numbers put in, such as "≈ 5×0.140028 ≈ 0.7001".

    The operands get as many digits as a pencil needs to arrive at the result as it is printed.
    """
    if not all(map(isfinite, [*operands, result])):
        return comes_to(result)
    printed = number(result)
    places = max(4, sum(map(str.isdigit, printed.partition("e")[0].lstrip("-0."))))
    for digits in range(4, 10):
        texts = [number(value, digits) for value in operands]
        again = formula(*map(Fraction, texts))
        if f"{float(again):.{places}g}" == f"{float(Fraction(printed)):.{places}g}":
            factors = [f"({text})" if text[0] == "-" or "/" in text else text for text in texts]
            sign = "=" if again == Fraction(printed) else "≈"
            return f"{equals_sign(*operands)} {template.format(*factors)} {sign} {printed}"
    return comes_to(result)
