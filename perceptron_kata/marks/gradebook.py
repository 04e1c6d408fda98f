"""Mark a whole class: each submission in a scratch copy and a process of its own."""

import os
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..bad_input import BadInput
from ..practice.exercises import Exercise
from ..wording import listing, printable
from .mark import Mark
from .process import NoGrader, grade
from .submission import files_of

MAX_BYTES = 50_000_000  # of one submission's code
NOTES = {
    "stuck": "does not end",
    "exit": "exits",
    "missing": "missing",
    "blank": "blank",
}


class Row(NamedTuple):
    submission: str
    solved: Sequence[bool]
    note: str

    def cells(self) -> list[object]:
        marks = [1 if solved else 0 for solved in self.solved]
        return [as_text(self.submission), sum(marks), len(marks), *marks, as_text(self.note)]


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula, unless a quote comes first."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def rows_for(paths: Sequence[str], exercises: list[Exercise]) -> Iterator[Row]:
    pool = ThreadPoolExecutor(cores())
    try:
        yield from pool.map(lambda path: row_for(path, exercises), paths)
    finally:
        pool.shutdown(cancel_futures=True)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def row_for(name: str, exercises: list[Exercise]) -> Row:
    nothing = [False] * len(exercises)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            marks, _, refusal = grade(copied(Path(name), Path(scratch)), exercises, explain="none")
        except NoGrader:  # Then nobody can be marked, and nobody may get a 0.
            raise
        except (BadInput, OSError) as error:
            return Row(name, nothing, f"not marked: {error}")
    if refusal:
        return Row(name, nothing, f"not marked: {refusal}")
    return Row(name, [mark.failure is None for mark in marks], note_on(marks))


def copied(path: Path, scratch: Path) -> Path:
    if not path.is_dir() and path.suffix.lower() not in (".py", ".ipynb"):
        raise BadInput("this is no folder, .py file or notebook")
    files = files_of(path)
    if not any(file.stat().st_size for file in files):
        raise BadInput("it is empty, or has no .py file or notebook at its top")
    if sum(file.stat().st_size for file in files) > MAX_BYTES:
        raise BadInput(f"it is past the limit of {MAX_BYTES // 10**6} MB")
    for file in files:
        shutil.copyfile(file, scratch / file.name)
    return scratch if path.is_dir() else scratch / path.name


def note_on(marks: Sequence[Mark]) -> str:
    """What a 0 alone would not tell."""
    failures = [(mark.name, mark.failure) for mark in marks if mark.failure]
    unknown = [f"{f.file}, line {f.line}: {f.cause}" for _, f in failures if f.is_unknown]
    notes = list(dict.fromkeys(unknown))
    for kind, words in NOTES.items():
        names = [name for name, failure in failures if failure.kind == kind]
        if names:
            notes.append(f"{words}: {'all' if len(names) == len(marks) else listing(names, 4)}")
    return "; ".join(note.rstrip(".") for note in notes)
