"""What is handed in: a file, a folder or a zip. Which files count?

A zip is read where it lies. Nothing is written but by `copy`, and that only under one folder.
"""

import re
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path, PurePath
from typing import NamedTuple

from ..bad_input import BadInput
from ..sources import LESSON, PACKAGE

MAX_BYTES, MAX_FILES = 50_000_000, 10_000  # of one student's work, unpacked
MAX_CLASS_BYTES = 1_000_000_000
MAX_ZIPS = 3  # one inside the other
NOT_WORK = {"__MACOSX", "__pycache__", "site-packages", "node_modules"}
ENVIRONMENT = {"pyvenv.cfg", "conda-meta"}  # A folder that holds one of these is an environment.
BESIDE_THE_PACKAGE = {*LESSON, PACKAGE.name, "tests", "benchmarks"}  # in a clone of the product
ZIP_ERRORS = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError


class File(NamedTuple):
    size: int
    read: Callable[[], bytes]


Files = dict[tuple[str, ...], File]  # by the parts of their paths


def suffix(name: str) -> str:
    return PurePath(name).suffix.lower()


def is_code(path: PurePath) -> bool:
    is_test = path.name.startswith(("test_", "conftest"))
    return suffix(path.name) == ".ipynb" or (suffix(path.name) == ".py" and not is_test)


def has_code(files: Files) -> bool:
    return any(is_code(PurePath(parts[-1])) and file.size for parts, file in files.items())


def files_at(path: Path) -> Files:
    if path.is_dir():
        return own_files(in_folder(path))
    if suffix(path.name) == ".zip":
        return in_zip(path, MAX_CLASS_BYTES)
    if suffix(path.name) not in (".py", ".ipynb"):
        raise BadInput("this is no folder, .py file, notebook or zip")
    return {(path.name,): File(size=path.stat().st_size, read=path.read_bytes)}


def in_folder(folder: Path) -> Files:
    """All its code, and as many of its other files as leave room for that."""
    files: Files = {}
    room = MAX_BYTES // 2
    for parent, folders, names in folder.walk():
        if parent != folder and ENVIRONMENT.intersection(folders + names):
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not is_skipped(name))
        for path in filter(Path.is_file, (parent / name for name in sorted(names))):
            size = path.stat().st_size
            if suffix(path.name) not in (".py", ".ipynb"):
                if size > room or len(files) > MAX_FILES // 2:
                    continue
                room -= size
            files[path.relative_to(folder).parts] = File(size=size, read=path.read_bytes)
    return files


def in_zip(source: Path | BytesIO, limit: int) -> Files:
    try:
        archive = zipfile.ZipFile(source)
    except ZIP_ERRORS:
        raise BadInput("the zip is damaged") from None

    def read(entry: zipfile.ZipInfo) -> bytes:
        try:
            with archive.open(entry) as file:
                return file.read(entry.file_size)  # and no more, whatever it really holds
        except ZIP_ERRORS:
            raise BadInput(f"{entry.filename} is damaged, or needs a password") from None

    files = {}
    for entry in archive.infolist():
        # Without drives, roots and (as they count as hidden) "..", no path leads out of a folder.
        safe = re.sub(r'[:*?"<>|]', "_", entry.filename)
        parts = tuple(part for part in re.split(r"[/\\]", safe) if part not in ("", "."))
        if parts and not safe.endswith(("/", "\\")):
            files[parts] = File(size=entry.file_size, read=partial(read, entry))
    return within(own_files(files), limit)


def is_skipped(name: str) -> bool:
    return name.startswith(".") or name in NOT_WORK


def own_files(files: Files) -> Files:
    """Without hidden files, environments, and any copy of the product."""
    foreign = set()
    for parts in files:
        foreign |= {parts[:i] for i, name in enumerate(parts) if i and name in ENVIRONMENT}
        if parts[-2:] == (PACKAGE.name, "__init__.py"):
            foreign |= {(*parts[:-2], name) for name in BESIDE_THE_PACKAGE}
    return {
        parts: file
        for parts, file in files.items()
        if not any(is_skipped(name) or parts[: i + 1] in foreign for i, name in enumerate(parts))
    }


def within(files: Files, limit: int) -> Files:
    if sum(file.size for file in files.values()) > limit:
        raise BadInput(f"unpacked, it is past the limit of {limit // 10**6:,} MB")
    return files


def unzipped(files: Files, depth: int = MAX_ZIPS) -> Files:
    """One student's files, where each zip has become a folder."""
    zips = [parts for parts in within(files, MAX_BYTES) if suffix(parts[-1]) == ".zip" and depth]
    found = {parts: file for parts, file in files.items() if parts not in zips}
    for parts in zips:
        try:
            inside = unzipped(in_zip(BytesIO(files[parts].read()), MAX_BYTES), depth - 1)
            found = within(found | {(*parts, *more): f for more, f in inside.items()}, MAX_BYTES)
        except BadInput:
            if not has_code(found):  # Beside the work, a zip of data must cost no mark.
                raise
    if len(found) > MAX_FILES:
        raise BadInput(f"it is past the limit of {MAX_FILES:,} files")
    return found


def copy(files: Files, folder: Path) -> None:
    folder.mkdir()
    for parts, file in within(files, MAX_BYTES).items():
        folder.joinpath(*parts[:-1]).mkdir(parents=True, exist_ok=True)
        folder.joinpath(*parts).write_bytes(file.read())
