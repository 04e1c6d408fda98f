"""A learner's own run: its lines one after another, and its first bad update."""

from perceptron import Vector, norm

from ..drawing.geometry import crossing, view_of
from ..drawing.plane import Boundary, Plane, Scene, drawn_rows
from ..drawing.svg import DOTTED, FAINT, GREY, plain, sheet, stroke, tag
from ..findings.finding import Finding, Fit
from ..reports.finding import likeliest_row
from ..wording import sentences

WIDTH, HEIGHT = 520, 420
MOST_LINES = 40


def their_run(finding: Finding) -> str:
    """HTML: a picture and its caption."""
    problem, fit = finding.problem, finding.fit
    scene, earlier, caption = Scene(), list[Vector](), "The data."
    if fit and all(norm(weights.w) < 1e100 for weights in fit.reading.run[: finding.updates + 2]):
        scene, caption = scene_of(finding, fit)
        earlier = [as_a_line(weights.w, fit) for weights in fit.reading.run[: len(fit.walk.rows)]]
    rows = drawn_rows(problem, 1000, scene.ringed)
    last = [line.w for line in scene.lines[:1]]
    plane = Plane(problem, view_of(problem, *last), rows, (WIDTH, HEIGHT), last)
    faint = []
    if earlier and not plane.shadow:
        lines = map(plane.view.line, earlier[:: 1 + len(earlier) // MOST_LINES])
        faint = [stroke(crossing(plane.axes, line), FAINT, 1) for line in lines]
        caption += " The faint lines came before."
    parts = [tag("rect", width=WIDTH, height=HEIGHT, fill="white"), *faint, *plane.whole(scene)]
    style = "width: 34em; max-width: 100%; min-width: 450px"
    caption = sentences(caption, plane.missing_lines(scene), plane.caption(scene))
    return f"{sheet(WIDTH, HEIGHT, parts, style=style, role='img')}<p>{plain(caption)}</p>"


def as_a_line(w: Vector, fit: Fit) -> Vector:
    """The weights whose score is 0 where the learner's prediction changes."""
    behaviour = fit.walk.behaviour
    return (*w[:-1], behaviour.sign * w[-1] - behaviour.threshold)


def scene_of(finding: Finding, fit: Fit) -> tuple[Scene, str]:
    if fit.is_whole:
        w = fit.reading.run[-1].w
        if finding.problem.bias:
            w = as_a_line(w, fit)
        return Scene(lines=[Boundary(w, "your last line")]), "Your run, at its end."
    (before, after), m = fit.bad_pair, len(fit.walk.rows) + 1
    found = likeliest_row(finding.problem, fit)
    flat = len(finding.problem.features) <= 2
    old = Boundary(before.w, "old w", GREY, DOTTED, arrow=False)
    scene = Scene(
        lines=[Boundary(after.w, "new w"), old] if flat else [Boundary(after.w, "new w")],
        ringed=[found[0]] if found else [],
        ring_name="the row it looks like",
    )
    return scene, f"Your run, up to update {m}."
