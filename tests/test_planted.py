"""Every known kind of mistake fails its exercise by name, and every right answer passes."""

import ast
import linecache
import math
import re

import pytest
from folders import EVERYTHING, answer, graded, graded_text, named, solved_folder

import perceptron
import proofs
from perceptron_kata.practice import causes
from perceptron_kata.practice.edits import Function, edits_of
from perceptron_kata.practice.grader import Grader
from perceptron_kata.practice.limits import apart
from perceptron_kata.practice.trials import agree, same_outcome

LOOP = """
for epoch in range(1, max_epochs + 1):
    mistakes = 0
    for row, (x, y) in enumerate({rows}):
        z = dot(w, x)
        if {wrong}:
            {update}
            mistakes += {count}
            yield Update(tuple(w), row, epoch)
        {otherwise}
    if {done}:
        return
"""
CHECK = """
r = {r}
gamma, w_star = margin(w_star, data) / r, {unit}
for m, raw in {steps}:
    v = scale(1 / (step * r), raw)
    lemmas = progress(w, v, w_star, gamma), growth(w, v)
    yield Step(m, *lemmas, floor(m, v, w_star, gamma), ceiling(m, v), (m, gamma**-2))
    w = v
"""


def hebb(**changes):
    parts = {"rows": "data", "wrong": "y * z <= 0", "update": "w = add(w, scale(y, x))"}
    return LOOP.format(**parts | {"count": 1, "otherwise": "", "done": "not mistakes"} | changes)


def delta(size="y - predict(w, x, tie)", **changes):
    parts = {"wrong": "predict(w, x, tie) != y", "update": f"w = add(w, scale(eta * ({size}), x))"}
    return hebb(**parts | changes)


def checker(
    r="radius(data)", unit="scale(1 / norm(w_star), w_star)", steps="enumerate(weights, 1)"
):
    return CHECK.format(r=r, unit=unit, steps=steps)


BY_ENTRY = """
w = list(w)
for i in range(len(w)):
    if y * dot(w, x) <= 0:
        w[i] += y * x[i]
return tuple(w)
"""
PLANTED = [
    ("no-bias", "weinberger", hebb(update="w = add(w, scale(y, (*x[:-1], 0)))")),
    ("no-bias", "with_bias", "return x"),
    ("bias-per-feature", "weinberger", hebb(update="w = add(w, scale(y, (*x[:-1], len(x) - 1)))")),
    ("bias-sign", "weinberger", hebb(update="w = add(w, scale(y, (*x[:-1], -1)))")),
    ("bias-sign", "fold", "return (*w, theta)"),
    ("wrong-sign", "weinberger", hebb(update="w = add(w, scale(-y, x))")),
    ("wrong-sign", "raschka", delta("predict(w, x, tie) - y")),
    ("zero-one-labels", "weinberger", hebb(update="w = add(w, scale(y > 0, x))")),
    ("strict-inequality", "weinberger", hebb(wrong="y * z < 0")),
    ("raw-score", "raschka", delta("y - z", wrong="True")),
    ("soft-output", "raschka", delta("y - 1 / (1 + 2.718281828 ** -z)", wrong="True")),
    ("soft-output", "predict", "return 1 / (1 + 2.718281828 ** -dot(w, x))"),
    ("updates-when-right", "weinberger", hebb(wrong="True")),
    (
        "updates-when-right",
        "weinberger",
        hebb(wrong="y * dot(old, x) <= 0").replace("mistakes = 0", "mistakes, old = 0, w"),
    ),
    ("bias-sign", "classify", "return neuron(w[:-1], w[-1], x)"),
    ("half-way", "one_update", BY_ENTRY),
    ("stops-early", "weinberger", hebb(done="True")),
    ("stops-early", "weinberger", hebb(otherwise="else: mistakes = 0")),
    ("stops-early", "raschka", delta(count="y")),
    ("stops-early", "weinberger", hebb(rows="data[:1]")),
    ("concatenation", "add", "return a + b"),
    ("bias-first", "with_bias", "return (1, *x)"),
    ("bias-twice", "with_bias", "return (*x, 1, 1)"),
    ("bias-twice", "weinberger", hebb(rows="[(with_bias(x), y) for x, y in data]")),
    ("bias-left-out", "classify", "return predict(w, x, tie)"),
    ("bias-left-out", "classify", "return predict(w[:-1], x, tie)"),
    (
        "half-way",
        "raschka",
        delta(
            update=(
                "for i in range(len(w)): w = (*w[:i], w[i] + eta * (y - predict(w, x, "
                "tie)) * x[i], *w[i + 1:])"
            )
        ),
    ),
    ("half-step", "raschka", delta("y")),
    ("tie", "raschka", delta("2 * y", wrong="predict(w, x, -tie) != y")),
    ("tie", "predict", "return +1 if dot(w, x) >= 0 else -1"),
    ("reversed", "ceiling", "return m, dot(w, w)"),
    ("reversed", "progress", "return dot(w_next, w_star), dot(w, w_star) + gamma"),
    ("norm-squared", "growth", "return norm(w_next), norm(w) + 1"),
    ("not-unit", "margin", "return min(y * dot(w, x) for x, y in data)"),
    ("not-unit", "check", checker(unit="w_star")),
    ("absolute-margin", "margin", "return min(abs(dot(w, x)) for x, y in data) / norm(w)"),
    ("radius-before-bias", "radius", "return max(norm(x[:-1]) for x, y in data)"),
    ("radius-before-bias", "check", checker(r="max(norm(x[:-1]) for x, y in data)")),
    ("epochs-as-m", "tightness", "return len(run.updates_per_epoch) / bound(run.data, w_star)"),
    ("last-step-only", "check", checker(steps="list(enumerate(weights, 1))[-1:]")),
    ("last-step-only", "first_failure", "*_, last = steps\nreturn last if last.broken else None"),
    ("always-yes", "first_failure", "return None"),
    ("slope-over-bias", "line", "return [(u, -(w[0] / w[2]) * u - w[2] / w[1]) for u in (0, 1)]"),
    ("vertical-line", "line", "return [(u, -(w[2] + w[0] * u) / w[1]) for u in (0, 1)]"),
    (
        "no-line",
        "line",
        "a, b, c = w\nreturn [(u, -(c + a * u) / b) if b else (-c / a, u) for u in (0, 1)]",
    ),
    ("score-one", "line", "return [(u, (1 - w[2] - w[0] * u) / w[1]) for u in (0, 1)]"),
]


@pytest.mark.parametrize(
    ("mistake", "name", "body"), PLANTED, ids=[f"{m} in {n}" for m, n, _ in PLANTED]
)
def test_a_planted_mistake_is_named(mistake, name, body):
    assert graded(name, body).cause.startswith(f"{mistake}:")


COUNT = "count = 0\nfor x, y in data:\n    if predict(w, x, tie) != y:\n        {}\n{}return count"
LEAST = (
    "least = {}\nfor x, y in data:\n    least = min(least, y * dot(w, x))\nreturn least / norm(w)"
)
NEVER_RESET = "mistakes = 0" + hebb().replace("    mistakes = 0\n", "")
SEARCH = "m = 0\nwhile m * gain**2 <= growth:\n    m += 1\nreturn m"
NO_ELIF = "z = dot(w, x)\nif z > 0:\n    v = 1\nif z < 0:\n    v = -1\nelse:\n    v = tie\nreturn v"
LOOPS_SWAPPED = (
    "for x, y in data:\n    for _ in range(epochs):\n        w = one_update(w, x, y)\nreturn w"
)
LOST = "for x, y in list(data) * epochs:\n    one_update(w, x, y)\nreturn w"


@pytest.mark.parametrize(
    ("name", "body", "line", "words"),
    [
        ("errors", COUNT.format("count =+ 1", ""), "count =+ 1", "`count += 1`"),
        ("errors", COUNT.format("count + 1", ""), "count + 1", "`count = count + 1`"),
        ("errors", COUNT.format("count += 1", "    "), "return count", "indented less"),
        ("margin", LEAST.format(1000), "least = 1000", "`least = float('inf')`"),
        ("margin", LEAST.format(0), "least = 0", "`least = float('inf')`"),
        ("norm", "return sum(v ^ 2 for v in a) ** 0.5", "return", "^ is no power"),
        ("norm", "return dot(a, a) ** 1 / 2", "return", "** (1 / 2)`"),
        ("with_bias", "return x + (1)", "return", "`return x + (1,)`"),
        ("neuron", "return 1 if dot(w, x) > theta else -1", "return", ">= theta"),
        ("weinberger", hebb(update="w = add(w, scale(x, y))"), "w = add", "scale(y, x)"),
        ("plain_loop", LOST, "one_update", "`w = one_update(w, x, y)`"),
        ("weinberger", NEVER_RESET, "mistakes = 0", "does not stop after an epoch"),
        ("norm", "return sqrt(dot(a, a))", "return", "from math import sqrt"),
        ("add", "a[0] += b[0]\nreturn a", "a[0]", "A tuple cannot be changed"),
        ("add", "return map(lambda p, q: p + q, a, b)", "return", "tuple"),
        ("pocket", "return weights[len(weights) - 1]", "return", "len does not work here"),
        ("fold", "return list(w).append(-theta)", "", "as print and .append do"),
        ("raschka", delta().replace("    yield", "yield"), "yield", "yields for every example"),
        ("weinberger", hebb(done="False"), "", "does not stop after an epoch"),
        ("most_updates", SEARCH, "while", "(m + 1) * gain"),
        ("check", checker().replace("scale(1 / (step * r), raw)", "raw"), "", "not rescaled"),
        ("fresh_error", "return errors(w, sample(target, n, random))", "return", "/ n`"),
        ("predict", NO_ELIF, "if z < 0", "changed to `elif`"),
        ("next_along", "return y * (along + x_along)", "return", "`return along + y * x_along`"),
        ("plain_loop", LOOPS_SWAPPED, "", "one example many times in a row"),
        ("with_bias", "return x[:-1] + (1,)", "", "replaces the last entry"),
        ("pocket", "return min((errors(w, data), w) for w in weights)[1]", "", "least tuple"),
        ("with_bias", "return [x[i] for i in range(len(x))] + [1]", "return", "`return tuple(["),
        ("check", checker(steps="enumerate(weights)"), "for m", "start=1"),
        ("norm", "input('pause')\nreturn hypot(*a)", "input", "this statement is taken out"),
        (
            "margin",
            "return min([y * dot(w, x) for x, y in data], key=abs) / norm(w)",
            "return",
            "data]) / norm(w)`",
        ),
        ("norm", "return sum(a[0] * a[0] for i in range(len(a))) ** 0.5", "return", "every `0`"),
        ("xor", "return gate([-1, 1, 1, -1])", "return", "gate(*["),
        ("neuron", "return '+1' if dot(w, x) >= theta else '-1'", "return", "quotation marks"),
    ],
)
def test_a_slip_is_found_on_its_line(name, body, line, words):
    mark = graded(name, body)
    assert words in mark.cause and mark.place.text.startswith(line)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("errors", "return len(w) + len(data) * tie - 2"),
        ("scale", "return tuple(c - v - 1 for v in a)"),  # Two edits would mend this one.
        ("dot", "return max(a) * min(b) + 20"),
        ("sigmoid", "return 7 + 1.0**z / 3"),  # An exponent is a use of z too.
    ],
)
def test_without_evidence_no_cause_is_claimed(name, body):
    mark = graded(name, body)
    assert mark.cause is None and all(map(mark.evidence.get, ("input", "expected", "got")))


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("dot", "return round(sum(p * q for p, q in zip(a, b)), 9)"),
        ("predict", "z = dot(w, x)\nreturn tie if z == 0 else 1 if z > 1e-9 else -1"),
        ("errors", "return sum(predict(w, x, tie) != y for x, y in dict(data).items())"),
        ("radius", "data.sort(key=lambda e: norm(e[0]))\nreturn norm(data[-1][0])"),
        ("weinberger", f"data = tuple(data)\n{NEVER_RESET}"),
        ("dot", "return dot(b, a)"),
        ("weinberger", "yield from train(data, bias=False, start=start, max_epochs=max_epochs)[3]"),
        ("most_updates", "return min(1000, math.floor(growth / gain**2))"),
        ("kernel", "return 1 + sum(p * q for p, q in zip(lift(a), lift(b)))"),
        ("without_mistakes", "return [((2,), +1)]"),
        ("without_mistakes", "return [((1, 0), +1), ((0, 1), +1)]"),
        ("without_mistakes", "return [((1,), 2)]"),
        ("without_short_x", "return [((1, 0), +1), ((0, 1), -1)]"),
        ("without_a_separator", "return [((0.5, 0), +1), ((0.5, 1e-6), -1)]"),
        ("without_unit_w_star", "return [((1,), +1)], (0.5,)"),
        ("without_unit_w_star", "return [((1,), +1)], (-2,)"),
        ("without_zero_start", "return [((1,), +1)], (1,), (0,)"),
        ("without_zero_start", "return [((1,), +1)], (1,), (5,)"),
        ("xor_witness", "return 0, 0, 0, 0"),
        ("xor_witness", "return 1e-20, 0, 0, 0"),
        ("meets_the_bound", "return [((1,), +1)] * m, (1,)"),
    ],
)
def test_a_wrong_answer_that_looks_right_fails(name, body):
    assert graded(name, body).kind != "solved"


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("without_mistakes", "return [((0.6, 0.8), -1), ((0, 0.9), -1)]"),
        ("without_short_x", "return [((0, 1), +1), ((1, -1), +1), ((3, 3), -1)]"),
        ("without_a_separator", "return [((0.5, 0), +1), ((0, 0.5), +1), ((0.3, 0.6), -1)]"),
        ("without_a_separator", "return [((0.3,), +1), ((0.7 ** 0.5,), -1)]"),
        ("without_unit_w_star", "return [((1, 0), +1), ((0, 1), -1)], [1, -1]"),
        ("without_zero_start", "return [((1, 0), +1)], (1, 0), (0, 5)"),
        ("xor_witness", "return [0.25] * 4"),
        ("times_wrong", "n = 0\nwhile y * z + n * x_square <= 0:\n    n += 1\nreturn n"),
        ("most_updates", "return int(growth // (gain * gain))"),
        (
            "most_updates",
            "m, g, h = 1, as_written(gain), as_written(growth)\n"
            "while (m * g) ** 2 <= m * h:\n    m += 1\nreturn m - 1",
        ),
        (
            "most_updates",
            "m = 0\nwhile (m + 1) * gain <= ((m + 1) * growth) ** 0.5:\n    m += 1\nreturn m",
        ),
    ],
)
def test_any_true_answer_passes(name, body):
    assert graded(name, body).kind == "solved"


def test_right_answers_in_another_style_pass(cli):
    path = solved_folder("p")
    for name, body in {
        "dot": "total = 0.0\nfor i in range(len(a)):\n    total += a[i] * b[i]\nreturn total",
        "add": "return tuple(map(sum, zip(a, b)))",
        "norm": "return dot(a, a) ** 0.5",
        "fold": "return w + (-theta,)",
        "predict": "z = dot(w, x)\nreturn int(z / abs(z)) if z else tie",
        "weinberger": "out = []\n"
        + hebb()
        .replace("yield ", "out += [")
        .replace("epoch)\n", "epoch)]\n")
        .replace("return", "break")
        + "return out",
        "raschka": delta("2 * y"),
        "xor": "return [((a, b), 2 * (a ^ b) - 1) for b in (0, 1) for a in (0, 1)]",
        "margin": "return min(y * dot(scale(1 / norm(w), w), x) for x, y in data)",
        "ceiling": "return norm(w) ** 2, m",
        "check": checker(),
        "line": (
            "a, b, c = w\nn = a * a + b * b\nreturn [(-a * c / n + t * b, "
            "-b * c / n - t * a) for t in (0, 1)] if n else None"
        ),
    }.items():
        answer(path, name, body)
    result = cli("next p")
    assert result.status == 0, result.out


def test_the_search_for_a_cause_ends_when_its_work_is_spent(monkeypatch):
    body = "return tuple(p - q for p, q in zip(a, b, strict=True))"
    assert "p + q" in graded("add", body).cause
    monkeypatch.setattr(causes, "WORK", 0)
    assert graded("add", body).cause is None


@pytest.mark.parametrize("epochs", ["count(1)", "range(1, 10**12)", "enumerate(cycle(data))"])
def test_no_edit_unpacks_an_endless_loop(epochs):
    source = f"def f(data):\n    for epoch in {epochs}:\n        yield epoch"
    edits = edits_of(Function(source))
    assert not re.search(
        r"((tuple|list|sum|norm)\(|scale\(\w+, |\*)\(*(count|range|cycle|enum)", str(list(edits))
    )


def test_a_modules_function_is_not_taken_for_a_lists_method():
    pytest.importorskip("numpy")
    mark = graded("fold", "import numpy as np\nreturn np.append(w, 3 * theta + 5)")
    assert mark.cause == "It returns an array, and it should return a tuple."


def test_a_sign_is_explained_only_where_the_edit_mends_that_sign():
    cause = graded("times_wrong", "return max(0, int(-y * z // x_square) + round(number=+2))").cause
    assert "One edit" in cause and "plus sign" not in cause


def test_an_edit_is_placed_on_the_line_as_the_learner_wrote_it():
    body = "total = 0; n = len(a)\n\nfor i in range(\n    n,\n): total += a[i] * b[i]\n"
    mark = graded("dot", f"{body}# é\nreturn (\n    total + 1\n)")
    assert mark.place.text == "return (" and "`return total`" in mark.cause


ERRORS = [  # one for each of the meanings, in their order
    "def f(): v += 1\nf()",
    "().append(1)",
    "(1,) + 1",
    "(1,) * 0.5",
    "0.5 ^ 2",
    "(1,) / 2",
    "len(zip())",
    "dot[0]",
    "None + 1",
    "'1' + 1",
    "math.sqrt(v for v in ())",
    "sum(1)",
    "[]()",
    "range(0.5)",
    "floor(0.5)",
    "a, b = 1, 2, 3",
    "()[0]",
    "1 // 0",
    "math.exp(999)",
    "math.sqrt(-1)",
    "min([])",
    "def f(): f()\nf()",
    "dot((1,), ())",
    "input()",
]


ALIKE = {"abs((1,))": "(1,) / 2", "add((1,), ())": "dot((1,), ())", "len(dot)": "dot[0]"}
ALIKE |= {"[*1]": "sum(1)", "math.sqrt('4')": "math.sqrt(v for v in ())"}
ALIKE |= {"math.sqrt([1])": "(1,) / 2", "a, b = 1": "sum(1)", "[1][0.5]": "range(0.5)"}


@pytest.mark.parametrize("source", [*ERRORS, *ALIKE])
def test_each_meaning_is_for_an_error_as_this_python_words_it(source):
    pattern = dict(zip(ERRORS, causes.MEANINGS, strict=True))[ALIKE.get(source, source)]
    with apart(), pytest.raises(Exception) as raised:
        exec(source, vars(perceptron) | {"math": math, "floor": proofs.floor})
    assert next(p for p in causes.MEANINGS if re.search(p, str(raised.value))) == pattern


def test_an_error_that_asks_for_a_string_is_not_blamed_on_one():
    mark = graded("norm", "return float(''.join(a))")
    assert "expected str" in mark.evidence["got"] and "A string stands" not in (mark.cause or "")


def test_an_estimator_that_always_splits_off_a_bias_is_told_what_its_blank_asks():
    exercise = named("Perceptron")
    mark = graded_text("Perceptron", exercise.reference.replace("if self.run_.bias:", "if True:"))
    assert mark.cause.startswith("With bias=False") and "bias=False" in exercise.blank
    mark = graded_text(
        "Perceptron", exercise.reference.replace("sorted(set(y))", "[*dict.fromkeys(y)]")
    )
    assert mark.kind == "wrong" and "bias=False" not in (mark.cause or "")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (hebb(otherwise="elif z > 2: return"), "as far as both go, but it stops too early"),
        (hebb().replace("row, epoch)", "mistakes * 7 // 3, epoch)"), "all is right but for row."),
    ],
)
def test_where_no_edit_mends_it_the_wrong_part_is_named(monkeypatch, body, words):
    monkeypatch.setattr(causes, "WORK", 0)
    assert words in graded("weinberger", body).cause


@pytest.mark.parametrize(
    ("body", "false_words"),
    [
        ("return reversed([*a]) / 7 - 3", "whole tuple or list"),
        ("raise ValueError('I fear unequal lengths')", "pairs up"),
    ],
)
def test_an_error_is_not_taken_for_one_with_like_words(body, false_words):
    mark = graded("norm", body)
    assert mark.kind == "wrong" and false_words not in (mark.cause or "")


def test_a_sign_is_not_explained_where_its_line_only_moves():
    source = "def f():\n    z += 1\n    z =+ 2"
    node, function = ast.parse(source).body[0], Function(ast.unparse(ast.parse(source)))
    linecache.cache["moved"] = len(source), None, source.splitlines(keepends=True), "moved"
    moves = [edit for edit in edits_of(function) if "is moved" in edit.action]
    assert moves and not any(
        "plus sign" in causes.told(e, function, node, "moved")[0] for e in moves
    )


def test_no_edit_makes_a_variable_an_exponent():
    edits = edits_of(Function("def f(n, x):\n    return n * x ** 2"))
    assert not [edit for edit in edits if re.search(r"\*\* \(*[nx]", edit.source)]


@pytest.mark.parametrize(("ending", "is_told"), [("return None", True), ("return 1", False)])
def test_a_fit_is_said_to_give_none_only_if_it_does(ending, is_told):
    text = named("Perceptron").reference.replace("return self\n", f"{ending}\n")
    assert ("fit gives None" in (graded_text("Perceptron", text).cause or "")) == is_told


def test_a_global_in_place_of_the_argument_is_found():
    text = "points = [((1,), 1)]\ndef radius(data):\n    return max(norm(x) for x, y in points)"
    assert "in data)" in graded_text("radius", text).cause


def test_dot_may_refuse_in_its_own_words_but_must_refuse():
    text = "def dot(a, b):\n    return sum(p * q for p, q in zip(a, b{}))"
    assert graded_text("dot", text.format(", strict=True")).kind == "solved"
    assert "must raise a ValueError" in graded_text("dot", text.format("")).cause


@pytest.mark.parametrize("error", [1e-2, 1e-4, 5e-7])
@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("norm", "return hypot(*a) * (1 + {} * (len(a) > 3))"),
        ("scale", "return tuple(c * v * (1 + {} * (len(a) > 3)) for v in a)"),
        ("margin", "return min(y * dot(w, x) for x, y in data) / norm(w) + {} * (norm(w) < 1e-6)"),
    ],
)
def test_an_answer_that_is_slightly_off_where_no_test_looks_fails(name, body, error):
    assert graded(name, body.format(error)).evidence["test"] == "it agrees with the reference"
    assert graded(name, body.format(0)).kind == "solved"


def test_only_rounding_is_forgiven():
    assert agree((0.3, 0.0), (0.1 + 0.2, 5e-17)) and agree(1e-30, 1e-30 * (1 + 1e-12))
    assert not agree(1.0, 1.000001) and not agree(1e-30, 0) and not agree((1.0, 1e-9), (1.0, 0))


@pytest.mark.parametrize(
    ("name", "body"),
    [
        (
            "margin",
            "return min(sum(y * p / norm(w) * q for p, q in [*zip(w, x)][::-1]) for x, y in data)",
        ),
        (
            "bound",
            "return max(dot(x, x) for x, _ in data) / margin(w_star, data) / margin(w_star, data)",
        ),
        ("next_square", "return x_square + (square**0.5) ** 2 + z * y + z * y"),
        ("squared_error", "return sum((dot(x, w) - y) ** 2 / len(data) for x, y in data[::-1])"),
        (
            "downhill",
            "s = scale(0, w)\nfor x, y in data[::-1]:\n"
            "    s = add(s, scale(y / len(data) - dot(w, x) / len(data), x))\nreturn s",
        ),
        (
            "fresh_error",
            "return sum(1 / n for x, y in sample(target, n, random) if predict(w, x) != y)",
        ),
        ("most_updates", "return math.floor(growth / gain**2)"),
    ],
)
def test_a_right_answer_may_round_in_another_order(name, body):
    assert graded(name, body).kind == "solved"


@pytest.mark.parametrize(
    "exercise", [e for e in EVERYTHING if e.guide.mistakes], ids=lambda e: e.name
)
def test_each_known_mistake_goes_wrong_and_is_told_from_the_others(exercise):
    grader = Grader()
    trials = list(grader.trials(exercise, ordinary=True))
    expected = [trial.expected for trial in trials]
    for mistake, edit in ((m, edit) for m in exercise.guide.mistakes for edit in m.edits):
        version = causes.made(mistake, edit, exercise, grader)
        outcomes = [trial.outcome_of(version, causes.PATIENCE) for trial in trials]
        assert not any(isinstance(outcome.error, NameError) for outcome in outcomes), edit
        assert not all(map(same_outcome, expected, outcomes, strict=True)), edit
        cases = list(zip(trials, outcomes, strict=True))
        assert causes.known_mistake(exercise, grader, cases) == mistake.words, edit
