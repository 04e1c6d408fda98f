"""What `next` prints: a screen for the learner, or JSON."""

import ast
import os
from collections.abc import Sequence
from pathlib import Path

from ..marks.mark import Failure, Mark
from ..marks.process import Marks
from ..terminal import command, quoted
from ..wording import shortened, wrapped
from .exercises import REASONING, Exercise, chosen, katas
from .feedback import details, progress_bar, task


def typed(verb: str, folder: Path | None = None) -> str:
    """The exact command to type."""
    if folder is None or (folder == Path() and verb != "start"):
        return f"{command()} {verb}"
    where = os.path.join(".", folder) if str(folder).startswith("-") else str(folder)
    return f"{command()} {verb} {quoted(where)}"


def screen(folder: Path, exercises: list[Exercise], marks: Marks) -> list[str]:
    lines = [progress_bar(marks.marks)]
    for mark in [mark for mark in marks.marks if mark.printed][:1]:
        name, printed = mark.name, shortened(mark.printed, 24)
        lines.append(f"{name} prints {printed!r}; only what you return or yield counts.")
    if marks.show:
        lines += ["", *marks.show]
    for exercise, mark in zip(exercises, marks.marks, strict=True):
        if mark.failure:
            stuck = [] if mark.failure.is_unknown else [f"Stuck? {typed('hint', folder)}"]
            return [*lines, "", *problem(folder, exercise, mark.failure), *stuck]
    return [*lines, "", *farewell(folder, exercises)]


def problem(folder: Path, exercise: Exercise, failure: Failure) -> list[str]:
    place = f"{folder / failure.file}:{failure.line}"
    if failure.is_unknown:
        return [place, *details(failure)]
    if failure.kind == "missing":
        cure = f"{typed(f'reset {exercise.name}', folder)}"
        if not (folder / failure.file).exists():
            cure = typed("start", folder)
        return [f"Next: {exercise.name}. {failure.cause} To get its blank:", f"  {cure}"]
    node, returns = exercise.node, ""
    if isinstance(node, ast.FunctionDef) and node.returns:
        returns = f" -> {ast.unparse(node.returns)}"
    heading = f"Next: {exercise.name}{returns}, at {place}"
    return [heading, *task(exercise, failure), "", *details(failure)]


def farewell(folder: Path, exercises: list[Exercise]) -> list[str]:
    rule = quoted(f"{folder / 'perceptron.py'}:weinberger")
    drawing = [
        "To draw your own rule at work, and open the file in a browser:",
        f"  {command()} run separable --rule {rule} --plot mine.html",
    ]
    if not set(chosen()) <= set(exercises):
        rest = [
            "That is all that was set. For the rest of the lesson:",
            f"  {typed('start', folder)}",
        ]
        return drawing + rest if any(e.name == "weinberger" for e in exercises) else rest
    lines = ["You have rebuilt the perceptron and its proof.", *drawing]
    more = [name for name in katas() if name not in {REASONING, *(e.module for e in exercises)}]
    if more:
        lines += wrapped(f"The katas go further: {', '.join(more)}.")
        lines.append(f"  {typed('start', folder)} --kata {more[0]}")
    return lines


def as_json(marks: Sequence[Mark]) -> dict[str, object]:
    entries = [
        {
            "name": mark.name,
            "solved": mark.failure is None,
            "file": (mark.failure or mark).file,
            "line": (mark.failure or mark).line,
            "message": mark.failure.cause if mark.failure else None,
        }
        for mark in marks
    ]
    solved = [mark.failure for mark in marks].count(None)
    return {"solved": solved, "total": len(marks), "exercises": entries}
