"""Practice folders and notebooks in any state, for the tests."""

import csv
import json
import linecache
import re
from pathlib import Path

from perceptron_kata.practice import course, folder
from perceptron_kata.practice.causes import explained
from perceptron_kata.practice.course import BLANK, handout
from perceptron_kata.practice.grader import Grader

EVERYTHING = course.everything()
PATH = course.chosen()


def named(name):
    (exercise,) = course.exercises_named(name)
    return exercise


def solved_folder(path, blank=(), assigned=EVERYTHING):
    """A folder that holds the reference, but for these exercises."""
    path = Path(path)
    folder.create(path, assigned)
    for source in {e.source for e in EVERYTHING if (path / e.source.name).exists()}:
        names = [e.name for e in blank if e.source == source]
        (path / source.name).write_text(handout(course.read(source), names), "utf-8")
    return path


def filled_in(source, body):
    return source.replace(BLANK, body.strip().replace("\n", "\n    "), 1)


def answer(path, name, body):
    """Fill an exercise's blank with a body, which is indented to fit. Return its first line."""
    file = Path(path, named(name).source.name)
    source = handout(file.read_text("utf-8"), [name])
    file.write_text(filled_in(source, body), "utf-8")
    return source[: source.index(BLANK)].count("\n") + 1


def append(file, text):
    with Path(file).open("a", encoding="utf-8") as stream:
        stream.write(f"\n{text}\n")


def graded(name, body):
    """The mark of an exercise whose blank is filled with this body, with its cause."""
    return graded_text(name, filled_in(named(name).blank, body))


def graded_text(name, text):
    exercise, grader = named(name), Grader()
    namespace = dict(vars(grader.module(exercise.module)))
    linecache.cache["mine"] = len(text), None, text.splitlines(keepends=True), "mine"
    exec(compile(text, "mine", "exec"), namespace)
    return explained(grader.judge(exercise, namespace[name], namespace), grader)


def fill_notebook(path, own=(), after=()):
    """Put the references into a notebook, but for one's own texts; and add cells at its end."""
    notebook, own = json.loads(Path(path).read_text("utf-8")), dict(own)
    for cell in notebook["cells"]:
        found = re.match(r"(?:def|class) (\w+)", "".join(cell["source"]))
        if found and cell["cell_type"] == "code":
            cell["source"] = own.get(found[1], named(found[1]).reference)
    for number, text in enumerate(after):
        notebook["cells"].append(notebook["cells"][-1] | {"source": text, "id": f"mine-{number}"})
    Path(path).write_text(json.dumps(notebook), "utf-8")


def gradebook(result, status=0):
    assert result.status == status, result.err
    return {row["submission"]: row for row in csv.DictReader(result.out.splitlines())}


def unsolved(row):
    return [name for name, mark in list(row.items())[3:-1] if mark != "1"]
