"""The exercises, read from the real source: a test class named after a function makes it one."""

import ast
import re
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from ..bad_input import BadInput
from ..sources import KATAS, MODULES, ROOT
from .guides import Guide, guide_for

Definition = ast.FunctionDef | ast.ClassDef

REASONING = "reasoning"  # the kata that is part of the default path
LAST_DERIVATION = "times_wrong"  # Up to here that kata comes before the checker, and then after it.
BLANK = "raise NotImplementedError  # Your code goes here."
GIVEN = {"validate", "initial_weights", "plain", "flat"}  # Calls of these are no part of a task.
SPOILERS = ["tight"]  # It answers meets_the_bound, so a folder lacks it, and the tests that use it.
PROOF = re.compile(r'(?<=\.)\s+Proof\b[^"]*(?=""")')  # from that word to a docstring's end


class Exercise(NamedTuple):
    name: str
    module: str
    source: Path  # of the reference
    tests: Path
    test_class: str

    @property
    def key(self) -> str:
        return f"{self.module}.{self.name}"

    @property
    def guide(self) -> Guide:
        return guide_for(self.name)

    @property
    def node(self) -> Definition:
        return definitions(read(self.source))[self.name]

    @property
    def reference(self) -> str:
        lines = read(self.source).split("\n")
        return "\n".join(lines[self.node.lineno - 1 : self.node.end_lineno])

    @property
    def blank(self) -> str:
        return handout(self.reference, blanks=[self.name])


@cache
def read(path: Path) -> str:
    return path.read_text("utf-8")


@cache
def definitions(source: str) -> dict[str, Definition]:
    return {node.name: node for node in ast.parse(source).body if isinstance(node, Definition)}


# ── Which exercises there are, and in what order ──


def exercises_in(tests: Path, modules: list[Path]) -> list[Exercise]:
    candidates = {
        f"test{name.replace('_', '').lower()}": (name, module)
        for module in modules
        for name in re.findall(r"^(?:def|class) (\w+)", read(module), re.M)
    }
    found = []
    for title in re.findall(r"^class (Test\w+)", read(tests), re.M):
        if title.lower() in candidates:
            name, source = candidates[title.lower()]
            found.append(
                Exercise(
                    name=name, module=source.stem, source=source, tests=tests, test_class=title
                )
            )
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


@cache
def main_path() -> list[Exercise]:
    """The rules, then the proof: written, checked and broken."""
    modules = [ROOT / f"{name}.py" for name in MODULES]
    rules = exercises_in(ROOT / "test_perceptron.py", modules)
    checker = exercises_in(ROOT / "test_proofs.py", modules)
    reasoning = kata(REASONING)
    cut = [exercise.name for exercise in reasoning].index(LAST_DERIVATION) + 1
    return rules + reasoning[:cut] + checker + reasoning[cut:]


@cache
def everything() -> list[Exercise]:
    return main_path() + [e for name in katas() if name != REASONING for e in kata(name)]


def with_keys(keys: Collection[str]) -> list[Exercise]:
    return [exercise for exercise in everything() if exercise.key in keys]


def exercises_named(name: str) -> list[Exercise]:
    """The exercise with this name, or else all those of the kata with this name."""
    wanted = name.replace("-", "_")
    found = [exercise for exercise in everything() if wanted in (exercise.name, exercise.key)]
    if not found and wanted in katas():
        found = [exercise for exercise in kata(wanted) if exercise.guide.status == "set"]
    if not found:
        names = ", ".join(e.name for e in everything() if e.guide.status == "set")
        raise BadInput(f"there is no exercise {name!r}; the exercises are {names}")
    return found


def chosen(through: str | None = None, kata_names: Collection[str] = ()) -> list[Exercise]:
    """What --through and --kata set. Retired exercises are set only if --through names one."""
    path, statuses = main_path(), {"set"}
    if through is not None:
        last = exercises_named(through)[-1]
        path = everything()[: everything().index(last) + 1]
        if last.guide.status == "retired":
            statuses.add("retired")
    further = [e for name in (katas() if "all" in kata_names else kata_names) for e in kata(name)]
    return with_keys({e.key for e in path + further if e.guide.status in statuses})


def introduction(exercise: Exercise) -> list[str]:
    """The paragraphs that open a further kata, if this is its first exercise."""
    if exercise.module in (*MODULES, REASONING) or exercise != kata(exercise.module)[0]:
        return []
    return (docstring(ast.parse(read(exercise.source))) or exercise.module).split("\n\n")


def names_defined(text: str) -> set[str]:
    """The names that some text seems to give a meaning. It need not be valid Python."""
    found = re.findall(r"\b(?:def|class|as)\s+(\w+)|^(\w+)\s*(?::.*)?=", text, re.M)
    return {name for groups in found for name in groups if name}


# ── The source as a learner gets it ──


def handout(source: str, blanks: Iterable[str] = (), left_out: Collection[str] = ()) -> str:
    """A module with these functions blank, those definitions left out, and no proof given away.

    A blank keeps its signature, its docstring and its checks of the input.
    """
    nodes, lines = definitions(source), source.split("\n")
    cuts: list[tuple[int, int | None, list[str]]] = []  # lines[start:end], and what replaces them
    for function in (function for name in blanks for function in functions_of(nodes[name])):
        kept = function.body[:1] if docstring(function) else []
        kept += filter(is_given, function.body[:-1])
        start = max((s.end_lineno or 0 for s in kept), default=function.body[0].lineno - 1)
        cuts.append((start, function.end_lineno, [" " * function.body[0].col_offset + BLANK]))
    for node in nodes.values():
        for part in [node] if node.name in left_out else functions_of(node):
            if part.name in left_out or names_in(part).intersection(left_out):
                above = "\n".join(lines[: first_line(part) - 1]).rstrip()  # less its empty lines
                cuts.append((above.count("\n") + 1, part.end_lineno, []))
    for start, end, replacement in sorted(cuts, reverse=True):
        lines[start:end] = replacement
    text = "\n".join(lines).replace("from perceptron_kata.katas.chains ", "from chains ")
    for name in left_out:
        text = re.sub(rf"^(from .*), {name}\b", r"\1", text, flags=re.M)
    return PROOF.sub("", text)


def docstring(node: Definition | ast.Module) -> str:
    """Without its indent. To have `ast` clean it would load `inspect`, which is slow."""
    first, newline, rest = (ast.get_docstring(node, clean=False) or "").partition("\n")
    return (first + newline + dedent(rest)).strip()


def names_in(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def first_line(node: Definition) -> int:
    return min(part.lineno for part in (node, *node.decorator_list))


def functions_of(node: Definition) -> list[ast.FunctionDef]:
    """A function, or the public methods of a class."""
    if isinstance(node, ast.FunctionDef):
        return [node]
    return [f for f in node.body if isinstance(f, ast.FunctionDef) and not f.name.startswith("_")]


def is_given(statement: ast.stmt) -> bool:
    """Whether a statement only checks or prepares the input."""
    if isinstance(statement, ast.If) and isinstance(statement.body[0], ast.Raise):
        return True
    return bool(names_in(statement) & GIVEN)
