"""The package's shape: imports run down, and no module hides an exported name."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import perceptron_kata

PACKAGE = Path(perceptron_kata.__file__).parent

# From the top down. A part may import only itself and the parts after it.
LAYERS = [
    *("__main__", "cli", "__init__", "python"),  # the doors
    *("practice", "checking", "runs"),  # the features
    *("drawing", "checker", "certificates", "problems"),  # the base
    *("files", "terminal", "wording", "bad_input", "sources", "bundle"),
    "katas",
]


def imports():
    """Each import in the package, even inside a function: the file, and what it imports."""
    for path in PACKAGE.rglob("*.py"):
        inside = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            file = path.relative_to(PACKAGE).with_suffix("").as_posix()
            if isinstance(node, ast.Import):
                yield from ((file, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), inside)
                yield from ((file, f"{module}.{alias.name}") for alias in node.names)


def test_imports_run_down():
    for file, name in imports():
        if name.startswith("perceptron_kata."):
            assert LAYERS.index(file.split("/")[0]) <= LAYERS.index(name.split(".")[1]), (
                file,
                name,
            )


def test_argparse_stops_at_the_door():
    assert {file.split("/")[0] for file, name in imports() if "argparse" in name} == {"cli"}


def test_a_katas_reference_is_imported_only_to_run_its_rule():
    borrowed = {
        (file, name.split(".")[2])
        for file, name in imports()
        if name.startswith("perceptron_kata.katas.") and ".chains" not in name  # It is no kata.
    }
    assert borrowed == {("runs/fits", "adaline"), ("runs/fits", "logistic")}


def test_no_folder_or_module_takes_an_exported_name():
    assert not {path.stem for path in PACKAGE.iterdir()} & set(perceptron_kata.__all__)
