"""Small edits to the text of a function, the likeliest slips first.

An edit says only what it changes. Whether it mends the function is found by running it.
"""

import ast
import re
from ast import unparse
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, permutations, product
from typing import Any, NamedTuple

from .course import is_given

SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Pow: "**"}
WORD = re.compile(r"= \+|[-+*/<>=!]=|\*\*|//|[-+*/<>=]|[\w.]+")
QUOTED = re.compile(r"'([-+]?[\w.]+)'")
TWINS = [  # words and signs that are taken for each other
    ("<=", "<", ">=", ">", "==", "!="),
    ("+", "-", "*", "/", "//"),
    ("+=", "-=", "*=", "/=", "=", "= +"),
    ("and", "or"),
    ("return", "yield", "break", "continue"),
    ("if", "elif", "while"),
    ("min", "max"),
    ("any", "all"),
    ("tuple", "list", "sorted", "sum"),
    ("math.floor", "math.ceil", "round", "int"),
    ("len", "sum", "norm"),
]
# Steps that are often left out. {0} is the value, and {1} is any of the function's variables.
STEPS = "-{0}", "{0} + 1", "{0} - 1", "{0} ** 2", "{0} ** 0.5", "2 * {0}", "1 / {0}", "abs({0})"
SHAPES = "sum({0})", "tuple({0})", "list({0})", "[{0}]", "*{0}", "{0}[0]", "{0}.w"
WITH_A_NAME = "{1} * {0}", "{0} / {1}", "{0} / len({1})", "scale({1}, {0})", "{1}[{0}]"
MOST_PARTS = 12  # of one expression that are combined with each other


class Edit(NamedTuple):
    source: str  # of the whole function, edited
    line: int  # in the text as it was, from 1
    action: str = ""  # in words, unless the new line says it all


class Function:
    """A function or a class as `unparse` writes it, so that no expression takes two lines."""

    def __init__(self, source: str) -> None:
        self.source, self.lines, self.tree = source, source.split("\n"), ast.parse(source).body[0]
        self.statements, nodes = list(own_statements(self.tree)), list(ast.walk(self.tree))
        parameters = [n.arg for n in nodes if isinstance(n, ast.arg) and n.arg != "self"]
        stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        self.variables, read = list(dict.fromkeys(parameters + stored)), names_read(self.tree)
        self.unused = [name for name in self.variables if name not in read and name != "_"]

    def replaced(self, changes: Mapping[ast.expr, str], action: str = "") -> Edit:
        """The edit that gives each of these expressions a new text."""
        lines = [line.encode() for line in self.lines]  # Python counts columns in bytes.
        for node in sorted(changes, key=lambda node: node.col_offset, reverse=True):
            line, new = lines[node.lineno - 1], changes[node].encode()
            new = new if new.startswith(b"*") else b"(" + new + b")"
            lines[node.lineno - 1] = line[: node.col_offset] + new + line[node.end_col_offset :]
        return Edit(b"\n".join(lines).decode(), min(node.lineno for node in changes), action)

    def with_lines(self, first: int, last: int | None, text: str, action: str) -> Edit:
        return Edit("\n".join([*self.lines[: first - 1], text, *self.lines[last:]]), first, action)


def own_statements(node: Any) -> Iterator[ast.stmt]:
    """All the statements in a definition, but for the checks that were given."""
    if isinstance(node, ast.Assign):  # name = lambda …
        yield node
    for statement in *getattr(node, "body", []), *getattr(node, "orelse", []):
        if isinstance(statement, ast.For | ast.While | ast.FunctionDef) or not is_given(statement):
            if not isinstance(statement, ast.FunctionDef | ast.Assign):
                yield statement
            yield from own_statements(statement)


def names_read(definition: ast.AST) -> set[str]:
    nodes = (node for statement in own_statements(definition) for node in ast.walk(statement))
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def parts_of(node: ast.AST) -> list[ast.expr]:
    """The values just inside a node, where an edit is safe."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
        return [node.left]  # Another exponent could make a number that takes for ever to work out.
    parts = []
    for child in ast.iter_child_nodes(node):
        is_called = isinstance(child, ast.Name) and child is getattr(node, "func", None)
        if isinstance(child, ast.comprehension | ast.keyword | ast.Starred):
            parts += parts_of(child)
        elif isinstance(child, ast.expr) and not isinstance(child, ast.JoinedStr) and not is_called:
            parts.append(child)
    return parts


def all_parts_of(node: ast.AST) -> list[ast.expr]:
    return [inner for part in parts_of(node) for inner in (part, *all_parts_of(part))]


def edits_of(function: Function) -> Iterator[Edit]:
    yield from other_statements(function)
    yield from moves(function, near=True)
    yield from rewritten(function, less)
    yield from other_words(function)
    yield from exchanges(function)
    for rewrite in regrouped, other_values, one_step_more, one_name_more:
        yield from rewritten(function, rewrite)
    yield from moves(function, near=False)


# ── Words and statements ──


def other_words(function: Function) -> Iterator[Edit]:
    for number in (statement.lineno for statement in function.statements):
        line = function.lines[number - 1]
        for word in WORD.finditer(line):
            for twin in (twin for twins in TWINS if word[0] in twins for twin in twins):
                new = line[: word.start()] + twin + line[word.end() :]
                action = f"this `if` is changed to `{twin}`" if word[0] == "if" else ""
                yield function.with_lines(number, number, new, action)
        if QUOTED.search(line):
            action = "the quotation marks, which make strings, are taken out"
            yield Edit(QUOTED.sub(r"\1", function.source), number, action)


def moves(function: Function, near: bool) -> Iterator[Edit]:
    """A statement goes just before or after another, and is indented as that one is."""
    lines = function.lines
    for moved, other in permutations(function.statements, 2):
        start, end = moved.lineno - 1, moved.end_lineno or 0
        block = [" " * other.col_offset + line[moved.col_offset :] for line in lines[start:end]]
        left = [" " * moved.col_offset + "pass", *[""] * (end - start - 1)]
        for side, at in ("before", other.lineno - 1), ("after", other.end_lineno or 0):
            passed = sum(min(at, end) < s.lineno <= max(at, start) for s in function.statements)
            if near != (passed <= 1) or start < other.lineno <= end:  # It cannot go into itself.
                continue
            neighbour = f"`{lines[other.lineno - 1].strip()}`"
            action = f"this line is moved to just {side} {neighbour}, and indented like it"
            if side == "after" and hasattr(other, "body"):
                action = f"this line is moved to after the block of {neighbour}, outside it"
            if not passed:
                how = "less" if other.col_offset < moved.col_offset else "more"
                action = f"this line is indented {how}, so that it lines up with {neighbour}"
            edited = [*lines[:start], *left, *lines[end:]]
            edited[at:at] = block
            if passed or other.col_offset != moved.col_offset:
                yield Edit("\n".join(edited), moved.lineno, action)


def other_statements(function: Function) -> Iterator[Edit]:
    """A result is put to another use, or a statement is taken out."""
    uses = ["return ", "yield ", *(f"{name} = " for name in function.variables)]
    for node in function.statements:
        forms = {"pass": "this statement is taken out"}
        match node:
            case ast.Assign([ast.Name(name)]) if name not in function.unused:
                pass  # Its result has a use already.
            case ast.Expr(ast.Call(ast.Name("print"), [*_, v])) | ast.Expr(v) | ast.Assign(_, v):
                forms |= {use + unparse(v): "" for use in uses}
        for form, action in forms.items():
            text = " " * node.col_offset + form
            yield function.with_lines(node.lineno, node.end_lineno, text, action)


def exchanges(function: Function) -> Iterator[Edit]:
    """Two parts of one expression change places, or two variables in one line do."""
    for nodes in map(all_parts_of, function.statements):
        names = [node for node in nodes if getattr(node, "id", "") in function.variables]
        for kind in [*map(parts_of, nodes), names]:
            for a, b in combinations(kind[:MOST_PARTS], 2):
                yield function.replaced({a: unparse(b), b: unparse(a)})


# ── Expressions: a rewrite gives the texts that might stand in a node's place ──

Rewrite = Callable[[ast.expr, Function], Iterator[str]]


def rewritten(function: Function, rewrite: Rewrite) -> Iterator[Edit]:
    everywhere: dict[tuple[str, str], list[ast.expr]] = {}
    for node in (part for statement in function.statements for part in all_parts_of(statement)):
        if not isinstance(getattr(node, "ctx", None), ast.Store):
            for new in rewrite(node, function):
                everywhere.setdefault((unparse(node), new), []).append(node)
                yield function.replaced({node: new})
    for (old, new), nodes in everywhere.items():  # One slip is often made twice over.
        if len(nodes) > 1:
            action = f"every `{old}` is changed to `{new}`"
            yield function.replaced(dict.fromkeys(nodes, new), action)


def operand(node: ast.expr) -> str:
    is_whole = isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Attribute | ast.Constant)
    return unparse(node) if is_whole else f"({unparse(node)})"


def less(node: ast.expr, function: Function) -> Iterator[str]:
    """One of its parts alone, or a call with one argument less."""
    yield from map(unparse, parts_of(node))
    if isinstance(node, ast.Call):
        given = [unparse(argument) for argument in (*node.args, *node.keywords)]
        for i in range(len(given)):
            yield f"{unparse(node.func)}({', '.join(given[:i] + given[i + 1 :])})"


def regrouped(node: ast.expr, function: Function) -> Iterator[str]:
    """Arithmetic with its brackets elsewhere, or as Python wants it written."""
    if isinstance(node, ast.BinOp):
        terms, left, right = terms_of(node), operand(node.left), operand(node.right)
        for i, j in combinations(range(0, min(len(terms), MOST_PARTS), 2), 2):
            inside = " ".join(terms[i : j + 1])
            if terms[i - 1] != "**" or not re.search("[A-Za-z]", inside):  # No exponent may grow.
                yield " ".join([*terms[:i], f"({inside})", *terms[j + 1 :]])
        *first, last = terms_of(node.right)
        if isinstance(node.op, ast.Mult) and first and first[-1] != "**":
            yield f"{' '.join(first)} {left} * {last}"  # a factor of one term only
        if isinstance(node.right, ast.Constant):
            yield from (f"{left} ** 2", f"{left} ** 0.5", f"{left} + ({right},)")
        yield from (f"add({left}, {right})", f"scale({left}, {right})")


def terms_of(node: ast.expr) -> list[str]:
    """Its terms and the signs between them."""
    if isinstance(node, ast.BinOp) and type(node.op) in SIGNS:
        return [*terms_of(node.left), SIGNS[type(node.op)], *terms_of(node.right)]
    return [operand(node)]


def other_values(node: ast.expr, function: Function) -> Iterator[str]:
    """Another number or variable, or one more argument."""
    match node:
        case ast.Constant(int() | float() as value):
            numbers = [value + 1, value - 1, -value, 0, 1, 2, 0.5, -1]
            yield from map(str, [not value] if isinstance(value, bool) else numbers)
            yield from function.unused
        case ast.Name() | ast.UnaryOp():
            yield from (*function.variables, "0", "1")
        case ast.Call():
            more = [*function.unused, *(f"{name}={name}" for name in function.unused), "start=1"]
            yield from (f"{unparse(node)[:-1]}, {argument})" for argument in more)
    if any(isinstance(s, ast.Assign) and s.value is node for s in function.statements):
        yield from ("float('inf')", "-float('inf')")  # where a search for the least or most starts


def takes_a_step(node: ast.expr) -> bool:
    """No endless iterator does: `tuple` on one runs no lines, and so could not be stopped."""
    text = unparse(node)
    may_be_endless = " for " not in text and re.search(r"\b(range|count|cycle|repeat)\(", text)
    return not may_be_endless and not isinstance(node, ast.Constant | ast.Yield | ast.Compare)


def one_step_more(node: ast.expr, function: Function) -> Iterator[str]:
    if takes_a_step(node):
        yield from (step.format(operand(node)) for step in (*STEPS, *SHAPES))


def one_name_more(node: ast.expr, function: Function) -> Iterator[str]:
    if takes_a_step(node):
        for step, name in product(WITH_A_NAME, function.variables):
            yield step.format(operand(node), name)
