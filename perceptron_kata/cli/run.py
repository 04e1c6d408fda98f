"""The `run` command."""

import json
import os
import sys
from argparse import Namespace

from perceptron import Vector

from ..bad_input import BadInput
from ..files import write_whole
from ..problems.cells import LARGEST, value
from ..runs.options import Options, refuse_bad_values
from ..runs.rules import idle_options, method_for
from ..runs.study import Study, study_problem
from ..terminal import note, say
from .data import problems_in


def run_command(given: Namespace) -> int:
    options = Options(
        rule=given.rule,
        eta=given.eta,
        tie=given.tie,
        max_epochs=given.max_epochs,
        start=None if given.start is None else weights_in(given.start),
        shuffle=given.shuffle,
        seed=given.seed or 0,
        trace=given.trace,
        update=given.update,
    )
    refuse_bad_values(options)
    method_for(options)
    refuse_bad_plot(given.plot, given.update, given.data)
    for option, rules in idle_options(options).items():
        note(f"note: --{option} has no effect here; it is for --rule {' or '.join(rules)}")
    if given.seed is not None and not given.shuffle and given.holdout is None:
        note("note: --seed has no effect here; it is for --shuffle, --holdout and the data command")

    problems = problems_in(given, given.holdout, options.seed)
    studies = [study_problem(problem, options) for problem in problems]
    drawing = draw(studies[0], given.plot, given.update) if given.plot else ""
    say(as_json(studies) if given.json else as_text(studies))
    if given.plot:
        write_whole(given.plot, drawing.encode())
        which = f", which shows {studies[0].problem.source.positive}; choose with --positive"
        note(f"Wrote {given.plot}{which if len(studies) > 1 else ''}")
    return 1 if any(study.training.proof_holds is False for study in studies) else 0


def weights_in(text: str) -> Vector:
    weights = []
    for cell in text.strip(" ()[]").split(","):
        weight = value(cell)
        if weight is None or abs(weight) > LARGEST:
            raise BadInput(f"--start: {cell!r} is not a number; write it as --start=-0.1,0.2,0")
        weights.append(weight)
    return tuple(weights)


def refuse_bad_plot(path: str | None, update: int | None, data: str) -> None:
    if update is not None and not (path and path.lower().endswith(".svg")):
        raise BadInput("--update draws a slide, so it needs --plot FILE.svg")
    if path is None:
        return
    if not path.lower().endswith((".svg", ".html")):
        raise BadInput(f"--plot: {path}: the name must end in .svg or .html")
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise BadInput(f"--plot: {path}: there is no such folder")
    source = sys.stdin.fileno() if data == "-" else data
    if os.path.exists(path) and os.path.exists(source) and os.path.samefile(source, path):
        raise BadInput(f"--plot: {path} is the input file; choose another name")


def as_json(studies: list[Study]) -> list[str]:
    from ..reports.fields import fields_of

    return [json.dumps(fields_of(study), allow_nan=False) for study in studies]


def as_text(studies: list[Study]) -> list[str]:
    from ..reports.text import overview, report

    return report(studies[0]) if len(studies) == 1 else overview(studies)


def draw(study: Study, path: str, update: int | None) -> str:
    from ..pictures.replay import replay
    from ..pictures.slide import slide

    return slide(study, update) if path.lower().endswith(".svg") else replay(study)
