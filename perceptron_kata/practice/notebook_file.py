"""The notebook's format, and reading the learner's code back from it."""

import json
from pathlib import Path

from ..bad_input import BadInput

FORMAT = 1  # in the notebook's metadata, as {"perceptron_kata": {"format": 1}}
CARRIER = "# @title Run this cell first."  # The cell that carries the product begins so.


def code_cells(path: Path) -> list[tuple[str, str]]:
    """The name and the text of each code cell, but for the one that carries the product."""
    try:
        notebook = json.loads(path.read_bytes())
        newer = notebook.get("metadata", {}).get("perceptron_kata", {}).get("format", 1) > FORMAT
        cells = [
            (f"cell {number}", "".join(cell["source"]))
            for number, cell in enumerate(notebook["cells"], start=1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, TypeError, KeyError, AttributeError):
        raise BadInput(f"{path.name} is damaged, or is no notebook") from None
    if newer:
        raise BadInput(f"{path.name} is from a newer release; upgrade perceptron-kata")
    return [(name, text) for name, text in cells if not text.startswith(CARRIER)]
