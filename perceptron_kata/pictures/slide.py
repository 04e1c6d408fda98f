"""One 16:9 slide: of a whole run, of one update, or of the data alone."""

import os
from collections.abc import Iterable

from ..bad_input import BadInput
from ..problems.problem import Problem
from ..reports.verdict import units
from ..runs.logistic import NAME as LOGISTIC
from ..runs.study import Study
from ..runs.training import Sample
from ..wording import count, sentences, shortened
from . import charts, scenes, words
from .arrows import arrows
from .plane import Plane, Scene, drawn_rows
from .squeeze import Squeeze
from .svg import GREY, Picture, paragraph, placed, plain, sheet, tag, text
from .views import view_of

MOST_ROWS = 2000


def slide(study: Study, update: int | None = None) -> Picture:
    if update is None:
        return whole_run(study)
    if update == 0:
        return data_alone(study.problem)
    for sample in study.training.samples:
        if sample.m == update:
            return one_update(study, sample)
    made = count(study.training.updates, "update")
    raise BadInput(f"there is no update {update}: the run made {made}, and 0 is the data alone")


def framed(title: str, description: str, parts: Iterable[str], footnote: str) -> Picture:
    drawing = [
        tag("title", plain(f"{title}. {description}")),
        tag("rect", width=1280, height=720, fill="white"),
        text(24, 40, title, font_size=26, font_weight="bold"),
        *parts,
        tag("g", "".join(paragraph(24, 668, 1240, 15, [footnote])), fill=GREY),
    ]
    return Picture(sheet(1280, 720, drawing, xmlns="http://www.w3.org/2000/svg", role="img") + "\n")


def whole_run(study: Study) -> Picture:
    plane = scenes.plane_of(study, (570, 460), MOST_ROWS, [])
    upper = Squeeze(study, 450).drawing()
    lower = charts.epochs(study.training.updates_per_epoch, 450)
    proof = words.argument(study) or units(study)
    if study.fit and study.fit.name == LOGISTIC:
        upper, lower, proof = charts.thresholds(450), charts.losses(450), words.argument(study)
    parts = [
        placed(16, 96, 1.2, plane.whole(scenes.at_the_end(study))),
        placed(724, 92, 1.18, upper),
        placed(724, 372, 1.18, lower),
        *paragraph(24, 66, 1240, 17, [words.summary(study)]),
    ]
    footnote = sentences(plane.missing_line(scenes.final_w(study)), proof, plane.caption())
    return framed(words.title(study), words.summary(study), parts, footnote)


def one_update(study: Study, sample: Sample) -> Picture:
    plane = scenes.plane_of(study, (480, 420), MOST_ROWS, [sample])
    lines = [*words.the_test(study, sample), *words.the_step(study, sample)]
    size = 20 if sum(map(len, lines)) < 300 else 16
    parts = [
        placed(16, 60, 1.4, plane.whole(scenes.after(study, sample))),
        placed(712, 336, 1.33, arrows(study, sample, 410)),
        *paragraph(716, 82, 550, size, lines),
    ]
    footnote = sentences(plane.missing_line(sample.w), units(study), plane.caption())
    return framed(f"{words.title(study)}: update {sample.m:,}", " ".join(lines), parts, footnote)


def data_alone(problem: Problem) -> Picture:
    plane = Plane(problem, view_of(problem), drawn_rows(problem, MOST_ROWS), (660, 400))
    title = shortened(os.path.basename(problem.source.name)) or "The data"
    parts = [placed(140, 56, 1.5, plane.whole(Scene()))]
    return framed(title, count(len(problem.data), "row"), parts, plane.caption())
