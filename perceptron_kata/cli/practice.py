"""The practice commands: start, next, hint, solution, reset and mark."""

import csv
import io
import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
lazy from glob import glob

from ..bad_input import BadInput
from ..files import write_whole
from ..practice import folder as folders
from ..practice.course import REASONING, chosen, exercises_named
from ..practice.feedback import as_json, hints, problem, screen, typed
from ..practice.handin import files_at, unzipped
from ..practice.process import grade, need_pytest
from ..sources import MODULES
from ..terminal import note, say, status
from ..wording import count, wrapped
lazy from ..practice.gradebook import heading, rows_for
lazy from ..practice.notebook import write_notebook
lazy from ..practice.students import Unclear, students_at


def start_command(given: Namespace) -> int:
    path, exercises = Path(given.folder), chosen(given.through, given.kata)
    if path.suffix.lower() == ".ipynb":
        write_notebook(path, exercises)
        say(wrapped(f"{path} holds {len(exercises)} exercises. Open it in Jupyter."))
        return 0
    added = folders.create(path, exercises)
    done = f"Added {', '.join(added)}." if added else "No file was missing, and none was changed."
    summary = f"{path} sets {len(folders.assigned(path))} exercises. {done}"
    say([*wrapped(summary), "", "Now type:", f"  {typed('next', path)}"])
    return 0


def next_command(given: Namespace) -> int:
    folder = Path(given.folder)
    while True:
        saved, exercises = snapshot(folder), folders.assigned(folder)
        if given.through:  # Katas that come before it, and that the folder lacks, do not count.
            path = chosen(given.through)
            modules = {*MODULES, REASONING, path[-1].module, *(e.module for e in exercises)}
            exercises = [exercise for exercise in path if exercise.module in modules]
        work = unzipped(files_at(folder))
        report = grade(work, exercises, explain="all" if given.json else "first")
        if given.watch and sys.stdout.isatty() and os.name != "nt":
            print("\x1b[H\x1b[2J", end="")  # Clear the screen.
        say(
            [json.dumps(as_json(report.marks))] if given.json else screen(folder, exercises, report)
        )
        if all(mark.kind == "solved" for mark in report.marks):
            return 0
        if not given.watch:
            return 1
        if not given.json:
            say(["Watching for a save. Ctrl-C stops."])
        while snapshot(folder) == saved:
            time.sleep(0.2)
        time.sleep(0.1)  # Let the editor finish.


def snapshot(folder: Path) -> dict[Path, bytes]:
    with suppress(OSError):  # An editor may take a file away for a moment as it saves.
        return {path: path.read_bytes() for path in folder.glob("*.py")}
    return {}


def hint_command(given: Namespace) -> int:
    name, folder = given.name, Path(given.folder)
    if name and given.folder == "." and (Path(name).is_dir() or os.sep in name):
        folder, name = Path(name), None  # One word may be either.
    if name:
        exercise = exercises_named(name)[0]
    else:
        exercises = folders.assigned(folder)
        marks = grade(unzipped(files_at(folder)), exercises, explain="none").marks
        unsolved = [(e, m) for e, m in zip(exercises, marks, strict=True) if m.kind != "solved"]
        if not unsolved:
            say(["Everything is solved, so there is nothing to hint at."])
            return 0
        exercise, mark = unsolved[0]
        if mark.kind == "unknown":
            say(problem(folder, exercise, mark))
            return 0
    further = f"A stronger hint: {typed(f'hint {exercise.name}')} --more"
    if given.more:
        further = f"The answer: {typed(f'solution {exercise.name}')}"
    say([*hints(exercise, given.more), "", further])
    return 0


def solution_command(given: Namespace) -> int:
    texts = [exercise.reference for exercise in exercises_named(given.name)]
    say("\n\n\n".join(texts).split("\n"))
    return 0


def reset_command(given: Namespace) -> int:
    folder, exercises = Path(given.folder), exercises_named(given.name)
    if exercises[0].module not in {*MODULES, *(e.module for e in folders.assigned(folder))}:
        raise BadInput(f"{given.name} is in a kata that {folder} does not have")
    copy = folders.reset(folder, exercises)
    say([f"{given.name} is blank again. Your file as it was: {copy}"])
    return 0


def mark_command(given: Namespace) -> int:
    exercises, output = chosen(given.through, given.kata), given.output
    if output and (Path(output).suffix.lower() != ".csv" or not Path(output).parent.is_dir()):
        raise BadInput(f"--output: name a .csv file in a folder that exists, not {output}")
    paths = [path for pattern in given.paths for path in expanded(pattern)]
    paths = [path for path in paths if not output or Path(path).resolve() != Path(output).resolve()]
    need_pytest()
    students, table = list(students_at(paths)), io.StringIO()
    writer = csv.writer(table) if output else csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(heading(exercises))
    unmarked = 0
    for done, row in enumerate(rows_for(students, exercises), start=1):
        status("")
        writer.writerow(row)
        sys.stdout.flush()
        unmarked += row[1] == ""
        status(f"marked {done} of {len(students)}")
    if output:
        write_whole(output, table.getvalue().encode("utf-8-sig"))  # Excel needs this signature.
    marked, scope = count(len(students) - unmarked, "submission"), count(len(exercises), "exercise")
    note(f"Marked {marked} on {scope}. To choose others, use --through and --kata.")
    if unmarked:
        note(f"Not marked, or only in part: {unmarked}. The column `note` says why.")
    questions = [f"{name}: {work}" for name, work in students if isinstance(work, Unclear)]
    for question in questions:
        note(question)
    return 2 if questions else 0


def expanded(pattern: str) -> list[str]:
    """A path, or the paths that match it: PowerShell hands a * on as it is."""
    found = [pattern] if os.path.exists(pattern) else sorted(glob(pattern.replace("[", "[[]")))
    if not found:
        raise BadInput(f"{pattern}: no such file or folder")
    return found


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "start": start_command,
    "next": next_command,
    "hint": hint_command,
    "solution": solution_command,
    "reset": reset_command,
    "mark": mark_command,
}
