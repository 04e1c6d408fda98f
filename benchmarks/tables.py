"""The tables that the benchmark runs on."""

from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from random import Random

Data = list[tuple[tuple[float, ...], int]]


def make(rows: int, dim: int, noise: float = 0) -> Data:
    """Gaussian rows, labelled by a random hyperplane: separable with a thin margin, or noisy."""
    random = Random(rows + dim)
    w = [random.gauss() / dim**0.5 for _ in range(dim)]
    xs = [tuple(round(random.gauss(), 4) for _ in w) for _ in range(rows)]
    scores = [sum(a * b for a, b in zip(w, x, strict=True)) + random.gauss(0.1, noise) for x in xs]
    return [(x, +1 if z > 0 else -1) for x, z in zip(xs, scores, strict=True)]


def save(rows: int, dim: int, noise: float = 0, unscaled: bool = False) -> str:
    path = Path(f"{rows}x{dim}-{'unscaled' if unscaled else 'noisy' if noise else 'separable'}.csv")
    if not path.exists():
        data = make(rows, dim, noise)
        if unscaled:  # like measurements: far from the origin, each column in its own unit
            data = [
                (tuple(round((v + 5) * 3 ** (j % 5), 4) for j, v in enumerate(x)), y)
                for x, y in data
            ]
        path.write_text("".join(",".join(map(str, (*x, y))) + "\n" for x, y in data))
    return str(path)


def teaching_tables() -> Iterator[str]:
    """Tables of the kinds and sizes that courses use, on which a run cannot end soon."""
    yield save(208, 60)  # a thin margin, as in Sonar
    yield save(569, 30, unscaled=True)  # columns in very different units, as in breast cancer
    yield save(768, 8, 0.3, unscaled=True)  # the same, and not separable
    for rows, dim in (178, 13), (342, 4):  # three classes, as in Wine and the penguins
        random, path = Random(rows), Path(f"{rows}x{dim}-three-classes.csv")
        centres = [[random.gauss(20, 2) for _ in range(dim)] for _ in range(3)]
        lines = []
        for row in range(rows):
            label = 3 * row // rows
            x = [round(random.gauss(c) * 3 ** (j % 5), 2) for j, c in enumerate(centres[label])]
            lines.append(",".join(map(str, (*x, label))))
        path.write_text("\n".join(lines))
        yield str(path)


def as_people_save(file: str) -> Iterator[str]:
    """Copies of a table, each in another of the forms that real ones come in."""
    rows = [line.split(",") for line in Path(file).read_text().splitlines()]
    forms: dict[str, Callable[[int, str], str]] = {
        "gaps": lambda place, cell: cell if place % 501 else "NA",
        "decimal-commas": lambda place, cell: cell.replace(".", ","),
        "eight-digits": lambda place, cell: f"{float(cell) / 3:.8g}",
        "all-digits": lambda place, cell: repr(float(cell) / 3),
    }
    for name, form in forms.items():
        places, separator = count(1), ";" if name == "decimal-commas" else ","
        lines = [separator.join([*(form(next(places), c) for c in x), y]) for *x, y in rows]
        Path(f"{name}.csv").write_text("\n".join(lines))
        yield f"{name}.csv"
