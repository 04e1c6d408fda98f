"""Mark a whole class, on all cores, and give a row of the gradebook for each student."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from ..bad_input import BadInput
from ..wording import listing, printable
from .course import Exercise
from .feedback import Report
from .folder import MANIFEST, keys_in, unknown_in
from .handin import Files, has_code, unzipped
from .process import NoGrader, grade
from .students import Student

NOTES = {
    "stuck": "does not end",
    "exit": "exits",
    "borrowed": "not their own code",
    "syntax": "syntax error",
    "missing": "missing",
    "blank": "blank",
}


def heading(exercises: list[Exercise]) -> list[str]:
    return ["submission", "solved", "total", *(exercise.name for exercise in exercises), "note"]


def rows_for(students: Sequence[Student], exercises: list[Exercise]) -> Iterator[list[str]]:
    pool = ThreadPoolExecutor(os.process_cpu_count())
    try:
        yield from pool.map(partial(row_for, exercises=exercises), students)
    finally:
        pool.shutdown(cancel_futures=True)


def row_for(student: Student, exercises: list[Exercise]) -> list[str]:
    """What could not be marked is empty, and then so is the sum."""
    try:
        if isinstance(student.work, Exception):
            raise student.work
        files = unzipped(student.work)
        if not any(file.size for file in files.values()):
            raise BadInput("it is empty")
        if not has_code(files):
            names = listing((parts[-1] for parts in files), 4)
            raise BadInput(f"it has no .py file or notebook of the student's own, but only {names}")
        report = grade(files, exercises, explain="none")
        cells = [{"solved": "1", "unknown": ""}.get(mark.kind, "0") for mark in report.marks]
        note = note_on(report, files)
    except NoGrader:
        raise
    except (BadInput, OSError) as error:
        cells, note = [""] * len(exercises), f"not marked: {error}"
    solved = "" if "" in cells else str(cells.count("1"))
    return [as_text(student.name), solved, str(len(cells)), *cells, as_text(note)]


def note_on(report: Report, files: Files) -> str:
    """What a 0 or an empty cell alone would not tell."""
    notes = []
    for mark in report.marks:
        if mark.kind == "unknown":
            notes.append(f"not marked: {mark.place.file}, line {mark.place.line}: {mark.cause}")
    for kind, words in NOTES.items():
        names = [mark.name for mark in report.marks if mark.kind == kind]
        if names:
            notes.append(
                f"{words}: {'all' if len(names) == len(report.marks) else listing(names, 4)}"
            )
    saved = b"".join(file.read() for parts, file in files.items() if parts[-1].endswith(".ipynb"))
    lost = [m.name for m in report.marks if m.kind != "solved" and says_solved(saved, m.name)]
    if lost:
        notes.append(f"solved in the saved output, but not when run from the top: {listing(lost)}")
    unknown = list(report.unknown)
    for parts in (parts for parts in files if parts[-1] == MANIFEST):
        with suppress(BadInput):  # The teacher says what counts, so that file is not needed.
            unknown += unknown_in(keys_in(files[parts].read(), MANIFEST))
    if unknown:
        notes.append(f"not known to this release: {listing(dict.fromkeys(unknown))}")
    return "; ".join(note.rstrip(".") for note in dict.fromkeys(notes))


def says_solved(notebook: bytes, name: str) -> bool:
    """Whether a line of its output, as JSON has it, is what `kata.test` says of a pass."""
    return any(f"{start}{name} is solved.".encode() in notebook for start in ('"', r"\n"))


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula, unless a quote comes first."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
