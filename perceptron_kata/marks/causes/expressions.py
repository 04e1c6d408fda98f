"""Edits to one expression. None brings in a power that could be huge."""

import ast
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from math import inf
from typing import Any

# Rewrites with the same label are also tried together. Then come the words, and the new expression.
Rewrite = tuple[str, str, ast.expr]

COMPARISONS = ast.LtE, ast.Lt, ast.GtE, ast.Gt, ast.Eq, ast.NotEq
OPERATORS = ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv
TWINS = {
    "min": ["max"],
    "max": ["min"],
    "any": ["all"],
    "all": ["any"],
    "list": ["tuple", "sorted"],
    "round": ["math.floor"],
    "int": ["math.floor"],
    "len": ["sum", "norm"],
}


class Common(str):
    """The words for a slip so common that its edit is also tried together with another."""


class Scope:
    """What a function has to hand."""

    def __init__(self, function: ast.FunctionDef, names: Mapping[str, Any]) -> None:
        self.function, self.names = function, names
        self.parameters = [a.arg for a in (*function.args.args, *function.args.kwonlyargs)]
        used = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
        stored = [node.id for node in used if isinstance(node.ctx, ast.Store)]
        self.variables = list(dict.fromkeys([*self.parameters, *stored]))
        self.unused = [
            v
            for v in self.variables
            if all(n.id != v or isinstance(n.ctx, ast.Store) for n in used)
        ]
        self.tests = [n.test for n in ast.walk(function) if isinstance(n, ast.If | ast.IfExp)]
        loops = [n for n in ast.walk(function) if isinstance(n, ast.For | ast.comprehension)]
        self.looped_over = [loop.iter for loop in loops]
        self.starts = [s.value for s in function.body if isinstance(s, ast.Assign)]
        self.functions = [
            key
            for key, value in names.items()
            if hasattr(value, "__code__") and key != function.name and key[0] != "_"
        ]

    def takes(self, function: str, count: int) -> bool:
        """Whether a function can be called with so many arguments."""
        value = self.names[function]
        most = value.__code__.co_argcount
        return bool(most - len(value.__defaults__ or ()) <= count <= most)


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, ast.Load())


def call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(name(function), list(arguments), [])


def is_small(node: ast.expr) -> bool:
    """Whether an expression is made of a few small numbers alone, and so is safe as an exponent."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        return is_small(node.left) and is_small(node.right)
    if isinstance(node, ast.UnaryOp):
        return is_small(node.operand)
    return (
        isinstance(node, ast.Constant)
        and isinstance(node.value, int | float)
        and abs(node.value) <= 4
    )


def is_numeric(node: ast.expr, scope: Scope) -> bool:
    """Whether an expression could be a number."""
    if isinstance(node, ast.Name):
        return node.id in scope.variables
    return isinstance(node, ast.BinOp | ast.Call | ast.Subscript | ast.UnaryOp | ast.Attribute)


def comparisons(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        right = node.comparators[0]
        if isinstance(right, ast.Constant) and isinstance(right.value, bool):
            words = f"A value can count as true or false without being equal to {right.value}."
            yield "", words, node.left if right.value else ast.UnaryOp(ast.Not(), node.left)
        for other in COMPARISONS:
            if not isinstance(node.ops[0], other):
                pair = {type(node.ops[0]), other}
                words = "The comparison on this line is not the right one."
                if pair in ({ast.Lt, ast.LtE}, {ast.Gt, ast.GtE}):
                    words = Common(
                        "The comparison on this line goes wrong when its two sides are equal."
                    )
                yield other.__name__, words, ast.Compare(node.left, [other()], [right])
    if isinstance(node, ast.BoolOp):
        operator = ast.Or() if isinstance(node.op, ast.And) else ast.And()
        yield (
            "",
            "Must both of these conditions hold, or only one?",
            ast.BoolOp(operator, node.values),
        )
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield "", "The condition on this line is the wrong way round.", node.operand


def conditions(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    if isinstance(node, ast.IfExp):
        for branch in node.body, node.orelse:
            yield "", "This line treats one case apart, and should not.", branch
    if node in scope.tests and isinstance(node, ast.Call | ast.Name):
        words = "Any number but 0 counts as true, and so −1 does too. Compare it with something."
        yield "", words, ast.Compare(node, [ast.Gt()], [ast.Constant(0)])


def twins(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    if isinstance(node, ast.Call):
        function = ast.unparse(node.func)
        for other in TWINS.get(function, []):
            words = f"{function} does not do quite what is needed on this line."
            if function == "int":
                words = "int rounds towards 0, which is up for a negative number."
            twin = ast.parse(other, mode="eval").body
            yield f"{function} {other}", words, ast.Call(twin, node.args, node.keywords)


def reach(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    """A factor or a power that covers too much."""
    if not isinstance(node, ast.BinOp):
        return
    left, right = node.left, node.right
    if isinstance(node.op, ast.Mult) and isinstance(right, ast.BinOp):
        words = "A factor on this line multiplies a whole bracket, and belongs to one term of it."
        yield "", words, ast.BinOp(right.left, right.op, ast.BinOp(left, node.op, right.right))
    if isinstance(left, ast.Call) and left.args and is_small(right):
        terms = left.args[0]
        if isinstance(terms, ast.GeneratorExp | ast.ListComp):
            each = ast.GeneratorExp(ast.BinOp(terms.elt, node.op, right), terms.generators)
            words = "This line does to the total what must be done to each term."
            yield "", words, ast.Call(left.func, [each], [])


def brackets(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    words = Common("Python groups this line otherwise than you mean. Look at its brackets.")
    if not isinstance(node, ast.BinOp):
        return
    left, right = node.left, node.right
    if isinstance(left, ast.BinOp):
        inner = ast.BinOp(left.right, node.op, right)
        if not isinstance(left.op, ast.Pow) or is_small(inner):
            yield "regroup", words, ast.BinOp(left.left, left.op, inner)
    if isinstance(right, ast.BinOp) and not isinstance(node.op, ast.Pow):
        yield "", words, ast.BinOp(ast.BinOp(left, node.op, right.left), right.op, right.right)
    if (
        isinstance(left, ast.BinOp)
        and isinstance(left.left, ast.BinOp)
        and not isinstance(left.left.op, ast.Pow)
    ):
        inner = ast.BinOp(ast.BinOp(left.left.right, left.op, left.right), node.op, right)
        if not isinstance(left.op, ast.Pow):
            yield "", words, ast.BinOp(left.left.left, left.left.op, inner)


def operators(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    if not isinstance(node, ast.BinOp):
        return
    if is_small(node.right) and not isinstance(node.op, ast.Pow):
        words = "A power is meant on this line, and that is written **."
        if isinstance(node.op, ast.BitXor):
            words = Common("^ is no power in Python. That is written **.")
        yield "power", words, ast.BinOp(node.left, ast.Pow(), node.right)
    for other in OPERATORS:
        if not isinstance(node.op, other):
            words = "One of the operators on this line is not the right one."
            if isinstance(node.op, ast.FloorDiv) and other is ast.Div:
                words = "// rounds down, and a plain division is meant."
            label = f"{type(node.op).__name__} {other.__name__}"
            yield label, words, ast.BinOp(node.left, other(), node.right)
    if isinstance(node.op, ast.Mult) and isinstance(node.left, ast.List) and node.left.elts:
        words = "* repeats one and the same inner list, so that a change to one changes all."
        loop = ast.comprehension(ast.Name("_", ast.Store()), call("range", node.right), [], 0)
        yield "", words, ast.ListComp(node.left.elts[0], [loop])
    if isinstance(node.op, ast.Add) and isinstance(
        node.right, ast.Constant | ast.Name | ast.UnaryOp
    ):
        words = "Brackets alone make no tuple: one with a single entry needs a comma."
        yield "", words, ast.BinOp(node.left, node.op, ast.Tuple([node.right], ast.Load()))


def orders(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    def swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
        for i, j in combinations(range(min(len(items), 6)), 2):
            other = list(items)
            other[i], other[j] = other[j], other[i]
            yield other

    if isinstance(node, ast.Call):
        for arguments in swaps(node.args):
            words = f"Two arguments of {ast.unparse(node.func)} are in the wrong order."
            yield ast.unparse(node.func), words, ast.Call(node.func, arguments, node.keywords)
    elif isinstance(node, ast.Tuple | ast.List):
        for entries in swaps(node.elts):
            yield (
                "",
                Common("Two entries on this line are in the wrong order."),
                type(node)(entries, ast.Load()),
            )
    elif isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Mult | ast.Pow):
        words = "The two sides of an operator on this line are the wrong way round."
        yield "", words, ast.BinOp(node.right, node.op, node.left)
    elif isinstance(node, ast.IfExp):
        words = "The two cases on this line are the wrong way round."
        yield "", words, ast.IfExp(node.test, node.orelse, node.body)


def constants(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield (
            "",
            "True and False are the wrong way round on this line.",
            ast.Constant(not node.value),
        )
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        old = node.value
        for new in old + 1, old - 1:
            yield f"{old} {new}", Common("A number on this line is off by one."), ast.Constant(new)
        yield f"{old} negated", Common("A sign on this line is wrong."), ast.Constant(-old)
        for new in 0, 1, 2, 0.5, -1:
            yield f"{old} {new}", "A number on this line is not the right one.", ast.Constant(new)
        for name_ in scope.parameters:
            yield (
                f"{old} {name_}",
                "A fixed number stands here where an argument should.",
                name(name_),
            )


def searches(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    """The value that a search for the least or the greatest starts from."""
    if node in scope.starts:
        for start in inf, -inf:
            words = "The search starts from this value, and the true answer may lie beyond it."
            yield "", words, ast.Constant(start)


def ranges(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "range" and len(node.args) <= 2:
        *first, end = node.args
        words: str = Common(
            "This range is off by one: it includes its start, and stops before its end."
        )
        yield "", words, call("range", *first, ast.BinOp(end, ast.Add(), ast.Constant(1)))
        yield "", words, call("range", *first, ast.BinOp(end, ast.Sub(), ast.Constant(1)))
        yield "", words, call("range", ast.Constant(1), ast.BinOp(end, ast.Add(), ast.Constant(1)))
        yield "", words, call("range", end)
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "enumerate":
        for start in 0, 1:
            words = "The counting on this line starts from the wrong number."
            yield "", words, call("enumerate", *node.args[:1], ast.Constant(start))


def signs(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        yield "", Common("A sign on this line is wrong."), node.operand
    elif is_numeric(node, scope):
        yield "", Common("A sign on this line is wrong."), ast.UnaryOp(ast.USub(), node)


def calls(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    if isinstance(node, ast.Attribute) or (
        isinstance(node, ast.Name) and node.id in scope.functions
    ):
        words = "A function stands on this line where its result is needed. Call it, with brackets."
        yield "call", words, ast.Call(node, [], [])
    if not isinstance(node, ast.Call):
        return
    function = ast.unparse(node.func)
    if not node.args:
        yield "", f"{function} is a value already, so no brackets may follow it.", node.func
    for parameter in scope.parameters:
        words = f"{function} is not handed one of the arguments that it needs here."
        yield "", words, ast.Call(node.func, [*node.args, name(parameter)], node.keywords)
    given = len(node.args) + len(node.keywords)
    others = [f for f in scope.functions if scope.takes(f, given)] + scope.parameters
    for other in others:
        if other != function:
            words = (
                f"The slip is at the call of {function}: with another function there, it is right."
            )
            yield f"{function} {other}", words, ast.Call(name(other), node.args, node.keywords)


def surplus(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    """Something that should not be there."""
    for argument in node.args[:2] if isinstance(node, ast.Call) else []:
        if isinstance(node, ast.Call) and not isinstance(argument, ast.Starred):
            function = ast.unparse(node.func)
            yield function, f"The call of {function} on this line should not be there.", argument
    if isinstance(node, ast.BinOp):
        words = "This line has a term or a factor too many."
        if isinstance(node.op, ast.Pow):
            words = "The power on this line should not be there."
        elif isinstance(node.right, ast.Constant) and node.right.value == 1:
            words = "A value on this line is off by one."
        yield f"left {type(node.op).__name__}", words, node.left
        yield "", "This line has a term or a factor too many.", node.right
    if isinstance(node, ast.Subscript):
        yield "", "This line takes only a part, where the whole is needed.", node.value


def variables(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    if isinstance(node, ast.Name) and (node.id in scope.variables or node.id not in scope.names):
        for other in scope.variables:
            if other != node.id:
                words = f"{node.id} is not the variable that is needed on this line."
                yield f"{node.id} {other}", words, name(other)
        yield "", f"{node.id} does not belong on this line.", ast.Constant(1)
    if node in scope.looped_over:
        words = "This loop goes over the entries themselves, and its variable is used as an index."
        yield "", words, call("range", call("len", node))
    if isinstance(node, ast.Name) and node.id in scope.variables:
        for parameter in scope.parameters:
            words = f"{node.id} is an index. This line needs the entry that stands there."
            yield "", words, ast.Subscript(name(parameter), node, ast.Load())
    if isinstance(node, ast.Attribute):
        for field in "w", "updates", "data", "broken", "m", "row", "epoch":
            words = f".{node.attr} is not the part that is needed on this line."
            yield "", words, ast.Attribute(node.value, field, ast.Load())


def lacking(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    """Something that should be there."""
    if isinstance(node, ast.ListComp | ast.GeneratorExp | ast.List):
        kind = "generator" if isinstance(node, ast.GeneratorExp) else "list"
        yield "", Common(f"This line makes a {kind}, where a tuple is needed."), call("tuple", node)
        yield "", "This line makes the terms, but does not add them up.", call("sum", node)
    if not is_numeric(node, scope):
        return
    kind = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    for operator in ast.Add, ast.Sub:
        yield (
            "",
            "A value on this line is off by one.",
            ast.BinOp(node, operator(), ast.Constant(1)),
        )
    yield (
        f"{kind}.w",
        "This line takes a whole run or update, where its w is needed.",
        ast.Attribute(node, "w", ast.Load()),
    )
    yield "", "A value on this line must be made a tuple.", call("tuple", node)
    yield (
        kind,
        "Something on this line must be squared.",
        ast.BinOp(node, ast.Pow(), ast.Constant(2)),
    )
    yield (
        "",
        "A square root is missing on this line.",
        ast.BinOp(node, ast.Pow(), ast.Constant(0.5)),
    )
    yield "", "A factor is missing on this line.", ast.BinOp(ast.Constant(2), ast.Mult(), node)
    for position in 0, 1:
        words = "This line takes a whole pair or vector, where one part of it is needed."
        yield ast.dump(node), words, ast.Subscript(node, ast.Constant(position), ast.Load())
    for unused in scope.unused:
        words = f"{unused} is never used, and this line needs it."
        for other in OPERATORS[:4]:
            yield "", words, ast.BinOp(node, other(), name(unused))
    if "y" in scope.variables:
        yield "", "A factor is missing on this line.", ast.BinOp(name("y"), ast.Mult(), node)


REWRITES: list[Callable[[ast.expr, Scope], Iterator[Rewrite]]] = [
    comparisons,
    conditions,
    twins,
    brackets,
    reach,
    orders,
    ranges,
    searches,
    surplus,
    constants,
    operators,
    signs,
    calls,
    variables,
    lacking,
]
