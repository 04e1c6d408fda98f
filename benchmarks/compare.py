"""Time the product beside its peers, and print ratios from this one run.

    python3 benchmarks/compare.py

It installs the peers and this clone into benchmarks/.venv, and runs itself there. Name parts, such
as `rules`, to run only those. POSIX only.
"""

import json
import os
import shutil
import subprocess
import sys
import time
import venv
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.metadata import version
from math import isclose
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from peers import EPOCHS, SCIKIT_LEARN, compiled, river, textbook
from tables import Data, as_people_save, make, save, teaching_tables

HERE = Path(__file__).resolve().parent
BIN = HERE / ".venv" / "bin"
KATA = str(BIN / "perceptron-kata")

# A child starts with its parent's peak memory, so a small process has to stand between.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def process(*command: str, status: int = 0) -> Callable[[], str]:
    def run() -> str:
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == status, (command, done.stderr)
        return done.stdout

    return run


def race(*sides: Callable[[], Any], repeats: int = 5) -> tuple[list[float], list[Any]]:
    """Each side's best time and its result. They take turns, so that drift falls on all alike."""
    times, results = [float("inf")] * len(sides), [None] * len(sides)
    for _ in range(repeats):
        for i, side in enumerate(sides):
            start = time.perf_counter()
            results[i] = side()
            times[i] = min(times[i], time.perf_counter() - start)
    return times, results


def same(*weights: Sequence[float]) -> None:
    for column in zip(*weights, strict=True):
        assert isclose(min(column), max(column), abs_tol=1e-6), "the sides did different work"


def against_the_script(file: str, script_file: str, repeats: int) -> tuple[Any, Any]:
    """Print how much sooner `run` answers. Return its fields, and the script's weights."""
    ours = process(KATA, "run", file, "--max-epochs", str(EPOCHS), "--json")
    script = process(sys.executable, "-c", SCIKIT_LEARN, script_file)
    times, (fields, weights) = race(ours, script, repeats=repeats)
    print(f"run {file}: {times[1] / times[0]:.1f}x faster than the script ({times[0]:.3f} s)")
    return json.loads(fields), json.loads(weights)


def whole_command() -> None:
    for rows, dim in (150, 4), (1000, 10), (10_000, 20):
        for file in save(rows, dim), save(rows, dim, 0.3), save(rows, dim, unscaled=True):
            fields, weights = against_the_script(file, file, repeats=9)
            same(fields["weights"], weights)
            assert fields["separable"] == ("noisy" not in file)


def default_options() -> None:
    """The full report, with the default budget, against the script with scikit-learn's defaults."""
    source = SCIKIT_LEARN.replace("shuffle=False, tol=None, max_iter=10", "")
    for file in teaching_tables():
        sides = process(KATA, "run", file), process(sys.executable, "-c", source, file)
        (ours, script), _ = race(*sides)
        print(f"run {file}, by default: {script / ours:.1f}x faster than the script ({ours:.2f} s)")


def other_forms() -> None:
    """The script cannot read them all, so it gets the plain file."""
    plain = save(10_000, 20, 0.3)
    for file in as_people_save(plain):
        fields, _ = against_the_script(file, plain, repeats=5)
        assert fields["features"] == 20


def rules() -> None:
    kata, array = import_module("perceptron_kata"), import_module("numpy").array

    def last(rule: Any, data: Data) -> Any:
        return deque(rule(data, max_epochs=EPOCHS), maxlen=1)[0].w

    for rows, dim in (2000, 2), (2000, 10), (2000, 60), (100_000, 20):
        # The first label is −1, where both tie conventions make the same first update.
        plain = [((1.0,) * dim, -1), *make(rows, dim, 0.3)]
        data = [((*x, 1), y) for x, y in plain]
        sides = {
            rule.__name__: partial(last, rule, data) for rule in (kata.weinberger, kata.raschka)
        }
        peers: dict[str, Callable[[], Any]] = {
            "scikit-learn": partial(compiled, *map(array, zip(*plain, strict=True)))
        }
        if rows < 100_000:
            peers["River"] = partial(river, [(dict(enumerate(x)), y > 0) for x, y in plain])
            peers["textbook"] = partial(textbook, data)
        times, results = race(*sides.values(), *peers.values())
        same(*results)
        for name, ours in zip(sides, times, strict=False):
            ratios = (
                f"{theirs / ours:.3g}x {peer}"
                for peer, theirs in zip(peers, times[2:], strict=True)
            )
            print(f"{name}, {rows} x {dim}, speed: {', '.join(ratios)}")


def checking() -> None:
    kata = import_module("perceptron_kata")

    def checked(data: Data, w_star: Sequence[float]) -> Any:
        run = kata.train(data)
        assert kata.first_failure(kata.check(run.data, w_star, (u.w for u in run.updates))) is None
        return run

    for margin in 0.1, 0.01, 0.001:
        data, w_star = kata.separable(1000, 10, margin, seed=7)
        times, (a, b) = race(partial(checked, data, w_star), partial(kata.train, data), repeats=15)
        same(a.w, b.w)
        print(f"checked training, margin {margin}: {times[0] / times[1]:.2f}x the time of training")


def practice() -> None:
    times, _ = race(process(KATA), process(sys.executable, "-c", "pass"), repeats=15)
    print(f"tour: {times[0] / times[1]:.1f}x the time of an empty Python")
    Path("test_empty.py").write_text("def test_empty(): pass")
    empty = process(sys.executable, "-m", "pytest", "-q", "test_empty.py")
    lesson = [HERE.parent / f"{name}.py" for name in ("perceptron", "proofs", "datasets")]
    slips = {
        "solved": ("", ""),
        "a slip with a cause": ("mistakes += 1", "mistakes = 0"),
        "a slip with none, which takes the whole search": ("m=m,", "m=m * len(data) + 7,"),
    }
    for number, (state, (right, wrong)) in enumerate(slips.items()):
        process(KATA, "start", f"p{number}")()
        for file in *lesson, HERE.parent / "perceptron_kata/katas/reasoning.py":
            Path(f"p{number}", file.name).write_text(file.read_text().replace(right, wrong))
        times, _ = race(process(KATA, "next", f"p{number}", status=1 if right else 0), empty)
        print(f"next, {state}: {times[0] / times[1]:.1f}x the time of pytest on an empty test")

    folders = [str(shutil.copytree(f"p{i % 3}", f"class/{i}")) for i in range(120)]

    def pytest_in_each() -> None:
        for folder in folders:
            subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True)

    times, (gradebook, _) = race(process(KATA, "mark", *folders), pytest_in_each, repeats=1)
    assert gradebook.count(",35,35,") == 40
    print(f"mark, 120 folders: {times[1] / times[0]:.1f}x faster than pytest ({times[0]:.0f} s)")


def run_of(rows: int, dim: int) -> list[Sequence[float]]:
    """The weights after each update on noisy data."""
    run = import_module("perceptron_kata").train(make(rows, dim, 0.3), max_epochs=EPOCHS)
    return [[0.1 * v for v in update.w] for update in run.updates]


def checked(rows: int, dim: int) -> Callable[[], str]:
    Path(f"{rows}.txt").write_text(
        "\n".join(" ".join(f"{v:.4f}" for v in w) for w in run_of(rows, dim))
    )
    return process(KATA, "check", save(rows, dim, 0.3), "--weights", f"{rows}.txt", "--json")


def audited(rows: int, dim: int) -> Callable[[], None]:
    (X, y), weights = zip(*make(rows, dim, 0.3), strict=True), run_of(rows, dim)

    def run() -> None:
        audit = import_module("perceptron_kata").Audit(X, y)
        for w in weights:
            audit(w)
        assert audit.ok

    return run


def growth() -> None:
    for kind, noise in ("separable", 0.0), ("noisy", 0.3):
        commands = [
            (KATA, "run", save(rows, 20, noise), "--max-epochs", str(EPOCHS), "--json")
            for rows in (10_000, 100_000)
        ]
        times, peaks = race(*(process(sys.executable, "-c", PEAK, *c) for c in commands), repeats=3)
        memory = int(peaks[1]) / int(peaks[0])
        print(
            f"ten times the rows, {kind}: {times[1] / times[0]:.1f}x the time, "
            f"{memory:.1f}x the memory"
        )


def growth_of_findings() -> None:
    for name, side in ("check", checked), ("Audit", audited):
        times, _ = race(side(1000, 10), side(10_000, 10), repeats=3)
        ratio = times[1] / times[0]
        print(f"ten times the rows, {name}: {ratio:.1f}x the time ({times[1]:.1f} s)")


def in_a_notebook() -> None:
    kata = import_module("perceptron_kata")

    def displayed(X: Any, y: Any) -> Any:
        return kata.explain(X, y)._repr_html_()

    for rows, dim in (150, 4), (10_000, 20):
        X, y = zip(*make(rows, dim, 0.3), strict=True)
        times, _ = race(partial(kata.explain, X, y), partial(displayed, X, y), repeats=2)
        print(f"explain, {rows} x {dim}: {times[0]:.2f} s, and with its replay {times[1]:.2f} s")
    process(KATA, "start", "k.ipynb")()
    Path("first.py").write_text(
        "".join(json.loads(Path("k.ipynb").read_text())["cells"][1]["source"])
    )
    (seconds,), _ = race(process(sys.executable, "first.py"))
    print(f"the notebook's first cell, in a new process: {seconds:.2f} s")


def the_rest() -> None:
    """What has no peer, in seconds, under the default budget."""
    lines = ["start folder"]
    for rows, dim in (150, 4), (10_000, 20):
        noisy = save(rows, dim, 0.3)
        lines.append(f"data separable --rows {rows} --dim {dim}")
        options = [
            "",
            "--trace --max-epochs 4",
            "--shuffle --holdout 0.2",
            "--plot a.svg",
            "--plot a.html",
            *(f"--rule {rule}" for rule in ("pocket", "adaline", "logistic")),
        ]
        lines += [f"run {noisy} {option}" for option in options]
    lines.append(f"run {save(10_000, 20, unscaled=True)}")
    lines += [f"run {save(100_000, 20, noise)}" for noise in (0.0, 0.3)]
    lines += [
        f"run {save(*size)} --max-epochs 0"
        for size in ((2000, 64, 0.0), (2000, 64, 0.3), (1000, 784, 0.0))
    ]
    for line in lines:
        (seconds,), (output,) = race(process(KATA, *line.split()), repeats=1)
        assert "Undecided" not in output and "work limit" not in output
        print(f"{line}: {seconds:.2f} s")


def main() -> None:
    if Path(sys.prefix) != BIN.parent:
        venv.create(BIN.parent, with_pip=True)
        process(str(BIN / "pip"), "install", "scikit-learn", "river", str(HERE.parent))()
        os.execv(BIN / "python", [str(BIN / "python"), "-u", *sys.argv])
    print(
        f"Python {sys.version.split()[0]}, scikit-learn {version('scikit-learn')}, "
        f"River {version('river')}"
    )
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for part in (
            whole_command,
            default_options,
            other_forms,
            rules,
            checking,
            practice,
            growth,
            growth_of_findings,
            in_a_notebook,
            the_rest,
        ):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part()


if __name__ == "__main__":
    main()
