"""The DATA that `run` and `check` read, and the `data` command."""

from argparse import Namespace
from collections.abc import Iterator

from ..bad_input import BadInput
from ..problems import builtin
from ..problems.from_table import Choices, load
from ..problems.problem import Preparation, Problem


def problems_in(given: Namespace, holdout: float | None = None, seed: int = 0) -> Iterator[Problem]:
    choices = Choices(
        label=given.label,
        features=given.features,
        positive=given.positive,
        negative=given.negative,
        header=given.header,
        encoding=given.encoding,
    )
    preparation = Preparation(
        bias=given.bias, standardize=given.standardize, holdout=holdout, seed=seed
    )
    return load(given.data, choices, preparation)


def data_command(given: Namespace) -> int:
    if given.name not in builtin.NAMES:
        raise BadInput(f"there is no built-in set {given.name!r}; try {', '.join(builtin.NAMES)}")
    asked = {"rows": given.rows, "dim": given.dim, "margin": given.margin, "seed": given.seed}
    options = {key: value for key, value in asked.items() if value is not None}
    print(builtin.text(given.name, **options), end="", flush=True)
    return 0
