"""A mark, and what a learner is told about it: in a terminal, in a notebook or as JSON."""

import ast
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import dedent
from typing import Literal, NamedTuple

from ..terminal import command, quoted
from ..wording import shortened, wrapped
from .course import REASONING, Exercise, chosen, definitions, docstring, introduction, katas

Kind = Literal[
    "solved",
    "blank",
    "missing",  # There is no such function.
    "borrowed",  # It is not the learner's own code.
    "unknown",  # It could not be run here, and may well be right.
    "syntax",  # Its cell is no Python.
    "stuck",
    "exit",
    "wrong",
]


class Place(NamedTuple):
    file: str  # or cell
    line: int
    text: str = ""  # of that line, if a fault is known to lie there


class Mark(NamedTuple):
    name: str
    kind: Kind
    place: Place
    cause: str | None = None  # only what has been shown
    evidence: Mapping[str, str] = {}  # the test, the input, what was expected and what came
    printed: str = ""  # the first thing that the function printed


class Report(NamedTuple):
    """All that came of one submission."""

    marks: list[Mark]
    shown: list[str]  # the learner's code at work, at a milestone
    passed_over: list[str]  # words for each statement that failed outside the functions
    unknown: list[str]  # exercises that it names, and that this release does not have


def progress_bar(marks: Sequence[Mark]) -> str:
    signs = "".join({"solved": "#", "unknown": "?"}.get(mark.kind, ".") for mark in marks)
    if "?" in signs:
        return f"[{signs}] Your progress is unknown until Python can run your code."
    return f"[{signs}] {signs.count('#')} of {len(signs)} solved"


def details(mark: Mark) -> list[str]:
    texts = {"line": mark.place.text, **mark.evidence}
    fields = {label: shortened(text, 200) for label, text in texts.items()}
    fields["cause"] = shortened(mark.cause or "", 600)
    return [line for label, text in fields.items() for line in wrapped(text, f"  {label:10}")]


def about_printing(marks: Sequence[Mark]) -> list[str]:
    for mark in marks:
        if mark.printed:
            printed = shortened(mark.printed, 24)
            return [f"{mark.name} prints {printed!r}; only what you return or yield counts."]
    return []


def hints(exercise: Exercise, more: bool) -> list[str]:
    texts = [exercise.guide.hint, exercise.guide.more] if more else [exercise.guide.hint]
    lines = [line for text in texts for line in wrapped(text, "  ")]
    return [f"{exercise.name}:", *(lines or ["  This exercise has no hints."])]


# ── What `next` prints ──


def typed(verb: str, folder: Path | None = None) -> str:
    """The exact command to type."""
    if folder is None or (folder == Path() and verb != "start"):
        return f"{command()} {verb}"
    where = os.path.join(".", folder) if str(folder).startswith("-") else str(folder)
    return f"{command()} {verb} {quoted(where)}"


def screen(folder: Path, exercises: list[Exercise], report: Report) -> list[str]:
    lines = [progress_bar(report.marks), *about_printing(report.marks)]
    for words in report.passed_over[:1]:
        lines += wrapped(words)
    if report.shown:
        lines += ["", *report.shown]
    for exercise, mark in zip(exercises, report.marks, strict=True):
        if mark.kind != "solved":
            stuck = [] if mark.kind == "unknown" else [f"Stuck? {typed('hint', folder)}"]
            return [*lines, "", *problem(folder, exercise, mark), *stuck]
    return [*lines, "", *farewell(folder, exercises)]


def problem(folder: Path, exercise: Exercise, mark: Mark) -> list[str]:
    place = f"{folder / mark.place.file}:{mark.place.line}"
    if mark.kind == "unknown":
        return [place, *details(mark)]
    if mark.kind == "missing":
        cure = f"reset {exercise.name}" if (folder / mark.place.file).exists() else "start"
        return [
            f"Next: {exercise.name}. {mark.cause} To get its blank:",
            f"  {typed(cure, folder)}",
        ]
    node, returns = definitions(exercise.blank)[exercise.name], ""
    if isinstance(node, ast.FunctionDef) and node.returns:
        returns = f" -> {ast.unparse(node.returns)}"
    paragraphs = docstring(node).split("\n\n")
    if mark.kind == "blank":  # It is new to the learner, so it gets its introduction.
        example = "\n".join(f"    {line}" for line in exercise.guide.example.splitlines())
        paragraphs = [*introduction(exercise), exercise.guide.about, example, *paragraphs]
    lines = [f"Next: {exercise.name}{returns}, at {place}"]
    for paragraph in filter(None, paragraphs):
        if "    " in paragraph:  # Code, a table and a diagram keep their lines.
            lines += [*(f"    {line}".rstrip() for line in dedent(paragraph).split("\n")), ""]
        else:
            lines += [*wrapped(" ".join(paragraph.split()), "  "), ""]
    return lines + details(mark)


def farewell(folder: Path, exercises: list[Exercise]) -> list[str]:
    rule = quoted(f"{folder / 'perceptron.py'}:weinberger")
    drawing = [
        "To draw your own rule at work, run this and open the file in a browser:",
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
            "solved": mark.kind == "solved",
            "file": mark.place.file,
            "line": mark.place.line,
            "message": mark.cause,
        }
        for mark in marks
    ]
    solved = sum(mark.kind == "solved" for mark in marks)
    return {"solved": solved, "total": len(marks), "exercises": entries}
