"""The product as one package, as a wheel and a notebook carry it.

The lesson's modules import each other by their bare names, which suits a reader. Installed, a
top-level `datasets` would clash with Hugging Face's, so they move into the package, and every
import of them follows. The unchanged files go in too, as the source of the exercises.

The build runs this file by itself, so it imports nothing of the package.
"""

import re
from pathlib import Path

FLAT_IMPORT = re.compile(r"^( *from )(perceptron|proofs|datasets)(?= import )", re.M)
KINDS = (".py", ".csv", ".html", ".typed")


def package_files(package: Path) -> dict[str, str]:
    """The text of each file, by its path inside the package."""
    own = [path for path in sorted(package.rglob("*")) if path.suffix in KINDS]
    if (package / "source").is_dir():  # It is one package already.
        return {path.relative_to(package).as_posix(): path.read_text("utf-8") for path in own}
    root = package.parent
    lesson = [root / f"{name}.py" for name in ("perceptron", "proofs", "datasets")]
    tests = [root / "test_perceptron.py", root / "test_proofs.py"]
    files = {}
    for path in *lesson, *own:
        if not path.name.startswith("test_"):
            name = path.relative_to(root if path in lesson else package).as_posix()
            files[name] = FLAT_IMPORT.sub(r"\1perceptron_kata.\2", path.read_text("utf-8"))
    for path in *lesson, *tests, *sorted(package.glob("katas/*.py")):
        files[f"source/{path.relative_to(root).as_posix()}"] = path.read_text("utf-8")
    return files
