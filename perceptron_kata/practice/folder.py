"""The practice folder. Only `reset` changes a learner's file, and it keeps a copy first."""

import ast
import json
import re
from itertools import count
from pathlib import Path

from ..bad_input import BadInput
from ..files import write_whole
from ..sources import KATAS, MODULES, ROOT
from ..terminal import command
from .blanks import blank_of, blanked, reference_of
from .exercises import LATER, READY, Exercise, definitions, everything, read, with_keys

FORMAT = 1
MANIFEST = "kata.json"  # {"format": 1, "exercises": ["perceptron.dot", …]}: what is set, not solved

# With these of its own, the folder can sit inside another project.
SETTINGS = {
    "pytest.ini": (
        "[pytest]\ntestpaths = test_perceptron.py test_proofs.py test_*.py\naddopts = -x\n"
    ),
    "mypy.ini": "[mypy]\nstrict = True\nfiles = .\nexclude = (^|/)test_\n",
    ".gitignore": "__pycache__/\n.*_cache/\n",
}


def assigned(folder: Path) -> list[Exercise]:
    """The exercises that a folder sets."""
    if (folder / "perceptron_kata" / "practice").is_dir():
        raise BadInput(
            f"{folder} holds the solutions; name your practice folder, or make one with: "
            f"{command()} start practice"
        )
    keys = manifest(folder)
    if keys is None and not (folder / "perceptron.py").is_file():
        raise BadInput(f"{folder} is no practice folder; make one with: {command()} start DIR")
    found = in_the_modules(folder) if keys is None else with_keys(keys)
    if not found:
        raise BadInput(f"{folder / MANIFEST} sets no exercise; delete it to set them all")
    return found


def in_the_modules(folder: Path) -> list[Exercise]:
    """What a folder sets that has no manifest: all that its modules leave to the learner."""
    found = []
    for exercise in everything():
        path = folder / exercise.source.name
        ready = exercise.name in READY and "\n".join(reference_of(exercise)) in learners_text(path)
        absent = exercise.name in LATER and file_with(folder, exercise) is None
        if path.is_file() and not ready and not absent:
            found.append(exercise)
    return found


def manifest(folder: Path) -> list[str] | None:
    path = folder / MANIFEST
    if not path.exists():
        return None
    try:
        content = json.loads(path.read_bytes())
        newer, keys = content["format"] > FORMAT, [str(key) for key in content["exercises"]]
    except (ValueError, TypeError, KeyError):
        raise BadInput(f"{path} is damaged; delete it to set all the exercises") from None
    if newer:
        raise BadInput(f"{path} is from a newer release; upgrade perceptron-kata")
    return keys


def create(folder: Path, exercises: list[Exercise]) -> list[str]:
    """Add the files that these exercises need and the folder lacks. Return their names."""
    if folder.resolve() in (ROOT.resolve(), KATAS.resolve()):
        raise BadInput(f"{folder} holds the solutions; name a new folder, such as practice")
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file; name a folder")
    listed = manifest(folder)
    before = listed or [e.key for e in in_the_modules(folder)]
    keys = before + [e.key for e in exercises if e.key not in before]
    new = [exercise for exercise in exercises if exercise.key not in before]
    files = SETTINGS | files_for(with_keys(keys)) | supplements(folder, new)
    folder.mkdir(parents=True, exist_ok=True)
    added = [name for name in files if not (folder / name).exists()]
    for name in added:
        write_whole(str(folder / name), files[name].encode())
    if keys != listed:
        content = json.dumps({"format": FORMAT, "exercises": keys}, indent=2)
        write_whole(str(folder / MANIFEST), f"{content}\n".encode())
    return added


def files_for(exercises: list[Exercise]) -> dict[str, str]:
    """The lesson and the katas of these exercises, with their blanks, and their tests."""
    lesson = [e for e in everything() if e.module in MODULES]
    files = {}
    for source in dict.fromkeys(e.source for e in lesson + exercises):
        here = [e for e in everything() if e.source == source]
        names = [e.name for e in here if e.name not in READY or e in exercises]
        files[source.name] = blanked(read(source), names)
    return files | {e.tests.name: read(e.tests) for e in lesson + exercises}


def supplements(folder: Path, exercises: list[Exercise]) -> dict[str, str]:
    """An early folder gets the exercises that its modules lack in files beside them."""
    files = {}
    for module in dict.fromkeys(e.module for e in exercises if e.name in LATER):
        later = [e for e in everything() if e.module == module and e.name in LATER]
        lacking = [e for e in later if file_with(folder, e) is None]
        if lacking and (folder / f"{module}.py").exists():
            parts = [
                f'"""More exercises, which belong with {module}.py."""\n\n{imports_for(lacking)}'
            ]
            parts += ["\n".join(blank_of(exercise)) for exercise in lacking]
            files[f"more_{module}.py"] = "\n\n\n".join(parts) + "\n"
    return files


def imports_for(exercises: list[Exercise]) -> str:
    """The lines that import what their references use of the lesson."""
    used = {node.id for e in exercises for node in ast.walk(e.node) if isinstance(node, ast.Name)}
    used -= {exercise.name for exercise in exercises}
    lines = []
    for module in MODULES:
        offered = re.findall(r"^(?:def |class )?(\w+)(?:\(| = )", read(ROOT / f"{module}.py"), re.M)
        if used.intersection(offered):
            lines.append(f"from {module} import {', '.join(sorted(used.intersection(offered)))}")
    return "\n".join(lines)


def learners_text(path: Path) -> str:
    return path.read_text("utf-8-sig", "surrogateescape") if path.is_file() else ""


def file_with(folder: Path, exercise: Exercise) -> Path | None:
    """The learner's file in which an exercise is defined."""
    for name in f"{exercise.module}.py", f"more_{exercise.module}.py":
        if re.search(rf"^(def|class)\s+{exercise.name}\b", learners_text(folder / name), re.M):
            return folder / name
    return None


def span(source: str, name: str) -> tuple[int, int]:
    """The lines of a definition, from 0, even in a file that does not parse; else its end."""
    try:
        node = definitions(source)[name]
        return min(n.lineno for n in (node, *node.decorator_list)) - 1, node.end_lineno or 0
    except (SyntaxError, ValueError, KeyError):
        return span_by_indent(source.split("\n"), name)


def span_by_indent(lines: list[str], name: str) -> tuple[int, int]:
    """From the def line to the last that is indented under it, or that could stand nowhere else."""
    starts = [i for i, line in enumerate(lines) if re.match(rf"\s*(def|class)\s+{name}\b", line)]
    if not starts:
        return len(lines), len(lines)
    end = starts[0] + 1
    for i in range(end, len(lines)):
        if re.match(r"\s+\S|[)\]}]|(return|yield|else|elif)\b", lines[i]):
            end = i + 1
        elif lines[i].strip() and not lines[i].startswith("#"):
            break
    return starts[0], end


def reset(folder: Path, exercises: list[Exercise]) -> Path:
    """Blank some exercises of one module again. Return the copy of the file as it was."""
    path = file_with(folder, exercises[0]) or folder / exercises[0].source.name
    if not path.is_file():
        raise BadInput(f"{path} is missing; `start` adds it")
    copies = (folder / f"{path.name}.{n}.bak" for n in count(1))
    copy, original = next(copy for copy in copies if not copy.exists()), path.read_bytes()
    write_whole(str(copy), original)
    source = learners_text(path)
    for exercise in exercises:
        # An early folder has no `validate`: its initial_weights checks the input.
        early = "def validate" not in learners_text(folder / "perceptron.py")
        blank = [line for line in blank_of(exercise) if not (early and "validate(" in line)]
        lines, (start, end) = source.split("\n"), span(source, exercise.name)
        lines[start:end] = blank if start < len(lines) else ["", *blank, ""]
        source = "\n".join(lines)
    newline = "\r\n" if b"\r\n" in original else "\n"
    write_whole(str(path), source.replace("\n", newline).encode("utf-8", "surrogateescape"))
    return copy
