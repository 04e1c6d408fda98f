"""The whole kata as one notebook, made from the same source as a practice folder."""

import json
import lzma
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

from ..bad_input import BadInput
from ..bundle import package_files
from ..sources import PACKAGE
from .blanks import blank_of
from .exercises import Exercise, introduction, words_for
from .notebook_file import CARRIER, FORMAT

Cell = dict[str, object]

OPENING = """\
# The perceptron, and why it converges

Build it one function at a time. Each step has a few sentences, a blank, and a cell that tests it.
Fill the blank, run its cell, and then run the test. A wrong answer is told what is known of its
cause. Your functions may use your earlier cells.

| if you need | run |
| --- | --- |
| a nudge, or a stronger one | `kata.hint("dot")`, `kata.hint("dot", more=True)` |
| the answer | `kata.solution("dot")` |
| to see how far you are | `kata.progress()` |

**Run the folded cell below first**, and again whenever the kernel restarts. It holds the tests and
the program that runs them, so there is nothing to download. It needs Python 3.11 or later, and
pytest: if that is missing, run `%pip install pytest`."""

CARRIER_CELL = '''\
{title} It carries the perceptron kata, and need not be read.
def _unpack(packed):
    import atexit, base64, json, lzma, pathlib, shutil, sys, tempfile

    if sys.version_info < (3, 11):
        return print("This needs Python 3.11 or later, and this is", sys.version.split()[0])
    if "perceptron_kata" not in sys.modules:
        folder = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        for name, text in json.loads(lzma.decompress(base64.b64decode(packed))).items():
            path = pathlib.Path(folder, "perceptron_kata", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        sys.path.insert(0, folder)
    from perceptron_kata.practice.kernel import Kata

    return Kata(globals(), {keys})


kata = _unpack("""{packed}""")'''

HEADINGS = {
    "dot": "Vectors",
    "neuron": "The neuron",
    "one_update": "Learning",
    "next_square": "Why it must stop",
    "radius": "The checker",
    "without_mistakes": "Break the proof",
}

OWN_LOOP = """\
## Audit a loop of your own

Have you written a perceptron some other way, perhaps with NumPy? Add one line to its loop, and
`Audit` says whether each update is right, and if not, what the mistake is. Try changing `<=` to
`<`, or `+=` to `-=`, in this one."""

OWN_LOOP_CODE = """\
from perceptron_kata import Audit

X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, +1]
audit = Audit(X, y)

w1 = w2 = b = 0
for epoch in range(20):
    for (x1, x2), label in zip(X, y):
        if label * (w1 * x1 + w2 * x2 + b) <= 0:
            w1 += label * x1
            w2 += label * x2
            b += label
        audit(w1, w2, b)
audit"""

OWN_DATA = """\
## Your own data

`explain` takes lists, arrays or data frames, with any two labels. It says whether a line can
separate them, trains, checks the proof, and replays each update. Put your own `X` and `y` here."""

OWN_DATA_CODE = """\
from perceptron_kata import explain

X = [[1, 4], [2, 6], [3, 3], [4, 1], [5, 2], [2, 1]]
y = ["pass", "pass", "pass", "fail", "fail", "fail"]
explain(X, y)"""


def write_notebook(path: Path, exercises: list[Exercise]) -> None:
    cells = list(cells_for(exercises))
    notebook = {
        "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells, start=1)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
            "perceptron_kata": {"format": FORMAT},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    content = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content.encode())
    except FileExistsError:
        raise BadInput(
            f"{path} exists already, and is left as it is; choose another name"
        ) from None


def cells_for(exercises: list[Exercise]) -> Iterator[Cell]:
    yield text_cell(OPENING)
    folded: Cell = {"cellView": "form", "jupyter": {"source_hidden": True}}  # Colab, Jupyter
    yield code_cell(carrier(exercises), folded)
    for exercise in exercises:
        yield text_cell(words_before(exercise))
        yield code_cell("\n".join(blank_of(exercise)))
        yield code_cell(f'kata.test("{exercise.name}")')
    yield text_cell("## How far are you?")
    yield code_cell("kata.progress()")
    yield from (text_cell(OWN_LOOP), code_cell(OWN_LOOP_CODE))
    yield from (text_cell(OWN_DATA), code_cell(OWN_DATA_CODE))


def text_cell(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": text.splitlines(keepends=True)}


def code_cell(text: str, metadata: Cell | None = None) -> Cell:
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": metadata or {},
        "outputs": [],
        "source": text.splitlines(keepends=True),
    }


def carrier(exercises: list[Exercise]) -> str:
    files = json.dumps(package_files(PACKAGE), ensure_ascii=False)
    packed = b64encode(lzma.compress(files.encode())).decode()
    keys = json.dumps([exercise.key for exercise in exercises])
    return CARRIER_CELL.format(title=CARRIER, keys=keys, packed=packed)


def as_markdown(text: str) -> str:
    return text.replace("*", "\\*")


def words_before(exercise: Exercise) -> str:
    words, parts = words_for(exercise), list[str]()
    for paragraph in introduction(exercise):
        parts.append(as_markdown(paragraph) if parts else f"## {paragraph}")
    if exercise.name in HEADINGS:
        parts.append(f"## {HEADINGS[exercise.name]}")
    parts += [f"### `{exercise.name}`", as_markdown(words.about)]
    if words.example:
        parts.append(f"```python\n{words.example}\n```")
    return "\n\n".join(filter(None, parts))
