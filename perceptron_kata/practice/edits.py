"""Small edits to the text of a function, the likeliest slips first.

An edit says only what it changes. Whether it mends the function is found by running it.
"""

import ast
from ast import unparse
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, permutations
from types import FunctionType
from typing import Any, NamedTuple

from .course import is_given

COMPARISONS = "<=", "<", ">=", ">", "==", "!="
OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"}
TWINS = {  # functions that are taken for each other
    "min": ["max"],
    "max": ["min"],
    "any": ["all"],
    "all": ["any"],
    "list": ["tuple", "sorted"],
    "round": ["math.floor"],
    "int": ["math.floor"],
    "math.ceil": ["math.floor"],
    "math.floor": ["math.ceil"],
    "len": ["sum", "norm"],
    "sum": ["len", "tuple"],
}
STEPS = (
    "-{}",
    "{} + 1",
    "{} - 1",
    "tuple({})",
    "sum({})",
    "{} ** 2",
    "{} ** 0.5",
    "2 * {}",
    "abs({})",
)
PARTS = "{}[0]", "{}[1]", "{}.w", "list({})", "len({})", "1 / {}"


class Edit(NamedTuple):
    source: str  # of the whole function, edited
    line: int  # in the text as it was, from 1
    action: str = ""  # in words, unless the new line says it all


class Function:
    """A learner's function or class, with what it has to hand."""

    def __init__(self, source: str, names: Mapping[str, Any], reference: ast.AST) -> None:
        self.source, self.lines = source, source.split("\n")
        self.tree = ast.parse(source).body[0]
        nodes = self.nodes = list(ast.walk(self.tree))
        self.parameters = [n.arg for n in nodes if isinstance(n, ast.arg) and n.arg != "self"]
        self.statements = sorted(own_statements(self.tree), key=lambda node: node.lineno)
        self.expressions = [e for statement in self.statements for e in expressions_in(statement)]
        stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        self.variables = list(dict.fromkeys(self.parameters + stored))
        self.callables = {k: v for k, v in names.items() if callable(v) and k not in self.variables}
        read = {node.id for node in self.expressions if isinstance(node, ast.Name)}
        self.unused = [name for name in self.variables if name not in read and name != "_"]
        self.steps = list(dict.fromkeys([*steps_in(reference, {*self.variables, *names}), *STEPS]))

    def has(self, node: ast.expr, role: str) -> bool:
        """Whether a node is the "test" of a condition, or the "iter" of a loop."""
        return any(node is getattr(owner, role, None) for owner in self.nodes)

    def replaced(self, changes: Mapping[Any, str]) -> str:
        """The source with a new text for each of these nodes. Its lines keep their numbers."""
        lines = [line.encode() for line in self.lines]  # Python counts columns in bytes.
        for node in sorted(changes, key=lambda n: (n.lineno, n.col_offset), reverse=True):
            first, last = node.lineno - 1, node.end_lineno - 1
            new, breaks = changes[node], "\n" * (last - first)
            new = f"({new}{breaks})" if isinstance(node, ast.expr) else new + breaks
            whole = (
                lines[first][: node.col_offset] + new.encode() + lines[last][node.end_col_offset :]
            )
            lines[first : last + 1] = whole.split(b"\n")
        return b"\n".join(lines).decode()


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
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt | ast.JoinedStr):
            continue
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow) and child is node.right:
            continue  # An edit in an exponent could make a number that takes for ever to work out.
        is_target = isinstance(getattr(child, "ctx", None), ast.Store)
        if isinstance(child, ast.expr) and not is_target and not isinstance(child, ast.Starred):
            yield child
        yield from expressions_in(child)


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
    for statement in function.statements:
        for new in other_statements(statement, function):
            yield Edit(function.replaced({statement: new}), statement.lineno)
    yield from other_blocks(function)
    for rewrite in REWRITES:
        everywhere: dict[tuple[str, str], list[ast.expr]] = {}
        for node in function.expressions:
            for new in rewrite(node, function):
                everywhere.setdefault((unparse(node), new), []).append(node)
                yield Edit(function.replaced({node: new}), node.lineno)
        for (old, new), nodes in everywhere.items():  # One slip is often made twice over.
            if len(nodes) > 1:
                action = f"every `{old}` is changed to `{tidied(new)}`"
                yield Edit(function.replaced(dict.fromkeys(nodes, new)), nodes[0].lineno, action)
        if rewrite is constants:
            yield from unquoted(function)
            yield from exchanges(function)
    yield from moves(function, near=False)


def tidied(text: str) -> str:
    """An expression without the brackets that it does not need. An edit may not even parse."""
    try:
        return unparse(ast.parse(text))
    except SyntaxError:
        return text


# ── Statements ──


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


def other_statements(node: ast.stmt, function: Function) -> Iterator[str]:
    """Other forms of a statement that has no block."""
    match node:
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=value):
            for swapped in swaps([unparse(name) for name in names]):
                yield f"{swapped} = {unparse(value)}"
        case ast.Assign(targets=[target], value=value):
            yield f"{unparse(target)} += {unparse(value).removeprefix('+')}"
            if unparse(target) in function.unused:  # It may be meant for another variable.
                yield from (f"{name} = {unparse(value)}" for name in function.variables)
        case ast.AugAssign(target=target, value=value):
            yield from (
                f"{unparse(target)} {sign}= {unparse(value)}" for sign in ("+", "-", "*", "/", "")
            )
        case ast.Return(value=None) | ast.Break() | ast.Continue():
            yield from ("return", "break", "continue")
            yield from (f"return {name}" for name in function.variables)
        case ast.Return(value=ast.expr() as value):
            yield f"yield {unparse(value)}"
        case ast.Expr(value=ast.Yield(value=ast.expr() as value)):
            yield f"return {unparse(value)}"
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[*_, value])):
            yield from (f"return {unparse(value)}", f"yield {unparse(value)}")
        case ast.Expr(value=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            yield f"{unparse(left)} = {unparse(right)}"
        case ast.Expr(value=value):
            yield from (f"return {unparse(value)}", f"yield {unparse(value)}")
            yield from (f"{name} = {unparse(value)}" for name in function.variables)


def other_blocks(function: Function) -> Iterator[Edit]:
    """A statement less, a `return` more, or another first line for a block."""
    for node in function.statements:
        yield Edit(function.replaced({node: "pass"}), node.lineno, "this statement is taken out")
        lines, at = function.lines[:], node.lineno - 1
        if isinstance(node, ast.If):
            for word in "while", "elif":
                lines[at] = function.lines[at].replace("if", word, 1)
                yield Edit("\n".join(lines), node.lineno, f"this `if` is changed to `{word}`")
        if isinstance(node, ast.For) and isinstance(node.target, ast.Tuple):
            for swapped in swaps([unparse(name) for name in node.target.elts]):
                yield Edit(function.replaced({node.target: swapped}), node.lineno)
        if isinstance(node, ast.For) and isinstance(node.body[0], ast.For):
            outer, inner = node, node.body[0]
            parts = [(outer.target, inner.target), (outer.iter, inner.iter)]
            changes = {a: unparse(b) for pair in parts for a, b in (pair, pair[::-1])}
            yield Edit(
                function.replaced(changes), node.lineno, "this loop and the next change places"
            )
    for owner in ast.walk(function.tree):
        if isinstance(owner, ast.FunctionDef) and not isinstance(owner.body[-1], ast.Return):
            end, indent = owner.end_lineno or 0, " " * owner.body[-1].col_offset
            for name in [*function.variables, "self"]:
                lines = [*function.lines[:end], f"{indent}return {name}", *function.lines[end:]]
                yield Edit("\n".join(lines), end, f"{owner.name} ends with `return {name}`")


def swaps(items: list[str]) -> Iterator[str]:
    """The list with two of its items exchanged."""
    for i, j in combinations(range(min(len(items), 6)), 2):
        other = list(items)
        other[i], other[j] = other[j], other[i]
        yield ", ".join(other)


def unquoted(function: Function) -> Iterator[Edit]:
    constants = [node for node in function.expressions if isinstance(node, ast.Constant)]
    changes = {c: c.value for c in constants if isinstance(c.value, str) and is_number(c.value)}
    if changes:
        action = "the numbers lose their quotation marks, which make strings of them"
        yield Edit(function.replaced(changes), next(iter(changes)).lineno, action)


def is_number(text: str) -> bool:
    return text.lstrip("+-").replace(".", "", 1).isdecimal()


def exchanges(function: Function) -> Iterator[Edit]:
    """Two variables on one line, two results or two functions, each in the other's place."""
    names = [n for n in function.expressions if getattr(n, "id", "") in function.variables]
    results = [s.value for s in function.statements if isinstance(s, ast.Return) and s.value]
    pairs = [(a, b) for a, b in combinations(names, 2) if a.lineno == b.lineno]
    called = [n.func for n in function.expressions if isinstance(n, ast.Call)]
    called = [name for name in called if isinstance(name, ast.Name)]
    for a, b in *combinations(results, 2), *pairs, *combinations(called, 2):
        first, second = unparse(a), unparse(b)
        if first != second:
            action = f"`{first}` and `{second}` change places"
            yield Edit(function.replaced({a: second, b: first}), a.lineno, action)


# ── Expressions: each of these gives the texts that might stand in a node's place ──


def operand(node: ast.AST) -> str:
    return f"({unparse(node)})"


def conditions(node: ast.expr, function: Function) -> Iterator[str]:
    match node:
        case ast.Compare(left=left, comparators=[right]):
            yield from (f"{operand(left)} {sign} {operand(right)}" for sign in COMPARISONS)
            yield from (operand(left), f"not {operand(left)}")
        case ast.BoolOp(op=operator, values=values):
            yield (" or " if isinstance(operator, ast.And) else " and ").join(map(operand, values))
            yield from map(operand, values)
        case ast.UnaryOp(operand=inner):
            yield operand(inner)
        case ast.IfExp(test=test, body=body, orelse=orelse):
            yield f"{operand(orelse)} if {operand(test)} else {operand(body)}"
            yield from (operand(body), operand(orelse))
    if function.has(node, "test"):
        yield from (f"not {operand(node)}", f"{operand(node)} > 0")


def operators(node: ast.expr, function: Function) -> Iterator[str]:
    if not isinstance(node, ast.BinOp):
        return
    left, right, sign = operand(node.left), operand(node.right), OPERATORS.get(type(node.op))
    yield from (left, right)
    if isinstance(node.left, ast.BinOp) and isinstance(node.left.op, ast.Pow) and right == "(2)":
        yield f"{operand(node.left.left)} ** (1 / 2)"
    if isinstance(node.right, ast.Constant):
        yield from (f"{left} ** {power}" for power in (2, 0.5))
    yield from (f"{left} {other} {right}" for other in OPERATORS.values() if other != sign)
    if sign:
        yield f"{right} {sign} {left}"
        yield from brackets(node)
    if sign == "+":
        yield from (f"{left} + ({right},)", f"add({left}, {right})", f"{left} + tuple({right})")
    if sign == "*":
        yield f"scale({left}, {right})"
    if sign == "*" and isinstance(node.right, ast.BinOp) and type(node.right.op) in OPERATORS:
        first, last = operand(node.right.left), operand(node.right.right)
        yield f"{first} {OPERATORS[type(node.right.op)]} {left} * {last}"  # a factor of one term
    if sign == "*" and isinstance(node.left, ast.List) and node.left.elts:
        yield f"[{operand(node.left.elts[0])} for _ in range({right})]"


def brackets(node: ast.BinOp) -> Iterator[str]:
    """The same terms and signs, with one pair of brackets around some of them, or none."""

    def pieces(part: ast.expr) -> list[str]:
        if isinstance(part, ast.BinOp) and type(part.op) in OPERATORS:
            return [*pieces(part.left), OPERATORS[type(part.op)], *pieces(part.right)]
        return [operand(part)]

    flat, last = pieces(node), node.right
    if isinstance(last, ast.BinOp) and isinstance(last.op, ast.Pow):  # a − b ** 2
        yield f"({' '.join(flat[:-1])} {operand(last.left)}) ** {operand(last.right)}"
    for i, j in combinations(range(0, min(len(flat), 12), 2), 2):
        yield " ".join([*flat[:i], "(", *flat[i : j + 1], ")", *flat[j + 1 :]])


def sequences(node: ast.expr, function: Function) -> Iterator[str]:
    """Two entries exchanged, or one spread out with *, or one less."""
    if isinstance(node, ast.Tuple | ast.List):
        form = "({},)" if isinstance(node, ast.Tuple) else "[{}]"
        entries = [unparse(entry) for entry in node.elts]
        yield from map(form.format, swaps(entries))
        for i, entry in enumerate(entries):
            before, after = entries[:i], entries[i + 1 :]
            yield form.format(", ".join([*before, f"*{entry}", *after]))
            yield form.format(", ".join(before + after))


def calls(node: ast.expr, function: Function) -> Iterator[str]:
    if not isinstance(node, ast.Call):
        return
    name, given = unparse(node.func), [unparse(a) for a in node.args + node.keywords]
    arguments, positional = ", ".join(given), given[: len(node.args)]
    yield from (f"{twin}({arguments})" for twin in TWINS.get(name, []))
    if name == "range" and given:
        yield from (f"range({given[-1]})", f"range(1, {given[-1]} + 1)")
    if name == "enumerate" and given:
        yield from (f"enumerate({given[0]})", f"enumerate({given[0]}, start=1)")
    if not node.keywords:
        yield from (f"{name}({swapped})" for swapped in swaps(given))
    for parameter in function.unused:
        yield f"{name}({', '.join([*positional, parameter, *given[len(positional) :]])})"
        if parameter not in (keyword.arg for keyword in node.keywords):
            yield f"{name}({', '.join([*given, f'{parameter}={parameter}'])})"
    yield from (argument for argument in positional[:2] if not argument.startswith("*"))
    yield f"{name}({', '.join(given[:-1])})" if given else name
    yield f"{name}(*{arguments})"


def constants(node: ast.expr, function: Function) -> Iterator[str]:
    value = node.value if isinstance(node, ast.Constant) else None
    if isinstance(node, ast.UnaryOp) and isinstance(node.operand, ast.Constant):
        yield from ("0", "1", "-1", *function.unused)
    if isinstance(value, bool):
        yield from (str(not value), "1", "-1")
    elif isinstance(value, int | float):
        yield from map(str, dict.fromkeys([value + 1, value - 1, -value, 0, 1, 2, 0.5, -1]))
        yield from function.unused
    if any(isinstance(s, ast.Assign) and s.value is node for s in function.statements):
        yield from ("float('inf')", "-float('inf')")  # where a search for the least or most starts


def variables(node: ast.expr, function: Function) -> Iterator[str]:
    if isinstance(node, ast.Name) and node.id not in function.callables:
        yield from (name for name in [*function.variables, "1"] if name != node.id)
        yield from (f"{parameter}[{node.id}]" for parameter in function.parameters)
    elif isinstance(node, ast.Name | ast.Attribute):
        yield f"{unparse(node)}()"
    if isinstance(node, ast.Attribute):
        for field in "w", "updates", "data", "broken", "m", "row", "epoch":
            yield f"{operand(node.value)}.{field}"
    if isinstance(node, ast.Subscript):
        yield operand(node.value)
    if function.has(node, "iter"):
        yield from (f"range(len({operand(node)}))", f"enumerate({operand(node)})")
        yield f"range({operand(node)})"
        if isinstance(node, ast.Tuple):
            yield f"zip{unparse(node)}"


def other_functions(node: ast.expr, function: Function) -> Iterator[str]:
    if isinstance(node, ast.Call):
        given = [unparse(argument) for argument in node.args + node.keywords]
        for name, value in function.callables.items():
            if isinstance(value, FunctionType) and value.__code__.co_argcount >= len(given):
                yield f"{name}({', '.join(given)})"
        yield from (f"{name}({', '.join(given)})" for name in function.unused)


def is_a_value(node: ast.expr, function: Function) -> bool:
    if isinstance(node, ast.Name):
        return node.id in function.variables
    return not isinstance(node, ast.Constant | ast.Compare | ast.Yield | ast.Slice | ast.BoolOp)


def steps_left_out(node: ast.expr, function: Function) -> Iterator[str]:
    if is_a_value(node, function):
        yield from (step.replace("{}", operand(node)) for step in function.steps)
        for name in function.unused:
            yield from (f"{operand(node)} {sign} {name}" for sign in "*/+-")
            yield f"scale({name}, {operand(node)})"


def parts(node: ast.expr, function: Function) -> Iterator[str]:
    if is_a_value(node, function):
        yield from (part.format(operand(node)) for part in PARTS)


REWRITES: list[Callable[[ast.expr, Function], Iterator[str]]] = [
    conditions,
    operators,
    sequences,
    calls,
    constants,
    variables,
    steps_left_out,
    other_functions,
    parts,
]
