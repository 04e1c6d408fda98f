"""Why an answer fails. Only what has been shown is said, as a false cause is worse than none.

1. A test may say in its own words what is wrong.
2. The answer may behave as a known mistake does. Only then do we say what the learner meant.
3. Otherwise we state facts: what Python's error means, what kind of thing came back, and which
   one edit makes it pass. Failing those, we say which argument is unused, or which part is wrong.
"""

import ast
import linecache
import math
import re
from collections.abc import Mapping
from types import GeneratorType
from typing import Any

from ..sources import MODULES, ROOT
from ..wording import sentences
from .course import Definition, Exercise, definitions, read
from .edits import Edit, Function, edits_of, names_read
from .feedback import Mark, Place
from .grader import INPUTS, Answer, Grader, Verdict, place_at, place_of
from .guides import Mistake
from .limits import Outcome, apart, attempt
from .trials import Trial, agree, kind_of, same_outcome

PATIENCE = 12_000  # lines for one input, in learning how the answer behaves
SIFTING = 3000  # lines for one small input of an edited answer; its tests take about as many
WORK = 600_000  # characters compiled and lines run in the search for an edit: a second or less
NO_POWER = "^ is no power in Python. That is written **."
NO_SUM = "=+ is an = and a plus sign, so it replaces the old value and does not add to it."
LESSONS = {("^", "**"): NO_POWER, ("=+", "+="): NO_SUM}  # if an edit turns one into the other

Case = tuple[Trial, Outcome]  # an input of ordinary size, and what the answer makes of it


def explained(verdict: Verdict, grader: Grader) -> Mark:
    """The verdict's mark with its cause, if one can be shown."""
    mark, answer, refutation = verdict
    if not answer or not refutation or refutation.words or mark.kind not in ("wrong", "stuck"):
        return mark
    trials, node = list(grader.trials(answer.exercise, ordinary=True)), definition_of(answer)
    with apart(), grader.fitted(answer, answer.function):
        cases = [(trial, trial.outcome_of(answer.function, PATIENCE)) for trial in trials]
        cases.sort(key=lambda case: case[1].cost)
        missed = [(trial, got) for trial, got in cases if not same_outcome(trial.expected, got)]
        mistake = known_mistake(answer.exercise, grader, missed + cases) if missed else ""
        quick = [trial for trial, got in cases if got.cost < SIFTING // 2]
        sieve = [trial for trial, _ in missed[:3]] + quick
        work = WORK // 10 if mistake else WORK  # For a known mistake, an edit only gives the line.
        found = node and mending_edit(node, answer, grader, sieve, work)
    edit, place = found or ("", mark.place)
    meaning = mark.cause or error_in_plain_words(refutation.error)
    cause = mistake or sentences(meaning or wrong_kind(cases, mark, node), edit)
    return Mark(
        name=mark.name,
        kind=mark.kind,
        place=place,
        cause=cause or sentences(unused_argument(answer, node), wrong_part(cases)) or None,
        evidence=mark.evidence,
        printed=mark.printed,
    )


# ── Known mistakes ──


def made(mistake: Mistake, edit: Mapping[str, str], exercise: Exercise, grader: Grader) -> Any:
    """The reference, edited to make a mistake."""
    heading, quotes, code = exercise.reference.rpartition('"""')
    for old, new in edit.items():
        if old not in code:
            raise ValueError(f"a mistake in {exercise.name} edits {old!r}, which is not there")
        code = code.replace(old, new)
    names = vars(grader.module("perceptron")) | vars(grader.module(exercise.module))
    names |= {"math": math, "helper": mistake.helper}
    exec(compile(heading + quotes + code, "<a known mistake>", "exec"), names)
    return names[exercise.name]


def known_mistake(exercise: Exercise, grader: Grader, cases: list[Case]) -> str:
    """The words for the mistake that behaves as the answer does, in every case."""
    for mistake in exercise.guide.mistakes:
        for version in (made(mistake, edit, exercise, grader) for edit in mistake.edits):
            if all(same_outcome(t.outcome_of(version, PATIENCE), got) for t, got in cases):
                return mistake.words
    return ""


# ── One edit ──


def mending_edit(
    node: ast.stmt, answer: Answer, grader: Grader, sieve: list[Trial], work: int
) -> tuple[str, Place] | None:
    """Words for an edit with which the answer passes its tests and three times its inputs.

    The sieve has small inputs, and first some that the answer gets wrong. Most edits fail there.
    """
    function = Function(ast.unparse(node))
    tried, trials = {function.source}, list(grader.trials(answer.exercise, 3 * INPUTS))
    for edit in edits_of(function):
        if work <= 0:
            break
        if edit.source in tried:
            continue
        tried.add(edit.source)
        work -= len(edit.source)
        edited = defined(edit.source, answer)
        if edited is None:
            continue
        for trial in sieve:
            got = trial.outcome_of(edited, SIFTING)
            work -= got.cost
            if not same_outcome(trial.expected, got):
                break
        else:
            if not grader.refute(answer, edited, trials, 4 * PATIENCE):
                return told(edit, function, node, answer.place.file)
            work -= SIFTING
    return None


def statements_to(line: float, tree: ast.AST) -> list[ast.stmt]:
    """Those that begin in this line or above it, in the order of the text."""
    found = [node for node in ast.walk(tree) if isinstance(node, ast.stmt) and node.lineno <= line]
    return sorted(found, key=lambda node: (node.lineno, node.col_offset))


def definition_of(answer: Answer) -> ast.stmt | None:
    """The statement that defines an answer, less its docstrings, if Python has kept its text."""
    text = "".join(linecache.getlines(answer.place.file))
    statements = attempt(lambda: ast.parse(text).body).value or []
    node: ast.stmt | None = next((s for s in statements if answer.place.line <= s.end_lineno), None)
    for owner in ast.walk(node) if node else ():
        if isinstance(owner, Definition) and ast.get_docstring(owner, clean=False):
            owner.body = owner.body[1:] or [ast.copy_location(ast.Pass(), owner)]
    return node


def defined(source: str, answer: Answer) -> Any:
    """What this text makes of the exercise's name, or None. It need not even compile."""
    names: dict[str, Any] = {}
    home = answer.own.__globals__
    attempt(lambda: exec(compile(source, "<an edit>", "exec"), home, names), PATIENCE)
    return names.get(answer.exercise.name)


def told(edit: Edit, function: Function, node: ast.stmt, file: str) -> tuple[str, Place]:
    """An edit in words, and its line as the learner wrote it."""
    index = len(statements_to(edit.line, function.tree)) - 1
    place = place_at(file, statements_to(math.inf, node)[index].lineno)
    if edit.action:
        return f"One edit mends it: it passes every test if {edit.action}.", place
    line = ast.unparse(statements_to(edit.line, ast.parse(edit.source))[-1]).partition("\n")[0]
    lessons = [words for (old, new), words in LESSONS.items() if old in place.text and new in line]
    action = f"this line is changed to `{line}`"
    return sentences(*lessons, f"One edit mends it: it passes every test if {action}."), place


# ── What is plain from the results ──


def wrong_kind(cases: list[Case], mark: Mark, node: ast.stmt | None) -> str:
    results = [(trial.expected.value, got.value) for trial, got in cases if got.value]
    results = [(wanted, got) for wanted, got in results if wanted.value is not None]
    verb = "yield" if any(wanted.type is GeneratorType for wanted, _ in results) else "return"
    if any(nothing := [got.value is None for _, got in results]):
        when = "for any input, as print and .append do" if all(nothing) else "for some inputs"
        return f"It gives None {when}. It must {verb} its result."
    if mark.evidence["got"].startswith("None,") and isinstance(node, ast.ClassDef):
        return f"{mark.evidence['input'].partition('(')[0]} gives None. It must return a result."
    if verb == "yield" and not any(isinstance(got.value, list) for _, got in results):
        return f"It returns {kind_of(results[0][1].type)}. It must yield its results one by one."
    if verb == "return" and (kinds := mismatch([(w.type, g.type) for w, g in results])):
        return f"It returns {kinds[1]}, and it should return {kinds[0]}."
    lists = [(w.value, g.value) for w, g in results if is_filled(w.value) and is_filled(g.value)]
    if kinds := mismatch([(type(wanted[0]), type(got[0])) for wanted, got in lists]):
        return f"The first item that it gives is {kinds[1]}, and it should be {kinds[0]}."
    return ""


def mismatch(types: list[tuple[type, type]]) -> tuple[str, str] | None:
    """Two different kinds in words, if all these pairs are of those two."""
    kinds = {(kind_of(wanted), kind_of(got)) for wanted, got in types}
    return kinds.pop() if len(kinds) == 1 and len(set(*kinds)) == 2 else None


def is_filled(value: Any) -> bool:
    return isinstance(value, tuple | list) and len(value) > 0


def wrong_part(cases: list[Case]) -> str:
    """Whether it gives too few or too many items, or records with only a few wrong fields."""
    runs = [(trial.expected.value.value, got.value.value) for trial, got in cases if got.value]
    if not all(isinstance(value, tuple | list) for run in runs for value in run):
        return ""
    pairs = [pair for wanted, got in runs for pair in zip(wanted, got, strict=False)]
    too_long = {len(got) > len(wanted) for wanted, got in runs if len(got) != len(wanted)}
    if pairs and len(too_long) == 1 and all(agree(wanted, got) for wanted, got in pairs):
        fault = "goes on after the end" if too_long == {True} else "stops too early"
        return f"What it gives is right as far as both go, but it {fault}."
    fields = getattr(pairs[0][0], "_fields", ()) if pairs else ()
    if too_long or not all(is_filled(got) and len(got) == len(fields) for _, got in pairs):
        return ""
    wrong = [f for i, f in enumerate(fields) if not all(agree(a[i], b[i]) for a, b in pairs)]
    if 0 < len(wrong) < len(fields) / 2:
        return f"In what it yields, all is right but for {' and '.join(wrong)}."
    return ""


def unused_argument(answer: Answer, node: ast.stmt | None) -> str:
    for name in [a.arg for a in ast.walk(node) if isinstance(a, ast.arg)] if node else ():
        if node and name in names_read(answer.exercise.node) - names_read(node):
            return f"Your lines never use the argument `{name}`, and the result depends on it."
    return ""


# ── Python's errors in a beginner's words, where Python's own are not plain ──

ONCE = "An iterator hands out its items one by one, and only once."
MEANINGS = {  # by what the error's message matches
    "cannot access local variable": "A variable is used here before it has been given a value.",
    "'tuple' object (does not support item|has no attribute '(append|extend|insert|pop)')": (
        "A tuple cannot be changed. Build a new one, or work in a list and end with tuple(…)."
    ),
    "can only concatenate (tuple|list)": (
        "+ joins a tuple only to a tuple, and a list to a list. It never adds their entries."
    ),
    "can't multiply sequence": "* repeats a tuple or a list, and does not multiply its entries.",
    r"unsupported operand type\(s\) for \^": NO_POWER,
    r"(operand type|must be real number).*\b(tuple|list)\b": (
        "This works on numbers, and here it gets a whole tuple or list."
    ),
    r"'(\w*iterator|generator|zip|map|enumerate)' (has no len|object is not subscriptable)": (
        f"len does not work here, nor an index. {ONCE} Loop over it, or make a list of it first."
    ),
    "'(function|method)' (object is not (iterable|subscriptable)|(object )?has no)": (
        "A function stands here where its result is needed. Call it, with brackets."
    ),
    "'NoneType'": "A value here is None. A function with no result gives that, as .append does.",
    "'str'|concatenate str": "A string stands here. A number has no quotation marks around it.",
    "bad operand type|must be real number": "A number is needed here, and it gets something else.",
    "'(int|float)' (object is not (iter|subscript)|has no len)|iterable(, not)? (int|float)": (
        "A single number stands here, where a tuple or a list is needed."
    ),
    "object is not callable": "Brackets here call something that is no function.",
    "as an integer|must be integers": "A whole number is needed here, as for a range or an index.",
    r"floor\(\) missing 3": "floor here is the proof's claim. To round down, use math.floor.",
    "values to unpack": "There are not as many names here as values to put in them.",
    "index out of range": "An index here is past the end. The last one of n items is n − 1.",
    "division by zero": "This line divides by 0.",
    r"math range error|out of range'\)": "A number here grows too large for a float.",
    "expected a (positive|nonneg)": "This takes a root or a logarithm of a number that has none.",
    "iterable argument is empty": f"min or max gets nothing to choose from here. {ONCE}",
    "maximum recursion depth": "This call leads back to itself, without end.",
    r"vectors of unequal length: \d|zip\(\) argument 2 is (shorter|longer)": (
        "This line pairs up two sequences of unequal length."
    ),
    "EOF when reading": "input() has nobody to ask. The values come in as the arguments.",
}


def error_in_plain_words(error: BaseException | None) -> str:
    """Only for an error that passed through the learner's own lines."""
    if place_of(error) is None:
        return ""
    if type(error) is NameError and error.name:
        return unknown_name(error.name)
    return next((words for key, words in MEANINGS.items() if re.search(key, str(error))), "")


def unknown_name(name: str) -> str:
    homes = [module for module in MODULES if name in definitions(read(ROOT / f"{module}.py"))]
    if hasattr(math, name):
        homes.insert(0, "math")
    if homes:
        return f"{name} was never imported here. Add: from {homes[0]} import {name}"
    if name in ("math", "random", "itertools", "operator"):
        return f"{name} was never imported here. Add: import {name}"
    return f"The name {name} was never defined or imported here, or it is misspelled."
