"""Any sound chain passes, and any other is refused for what is wrong with it."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from folders import PATH, answer, filled_in, graded, named, solved_folder

from perceptron_kata.katas.chains import Reading, holds
from perceptron_kata.katas.reasoning import most_updates, times_wrong
from perceptron_kata.practice.blackboard import in_latex, in_text
from perceptron_kata.practice.course import chosen
from perceptron_kata.practice.grader import Grader

NAMES = """
v = add(w, scale(y, x))
new, old, cross, xx = dot(v, v), dot(w, w), 2 * y * dot(w, x), dot(x, x)
"""
OPENED = 'new, equals(old + cross + xx, "algebra")'
REST = 'at_most(old + xx, "mistake"), at_most(old + 1, "short x")'


def growth(links):
    return graded("prove_growth", f"{NAMES}return chain({links})")


@pytest.mark.parametrize(
    "links",
    [
        f"{OPENED}, {REST}",
        f'{OPENED}, at_most(old + cross + 1, "short x"), at_most(old + 1, "mistake")',
        f"new, {REST}",
        'old + 1, at_least(old + xx, "short x"), at_least(old + cross + xx, "mistake"), '
        'equals(new, "algebra")',
        'norm(v) ** 2, equals(old + cross + y * y * xx, "algebra"), '
        'at_most(old + cross / 2 + xx, "mistake"), '
        'at_most(norm(w) ** 2 + norm(x) ** 2, "mistake"), '
        'at_most(old + norm(x), "short x"), at_most(1 + old, "Short x")',
    ],
)
def test_a_sound_chain_passes(links):
    assert growth(links).kind == "solved"


@pytest.mark.parametrize(
    ("links", "words"),
    [
        ('new, at_most(old + 1, "mistake")', "A single link"),
        (f'{OPENED}, at_most(old + 1, "mistake")', "Link 2 says 'mistake'. .* What else"),
        (
            f'{OPENED}, at_most(old + xx, "short x"), at_most(old + 1, "mistake")',
            r"^Link 2 says 'short x'. With w = \(1, 0\), x = \(1, 0\) and y = \+1, x is short, and "
            r"yet 4 > 2. What else did you use\?$",
        ),
        (f"old + cross + xx + 1, {REST}", "Link 1"),
        ('old + cross, at_most(old, "mistake"), at_most(old + 1, "short x")', "must start at"),
        (f'{OPENED}, at_most(old + xx, "mistake")', "must end at ‖w‖² . 1"),
        (f'{OPENED}, {REST}, at_most(old + 1.001, "short x")', "must end"),
        (f'{OPENED}, {REST}, at_least(old + 1, "mistake")', "leans both ways"),
        (f'new, equals(old + y * cross + xx, "algebra"), {REST}', "Link 1 .* y = -1"),
        (f'{OPENED}, equals(old + xx, "mistake"), at_most(old + 1, "short x")', "gives at_most"),
        (f'new, at_most(old + cross + xx, "algebra"), {REST}', "gives only `equals`"),
        (f'new, equals((w[0] + y * x[0]) ** 2, "algebra"), {REST}', "Link 1"),
        (f'new, equals(old + cross + sum(c * c for c in x[:2]), "algebra"), {REST}', "Link 1"),
        (f'{OPENED}, at_most(old + xx, "margin"), at_most(old + 1, "short x")', "not offered"),
        (f'{OPENED}, at_most(old + xx - 1e-6, "mistake"), at_most(old + 1, "short x")', "Link 2"),
        (f'{OPENED}, at_most(old + xx**2, "mistake"), at_most(old + 1, "short x")', "Link 2"),
        ('new, at_most(old + cross + 0.999, "short x"), at_most(old + 1, "mistake")', "Link 1"),
        (f'new, equals(old + cross + xx, "mistake"), {REST}', "Link 1 .* equal whether"),
        (f'new, at_most(old + cross + xx, "short x"), {REST}', 'by="algebra"'),
        (f'{OPENED}, equals(old + xx, "algebra"), at_most(old + 1, "short x")', "Link 2"),
        (f"v, {REST}", "must be one number"),
        (f"new, old + cross + xx, {REST}", "inside equals"),
    ],
)
def test_an_unsound_chain_is_refused(links, words):
    assert re.search(words, growth(links).cause)


each_proof = pytest.mark.parametrize(
    "exercise",
    [e for e in chosen(kata_names=["all"]) if e.name.startswith("prove_")],
    ids=lambda exercise: exercise.name,
)


@each_proof
def test_the_cases_meet_the_edge_of_each_reason_and_break_it_where_another_holds(exercise):
    tests = {"__builtins__": Grader().builtins}
    exec(exercise.tests.read_text("utf-8"), tests)
    theorem, proof = tests[exercise.test_class].theorem, tests[exercise.name]
    worked = Reading(theorem, proof).worked
    for i, (relation, _, name) in enumerate(worked[0][1].links):
        steps = [(case, *chain.lines[i : i + 2]) for case, chain in worked]
        assert sum(theorem.reason(name)[1](c) and holds(a, "=", b) for c, a, b in steps) >= 3
        for other in set(theorem.reasons) - {name} if name != "algebra" else []:
            is_true = theorem.reason(other)[1]
            assert sum(is_true(c) and not holds(a, relation, b) for c, a, b in steps) >= 5


@each_proof
def test_each_link_of_each_proof_needs_its_own_reason_and_cannot_be_left_out(exercise):
    body = exercise.reference.rpartition('"""\n')[2].replace("\n    ", "\n")
    reasons = set(re.findall(r'by="(.*)"', body)) - {"algebra"}
    for reason in reasons:
        for other in reasons - {reason} | {"algebra"}:
            assert "Link" in graded(exercise.name, body.replace(f'"{reason}"', f'"{other}"')).cause
        shorter = re.sub(rf'.*by="{re.escape(reason)}".*\n', "", body)
        assert graded(exercise.name, shorter).kind == "wrong"
        if '"algebra"' in body:
            assert "equal" in graded(exercise.name, body.replace('"algebra"', f'"{reason}"')).cause


@pytest.mark.parametrize(
    "links",
    [
        'equals(along * along, "algebra"), at_most(length**2, "unit w*")',
        'at_most(length**2 * star**2, "square"), equals(length**2, "unit w*")',
    ],
)
def test_cauchy_schwarz_cannot_be_proved_from_itself(links):
    assert "What else" in graded("prove_cauchy_schwarz", f"return chain(along**2, {links})").cause


def test_a_squeeze_that_proves_another_claim_is_told_so():
    links = (
        'at_most(along**2, "floor"), at_most(length**2, "Cauchy–Schwarz"), at_most(m, "ceiling")'
    )
    cause = graded("prove_squeeze", f"return chain((m * gamma) ** 2, {links})").cause
    assert cause.startswith("Every link holds") and "must start at M." in cause


def test_the_blackboard_shows_the_learners_own_lines():
    body = """
v = add(w, scale(y, x))
old = norm(w) ** 2
last = equals(dot(v, v), by="algebra")
return chain(old + 1, at_least(old + dot(x, x) / 1 - (2 * -y) * dot(w, x), "short x"), last)
"""
    source = filled_in(named("prove_growth").blank, body)
    assert [" ".join(line.split()) for line in in_text(source)] == [
        "Let v = w + yx.",
        "‖w‖² + 1",
        "≥ ‖w‖² + ‖x‖² / 1 − 2(−y)(w·x) by short x",
        "= ‖v‖² by algebra",
    ]
    assert r"&\ge  \|w\|^2 + \frac{\|x\|^2}{1} - 2(-y)(w\cdot x) &&\text{by short x}" in in_latex(
        source
    )


def test_a_proof_that_is_no_formula_is_shown_as_its_code(cli):
    solved_folder("p", assigned=chosen("prove_squeeze"))
    answer("p", "prove_growth", f"{NAMES}return chain({OPENED}, {REST})")
    shown = cli("next p").words
    assert "return chain(new, equals" in shown and "≤ M + 1 by so far" in shown


def test_nothing_that_is_handed_out_gives_a_line_of_a_proof_away(cli):
    cli("start p --kata all")
    cli("start k.ipynb --kata all")
    texts = [path.read_text("utf-8") for path in (*Path("p").glob("*.py"), Path("k.ipynb"))]
    handed_out = " ".join([*texts, *(exercise.guide.hint for exercise in PATH)])
    lines = "2y(w·x)", "2 * y * ", "+ y(x·w*)", "≤ √M", "add up to 0", "1/√dim", "⌊", "next_square"
    assert all(f"class {e.test_class}" in handed_out for e in chosen(kata_names=["all"]))
    lines += "tight(", ", tight\n", ", tight,", "(-10,)", "‖w‖² + 3, where"
    assert [line for line in lines if line in handed_out] == []
    lesson = (Path(__file__).parent.parent / "proofs.py").read_text("utf-8")
    assert "2y(w·x)" in lesson and "√M" in lesson


def test_a_retired_exercise_is_still_set_by_its_name(cli):
    assert not {"next_square", "next_along"} & {exercise.name for exercise in PATH}
    cli("start p --through next_along")
    answer("p", "next_square", "return square + 2 * y * z + x_square")
    marks = cli("next p --json").json
    assert (marks["solved"], marks["total"], marks["exercises"][-2]["solved"]) == (1, 17, True)


def test_an_older_reasoning_module_gains_the_proofs_beside_it(cli):
    solved_folder("p", assigned=chosen("next_along"))
    Path("p/chains.py").unlink()
    Path("p/reasoning.py").write_text(named("next_along").reference + "\n\n", "utf-8")
    cli("start p --through prove_growth")
    more = Path("p/more_reasoning.py")
    body = f"{NAMES}return chain({OPENED}, {REST})"
    before, _, after = more.read_text("utf-8").partition("def prove_growth")
    more.write_text(before + filled_in("def prove_growth" + after, body), "utf-8")
    assert "passed over" not in cli("next p").words
    unsolved = [e["name"] for e in cli("next p --json").json["exercises"] if not e["solved"]]
    assert unsolved == ["next_square", "prove_progress"] and Path("p/chains.py").exists()


def test_the_margins_kata_ends_with_the_rule_at_work(cli):
    solved_folder("p", assigned=chosen(kata_names=["margins"]))
    shown = cli("next p").words
    assert cli("next p --through prove_new_lemma").status == 0
    assert "Lemma 2 breaks at update 1" in cli("next p --through broken_lemma").words
    assert "with a margin ≈ 0.09887" in shown and "ends with a margin = 0.74" in shown


def test_the_counts_agree_with_paper():
    assert (most_updates(0.1, 1), most_updates(0.2, 1), most_updates(1e-7, 1)) == (100, 25, 10**14)
    for k in range(1, 100):
        assert most_updates(k / 100, 3) == 3 // Fraction(k, 100) ** 2
        assert times_wrong(-k / 10, +1, 0.1) == k + 1
