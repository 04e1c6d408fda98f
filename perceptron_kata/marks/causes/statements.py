"""Edits that move, drop or change whole statements."""

import ast
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from .expressions import Common

Block = list[ast.stmt]
Compound = ast.For | ast.While | ast.If

TOO_DEEP = Common(
    "This line is indented one level too far: it does not belong to the block above it."
)
TOO_SHALLOW = "This line is indented one level too little: it belongs to the block above it."
OPERATORS = ast.Add, ast.Sub, ast.Mult, ast.Div


class BlockEdit(NamedTuple):
    owner: ast.AST
    field: str
    line: int
    words: str
    block: Block  # to stand in place of the owner's


def blocks(node: ast.AST) -> Iterator[tuple[ast.AST, str, Block]]:
    for field in "body", "orelse":
        block = getattr(node, field, [])
        if block:
            yield node, field, block
        for statement in block:
            yield from blocks(statement)


def block_edits(function: ast.FunctionDef) -> Iterator[BlockEdit]:
    for kind in changed, moved, dropped:
        for owner, field, block in blocks(function):
            for i, statement in enumerate(block):
                for line, words, start, end, new in kind(block, i):
                    located = [
                        ast.fix_missing_locations(ast.copy_location(s, statement))
                        if not hasattr(s, "lineno")
                        else s
                        for s in new
                    ]
                    whole = block[:start] + located + block[end:]
                    if whole:
                        yield BlockEdit(owner, field, line, words, whole)
    last = function.body[-1]
    for name in assigned_names(function) if not isinstance(last, ast.Return) else []:
        ending = ast.fix_missing_locations(
            ast.copy_location(ast.Return(ast.Name(name, ast.Load())), last)
        )
        words = "The result is worked out, but after this line no `return` hands it back."
        line = last.end_lineno or last.lineno
        yield BlockEdit(function, "body", line, words, [*function.body, ending])


Splice = tuple[int, str, int, int, Block]  # the line and words, and what replaces block[start:end]


def assigned_names(function: ast.FunctionDef) -> list[str]:
    names = [
        n.id for n in ast.walk(function) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    ]
    return list(dict.fromkeys([*names, *(argument.arg for argument in function.args.args[:1])]))


def with_body(compound: Compound, body: Block) -> Compound:
    other = copy(compound)
    other.body = body
    return other


def moved(block: Block, i: int) -> Iterator[Splice]:
    """A statement one level out of a loop or an `if`, or one level into it; or two swapped."""
    here = block[i]
    if isinstance(here, Compound):
        first, *_ = here.body
        *_, last = here.body
        if len(here.body) > 1:
            yield last.lineno, TOO_DEEP, i, i + 1, [with_body(here, here.body[:-1]), last]
            words = "This line is inside the block above it, so it starts afresh each time round."
            yield first.lineno, words, i, i + 1, [first, with_body(here, here.body[1:])]
        if isinstance(last, ast.If) and len(last.body) > 1 and not last.orelse:
            *kept, deepest = last.body
            inner = with_body(here, [*here.body[:-1], with_body(last, kept)])
            yield (
                deepest.lineno,
                TOO_DEEP.replace("one level", "two levels"),
                i,
                i + 1,
                [inner, deepest],
            )
        if isinstance(last, ast.If) and len(last.orelse) == 1:
            short = copy(last)
            short.orelse = []
            words = "This `else` decides inside the loop, before the loop has seen everything."
            yield (
                last.orelse[0].lineno,
                words,
                i,
                i + 1,
                [with_body(here, [*here.body[:-1], short]), *last.orelse],
            )
        if isinstance(here, ast.For) and isinstance(first, ast.For) and len(here.body) == 1:
            words = "These two loops are nested the wrong way round."
            yield here.lineno, words, i, i + 1, [with_body(first, [with_body(here, first.body)])]
        for j in range(max(0, i - 3), i):
            if isinstance(block[j], ast.Assign):
                words = Common(
                    "This line runs only once, and it is needed afresh each time round the loop."
                )
                inside = with_body(here, [block[j], *here.body])
                yield block[j].lineno, words, j, i + 1, [*block[j + 1 : i], inside]
        if i + 1 < len(block) and not isinstance(last, ast.Return | ast.Break | ast.Continue):
            after = block[i + 1]
            yield after.lineno, TOO_SHALLOW, i, i + 2, [with_body(here, [*here.body, after])]
    if i + 1 < len(block) and not is_docstring(here) and not isinstance(block[i + 1], ast.Return):
        words = Common("This line comes too early: the statement after it must come first.")
        yield here.lineno, words, i, i + 2, [block[i + 1], here]
        if i + 2 < len(block) and not isinstance(block[-1], ast.Return):
            words = "This line comes too early: the statements after it must come first."
            yield here.lineno, words, i, len(block), [*block[i + 1 :], here]


def is_docstring(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def dropped(block: Block, i: int) -> Iterator[Splice]:
    here = block[i]
    if not is_docstring(here) and not isinstance(here, ast.For | ast.While | ast.Raise):
        yield here.lineno, "This statement does harm, and is not needed.", i, i + 1, [ast.Pass()]
    if isinstance(here, ast.If) and here.orelse:
        words = "The `else` of this `if` does harm, and is not needed."
        yield here.lineno, words, i, i + 1, [ast.If(here.test, here.body, [])]


def changed(block: Block, i: int) -> Iterator[Splice]:
    for words, new in other_statements(block[i]):
        yield block[i].lineno, words, i, i + 1, [new]


def stored(node: ast.expr) -> ast.Name | ast.Subscript | ast.Attribute | None:
    """An expression as the target of an assignment, if it can be one."""
    if not isinstance(node, ast.Name | ast.Subscript | ast.Attribute):
        return None
    target = copy(node)
    target.ctx = ast.Store()
    return target


def other_statements(here: ast.stmt) -> Iterator[tuple[str, ast.stmt]]:
    if isinstance(here, ast.Assign):
        yield from for_an_assignment(here)
    elif isinstance(here, ast.AugAssign):
        for operator in OPERATORS:
            if not isinstance(here.op, operator):
                words = "The operator that updates this variable is not the right one."
                yield words, ast.AugAssign(here.target, operator(), here.value)
        words = "This builds on the old value, where it should replace it."
        yield words, ast.Assign([here.target], here.value)
    elif isinstance(here, ast.Expr) and not is_docstring(here):
        yield from for_a_lone_expression(here.value)
    elif isinstance(here, ast.Return) and here.value:
        words = "`return` ends the function at once. To hand out a value and go on, `yield` it."
        yield words, ast.Expr(ast.Yield(here.value))
    elif isinstance(here, ast.If) and isinstance(here.body[-1], ast.Assign | ast.AugAssign):
        yield (
            "This `if` acts once, where it must be repeated.",
            ast.While(here.test, here.body, here.orelse),
        )
    elif isinstance(here, ast.For) and isinstance(here.target, ast.Tuple):
        other = copy(here)
        other.target = ast.copy_location(
            ast.Tuple(here.target.elts[::-1], ast.Store()), here.target
        )
        yield "The names that this loop unpacks are in the wrong order.", other
    if isinstance(here, ast.Break | ast.Continue) or (
        isinstance(here, ast.Return) and not here.value
    ):
        for leap in ast.Break(), ast.Continue(), ast.Return(None):
            yield (
                "This line leaves too much or too little: the round, the loop, or the function?",
                leap,
            )


def for_an_assignment(here: ast.Assign) -> Iterator[tuple[str, ast.stmt]]:
    value, target = here.value, stored(here.targets[0])
    if isinstance(here.targets[0], ast.Tuple):
        swapped = ast.Tuple(here.targets[0].elts[::-1], ast.Store())
        yield (
            "The names that this line unpacks are in the wrong order.",
            ast.Assign([swapped], value),
        )
    if target is None:
        return
    words = "This replaces the old value each time, so only the last one is left."
    if ast.unparse(value).startswith("+"):
        words = Common(
            "=+ is an = and a plus sign, so it replaces the old value. It does not add to it."
        )
    yield words, ast.AugAssign(target, ast.Add(), value)


def for_a_lone_expression(value: ast.expr) -> Iterator[tuple[str, ast.stmt]]:
    if isinstance(value, ast.Yield):
        if value.value:
            yield (
                "`yield` makes this a generator, where one result is wanted.",
                ast.Return(value.value),
            )
        return
    lost = Common("This line works a value out and then drops it: nothing is assigned.")
    inputs = (
        [value.left] if isinstance(value, ast.BinOp | ast.Compare) else getattr(value, "args", [])
    )
    for target in filter(None, map(stored, inputs)):
        yield lost, ast.Assign([target], value)
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
        for target in filter(None, [stored(value.left)]):
            yield (
                "== compares two values, and changes nothing.",
                ast.Assign([target], value.comparators[0]),
            )
    if isinstance(value, ast.Call) and ast.unparse(value.func) == "print" and value.args:
        words = "print only shows a value. It does not hand it back."
        yield words, ast.Return(value.args[-1])
        yield words, ast.Expr(ast.Yield(value.args[-1]))
    yield "This line works a value out and then drops it: nothing returns it.", ast.Return(value)
