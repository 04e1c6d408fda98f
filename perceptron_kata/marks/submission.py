"""What a learner hands in, as statements: from a folder, from one file, or from cells."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..bad_input import BadInput
from ..practice.exercises import Exercise
from ..practice.notebook_file import code_cells
from .limits import LEARNER


class Script(NamedTuple):
    """A file or a cell."""

    name: str
    text: str | bytes

    def line(self, number: int) -> str:
        lines = self.text.splitlines()[number - 1 : number]
        line = lines[0] if lines else ""
        return (line.decode("utf-8", "replace") if isinstance(line, bytes) else line).strip()

    def mentions(self, name: str) -> bool:
        """Whether it seems to define a name. It need not parse."""
        text = self.text.decode("utf-8", "replace") if isinstance(self.text, bytes) else self.text
        return bool(re.search(rf"^\W*((def|class)\s+{name}\b|{name}\s*=)", text, re.M))


class Statement(NamedTuple):
    script: Script
    node: ast.stmt


class Program:
    """Code that shares one namespace: a file, or all the cells of a notebook."""

    def __init__(self, name: str, scripts: Sequence[Script], is_notebook: bool = False) -> None:
        self.name, self.scripts, self.is_notebook = name, scripts, is_notebook

    @cached_property
    def parsed(self) -> list[ast.Module | SyntaxError]:
        return [parse(script) for script in self.scripts]

    @cached_property
    def statements(self) -> list[Statement]:
        trees = zip(self.scripts, self.parsed, strict=True)
        return [
            Statement(s, node) for s, t in trees if isinstance(t, ast.Module) for node in t.body
        ]

    def answer_to(self, name: str) -> Statement | tuple[Script, SyntaxError] | None:
        """The last statement that defines a name, or the syntax error that may hide it."""
        for script, tree in zip(reversed(self.scripts), reversed(self.parsed), strict=True):
            if isinstance(tree, SyntaxError):
                if not self.is_notebook or script.mentions(name):
                    return script, tree
                continue
            found = [node for node in tree.body if defines(node, name)]
            if found:
                return Statement(script, found[-1])
        return None

    def needed_by(self, answer: Statement) -> list[Statement]:
        """A notebook holds experiments too. An answer needs only what it draws on."""
        needed, names = {id(answer.node)}, names_read(answer.node)
        while True:
            found = [
                statement.node
                for statement in self.statements
                if id(statement.node) not in needed
                and names_changed(statement.node) & (names | {"*"})
            ]
            if not found:
                return [s for s in self.statements if id(s.node) in needed and s is not answer]
            needed.update(map(id, found))
            names.update(name for node in found for name in names_read(node))


def parse(script: Script) -> ast.Module | SyntaxError:
    try:
        tree = ast.parse(script.text, LEARNER + script.name)
        compile(tree, LEARNER + script.name, "exec")  # Some errors show only now.
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))
    for node in ast.walk(tree):  # A bare `except` would swallow the end of an endless loop.
        if not isinstance(node, ast.ExceptHandler):
            continue
        if node.type is None or ast.unparse(node.type) == "BaseException":
            node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)
    return tree


def defines(node: ast.stmt, name: str) -> bool:
    """By a def or a class, as a lambda or another function's name, or by importing it."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name == name
    if isinstance(node, ast.ImportFrom):
        ours = node.module in ("perceptron", "proofs", "datasets", "math")
        return not ours and any((alias.asname or alias.name) == name for alias in node.names)
    if isinstance(node, ast.Assign) and isinstance(
        node.value, ast.Lambda | ast.Name | ast.Attribute
    ):
        return any(isinstance(target, ast.Name) and target.id == name for target in node.targets)
    return False


def names_read(node: ast.stmt) -> set[str]:
    """The global names that a statement reads."""
    names = [inner for inner in ast.walk(node) if isinstance(inner, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return read
    local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    local |= {inner.arg for inner in ast.walk(node) if isinstance(inner, ast.arg)}
    shared = {n for inner in ast.walk(node) if isinstance(inner, ast.Global) for n in inner.names}
    return (read - local) | shared


def names_changed(node: ast.stmt) -> set[str]:
    """The global names that a statement binds, or whose values it may change."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    changed = set()
    for inner in ast.walk(node):
        if isinstance(inner, ast.alias):
            changed.add((inner.asname or inner.name).partition(".")[0])
        elif isinstance(inner, ast.FunctionDef | ast.ClassDef):
            changed.add(inner.name)
        elif isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
            changed.add(inner.id)
        elif isinstance(inner, ast.Subscript | ast.Attribute) and isinstance(inner.value, ast.Name):
            grows = isinstance(inner, ast.Attribute) and inner.attr in (
                "append",
                "extend",
                "update",
                "add",
            )
            if grows or isinstance(inner.ctx, ast.Store):
                changed.add(inner.value.id)
    return changed


class Submission(NamedTuple):
    programs: Sequence[Program]

    def candidates(self, exercise: Exercise) -> Iterator[Program]:
        """Where an answer may be: in the module of its own name first, and then in any other."""
        own = [program for program in self.programs if program.name == exercise.source.name]
        yield from own
        for program in self.programs:
            if program not in own and any(s.mentions(exercise.name) for s in program.scripts):
                yield program


def of_cells(name: str, cells: Iterable[tuple[str, str]]) -> Program:
    """Lines for IPython, such as %time or !pip, are no Python, and are passed over."""
    scripts = [Script(cell, re.sub(r"^[%!].*", "", text, flags=re.M)) for cell, text in cells]
    return Program(name, scripts, is_notebook=True)


def files_of(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = [*sorted(path.glob("*.py")), *sorted(path.glob("*.ipynb"))]
    tests = ("test_", "conftest", ".")
    return [file for file in files if file.is_file() and not file.name.startswith(tests)]


def read_submission(path: Path) -> Submission:
    programs = []
    for file in files_of(path):
        if file.suffix.lower() != ".ipynb":
            programs.append(Program(file.name, [Script(file.name, file.read_bytes())]))
            continue
        try:
            programs.append(of_cells(file.name, code_cells(file)))
        except BadInput:
            if file == path:  # In a folder, a damaged notebook must not spoil the modules.
                raise
    return Submission(programs)
