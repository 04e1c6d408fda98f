"""A run agrees with exact fractions, and what it prints can be copied."""

import json
import re
from fractions import Fraction
from math import hypot
from pathlib import Path
from random import Random

import pytest
from pytest import approx

from datasets import slow
from perceptron import dot, scale
from perceptron_kata import checker


def in_fractions(rows, step=1, tie=0, epochs=30, start=None):
    """An independent loop. It gives each visit as its epoch, row, score, verdict and w."""
    data = [([*map(Fraction, map(str, x)), 1], y) for *x, y in rows]
    w, visits = start or [0] * len(data[0][0]), []
    for epoch in range(1, epochs + 1):
        for row, (x, y) in enumerate(data):
            z = sum(a * b for a, b in zip(w, x, strict=True))
            wrong = y * z < 0 or (z == 0 and y != tie)
            w = [a + step * y * b * wrong for a, b in zip(w, x, strict=True)]
            visits.append((epoch, row, z, wrong, w))
        if not any(wrong for *_, wrong, _ in visits[-len(data) :]):
            break
    return visits


def separable_rows(random, size, unit):
    points = [(random.randint(-30, 30), random.randint(-30, 30)) for _ in range(size)]
    return [(f"{a}{unit}", f"{b}{unit}", 1 if 2 * a + b > 7 else -1) for a, b in points]


def copied_w(words):
    return [Fraction(v) for v in re.search(r"Final w = \((.*?)\)", words)[1].split(", ")]


def test_a_row_exactly_on_the_line_is_a_mistake_at_any_size(cli):
    run = cli("run iris --features 3 --positive setosa --json").json
    assert (run["updates"], run["weights"]) == (11, [-1.7, 5])


@pytest.mark.parametrize("unit", ["e-1", "e-2", "/3", "/7"])
@pytest.mark.parametrize(
    ("options", "step", "tie"),
    [
        ("", 1, 0),
        ("--eta 0.3", Fraction(3, 10), 0),
        ("--rule raschka --eta 0.1", Fraction(1, 5), 1),
        ("--rule raschka --tie -1", 1, -1),
    ],
)
def test_every_visit_agrees_with_fractions(table, unit, options, step, tie):
    for seed in range(8):
        random = Random(seed)
        rows = separable_rows(random, random.choice([8, 25, 60]), unit)
        start = random.choice([None, [Fraction(-1, 10), Fraction(1, 4), 0]])
        begin = "--start=-0.1,0.25,0" if start else ""
        run = table(rows, f"{options} {begin} --max-epochs 30 --trace --json").json
        assert run["trace"] == [
            {"epoch": e, "row": row, "score": float(z), "mistake": wrong, "w": [*map(float, w)]}
            for e, row, z, wrong, w in in_fractions(rows, step, tie, 30, start)
        ]
        assert run["proof_holds"] is True and run["updates"] <= run["bound"]


@pytest.mark.parametrize(
    "rows",
    [
        [("1000.00001", -1), ("-1000.00002", 1), ("0.00001", -1), ("-0.33333", 1)],
        [("1/3", "2/7", 1), ("-1/3", "1/9", -1)],
        [(*(f"{Random(i * j).random()}" for j in range(1, 30)), (-1) ** i) for i in range(1, 9)],
    ],
)
def test_the_printed_w_separates(table, rows):
    words = table(rows, "").words
    w = copied_w(words)
    assert "it converged" in words
    for *x, y in rows:
        assert y * sum(a * Fraction(b) for a, b in zip(w, [*x, 1], strict=True)) > 0


def test_a_run_that_outgrows_floats_goes_on_exactly(table):
    # Here 2⁵³ + 1 − 2⁵³ is the score of the first row, which floats would make 0 and a mistake.
    a, w = 2**24, 2**29
    rows = [(a, 1, -a, 1)]
    run = table(rows, f"--no-bias --start={w},1,{w} --json").json
    assert (run["outcome"], run["updates"]) == ("converged", 0)


def test_a_run_that_outgrows_floats_half_way_ends_at_its_known_weights(table):
    unit = 10_000_001  # The first scores fit a float, and ‖w‖‖x‖ passes 2⁵³ later.
    run = table([(*scale(unit, x), y) for x, y in slow(7)], "--no-bias --json").json
    assert (run["outcome"], run["updates"]) == ("converged", (4**7 - 1) // 3)
    assert run["weights"] == [unit * 2**i for i in range(7)]
    assert hypot(*run["weights"]) * run["radius"] > 2**53 and run["radius"] < 2**25


def test_a_long_table_of_long_numbers_is_exact_too(table):
    # In floats 0.1 + 0.2 − 0.3 is above 0, so the second row looks right. It lies on the line.
    random = Random(0)
    rows = [(1, 1, 1, 1), (0.1, 0.2, -0.3, 1)]
    rows += [(random.random(), random.random(), random.random(), 1) for _ in range(7000)]
    assert table(rows, "--no-bias --json").json["weights"] == [1.1, 1.2, 0.7]


@pytest.mark.parametrize("late", [51, 300, 1100])
@pytest.mark.parametrize("cell", ["-0.25", "-0.001", "-1/3", "-0.12345678901234566", "-1e-30"])
def test_a_late_row_may_have_more_decimals_than_all_before_it(table, late, cell):
    rows = [(1.5, 1)] * late + [(cell, 1)]
    run = table(rows, "--no-bias --max-epochs 1 --trace --json").json
    assert run["weights"] == [float(Fraction(3, 2) + Fraction(cell))]
    assert run["trace"][-1]["score"] == float(Fraction(3, 2) * Fraction(cell))


def test_and_has_36_visits(cli):
    assert len(cli("run and --trace --json").json["trace"]) == 36
    lines = [" ".join(line.split()) for line in cli("run and --trace").out.splitlines()]
    assert "2 4 (1, 1, 1) +1 -1 y(w·x) = -1 ≤ 0 mistake (2, 1, -1)" in lines
    assert sum(" right " in line or " mistake " in line for line in lines) == 36


def test_a_far_start_gets_a_bound_that_allows_for_it(table):
    run = table("1,1\n", "--no-bias --start=-10 --json").json
    assert (run["updates"], run["bound"], run["proof_holds"]) == (11, approx(21), True)
    assert table("1,0,1\n", "--no-bias --start=-3,1e9 --json").json["proof_holds"] is True


def test_a_shuffled_run_is_seeded_visits_every_row_and_claims_no_cycle(cli):
    first, again, other = (
        cli(f"run and --shuffle --seed {s} --trace --json").json for s in (1, 1, 2)
    )
    orders = [
        [v["row"] for v in first["trace"][i : i + 4]] for i in range(0, len(first["trace"]), 4)
    ]
    assert first == again != other and first["outcome"] == "converged"
    assert all(sorted(order) == [0, 1, 2, 3] for order in orders) and orders[0] != orders[1]
    assert cli("run xor --shuffle --json").json["outcome"] == "budget"


def test_rows_held_out_play_no_part_in_training_or_standardizing(table):
    rows = [(2**i, 1 if i % 3 else -1) for i in range(10)]
    options = "--holdout 0.3 --seed 4 --max-epochs 3 --trace --json"
    lines = table(rows, options.replace("--json", "")).out
    kept = [row for row in rows if f"({row[0]}, 1) " in lines]
    held = [row for row in rows if row not in kept]
    run, alone = table(rows, options).json, table(kept, "--max-epochs 3 --json").json
    w, b = run["weights"]
    assert (run["rows"], run["holdout_rows"], run["weights"]) == (7, 3, alone["weights"])
    assert run["holdout_errors"] == sum(y * (w * x + b) <= 0 for x, y in held)
    scaled = table(kept, "--max-epochs 3 --standardize --json").json
    assert table(rows, f"{options} --standardize").json["weights"] == scaled["weights"]


def test_each_student_gets_a_table_that_can_be_done_by_hand(cli):
    texts = [cli(f"data by-hand --seed {seed}").out for seed in range(120)]
    assert len(set(texts)) == 120
    assert texts[4] == "x1,x2,y\n2,-3,1\n-2,0,-1\n0,4,1\n-1,2,-1\n"  # on every Python, for ever
    for text in texts:
        rows = [tuple(map(int, line.split(","))) for line in text.split()[1:]]
        visits = in_fractions(rows)
        assert 4 <= len(rows) <= 6 and max(abs(v) for row in rows for v in row) <= 4
        assert 5 <= sum(wrong for *_, wrong, _ in visits) <= 7 and visits[-1][0] <= 3


def test_a_learners_own_raschka_converges_with_a_row_on_the_line(cli):
    lesson = (Path(__file__).parent.parent / "perceptron.py").read_text("utf-8")
    Path("mine.py").write_text(lesson, "utf-8")
    run = cli("run and --rule mine.py:raschka --json").json
    assert (run["outcome"], run["weights"], run["errors"]) == ("converged", [2, 1, -3], 0)
    assert "repeats for ever" not in cli("run xor --rule mine.py:weinberger").words
    Path("mine.py").write_text(lesson + "def bare(data, max_epochs): return raschka(data)", "utf-8")
    words = cli("run and --rule mine.py:bare").words
    assert "it converged" not in words and "a parameter tie=+1" in words


def sound_the_alarm(monkeypatch, when):
    """Have the lesson's floor fail on each update for which `when(m, gamma)` is true."""
    floor = checker.floor

    def faulty(m, w, w_star, gamma):
        least, along = floor(m, w, w_star, gamma)
        return (least + 1000 if when(m, gamma) else least), along

    monkeypatch.setattr(checker, "floor", faulty)


@pytest.mark.parametrize("start", ["", "--start=1,0,0"])
def test_a_broken_claim_reaches_the_text_the_json_the_status_and_the_pictures(
    cli, monkeypatch, start
):
    def outputs():
        results = [cli(f"run and {start} {o}") for o in ("--plot a.svg", "--plot a.html", "--json")]
        texts = [results[0].out, *(Path(name).read_text("utf-8") for name in ("a.svg", "a.html"))]
        alarms = ["CHECK" in text for text in texts] + [": fails." in texts[2]]
        return [r.status for r in results], alarms, json.loads(results[2].out)["proof_holds"]

    assert outputs() == ([0, 0, 0], [False] * 4, True)
    sound_the_alarm(monkeypatch, lambda m, gamma: m == 3)
    assert outputs() == ([1, 1, 1], [True] * 4, False)
    assert "held after" not in cli(f"run and {start}").words


@pytest.mark.parametrize("bad", [1, 256, 257, 300, 1001, 1365])
def test_the_alarm_is_heard_at_any_update_of_a_long_run(table, monkeypatch, bad):
    sound_the_alarm(monkeypatch, lambda m, gamma: m == bad)
    result = table([(*x, y) for x, y in slow(6)], "--no-bias")
    assert result.status == 1 and f"first failed at update {bad:,}." in result.words


@pytest.mark.parametrize("bad", range(3))
def test_each_class_has_its_own_line_about_the_proof_and_a_say_in_the_status(
    table, monkeypatch, bad
):
    rows = [(0, 0, "a"), (3, 0, "b"), (0, 7, "c")]
    result = table(rows)
    runs = [json.loads(line) for line in result.out.splitlines()]
    for run, words in zip(runs, table(rows, "").words.split("(+1) against")[1:], strict=True):
        said = re.search(r"held after every update: (\d+) updates.*?1/γ² . ([\d.]*\d)", words)
        assert (int(said[1]), float(said[2])) == (run["updates"], approx(run["bound"], rel=1e-3))
    assert result.status == 0 and len({run["bound"] for run in runs}) == 3

    sound_the_alarm(monkeypatch, lambda m, gamma: gamma**-2 == approx(runs[bad]["bound"]))
    result = table(rows, "")
    alarms = [("CHECK FAILED" in w, "held after" in w) for w in result.words.split("(+1) against")]
    assert (result.status, alarms[1:]) == (1, [(i == bad, i != bad) for i in range(3)])


@pytest.mark.parametrize("start", [(0, 0), (3, -4)])
def test_the_checker_tests_each_claim_on_the_real_w(start):
    def broken(*moves):
        steps = checker.Checker([((0.6, 0.8), +1)], (1, 0), 1, start)
        return [steps.step((start[0] + a, start[1] + b)).broken for a, b in moves]

    assert broken((0.6, 0.45)) == [[]]
    assert broken((0.59, 0.45)) == [["progress", "floor"]]
    assert broken((0.6, -0.81)) == [["growth", "ceiling"]]
    assert "theorem" in broken(*[(0, 0)] * 20)[-1]


def test_a_broken_claim_reaches_the_report_of_check(cli, monkeypatch):
    Path("w.txt").write_text(cli("run and --trace").out, "utf-8")
    assert "held after every update" in cli("check and --weights w.txt").words
    monkeypatch.setattr("proofs.ROUNDING", -1)
    words = cli("check and --weights w.txt").words
    assert "CHECK FAILED" in words and "held after" not in words


def test_a_cycle_that_begins_late_is_still_found(table):
    # Each epoch takes 1 from w, so the cycle begins only after 1,500 of them.
    run = table("1,a\n1,b\n", "--no-bias --start=1500 --max-epochs 9000 --json").json
    assert run["outcome"] == "cycle" and 1500 < len(run["updates_per_epoch"]) < 2600


@pytest.mark.parametrize("seed", range(8))
def test_the_pocket_keeps_the_first_of_the_best_weights(table, seed):
    random = Random(seed)
    rows = [(random.randint(-4, 4), random.randint(-4, 4), (-1) ** i) for i in range(9)]
    visited = [[0, 0, 0], *(w for *_, w in in_fractions(rows, epochs=5))]
    best = min(visited, key=lambda w: sum(y * dot(w, (*x, 1)) <= 0 for *x, y in rows))
    assert table(rows, "--rule pocket --max-epochs 5 --json").json["weights"] == best


@pytest.mark.parametrize("rule", ["pocket", "adaline", "logistic"])
def test_each_method_is_scored_on_the_rows_held_out_with_its_own_weights(table, rule):
    rows = [(i, 1 if i > 20 or i % 7 == 6 else -1) for i in range(40)]
    options = f"--rule {rule} --holdout 0.5 --max-epochs 3"
    trace = table(rows, f"{options} --trace").out
    held = [(x, y) for x, y in rows if not re.search(rf"^ +1 +{x + 1} ", trace, re.M)]
    run = table(rows, f"{options} --json").json
    for result in run, run["perceptron"]:
        wrong = sum(y * dot(result["weights"], (x, 1)) <= 0 for x, y in held)
        assert (len(held), result["holdout_errors"]) == (20, wrong)


@pytest.mark.parametrize(("options", "step"), [("", 1), ("--eta 0.5 --start=1,-2,0.5", 0.5)])
def test_the_figures_of_the_report_are_those_of_the_theorem(cli, options, step):
    unit, w_star = step * 3**0.5, scale(17**-0.5, (2, 2, -3))
    start = scale(1 / unit, (1, -2, 0.5) if options else (0, 0, 0))
    result = cli(f"run and {options} --max-epochs 2")
    lines = re.findall(r"^ +(\d+) +\d +[-+]1 +\((.*)\)(.*)", result.out, re.M)
    for m, w, figures in lines:
        m, w = int(m), scale(1 / unit, tuple(map(float, w.split(","))))
        floor, ceiling = dot(start, w_star) + m / 51**0.5, (dot(start, start) + m) ** 0.5
        squeeze = [floor, dot(w, w_star), hypot(*w), ceiling]
        assert list(map(float, figures.split())) == approx(squeeze, rel=1e-3)
    most = max(
        m for m in range(999) if dot(start, w_star) + m / 51**0.5 <= hypot(*start, m**0.5) + 1e-9
    )
    assert len(lines) > 2 and f"will converge within {most} updates" in result.words
