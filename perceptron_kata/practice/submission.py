"""Run the files and notebooks of a submission from the top, and mark the answers in them.

Each statement is run by itself, and whatever fails is passed over. An exercise is tested at each
`kata.test` that names it, and at the end. It earns its mark if it passes once, in any file.
"""

import ast
import builtins
import linecache
import re
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import chdir, suppress
from importlib.util import decode_source
from io import StringIO
from pathlib import Path
from types import ModuleType
from typing import Any

from ..bad_input import BadInput
from ..sources import MODULES, PACKAGE
from .course import Exercise, everything, katas, names_defined
from .feedback import Mark, Place
from .grader import (
    Grader,
    Verdict,
    exercise_called,
    is_ours,
    own_code,
    place_at,
    place_of,
    words_of,
)
from .handin import is_code
from .limits import Stuck, attempt
from .notebook import code_cells

# What IPython runs, but Python cannot read: %magic, !shell, x = !shell, ?help and help?.
IPYTHON_LINE = re.compile(r"(\s*)(?:[%!?].*|[\w\s,.()]+=\s*[%!].*|[\w.*]+\?\??\s*)")
TIMED_LINE = re.compile(r"^(\s*(?:\w+\s*=\s*)?)%time\s+", re.M)
RUNS_ITS_CELL = ("%%time", "%%capture", "%%prun")
PROMPT = re.compile(r"^(?:>>>|\.\.\.|In \[\d+\]:| *\.{3,}:)(?: |$)", re.M)  # IPython drops these.


class Submission:
    """The code under a folder.

    `announce` is told of each "step" and "import", as either might hang or end the process. The
    steps in `lost` did so in an earlier process, and each comes with the words for what it did.
    """

    def __init__(
        self, root: Path, lost: Mapping[str, str], announce: Callable[[str, str], None]
    ) -> None:
        self.lost, self.announce, self.grader = lost, announce, Grader()
        paths = sorted(filter(is_code, root.rglob("*")), key=lambda path: (len(path.parts), path))
        self.programs = {path: Program(self, path, root) for path in paths if path.is_file()}
        self.wanted: list[Exercise] = []  # those that have not passed yet
        self.unknown: list[str] = []  # names in test cells that this release has no exercise for
        self.passed_over: list[str] = []  # words for each statement that failed

    def verdicts(self, exercises: list[Exercise]) -> list[Verdict]:
        self.wanted = list(exercises)
        homes = {exercise.source.name for exercise in exercises}
        for program in sorted(self.programs.values(), key=lambda p: p.path.name not in homes):
            if len(self.programs) == 1 or any(map(program.may_answer, self.wanted)):
                program.run()
                program.test(self.wanted)
        if not any(program.work() for program in self.programs.values()):
            for program in self.programs.values():  # Any work is in what cannot be read.
                if program.unreadable:
                    program.verdicts = {e: program.verdict_on(e) for e in exercises}
        return [self.verdict_on(exercise) for exercise in exercises]

    def verdict_on(self, exercise: Exercise) -> Verdict:
        """A pass; or else the failure in the file where most work was done, not in a handout."""

        def rank(program: Program) -> tuple[bool, bool, int, bool]:
            kind = program.verdicts[exercise].mark.kind
            is_home = program.path.name == exercise.source.name
            return kind == "solved", kind != "missing", program.work(), is_home

        tried = [program for program in self.programs.values() if exercise in program.verdicts]
        if not tried:
            return self.grader.judge(exercise, None, {})
        return max(tried, key=rank).verdicts[exercise]


class Program:
    """Code that shares one namespace: a file, or all the cells of a notebook."""

    def __init__(self, submission: Submission, path: Path, root: Path) -> None:
        self.submission, self.path, self.name = submission, path, str(path.relative_to(root))
        self.is_notebook = path.suffix.lower() == ".ipynb"
        self.module: ModuleType | None = None  # until it is run
        self.verdicts: dict[Exercise, Verdict] = {}
        self.functions: dict[str, Any] = {}  # the last function that each name held
        self.undefined: dict[str, tuple[BaseException, Place]] = {}  # names whose statement failed
        self.asked: list[Exercise] = []  # what the running statement has told `kata` to test
        self.unreadable: tuple[str, Place] | None = None
        self.scripts: dict[str, str] = {}  # the text of the file, or of each cell, by its name
        try:
            if self.is_notebook:
                cells = code_cells(path.read_bytes())
                self.scripts = {f"{self.name}, cell {n}": text for n, text in cells.items()}
            else:
                self.scripts = {self.name: decode_source(path.read_bytes())}
        except (SyntaxError, ValueError) as error:
            words = str(error) if isinstance(error, BadInput) else "It is not saved as UTF-8 text."
            self.unreadable = words, Place(file=self.name, line=1)
        self.mentioned = names_defined("\n".join(self.scripts.values()))

    def may_answer(self, exercise: Exercise) -> bool:
        return self.path.name == exercise.source.name or exercise.name in self.mentioned

    def work(self) -> int:
        """How many of the exercises that were tested here have been begun."""
        return sum(v.mark.kind not in ("blank", "missing") for v in self.verdicts.values())

    # ── Running ──

    def run(self) -> ModuleType:
        if self.module is None:
            self.module = ModuleType("__main__" if self.is_notebook else self.path.stem)
            vars(self.module).update(self.first_names())
            sys.modules.setdefault(self.module.__name__, self.module)  # A dataclass looks there.
            sys.path.append(str(self.path.parent))
            with chdir(self.path.parent):
                for script, text in self.scripts.items():
                    for statement in self.statements(script, text):
                        self.execute(script, statement)
                        self.test(self.asked)
                        self.asked = []
        return self.module

    def first_names(self) -> dict[str, Any]:
        """One of our modules has what we wrote in it. Any other has what a notebook is given."""
        grader, stem = self.submission.grader, self.path.stem
        blanks = [exercise for exercise in everything() if exercise.guide.status != "ready"]
        if self.is_notebook or not is_ours(stem):
            names = grader.ready_made([*MODULES, *katas()], blanks)
            names |= {"kata": TestCells(self), "display": print}
        else:
            ours = grader.ready_made([stem], [e for e in everything() if e.module == stem])
            names = {k: v for k, v in ours.items() if getattr(v, "__module__", None) == stem}
        own_builtins = vars(builtins) | {"__import__": self.import_}
        return names | {"__file__": str(self.path), "__builtins__": own_builtins}

    def statements(self, script: str, text: str) -> Iterator[ast.stmt]:
        try:
            tree = self.parsed(script, self.without_magic(text) if self.is_notebook else text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            place = place_at(script, getattr(error, "lineno", None) or 1)
            if not self.is_notebook:
                self.unreadable = cannot_read(error), place
            failure = SyntaxError(getattr(error, "msg", error)), place
            self.undefined |= dict.fromkeys(names_defined(text), failure)
            return
        for node in tree.body:
            if isinstance(node, ast.Import):  # If one package is missing, the others still come.
                yield from (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
            elif not (isinstance(node, ast.Assign) and names_set_by(node) == {"kata"}):
                yield node  # All but the notebook's own line that would replace our `kata`.

    def parsed(self, script: str, text: str) -> ast.Module:
        """In a notebook, a line that only IPython can read does nothing. So no shell is run."""
        lines = StringIO(text).readlines()
        while True:
            linecache.cache[script] = len(text), None, lines, script
            try:
                return ast.parse("".join(lines), script)
            except SyntaxError as error:
                at = min(error.lineno or 1, len(lines)) - 1
                found = self.is_notebook and IPYTHON_LINE.fullmatch(lines[at].rstrip("\n"))
                if not found:
                    raise
                lines[at] = f"{found[1]}pass\n"

    def without_magic(self, cell: str) -> str:
        """A cell in which the magics that run or write Python have become plain Python."""
        cell = PROMPT.sub("", textwrap.dedent(cell))
        first, _, rest = cell.lstrip().partition("\n")
        magic, *arguments = first.split() or [""]
        if magic == "%%writefile" and arguments:
            with suppress(OSError):
                self.path.with_name(Path(arguments[-1]).name).write_text(rest, "utf-8")
        if magic.startswith("%%"):
            return self.without_magic(f"\n{rest}") if magic in RUNS_ITS_CELL else ""
        cell = re.sub(r"^%run +(?:-\w +)*(\w+)\.py *$", r"from \1 import *", cell, flags=re.M)
        return TIMED_LINE.sub(r"\1", cell)

    def execute(self, script: str, statement: ast.stmt) -> None:
        namespace, step = vars(self.run()), f"{script}, line {statement.lineno}"

        def action() -> None:
            exec(compile(ast.Module([statement]), script, "exec"), namespace)

        if step in self.submission.lost:
            error: BaseException | None = Stuck()
        else:
            self.submission.announce("step", step)
            error = attempt(action).error
        if error:
            line = error.lineno if isinstance(error, SyntaxError) else None
            place = place_of(error) or place_at(script, line or statement.lineno)
            self.undefined |= dict.fromkeys(names_set_by(statement), (error, place))
            stopped = self.submission.lost.get(step, "does not end")
            did = stopped if isinstance(error, Stuck) else f"raised {words_of(error)}"
            if not self.is_notebook:
                self.submission.passed_over.append(f"{step} was passed over, as it {did}")
        self.functions |= {name: value for name, value in namespace.items() if callable(value)}

    def import_(self, name: str, *rest: Any, **options: Any) -> ModuleType:
        """Our modules are the reference's, with whatever the learner has added to them."""
        neighbour = self.submission.programs.get(self.path.parent / f"{name}.py")
        if not is_ours(name):
            if neighbour:
                return neighbour.run()
            if name in sys.modules:  # It takes no time, and a loop may import it again and again.
                return builtins.__import__(name, *rest, **options)
            self.submission.announce("import", name)
            try:
                return builtins.__import__(name, *rest, **options)
            finally:
                self.submission.announce("imported", name)
        reference, view = self.submission.grader.module(name), ModuleType(name)

        def look_up(attribute: str) -> Any:
            if neighbour and not hasattr(reference, attribute) and not attribute.startswith("__"):
                return getattr(neighbour.run(), attribute)
            return getattr(reference, attribute)

        everything_in_it = [key for key in vars(reference) if not key.startswith("_")]
        vars(view).update(__getattr__=look_up, __all__=everything_in_it)
        return view

    # ── Testing ──

    def test(self, exercises: list[Exercise]) -> None:
        wanted = self.submission.wanted
        for exercise in [e for e in wanted if e in exercises]:
            if not self.is_notebook and not self.may_answer(exercise):
                continue  # It may import that name, as proofs.py imports dot.
            with chdir(self.path.parent):
                self.verdicts[exercise] = self.verdict_on(exercise)
            if self.verdicts[exercise].mark.kind == "solved":
                wanted.remove(exercise)

    def verdict_on(self, exercise: Exercise) -> Verdict:
        name, function = exercise.name, self.functions.get(exercise.name)
        if self.unreadable:
            cause, place = self.unreadable
            return Verdict(Mark(name, "unknown", place, cause=cause))
        if function is None and name in self.undefined:
            error, place = self.undefined[name]
            if isinstance(error, SyntaxError):
                return Verdict(Mark(name, "syntax", place, cause=cannot_read(error)))
            cause = f"Python could not define {name}: this line raised {words_of(error)}."
            return Verdict(Mark(name, "wrong", place, cause=cause))
        if own := own_code(function):
            place = Place(file=own.__code__.co_filename, line=own.__code__.co_firstlineno)
            step = f"{name} in {place.file}, line {place.line}"
            if did := self.submission.lost.get(step):
                return Verdict(lost_mark(name, place, did))
            self.submission.announce("step", step)
        return self.excused(self.submission.grader.judge(exercise, function, vars(self.run())))

    def excused(self, verdict: Verdict) -> Verdict:
        """An answer that needs what this machine lacks may well be right on the learner's."""
        error, place = verdict.refutation and verdict.refutation.error, verdict.mark.place
        if isinstance(error, NameError) and error.name in self.undefined:
            error, place = self.undefined[error.name]
        elif not isinstance(error, ModuleNotFoundError):
            return verdict
        if not may_be_the_machines(error):
            return verdict
        did = "takes too long" if isinstance(error, Stuck) else f"raised {words_of(error)}"
        cause = f"{verdict.mark.name} needs this line, which {did}."
        return Verdict(Mark(verdict.mark.name, "unknown", place, cause=cause))


class TestCells:
    """Stands in for a notebook's `kata`, and notes what is to be tested."""

    def __init__(self, program: Program) -> None:
        self.program = program

    def test(self, name: Any) -> None:
        try:
            self.program.asked.append(exercise_called(name))
        except BadInput:
            self.program.submission.unknown.append(str(name))

    def progress(self) -> None:
        self.program.asked += everything()


def may_be_the_machines(error: BaseException) -> bool:
    """Whether an error says that a package, a file or the time is lacking. Our code never is."""
    if isinstance(error, ImportError):
        package = (error.name or "").partition(".")[0]
        return package != PACKAGE.name and not is_ours(package)
    return isinstance(error, OSError | Stuck)


def names_set_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    nodes = list(ast.walk(statement))
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return names | {n.asname or n.name.split(".")[0] for n in nodes if isinstance(n, ast.alias)}


def cannot_read(error: BaseException) -> str:
    return f"Python cannot read this line: a syntax error ({getattr(error, 'msg', error)})."


def lost_mark(name: str, place: Place, did: str) -> Mark:
    """The mark of an answer that took its process with it."""
    if did == "does not end":
        cause = "This was stopped after several seconds. Is there an endless loop, or a wait?"
        return Mark(name, "stuck", place, cause=cause)
    got = "no result: Python itself ended, by an exit, a crash or a lack of memory"
    return Mark(name, "exit", place, evidence={"got": got})
