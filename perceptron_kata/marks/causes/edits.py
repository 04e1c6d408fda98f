"""Small edits to a function's syntax tree. Each undoes one kind of slip, and names that kind."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import combinations
from typing import Any, NamedTuple

from .expressions import REWRITES, Common, Scope, is_small
from .statements import block_edits, is_docstring


class Slot(NamedTuple):
    """A place in the tree."""

    owner: ast.AST
    field: str
    position: int | None = None  # in a list

    def get(self) -> Any:
        value = getattr(self.owner, self.field)
        return value if self.position is None else value[self.position]

    def put(self, value: Any) -> None:
        if self.position is None:
            setattr(self.owner, self.field, value)
        else:
            getattr(self.owner, self.field)[self.position] = value


class Edit(NamedTuple):
    line: int
    words: str
    changes: list[tuple[Slot, Any]]


@contextmanager
def applied(edits: Iterable[Edit]) -> Iterator[None]:
    """Change the tree for a moment. That is far quicker than copying it."""
    before = []
    for edit in edits:
        for slot, value in edit.changes:
            before.append((slot, slot.get()))
            slot.put(value)
    try:
        yield
    finally:
        for slot, value in reversed(before):
            slot.put(value)


def edits_of(
    definition: ast.FunctionDef | ast.ClassDef, names: Mapping[str, Any]
) -> Iterator[Edit]:
    """The likeliest kinds of slip come first."""
    functions = [definition] if isinstance(definition, ast.FunctionDef) else definition.body
    scopes = [Scope(f, names) for f in functions if isinstance(f, ast.FunctionDef)]
    slots = [
        (slot, scope) for scope in scopes for s in scope.function.body for slot in expressions(s)
    ]
    for scope in scopes:
        for owner, field, line, words, block in block_edits(scope.function):
            yield Edit(line, words, [(Slot(owner, field), block)])
    for rewrite in REWRITES:
        everywhere: dict[tuple[str, str], list[Edit]] = {}
        for slot, scope in slots:
            node = slot.get()
            in_exponent = slot.field == "right" and isinstance(
                getattr(slot.owner, "op", None), ast.Pow
            )
            for label, words, new in rewrite(node, scope):
                if in_exponent and not is_small(new):
                    continue
                located = ast.fix_missing_locations(ast.copy_location(new, node))
                edit = Edit(node.lineno, words, [(slot, located)])
                everywhere.setdefault((label, words), []).append(edit)
                yield edit
        for (label, words), same in everywhere.items():  # One slip is often made twice over.
            if label and len(same) > 1:
                changes = [change for edit in same for change in edit.changes]
                twice = f"{words} The same slip is made more than once."
                yield Edit(
                    same[0].line, Common(twice) if isinstance(words, Common) else twice, changes
                )
    yield from exchanges(
        [slot for slot, scope in slots if getattr(slot.get(), "id", "") in scope.variables]
    )


def exchanges(variables: list[Slot]) -> Iterator[Edit]:
    """Two variables on one line, each in the other's place."""
    for a, b in combinations(variables, 2):
        first, second = a.get(), b.get()
        if first.lineno == second.lineno and first.id != second.id:
            words = f"{first.id} and {second.id} have changed places on this line."
            yield Edit(first.lineno, words, [(a, second), (b, first)])


def expressions(node: ast.AST) -> Iterator[Slot]:
    """Each expression that is read, but for docstrings and the checks that were given."""
    is_guard = isinstance(node, ast.If) and isinstance(node.body[0], ast.Raise)
    if is_docstring(node) or is_guard:
        return
    for field, value in ast.iter_fields(node):
        children = list(enumerate(value)) if isinstance(value, list) else [(None, value)]
        for position, child in children:
            if not isinstance(child, ast.AST) or field == "annotation":
                continue
            # An edit in an exponent could make a number that takes for ever to work out.
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow) and field == "right":
                if isinstance(child, ast.Constant):
                    yield Slot(node, field)
                continue
            if isinstance(child, ast.expr) and not isinstance(
                getattr(child, "ctx", None), ast.Store
            ):
                yield Slot(node, field, position)
            yield from expressions(child)
