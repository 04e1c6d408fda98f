"""The first screen: a run that a student can follow with a pencil. Every figure is computed."""

from collections.abc import Sequence
from itertools import zip_longest
from math import sqrt

from perceptron import Vector, norm

from ..problems.from_table import Choices, load_builtin
from ..problems.problem import Preparation, Source, pose
from ..wording import columns, comes_to, number, vector, wrapped
from .options import Options
from .study import Study, study_problem
from .working import the_score, the_sum

# The longest of these has length 5, and w* = (0.6, −0.8), which keeps the arithmetic short.
POINTS = {(1, 3): -1, (1, -1): +1, (3, 4): -1, (4, 1): +1}
CELL = 4  # the characters in one unit of x1


def tour(command: str) -> list[str]:
    source = Source(name="", features=["x1", "x2"])
    rows = range(1, len(POINTS) + 1)
    problem = pose(source, list(POINTS), list(POINTS.values()), rows, Preparation(bias=False))
    study = study_problem(problem, Options())
    opening = (
        "A perceptron learns a line between two classes of points. Each point x has a label y, "
        "+1 or -1. The perceptron holds a vector of weights w, and predicts the sign of the "
        "score w·x = w1×x1 + w2×x2. The dots are the line that it ends with."
    )
    return [
        *wrapped(opening),
        "",
        *side_by_side(plot(study), the_points(study)),
        "",
        *one_mistake(study),
        "",
        *the_squeeze(study),
        "",
        *xor(),
        "",
        f"Watch a run:     {command} run and --plot and.html",
        f"Build your own:  {command} start practice",
    ]


def plot(study: Study) -> list[str]:
    """The points as + and -, and the final line as dots."""
    w1, w2 = map(float, study.training.w)
    across = range(max(x1 for x1, _ in POINTS) + 2)
    heights = [x2 for _, x2 in POINTS]
    lines = []
    for x2 in range(max(heights), min(heights) - 1, -1):
        marks = {round(CELL * -w2 * x2 / w1): "."}
        for (x1, height), y in POINTS.items():
            if height == x2:
                marks.update(enumerate("(+)" if y > 0 else "(-)", start=CELL * x1 - 1))
        cells = "".join(marks.get(i, " ") for i in range(-CELL - 1, CELL * across[-1] + 1))
        lines.append(f"{'x2' if x2 == max(heights) else '':>4}{x2:3} |{cells}")
    return [*lines, " " * (7 + CELL) + "".join(f"{x1:{CELL}}" for x1 in across) + "  x1"]


def the_points(study: Study) -> list[str]:
    data = study.problem.data
    rows = [[str(row), vector(x), f"{y:+}"] for row, (x, y) in enumerate(data, start=1)]
    return columns([["row", "point x", "label y"], *rows])


def side_by_side(left: Sequence[str], right: Sequence[str]) -> list[str]:
    return [f"{a:42}{b}".rstrip() for a, b in zip_longest(left, right, fillvalue="")]


def one_mistake(study: Study) -> list[str]:
    visit = study.training.visit(study.training.samples[1])
    words = (
        "It starts at w = (0, 0) and visits the rows in turn. A row is a mistake if y(w·x) ≤ 0, "
        f"and then it adds yx to w. That is an update. Update {visit.m} comes at row "
        f"{visit.row + 1}, where x = {vector(visit.x)}, y = {visit.y:+} and the old w is "
        f"{vector(visit.old_w)}:"
    )
    return [*wrapped(words), f"    {the_score(visit)}, a mistake", f"    {the_sum(study, visit)}"]


def the_squeeze(study: Study) -> list[str]:
    certificate, training, gamma = study.certificate, study.training, study.gamma
    w_star: Vector = certificate.w_star or ()
    words = (
        f"Why must it stop? Take the line with the widest gap around it. Its weights are "
        f"w* = {vector(w_star)}, and it misses every point by {number(certificate.margin or 0)} or "
        "more. Divide all lengths by the longest x, R "
        f"{comes_to(certificate.radius)}, and that gap is γ {comes_to(gamma)}. Each update moves "
        "w at least γ further along w*, yet adds at most 1 to its squared length. So after M "
        "updates, the length ‖w‖ is caught between a floor and a ceiling:"
    )
    rows = [["updates M", "new w", "floor Mγ", "length ‖w‖/R", "ceiling √M"]]
    for visit in map(training.visit, training.samples):
        figures = visit.m * gamma, norm(study.shrunk(visit.new_w)), sqrt(visit.m)
        rows.append([str(visit.m), vector(visit.new_w), *(f"{v:.2f}" for v in figures)])
    most = int(study.bound or 0)
    for m in (training.updates + most) // 2, most, most + 1:
        rows.append([f"if {m}", "", f"{m * gamma:.2f}", "", f"{sqrt(m):.2f}"])
    closing = (
        f"At M = {most + 1} the floor would pass the ceiling, so there can be at most {most} "
        f"updates. This run needed {training.updates}, and then every row was right."
    )
    return [*wrapped(words), *columns(rows), *wrapped(closing)]


def xor() -> list[str]:
    study = study_problem(next(load_builtin("xor", Choices(), Preparation())), Options())
    up = " and ".join(vector(x[:-1]) for x, y in study.problem.data if y > 0)
    down = " and ".join(vector(x[:-1]) for x, y in study.problem.data if y < 0)
    return wrapped(
        f"XOR puts {up} against {down}. No line parts those, so there is no floor: w is back at "
        f"its start after {study.training.updates} updates, for ever."
    )
