"""What the plane of the data shows at each moment of a run."""

from collections.abc import Sequence

from ..drawing.geometry import view_of
from ..drawing.plane import Boundary, Plane, Scene, drawn_rows
from ..drawing.svg import DOTTED, GREY, LONG_DASHED, PURPLE
from ..wording import Number
from .study import Study
from .training import Visit, Weights


class Stage:
    """One plane for a whole run, so that all its slides and frames have the same axes."""

    def __init__(self, study: Study, size: tuple[int, int], most: int, shown: Sequence[Visit]):
        """It draws about `most` rows at most, among them the witness's and those to be shown."""
        self.study, problem, training = study, study.problem, study.training
        self.witness = [row for row, _ in study.certificate.witness or []]
        self.fit = study.fit if study.fit and study.fit.ending != "diverged" else None
        view = view_of(problem, training.w, self.fit.w if self.fit else None)
        rows = drawn_rows(problem, most, self.witness + [visit.row for visit in shown])
        wanted = [training.w, self.fit.w] if self.fit else [training.w]
        if len(problem.features) <= 2:
            wanted += [training.start, *(training.visit(kept).new_w for kept in training.samples)]
        self.plane = Plane(problem, view, rows, size, wanted)

    def at_the_start(self) -> Scene:
        return self.moment([Boundary(self.study.training.start, "w")])

    def before(self, visit: Visit) -> Scene:
        lines = [Boundary(visit.old_w, "old w"), *self.pocket(visit.m - 1)]
        return self.moment(lines, visit, "the mistake" if visit.mistake else "the row used")

    def after(self, visit: Visit) -> Scene:
        old = Boundary(visit.old_w, "old w", GREY, DOTTED, arrow=False)
        lines = [Boundary(visit.new_w, "new w"), old, *self.pocket(visit.m)]
        return self.moment(lines, visit, "the row used")

    def moment(self, lines: list[Boundary], visit: Visit | None = None, name: str = "") -> Scene:
        return Scene(
            lines=lines,
            wrong=self.wrong(lines[0].w) if self.plane.shadow else None,
            certificate=self.study.certificate,
            ringed=[visit.row] if visit else [],
            ring_name=name,
        )

    def at_the_end(self) -> Scene:
        training, fit = self.study.training, self.fit
        lines = [Boundary(training.w, "final w", note=f"{training.errors:,} wrong" if fit else "")]
        if fit:
            lines.append(other_line(fit.w, fit.name, fit.errors))
        return Scene(
            lines=lines,
            certificate=self.study.certificate,
            ringed=self.witness,
            ring_name="rows that no line separates",
        )

    def wrong(self, w: Sequence[Number]) -> list[int]:
        """Of the rows that are drawn, those that the run itself would find wrong under w."""
        rows, data = self.plane.rows, self.study.problem.data
        found = self.study.training.plan.wrong_rows(tuple(w), [data[row] for row in rows])
        return [rows[i] for i in found]

    def pocket(self, m: int) -> list[Boundary]:
        """The line that the pocket holds after m updates, if there is a pocket."""
        held = [best for best in self.fit.history if best.since <= m] if self.fit else []
        return [other_line(best.w, "pocket", best.errors) for best in held[-1:]]


def other_line(w: Weights, name: str, errors: int) -> Boundary:
    return Boundary(w, name.split()[0], PURPLE, LONG_DASHED, note=f"{errors:,} wrong")
