"""The exercises, read from the real source: a test class named after a function makes it one."""

import ast
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..bad_input import BadInput
from ..sources import KATAS, MODULES, ROOT
from ..wording import listing

Definition = ast.FunctionDef | ast.ClassDef

REASONING = "reasoning"  # the kata that is part of the default path
LAST_DERIVATION = "times_wrong"  # Up to here that kata comes before the checker, and then after it.
# These come ready written. A folder whose list names one of them still has it as an exercise.
READY = {"progress", "growth", "floor", "ceiling", "first_failure", "tightness", "newton_step"}
LATER = {"one_update", "plain_loop", "rescale"}  # The modules of an early folder lack these.


class Exercise(NamedTuple):
    name: str
    source: Path  # the reference module
    tests: Path
    test_class: str

    @property
    def module(self) -> str:
        return self.source.stem

    @property
    def key(self) -> str:
        return f"{self.module}.{self.name}"

    @property
    def node(self) -> Definition:
        return definitions(read(self.source))[self.name]


@cache
def read(path: Path) -> str:
    return path.read_text("utf-8")


@cache
def definitions(source: str) -> dict[str, Definition]:
    return {node.name: node for node in ast.parse(source).body if isinstance(node, Definition)}


def exercises_in(tests: Path, modules: list[Path]) -> list[Exercise]:
    homes = {
        name.replace("_", "").lower(): (name, module)
        for module in modules
        for name in re.findall(r"^(?:def|class) (\w+)", read(module), re.M)
    }
    found = []
    for title in re.findall(r"^class Test(\w+)", read(tests), re.M):
        if title.lower() in homes:
            name, module = homes[title.lower()]
            found.append(Exercise(name=name, source=module, tests=tests, test_class=f"Test{title}"))
    return found


@cache
def katas() -> list[str]:
    """Their names, in the order of the "Kata N" that opens each docstring; the others come last."""

    def rung(path: Path) -> tuple[float, str]:
        found = re.match(r'"""Kata (\d+)', read(path))
        return float(found[1] if found else "inf"), path.name

    paths = [path for path in KATAS.glob("*.py") if path.with_name(f"test_{path.name}").exists()]
    return [path.stem for path in sorted(paths, key=rung)]


def kata(name: str) -> list[Exercise]:
    stem = re.sub("[- ]", "_", name.lower())
    if stem not in katas():
        raise BadInput(f"there is no kata {name!r}; the katas are {', '.join(katas())}")
    return exercises_in(KATAS / f"test_{stem}.py", [KATAS / f"{stem}.py"])


def main_path() -> list[Exercise]:
    """The rules, then the proof: derived, checked and broken."""
    modules = [ROOT / f"{name}.py" for name in MODULES]
    rules = exercises_in(ROOT / "test_perceptron.py", modules)
    checker = exercises_in(ROOT / "test_proofs.py", modules)
    reasoning = kata(REASONING)
    cut = [exercise.name for exercise in reasoning].index(LAST_DERIVATION) + 1
    return rules + reasoning[:cut] + checker + reasoning[cut:]


@cache
def everything() -> list[Exercise]:
    return main_path() + [e for name in katas() if name != REASONING for e in kata(name)]


def with_keys(keys: Iterable[str]) -> list[Exercise]:
    wanted = set(keys)
    return [exercise for exercise in everything() if exercise.key in wanted]


def exercises_named(name: str) -> list[Exercise]:
    """The exercise with this name, or else all those of the kata with this name."""
    wanted, known = name.replace("-", "_"), everything()
    found = [e for e in known if wanted in (e.name, e.key)][:1]
    if not found and wanted in katas():
        found = [e for e in kata(wanted) if e.name not in READY]
    if not found:
        names = listing((e.name for e in known if e.name not in READY), 99)
        raise BadInput(f"there is no exercise {name!r}; they are {names}")
    return found


def chosen(through: str | None = None, kata_names: Iterable[str] = ()) -> list[Exercise]:
    """What --through and --kata set."""
    known, names = everything(), list(kata_names)
    path = main_path()
    if through is not None:
        path = known[: known.index(exercises_named(through)[-1]) + 1]
    further = [e for name in (katas() if "all" in names else names) for e in kata(name)]
    return with_keys(e.key for e in path + further if e.name not in READY)


class Words(NamedTuple):
    about: str = ""
    hint: str = ""
    more: str = ""
    example: str = ""  # code that shows a new piece of Python


@cache
def course() -> dict[str, dict[str, str]]:
    import tomllib

    return tomllib.loads(read(Path(__file__).with_name("course.toml")))


def words_for(exercise: Exercise) -> Words:
    return Words(**course().get(exercise.name, {}))


def introduction(exercise: Exercise) -> list[str]:
    """The paragraphs that open a further kata, if this is its first exercise."""
    if exercise.module in (*MODULES, REASONING) or exercise != kata(exercise.module)[0]:
        return []
    return (ast.get_docstring(ast.parse(read(exercise.source))) or exercise.module).split("\n\n")
