"""One 16:9 slide: of a whole run, of one update, or of the data alone."""

import os
from collections.abc import Sequence

from ..bad_input import BadInput
from ..drawing.plane import NUMBERED, Scene
from ..drawing.svg import Picture, paragraph, placed, plain, sheet, tag
from ..wording import count, sentences, shortened
from . import charts, working
from .fits import LOGISTIC
from .report import held_out, symbols
from .scenes import Stage
from .study import Study
from .training import Visit

MOST_ROWS = 2000
RIGHT, CHART, ZOOM = 712, 490, 1.1  # where the right half begins; a chart's width, and its zoom


def slide(study: Study) -> Picture:
    """The slide that the study's options ask for."""
    training, update = study.training, study.options.update
    shown = list(map(training.visit, training.wanted)) if update else []
    stage = Stage(study, (520, 420), MOST_ROWS, shown)
    if update is None:
        return whole_run(study, stage)
    if update == 0:
        return data_alone(study, stage)
    for visit in shown:
        if visit.m == update:
            return one_update(study, stage, visit)
    made = count(training.updates, "update")
    raise BadInput(f"there is no update {update}: the run made {made}, and 0 is the data alone")


def framed(
    stage: Stage, scene: Scene, title: str, lead: str, right: Sequence[str], below: Sequence[str]
) -> Picture:
    """A title and a leading line; the data, with `right` beside it; and words below both."""
    plane = stage.plane
    words = sentences(plane.missing_lines(scene), *below, plane.caption(scene))
    drawing = [
        tag("title", plain(f"{title}. {lead}")),
        tag("rect", width=1280, height=720, fill="white"),
        tag("g", paragraph((24, 10, 1220, 44), 26, [title]), font_weight="bold"),
        paragraph((24, 46, 1256, 84), 19, [lead]),
        placed(16, 86, 1.28, plane.whole(scene)),
        *right,
        paragraph((24, 622, 1264, 716), 18, [words]),
    ]
    return Picture(sheet(1280, 720, drawing, xmlns="http://www.w3.org/2000/svg", role="img") + "\n")


def whole_run(study: Study, stage: Stage) -> Picture:
    upper = charts.Squeeze(study, CHART).drawing()
    lower = charts.epochs(study.training.updates_per_epoch, CHART)
    proof = sentences(working.argument(study), symbols(study))
    if study.fit and study.fit.name == LOGISTIC:
        upper, lower, proof = (
            charts.thresholds(CHART),
            charts.losses(CHART),
            working.argument(study),
        )
    return framed(
        stage,
        stage.at_the_end(),
        title=working.title(study),
        lead=working.summary(study),
        right=[placed(RIGHT, 88, ZOOM, upper), placed(RIGHT, 356, ZOOM, lower)],
        below=[proof, working.not_shown(study), held_out(study)],
    )


def one_update(study: Study, stage: Stage, visit: Visit) -> Picture:
    row, *test = working.the_test(study, visit)
    lines = [*test, working.the_sum(study, visit), *working.the_claims(study, visit)]
    arrows = charts.Arrows(study, CHART).drawing(visit)
    return framed(
        stage,
        stage.after(visit),
        title=f"{working.title(study)}: update {visit.m:,}",
        lead=row,
        right=[paragraph((RIGHT + 4, 86, 1268, 352), 20, lines), placed(RIGHT, 356, ZOOM, arrows)],
        below=[symbols(study), working.not_shown(study), held_out(study)],
    )


def data_alone(study: Study, stage: Stage) -> Picture:
    problem, rows = study.problem, []
    if len(problem.data) <= NUMBERED:
        rows = [working.the_row(study, row) for row in range(len(problem.data))]
    return framed(
        stage,
        Scene(),
        title=shortened(os.path.basename(problem.source.name)) or "The data",
        lead=f"The data has {count(len(problem.data), 'row')}. Can a line separate the classes?",
        right=[paragraph((RIGHT + 4, 86, 1268, 560), 24, rows)],
        below=[working.not_shown(study)],
    )
