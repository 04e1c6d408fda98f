"""Where points and lines fall in a plot, in any dimension, so that a line tells the truth."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import copysign, hypot, inf, isfinite
from typing import NamedTuple

from perceptron import Vector, add, dot, norm, scale

from ..problems.problem import Problem
from ..wording import Number, abbreviated
from .svg import Axes, Point, Range

Line = tuple[float, float, float]  # (a, b, c): the point (u, v) has the score au + bv + c
REACH = 1.2  # Any further, and the data would shrink to a smudge.


# ── Lines, cut to the box of a plot ──


def reaching(xs: Range, ys: Range, lines: Sequence[Line]) -> tuple[Range, Range]:
    """The ranges, widened until each line crosses them, unless it lies over REACH boxes away."""
    width, height = xs[1] - xs[0], ys[1] - ys[0]
    if 1 / 3 < width / height < 3:  # Such a plot is drawn to one scale, which widens it anyway.
        width = height = max(width, height)
    box = corners(xs, ys)
    for line in lines:
        a, b = line[0] * width, line[1] * height  # as if the box were a square of side 1
        if clip(corners(xs, ys), line)[1] or not 0 < hypot(a, b) < inf:
            continue
        u, v = min(box, key=lambda corner: abs(score(line, corner)))
        gap = score(line, (u, v)) / hypot(a, b)
        if abs(gap) <= REACH:
            gap = 1.2 * gap + copysign(0.15, gap)  # so that it cuts off more than a corner
            u, v = u - gap * a / hypot(a, b) * width, v - gap * b / hypot(a, b) * height
            xs, ys = (min(xs[0], u), max(xs[1], u)), (min(ys[0], v), max(ys[1], v))
    return xs, ys


def shifted(line: Line, side: int, margin: float) -> Line:
    return side * line[0], side * line[1], side * line[2] + margin


def score(line: Line, point: Point) -> float:
    return line[0] * point[0] + line[1] * point[1] + line[2]


def corners(xs: Range, ys: Range) -> list[Point]:
    (x0, x1), (y0, y1) = xs, ys
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def clip(polygon: list[Point], line: Line) -> tuple[list[Point], list[Point]]:
    """The part of a convex polygon with a positive score, and the points where the line cuts it."""
    kept, cuts = [], []
    for p, q in pairwise(polygon + polygon[:1]):
        zp, zq = score(line, p), score(line, q)
        if zp > 0:
            kept.append(p)
        if (zp > 0) != (zq > 0) and isfinite(zp - zq):
            t = zp / (zp - zq)
            cuts.append((p[0] + t * (q[0] - p[0]), p[1] + t * (q[1] - p[1])))
            kept.append(cuts[-1])
    return kept, cuts


def cut(axes: Axes, lines: Sequence[Line]) -> list[Point]:
    polygon = corners(axes.xs, axes.ys)
    for line in lines:
        polygon, _ = clip(polygon, line)
    return [axes.at(*point) for point in polygon]


def crossing(axes: Axes, line: Line) -> list[Point]:
    return [axes.at(*point) for point in clip(corners(axes.xs, axes.ys), line)[1]]


def uphill(axes: Axes, line: Line) -> Point:
    """The direction on the sheet in which the score rises, or (0, 0) if floats find none."""
    dx = line[0] * (axes.xs[1] - axes.xs[0]) / (axes.right - axes.left)
    dy = -line[1] * (axes.ys[1] - axes.ys[0]) / (axes.bottom - axes.top)
    length = hypot(dx, dy)
    return (dx / length, dy / length) if 0 < length < inf else (0, 0)


# ── A view: the plane in which the data is drawn ──


class View(NamedTuple):
    place: Callable[[Vector], Point]
    line: Callable[[Sequence[Number]], Line]
    names: tuple[str, str]
    words: str = ""  # what the axes are, where they are not the features


def parts(w: Sequence[Number], problem: Problem) -> tuple[Vector, float]:
    """The weights of the features, and the bias."""
    return tuple(map(float, w[: len(problem.features)])), float(w[-1]) if problem.bias else 0.0


def flat(problem: Problem) -> View:
    """One or two features are drawn as they are."""

    def pair(x: Sequence[Number]) -> Point:
        u, v, *_ = (*parts(x, problem)[0], 0.0, 0.0)
        return u, v

    suffix = " (standardized)" if problem.original else ""
    names = [name + suffix for name in abbreviated(problem.features, 18)]
    second = names[1] if len(names) == 2 else ""
    return View(pair, lambda w: (*pair(w), parts(w, problem)[1]), (names[0], second))


def view_of(
    problem: Problem, w: Sequence[Number] | None = None, other: Sequence[Number] | None = None
) -> View:
    """A view in which the boundary of w is exact, and that of the other w too."""
    if len(problem.features) <= 2:
        return flat(problem)
    shadow = f"The {len(problem.features)} features are drawn as a shadow: to the right"
    along, b = parts(w or problem.data[0][0], problem)
    if w is None or not any(along):
        along = widest(problem, scale(0, along))
        words = f"{shadow} is the direction in which the rows spread most, and up is the next one."
        return projected(problem, along, 0, widest(problem, along), "widest direction", words)
    words = f"{shadow} is each row's score under the final w, so its boundary is exact, and up is"
    if other and any(without(parts(other, problem)[0], unit(along))):
        across = parts(other, problem)[0]
        words += " the direction that makes the other boundary exact too."
    else:
        across = widest(problem, along)
        words += " the direction across w in which the rows spread most."
    return projected(problem, along, b, across, "score under the final w", words)


def projected(
    problem: Problem, along: Vector, b: float, towards: Vector, title: str, words: str
) -> View:
    """A score, against a direction across it. `line` is exact for any w in that plane."""
    first = unit(along)
    second = unit(without(towards, first))

    def place(x: Vector) -> Point:
        return dot(along, x[: len(along)]) + b, dot(second, x[: len(along)])

    def line(other: Sequence[Number]) -> Line:
        weights, bias = parts(other, problem)
        share = dot(weights, first) / (norm(along) or 1)
        return share, dot(weights, second), bias - share * b

    return View(place, line, (title, "across it"), words)


def unit(v: Vector) -> Vector:
    length = norm(v) or 1
    return tuple(entry / length for entry in v)


def without(v: Vector, direction: Vector) -> Vector:
    """The part of v across a unit direction, or 0 if only rounding is left."""
    rest = add(v, scale(-dot(v, direction), direction))
    return rest if norm(rest) > 1e-9 * norm(v) else scale(0, v)


def widest(problem: Problem, w: Vector) -> Vector:
    """The direction across w in which a sample of the rows spreads most, by power iteration."""
    normal, dim = unit(parts(w, problem)[0]), len(problem.features)
    sample = problem.data[:: 1 + len(problem.data) * dim // 20_000]
    xs = [parts(x, problem)[0] for x, _ in sample]
    centre = tuple(-sum(column) / len(xs) for column in zip(*xs, strict=True))
    rows: Sequence[Vector] = [without(add(x, centre), normal) for x in xs]
    direction, columns = unit(max(rows, key=norm)), list(zip(*rows, strict=True))
    for _ in range(25):
        spread = unit(tuple(dot(row, direction) for row in rows))
        direction = unit(tuple(dot(column, spread) for column in columns))
    return direction
