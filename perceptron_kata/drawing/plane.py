"""The data in a plane, where it holds still, and any scene of lines and rings upon it."""

from collections.abc import Sequence
from typing import NamedTuple

from perceptron import dot

from ..certificates.search import Certificate
from ..problems.cells import value
from ..problems.problem import Problem, class_names
from ..wording import Number, sentences, shortened
from . import svg
from .geometry import Line, View, crossing, cut, reaching, score, shifted, uphill
from .svg import BLUE, DASHED, GREEN, INK, ORANGE, Axes, Point, Room, stroke, swatch, tag

STRIP = 62  # the height of the axis of scores
NUMBERED = 12  # the most points in one picture that have a number beside them


class Boundary(NamedTuple):
    """The line w·x = 0."""

    w: Sequence[Number]
    name: str  # of the w
    colour: str = INK
    dash: str = ""
    note: str = ""  # more words for the legend
    arrow: bool = True  # whether its positive side is pointed out


class Scene(NamedTuple):
    lines: Sequence[Boundary] = ()  # The first has its two sides shaded.
    # A shadow of many features shows only the boundaries that its view was made for. For any other
    # w, give the rows that it gets wrong: they are crossed, and no line is drawn.
    wrong: Sequence[int] | None = None
    certificate: Certificate | None = None  # for its w*
    ringed: Sequence[int] = ()
    ring_name: str = ""


def drawn_rows(problem: Problem, most: int, needed: Sequence[int] = ()) -> list[int]:
    """Every row, or an even sample of each class together with those that are needed."""
    rows = set(needed)
    for label in -1, +1:
        members = [row for row, (_, y) in enumerate(problem.data) if y == label]
        stride = 1 if len(problem.data) <= most else 1 + 2 * len(members) // most
        rows.update(members[::stride])
    return sorted(rows)


class Plane:
    def __init__(
        self,
        problem: Problem,
        view: View,
        rows: Sequence[int],
        size: tuple[int, int],
        wanted: Sequence[Sequence[Number]] = (),
    ) -> None:
        """The box makes room for the data, and for the line of each wanted w that is near."""
        self.problem, self.view, self.rows = problem, view, rows
        self.width, height = size
        self.shadow = len(problem.features) > 2
        self.legend_top = height - svg.LINE * (4 if self.width < 450 else 3) + 13
        right, bottom = self.width - 12, self.legend_top - 60 - (STRIP if self.shadow else 0)
        places = [view.place(x) for x, _ in problem.data]
        us, vs = zip(*places if problem.bias else [*places, (0.0, 0.0)], strict=True)
        share = 0.3 if len(places) < 10 else 0.08
        xs, ys = svg.padded(us, share), svg.padded(vs, share)
        xs, ys = reaching(xs, ys, list(map(view.line, wanted)))
        self.axes = Axes(svg.LEFT, 6, right, bottom, xs, ys)
        # One scale gives true right angles, but can waste most of the box.
        ratio = (xs[1] - xs[0]) / (ys[1] - ys[0]) * (bottom - 6) / (right - svg.LEFT)
        self.to_scale = len(problem.features) == 2 and 1 / 3 < ratio < 3
        if self.to_scale:
            self.axes = self.axes.to_scale()
        self.spots = {row: self.axes.at(*places[row]) for row in rows}
        self.size = 7 if len(rows) <= 20 else 4 if len(rows) <= 200 else 2
        self.room = Room(self.axes)
        self.room.take(self.spots.values(), self.size + 1)
        self.numbers = self.numbered(rows if len(rows) <= NUMBERED else [], self.room)

    def whole(self, scene: Scene) -> list[str]:
        return [self.under(scene), self.points(), self.over(scene)]

    def points(self) -> str:
        drawing = []
        for label in -1, +1:
            centres = [self.spots[row] for row in self.rows if self.problem.data[row][1] == label]
            drawing.append(marks(centres, label, self.size))
        return "".join(drawing) + self.numbers + self.axes.frame(*self.view.names)

    def numbered(self, rows: Sequence[int], room: Room) -> str:
        """Beside each row's point, the number by which the user knows it."""
        names = {row: shortened(str(self.problem.places[row]), 12) for row in rows}
        return "".join(room.label(self.spots[row], self.size + 9, names[row]) for row in rows)

    def under(self, scene: Scene) -> str:
        drawing, certificate = "", scene.certificate
        if scene.lines and scene.wrong is None:
            drawing += two_sides(self.axes, self.view.line(scene.lines[0].w))
        if certificate and certificate.w_star and not self.shadow:
            drawing += band(self.axes, self.view.line(certificate.w_star), certificate.margin or 0)
        return drawing

    def over(self, scene: Scene) -> str:
        room, keys = Room(self.axes, self.room.taken), class_keys(self.problem)
        drawing = [ring(self.spots[row], self.size + 6) for row in scene.ringed]
        room.take([self.spots[row] for row in scene.ringed], self.size + 5)
        lines = scene.lines if scene.wrong is None else []
        lines = [b for b in lines if any(uphill(self.axes, self.view.line(b.w)))]
        for boundary in lines:
            ends = crossing(self.axes, self.view.line(boundary.w))
            room.take_line(ends)
            drawing.append(stroke(ends, boundary.colour, 2.5, boundary.dash))
            notes = [boundary.name, boundary.note, "" if ends else "out of view"]
            keys.append((swatch(boundary.colour, boundary.dash), ", ".join(filter(None, notes))))
        drawing += [self.arrow(boundary, room) for boundary in lines if boundary.arrow]
        if len(self.rows) > NUMBERED:
            drawing.append(self.numbered(scene.ringed[:NUMBERED], room))
        if scene.wrong is not None:
            drawing.append(crosses([self.spots[row] for row in scene.wrong]))
            keys.append((crosses([(0, 0)]), f"wrong under {scene.lines[0].name}"))
        w_star = scene.certificate and scene.certificate.w_star
        if w_star and (scene.wrong is None or not self.shadow):
            keys.append((swatch(GREEN, DASHED), "w* and its margin"))
        if self.shadow and scene.lines:
            drawing.append(self.strip(scene))
        if scene.ringed:
            keys.append((ring((0, 0), 7), scene.ring_name))
        return "".join(drawing) + svg.legend(4, self.legend_top, self.width - 8, keys)

    def arrow(self, boundary: Boundary, room: Room) -> str:
        """An arrow from a line into its positive side, or towards a line that is out of view."""
        line, axes = self.view.line(boundary.w), self.axes
        ends, (dx, dy), words = crossing(axes, line), uphill(axes, line), boundary.name
        if len(ends) == 2:  # Near an end the data is thin.
            tails = [svg.between(ends[0], ends[1], t / 20) for t in (16, 4, 18, 2, 13, 7, 10)]
        else:
            middle = sum(axes.xs) / 2, sum(axes.ys) / 2
            side = -1 if score(line, middle) > 0 else +1
            dx, dy, words = side * dx, side * dy, f"to the line of {boundary.name}"
            x, y = axes.at(*middle)
            reach = 1 / max(abs(dx) / (x - axes.left), abs(dy) / (y - axes.top)) - 34
            tails = [(x + reach * dx, y + reach * dy)]

        def tip_of(tail: Point) -> Point:
            return tail[0] + 30 * dx, tail[1] + 30 * dy

        def has_room(tail: Point) -> bool:
            (x0, y0), (x1, y1) = tail, tip_of(tail)
            off_the_points = self.room.is_free((x0 - 5, y0 - 5, x0 + 5, y0 + 5))
            return off_the_points and room.is_free((x1 - 12, y1 - 12, x1 + 12, y1 + 12))

        tail = next(filter(has_room, tails), tails[-1])
        room.take([svg.between(tail, tip_of(tail), share) for share in (0.2, 0.5, 0.8)], 4)
        label = room.label(tip_of(tail) if ends else tail, 6, words, boundary.colour)
        return svg.arrow(tail, tip_of(tail), boundary.colour) + label

    def strip(self, scene: Scene) -> str:
        """Many features leave no room for another boundary, so it gets an axis of its own."""
        data, certificate, margin = self.problem.data, scene.certificate, 0.0
        w, name = tuple(map(float, scene.lines[0].w)), scene.lines[0].name
        if scene.wrong is None and certificate and certificate.w_star:
            w, name, margin = certificate.w_star, "w*", certificate.margin or 0
        scores = {row: float(dot(w, data[row][0])) for row in self.rows}
        top = self.axes.bottom + 44
        span = svg.padded([-margin, margin, *scores.values()])
        axes = Axes(self.axes.left, top, self.axes.right, top + 22, span, (-1, 1))
        spots = {row: axes.at(z, 0.4 * data[row][1]) for row, z in scores.items()}
        drawing = [marks([spots[r] for r in spots if data[r][1] == y], y, 2) for y in (-1, +1)]
        if margin:
            drawing.append(band(axes, (1, 0, 0), margin))
        else:
            drawing.append(stroke(crossing(axes, (1, 0, 0))))
            drawing += [ring(spots[row], 6) for row in scene.ringed]
        return "".join(drawing) + axes.frame(f"each row's score under {name}", "")

    def caption(self, scene: Scene) -> str:
        """What a reader must know of the axes, the points and the lines."""
        stretched = len(self.problem.features) == 2 and not self.to_scale
        total, place = len(self.problem.data), self.problem.source.place
        numbered = len(self.rows) <= NUMBERED or scene.ringed
        arrows = scene.lines and scene.wrong is None
        return sentences(
            self.view.words,
            "The axes differ in scale." if stretched else "",
            "An arrow on a line points to its +1 side." if arrows else "",
            "A point's number is its line in the table." if numbered and place == "line" else "",
            f"The first {NUMBERED} rings are numbered." if len(scene.ringed) > NUMBERED else "",
            f"Thinned to {len(self.rows):,} of {total:,} rows." if len(self.rows) < total else "",
        )

    def missing_lines(self, scene: Scene) -> str:
        """Why a w that the scene points out has no line to be seen."""
        notes = []
        for boundary in (b for b in scene.lines if b.arrow):
            w, name = boundary.w, boundary.name
            if not any(w[: len(self.problem.features)]):
                why = "only its bias is not 0" if any(w) else "it is all zeros"
                notes.append(f"There is no line for {name}, as {why}.")
            elif scene.wrong is None and not crossing(self.axes, self.view.line(w)):
                notes.append(f"The line of {name} is outside the view.")
        return sentences(*notes)


def class_keys(problem: Problem) -> list[tuple[str, str]]:
    names = class_names(problem, 12)
    unnamed = all(value(name) == y for y, name in names.items())
    return [
        (marks([(0, 0)], y), f"y = {y:+}" if unnamed else f"{name} ({y:+})")
        for y, name in names.items()
    ]


# ── What is drawn ──


def marks(points: Sequence[Point], label: int, size: int = 5) -> str:
    """Blue discs for +1, and orange triangles for −1."""
    if label > 0:
        return svg.dots(points, BLUE, 2 * size)
    sides = f"l{size + 1} {2 * size}h{-2 * size - 2}z"
    d = "".join(f"M{x:.1f} {y - size * 1.3:.1f}{sides}" for x, y in points)
    return tag("path", d=d, fill=ORANGE) if d else ""


def crosses(points: Sequence[Point]) -> str:
    d = "".join(f"M{x - 3:.0f} {y - 3:.0f}l6 6m0-6l-6 6" for x, y in points)
    return tag("path", d=d, stroke=INK, stroke_width=1.2) if d else ""


def ring(centre: Point, size: int) -> str:
    x, y = centre
    return tag("circle", cx=x, cy=y, r=size, fill="none", stroke=INK, stroke_width=2)


def shade(polygon: Sequence[Point], colour: str, opacity: float = 0.09) -> str:
    return tag("path", d=svg.path(polygon), fill=colour, opacity=str(opacity)) if polygon else ""


def two_sides(axes: Axes, line: Line) -> str:
    return shade(cut(axes, [line]), BLUE) + shade(cut(axes, [shifted(line, -1, 0)]), ORANGE)


def band(axes: Axes, line: Line, margin: float) -> str:
    """The hyperplane of w*, and all that lies within its margin."""
    inside = cut(axes, [shifted(line, side, margin) for side in (-1, +1)])
    return shade(inside, GREEN, 0.16) + stroke(crossing(axes, line), GREEN, 1.2, DASHED)
