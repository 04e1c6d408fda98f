"""Small edits to the text of a function, the likeliest slips first.

An edit says only what it changes. Whether it mends the function is found by running it.
"""

import ast
import re
from ast import unparse
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, permutations
from types import FunctionType
from typing import Any, NamedTuple

from .course import is_given
from .grader import Namespace

OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"}
WORD = re.compile(r"=\+|[-+*/<>=!]=|\*\*|//|[-+*/<>=]|[\w.]+")
QUOTED = re.compile(r"""(['"])([+-]?[\d.]+)\1""")
TWINS = [  # words and signs that are taken for each other
    ("<=", "<", ">=", ">", "==", "!="),
    ("+", "-", "*", "/", "//"),
    ("+=", "-=", "*=", "/=", "=", "=+", "=="),
    ("and", "or"),
    ("return", "yield", "break", "continue"),
    ("if", "elif", "while"),
    ("min", "max"),
    ("any", "all"),
    ("tuple", "list", "sorted", "sum"),
    ("math.floor", "math.ceil", "round", "int"),
    ("len", "sum", "norm"),
]
# What is often left out, with {} for the value. The reference's own steps are tried before these.
STEPS = "-{}", "{} + 1", "{} - 1", "{} ** 2", "{} ** 0.5", "2 * {}", "1 / {}", "abs({})", "sum({})"
SHAPES = "tuple({})", "list({})", "len({})", "*{}", "{}[0]", "{}[1]", "{}.w"
LOOPS = "range(len({}))", "enumerate({})", "range({})"
FIELDS = "w", "updates", "data", "broken", "m", "row", "epoch"  # of the lesson's records


class Edit(NamedTuple):
    source: str  # of the whole function, edited
    line: int  # in the text as it was, from 1
    action: str = ""  # in words, unless the new line says it all


class Function:
    """A learner's function or class, with what it has to hand."""

    def __init__(self, source: str, first_line: int, names: Namespace, reference: ast.AST) -> None:
        self.source, self.lines, self.first_line = source, source.split("\n"), first_line
        self.tree = ast.parse(source).body[0]
        nodes = self.nodes = list(ast.walk(self.tree))
        self.parameters = [n.arg for n in nodes if isinstance(n, ast.arg) and n.arg != "self"]
        self.statements = sorted(own_statements(self.tree), key=lambda node: node.lineno)
        self.expressions = [e for statement in self.statements for e in expressions_in(statement)]
        stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        self.variables = list(dict.fromkeys(self.parameters + stored))
        self.callables = {k: v for k, v in names.items() if callable(v) and k not in self.variables}
        own = [node for statement in self.statements for node in ast.walk(statement)]
        read = {n.id for n in own if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        self.unused = [name for name in self.variables if name not in read and name != "_"]
        self.steps = list(steps_in(reference, {*self.variables, *names}))
        self.own_lines = {node.lineno for node in self.expressions}
        self.own_lines |= {node.lineno for node in self.statements}

    def has(self, node: ast.expr, role: str) -> bool:
        """Whether a node is the "test" of a condition, or the "iter" of a loop."""
        return any(node is getattr(owner, role, None) for owner in self.nodes)

    def replaced(self, changes: Mapping[Any, str]) -> str:
        """The source with a new text for each of these nodes. Its lines keep their numbers."""
        lines = [line.encode() for line in self.lines]  # Python counts columns in bytes.
        for node in sorted(changes, key=lambda n: (n.lineno, n.col_offset), reverse=True):
            first, last = node.lineno - 1, node.end_lineno - 1
            new, breaks = changes[node], "\n" * (last - first)
            needs_brackets = isinstance(node, ast.expr) and not new.startswith("*")
            new = f"({new}{breaks})" if needs_brackets else new + breaks
            before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
            lines[first : last + 1] = (before + new.encode() + after).split(b"\n")
        return b"\n".join(lines).decode()

    def with_line(self, number: int, text: str) -> str:
        return "\n".join([*self.lines[: number - 1], text, *self.lines[number:]])


def own_statements(node: Any) -> Iterator[ast.stmt]:
    """All the statements in a definition, but for docstrings and the checks that were given."""
    if isinstance(node, ast.Assign):  # name = lambda …
        yield node
    for statement in *getattr(node, "body", []), *getattr(node, "orelse", []):
        is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        is_simple = not isinstance(statement, ast.For | ast.While | ast.FunctionDef)
        if is_docstring or (is_simple and is_given(statement)):
            continue
        if not isinstance(statement, ast.FunctionDef | ast.Assign):
            yield statement
        yield from own_statements(statement)


def expressions_in(node: ast.AST) -> Iterator[ast.expr]:
    """Each expression that a statement reads, outside its block."""
    for part in parts_of(node):
        is_target = isinstance(getattr(part, "ctx", None), ast.Store)
        if not is_target and not isinstance(part, ast.Starred):
            yield part
        yield from expressions_in(part)


def parts_of(node: ast.AST) -> list[ast.expr]:
    """The expressions just inside a node, where an edit is safe."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
        return [node.left]  # Another exponent could make a number that takes for ever to work out.
    parts = []
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.comprehension | ast.keyword):
            parts += parts_of(child)
        elif isinstance(child, ast.expr) and not isinstance(child, ast.JoinedStr):
            parts.append(child)
    return parts


def steps_in(reference: ast.AST, at_hand: set[str]) -> Iterator[str]:
    """What the reference does to some value, such as "{} / len(data)", with the names at hand."""

    def is_usable(nodes: list[ast.expr]) -> bool:
        inner = [n for node in nodes for n in ast.walk(node)]
        if any(isinstance(n, ast.BinOp | ast.comprehension) for n in inner):
            return False  # That would be more than one step.
        return {n.id for n in inner if isinstance(n, ast.Name)} <= at_hand

    for node in (e for statement in own_statements(reference) for e in expressions_in(statement)):
        if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
            sign = OPERATORS[type(node.op)]
            if is_usable([node.right]):
                yield f"{{}} {sign} {unparse(node.right)}"
            if is_usable([node.left]):
                yield f"{unparse(node.left)} {sign} {{}}"
        if isinstance(node, ast.Call) and not node.keywords:
            for i in range(len(node.args)):
                if is_usable([node.func, *node.args[:i], *node.args[i + 1 :]]):
                    arguments = ["{}" if a is node.args[i] else unparse(a) for a in node.args]
                    yield f"{unparse(node.func)}({', '.join(arguments)})"


def edits_of(function: Function) -> Iterator[Edit]:
    yield from moves(function, near=True)
    yield from other_statements(function)
    yield from rewritten(function, less)
    yield from other_words(function)
    yield from exchanges(function)
    for rewrite in regrouped, other_values, one_step_more, other_functions:
        yield from rewritten(function, rewrite)
    yield from moves(function, near=False)


# ── Words and statements ──


def other_words(function: Function) -> Iterator[Edit]:
    for number in sorted(function.own_lines):
        line = function.lines[number - 1]
        for word in WORD.finditer(line):
            for twin in (twin for twins in TWINS if word[0] in twins for twin in twins):
                new = line[: word.start()] + twin + line[word.end() :]
                action = f"this `if` is changed to `{twin}`" if word[0] == "if" else ""
                yield Edit(function.with_line(number, new), number, action)
    if number_in_quotes := QUOTED.search(function.source):
        action = "the numbers lose their quotation marks, which make strings of them"
        number = function.source.count("\n", 0, number_in_quotes.start()) + 1
        yield Edit(QUOTED.sub(r"\2", function.source), number, action)


def moves(function: Function, near: bool) -> Iterator[Edit]:
    """A statement goes just before or after another, and is indented as that one is."""
    lines = function.lines
    whole = [s for s in function.statements if not lines[s.lineno - 1][: s.col_offset].strip()]
    for moved, other in permutations(whole, 2):
        start, end = moved.lineno - 1, moved.end_lineno or 0
        if start < other.lineno <= end:  # It cannot go into itself.
            continue
        block = [" " * other.col_offset + line[moved.col_offset :] for line in lines[start:end]]
        left = [" " * moved.col_offset + "pass", *[""] * (end - start - 1)]
        for side, at in ("before", other.lineno - 1), ("after", other.end_lineno or 0):
            passed = [s for s in whole if min(at, end) < s.lineno <= max(at, start)]
            if near != (len(passed) <= 1):
                continue
            first_line = lines[other.lineno - 1].strip()
            action = f"this line is moved to just {side} `{first_line}`, and indented like it"
            if side == "after" and hasattr(other, "body"):
                action = f"this line is moved to after the block of `{first_line}`, outside it"
            if not passed:
                how = "less" if other.col_offset < moved.col_offset else "more"
                action = f"this line is indented {how}, so that it lines up with `{first_line}`"
            edited = [*lines[:start], *left, *lines[end:]]
            edited[at:at] = block
            if passed or other.col_offset != moved.col_offset:
                yield Edit("\n".join(edited), moved.lineno, action)


def other_statements(function: Function) -> Iterator[Edit]:
    """A result that was dropped is kept, a statement is taken out, or a `return` is added."""
    uses = ["return", "yield", *(f"{name} =" for name in function.variables)]
    for node in function.statements:
        forms = []
        match node:
            case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[*_, value])):
                forms = [f"{use} {unparse(value)}" for use in uses]
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if name in function.unused:
                forms = [f"{use} {unparse(value)}" for use in uses]
            case ast.Expr(value=value):
                forms = [f"{use} {unparse(value)}" for use in uses]
            case ast.Return(value=None) | ast.Break():
                forms = [f"return {name}" for name in function.variables]
        yield from (Edit(function.replaced({node: form}), node.lineno) for form in forms)
        yield Edit(function.replaced({node: "pass"}), node.lineno, "this statement is taken out")
    for owner in function.nodes:
        if isinstance(owner, ast.FunctionDef) and not isinstance(owner.body[-1], ast.Return):
            end, indent = owner.end_lineno or 0, " " * owner.body[-1].col_offset
            for name in [*function.variables, "self"]:
                lines = f"{function.lines[end - 1]}\n{indent}return {name}"
                action = f"{owner.name} ends with `return {name}`"
                yield Edit(function.with_line(end, lines), end, action)


def exchanges(function: Function) -> Iterator[Edit]:
    """Two loops change places, or two things of one kind do."""
    for outer in function.statements:
        if isinstance(outer, ast.For) and isinstance(inner := outer.body[0], ast.For):
            pairs = [(outer.target, inner.target), (outer.iter, inner.iter)]
            changes = {a: unparse(b) for pair in pairs for a, b in permutations(pair)}
            action = "this loop and the next change places"
            yield Edit(function.replaced(changes), outer.lineno, action)
    own = [n for n in function.nodes if isinstance(n, ast.expr) and n.lineno in function.own_lines]
    names = [n for n in function.expressions if getattr(n, "id", "") in function.variables]
    called = [n.func for n in function.expressions if isinstance(n, ast.Call)]
    kinds = [parts_of(node) for node in own]
    kinds += [[name for name in names if name.lineno == line] for line in function.own_lines]
    kinds += [[s.value for s in function.statements if isinstance(s, ast.Return) and s.value]]
    kinds += [[name for name in called if isinstance(name, ast.Name)]]
    for a, b in (pair for kind in kinds for pair in combinations(kind[:12], 2)):
        first, second = unparse(a), unparse(b)
        action = f"`{first}` and `{second}` change places" if a.lineno != b.lineno else ""
        if first != second:
            yield Edit(function.replaced({a: second, b: first}), a.lineno, action)


# ── Expressions: a rewrite gives the texts that might stand in a node's place ──


def rewritten(
    function: Function, rewrite: Callable[[ast.expr, Function], Iterator[str]]
) -> Iterator[Edit]:
    everywhere: dict[tuple[str, str], list[ast.expr]] = {}
    for node in function.expressions:
        for new in rewrite(node, function):
            everywhere.setdefault((unparse(node), new), []).append(node)
            yield Edit(function.replaced({node: new}), node.lineno)
    for (old, new), nodes in everywhere.items():  # One slip is often made twice over.
        if len(nodes) > 1:
            action = f"every `{old}` is changed to `{new}`"
            yield Edit(function.replaced(dict.fromkeys(nodes, new)), nodes[0].lineno, action)


def operand(node: ast.AST) -> str:
    is_whole = isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Attribute | ast.Constant)
    return unparse(node) if is_whole else f"({unparse(node)})"


def less(node: ast.expr, function: Function) -> Iterator[str]:
    """One of its parts alone, or all of its entries but one."""
    yield from map(unparse, parts_of(node))
    if isinstance(node, ast.Call | ast.Tuple):
        name, entries = unparse(node.func) if isinstance(node, ast.Call) else "", entries_of(node)
        for kept in combinations(entries[:12], max(len(entries) - 1, 0)):
            yield f"{name}({''.join(f'{entry}, ' for entry in kept)})"


def entries_of(node: ast.Call | ast.Tuple) -> list[str]:
    entries = [*node.args, *node.keywords] if isinstance(node, ast.Call) else node.elts
    return [unparse(entry) for entry in entries]


def regrouped(node: ast.expr, function: Function) -> Iterator[str]:
    """Arithmetic with its brackets elsewhere, or as Python wants it written."""
    if not isinstance(node, ast.BinOp):
        return
    terms, left, right = terms_of(node), operand(node.left), operand(node.right)
    for i, j in combinations(range(0, min(len(terms), 12), 2), 2):
        inside = " ".join(terms[i : j + 1])
        if terms[i - 1] != "**" or not re.search("[A-Za-z]", inside):  # An exponent must not grow.
            yield " ".join([*terms[:i], f"({inside})", *terms[j + 1 :]])
    match node:
        case ast.BinOp(left=ast.List(elts=[entry]), op=ast.Mult()):
            yield f"[{unparse(entry)} for _ in range({right})]"
        case ast.BinOp(op=ast.Mult(), right=ast.BinOp() as terms_in_brackets):
            *first, last = terms_of(terms_in_brackets)
            yield f"{' '.join(first)} {left} * {last}"  # a factor of one term only
        case ast.BinOp(right=ast.Constant()):
            yield from (f"{left} ** 2", f"{left} ** 0.5", f"{left} + ({right},)")
    yield from (f"add({left}, {right})", f"scale({left}, {right})")


def terms_of(node: ast.expr) -> list[str]:
    """Its terms and the signs between them, with no brackets."""
    if isinstance(node, ast.BinOp) and type(node.op) in (*OPERATORS, ast.Pow):
        return [*terms_of(node.left), OPERATORS.get(type(node.op), "**"), *terms_of(node.right)]
    return [operand(node)]


def other_values(node: ast.expr, function: Function) -> Iterator[str]:
    """Another number, variable or field, or one more argument."""
    match node:
        case ast.Constant(value=bool() as value):
            yield from (str(not value), "1", "-1")
        case ast.Constant(value=int() | float() as value):
            yield from map(str, [value + 1, value - 1, -value, 0, 1, 2, 0.5, -1])
            yield from function.unused
        case ast.UnaryOp(operand=ast.Constant()):
            yield from ("0", *function.unused)
        case ast.Name(id=name) if name not in function.callables:
            yield from (*function.variables, "1")
            yield from (f"{parameter}[{name}]" for parameter in function.parameters)
        case ast.Name(id=name):
            yield f"{name}()"
        case ast.Attribute(value=owner):
            yield from (f"{operand(owner)}.{field}" for field in FIELDS)
        case ast.Call(func=called):
            more = [*function.unused, *(f"{name}={name}" for name in function.unused), "start=1"]
            yield from (f"{unparse(called)}({', '.join([*entries_of(node), m])})" for m in more)
    if any(isinstance(s, ast.Assign) and s.value is node for s in function.statements):
        yield from ("float('inf')", "-float('inf')")  # where a search for the least or most starts
    if function.has(node, "test"):
        yield from (f"not {operand(node)}", f"{operand(node)} > 0")
    if function.has(node, "iter"):
        yield from (form.format(unparse(node)) for form in LOOPS)
        if isinstance(node, ast.Tuple):
            yield f"zip{unparse(node)}"


def may_be_endless(node: ast.expr) -> bool:
    """No edit may hand such a value to `tuple`, which runs no lines and so cannot be stopped."""
    text = unparse(node)
    return " for " not in text and bool(re.search(r"\b(range|count|cycle|repeat)\(", text))


def other_functions(node: ast.expr, function: Function) -> Iterator[str]:
    if isinstance(node, ast.Call) and not may_be_endless(node):
        at_hand = [k for k, v in function.callables.items() if isinstance(v, FunctionType)]
        yield from (f"{name}({', '.join(entries_of(node))})" for name in function.unused + at_hand)


def one_step_more(node: ast.expr, function: Function) -> Iterator[str]:
    is_no_value = isinstance(node, ast.Constant | ast.Compare | ast.Yield | ast.Slice | ast.BoolOp)
    is_global = isinstance(node, ast.Name) and node.id not in function.variables
    if is_no_value or is_global or may_be_endless(node):
        return
    yield from (step.replace("{}", operand(node)) for step in (*function.steps, *STEPS, *SHAPES))
    for name in function.unused:
        yield from (f"{operand(node)} {sign} {name}" for sign in "*/+-")
        yield f"scale({name}, {operand(node)})"
