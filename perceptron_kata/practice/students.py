"""Whose work is it? One student's answers never count for another, so where it is unclear, ask."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from ..bad_input import BadInput
from ..terminal import note
from ..wording import listing
from .course import BLANK, everything, names_defined
from .folder import MANIFEST
from .handin import Files, files_at, has_code, is_code, suffix, unzipped

UNPACK = "Unpack it into a folder, and mark FOLDER for one student or FOLDER/* for a class"


class Unclear(BadInput):
    """It may be one student's work, or several students'."""


class Student(NamedTuple):
    name: str
    work: Files | BadInput | OSError  # or why it cannot be marked


def students_at(paths: Sequence[str]) -> Iterator[Student]:
    """Each path is one student's, unless it is a class's zip, or they all look like classes."""
    all_like_classes = all(map(looks_like_a_class, paths))
    for name in paths:
        try:
            files = files_at(Path(name))
            if all_like_classes:
                advice = f"For a class, mark {os.path.join(name, '*')}; for one student, name the "
                raise unclear(rivals_in(files, folders_only=True), advice + "folder that counts")
            if os.path.isdir(name):
                yield Student(name=name, work=files)
            else:
                yield from rows_of(name, files)
        except (BadInput, OSError) as error:
            yield Student(name=name, work=error)


def looks_like_a_class(path: str) -> bool:
    with suppress(BadInput, OSError):  # Its row will say why it cannot be read.
        return os.path.isdir(path) and bool(rivals_in(files_at(Path(path)), folders_only=True))
    return False


def rows_of(name: str, files: Files) -> Iterator[Student]:
    students = students_in(files)
    others = [entry for entry in entries_of(files) if students and entry not in students]
    if others:
        note(f"These files in {name} are no code, and get no row: {listing(others, len(others))}.")
    students = students or {name: files}
    yield from map(Student._make, (students | groups_among(students)).items())


def unclear(names: list[str], advice: str) -> Unclear:
    question = "is this one student's work, or a class's?"
    return Unclear(f"{question} It holds {listing(names, 4)}. {advice}")


def entries_of(files: Files) -> dict[str, Files]:
    """The files and folders at the top, or inside the one folder or zip that wraps them all."""
    entries: dict[str, Files] = {}
    for parts, file in sorted(files.items()):
        entries.setdefault(parts[0], {})[parts] = file
    holders = [entry for entry in entries.values() if any(map(may_hold_work, entry))]
    if len(holders) == 1 and all(len(parts) > 1 for parts in holders[0]):
        return entries_of({parts[1:]: file for parts, file in holders[0].items()})
    return entries


def may_hold_work(parts: tuple[str, ...]) -> bool:
    return is_code(PurePath(parts[-1])) or suffix(parts[-1]) == ".zip"


def is_folder(entry: Files) -> bool:
    return any(len(parts) > 1 or suffix(parts[0]) == ".zip" for parts in entry)


def exercises_in(entry: Files, begun: bool = False) -> set[str]:
    """The exercises that its code defines; if `begun`, only in files that are not wholly blank."""
    found, names = set(), {e.name for e in everything() if e.guide.status != "ready"}
    try:
        code = [file.read() for parts, file in unzipped(entry).items() if is_code(PurePath(*parts))]
    except BadInput:
        return names  # It may hold any of them.
    for text in (content.decode("utf-8", "replace").replace("\\n", "\n") for content in code):
        here = names_defined(text) & names
        if not begun or text.count(BLANK) < len(here):
            found |= here
    return found


def students_in(files: Files) -> dict[str, Files] | None:
    """The work of each student in a class's zip, or None if the zip is one student's."""
    entries = entries_of(files)
    modules = {exercise.source.name for exercise in everything()}
    ours = [name for name in entries if name.removeprefix("more_") in modules]
    others = [name for name in entries if name not in ours and holds_work(name, entries[name])]
    if ours:  # This is a practice folder. With it may come one notebook, or one finished copy.
        begun = [name for name in others if exercises_in(entries[name], begun=True)]
        is_handout = not any(exercises_in(entries[name], begun=True) for name in ours)
        is_whole = MANIFEST in entries and not any(is_folder(entries[name]) for name in begun)
        if not begun or (len(others) == 1 and (is_handout or is_whole)):
            return None
    elif len(others) <= 1:
        return None
    elif "practice" not in others and not are_parts_of_one([entries[name] for name in others]):
        return {n: e for n, e in entries.items() if is_folder(e) or is_code(PurePath(n))}
    raise unclear(ours + others, UNPACK)


def holds_work(name: str, entry: Files) -> bool:
    return suffix(name) == ".ipynb" or bool(exercises_in(entry))


def are_parts_of_one(entries: list[Files]) -> bool:
    """Whether these are .py files that have no exercise in common, as one student's would."""
    loose = all(len(parts) == 1 and suffix(parts[0]) == ".py" for e in entries for parts in e)
    return loose and not set.intersection(*map(exercises_in, entries))


def rivals_in(files: Files, folders_only: bool) -> list[str]:
    """Its entries with work, if two of one kind answer the same exercise, as students' would."""
    entries = entries_of(files)
    if MANIFEST in entries or "perceptron.py" in entries:
        return []
    kinds = {name: "folder" if is_folder(e) else suffix(name) for name, e in entries.items()}
    names = [name for name in entries if kinds[name] == "folder" or not folders_only]
    begun = {name: exercises_in(entries[name], begun=True) for name in names}
    answers = Counter((kinds[name], exercise) for name in names for exercise in begun[name])
    return [name for name in names if begun[name]] if max(answers.values(), default=0) > 1 else []


def groups_among(students: dict[str, Files]) -> dict[str, Unclear]:
    """Those in a zip that may be several students, such as a folder for each tutorial group.

    One student may well hand in two copies of a file. If they all do, those may be students too.
    """
    folders, files = {}, {}
    for name, work in students.items():
        with suppress(BadInput):  # Its row will say why it cannot be read.
            if has_code(work := unzipped(work)):
                folders[name] = rivals_in(work, folders_only=True)
                files[name] = rivals_in(work, folders_only=False)
    rivals = files if all(files.values()) else folders
    return {name: unclear(names, UNPACK) for name, names in rivals.items() if names}
