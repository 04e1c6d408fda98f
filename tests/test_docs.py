"""Every command, output, name, link and picture in the docs is true."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def status_of(line, shown):
    """1 where the page shows a failed check or an unsolved exercise, and else 0."""
    if " check " in line:
        return 0 if "correct perceptron run" in shown or '"ok": true' in shown else 1
    return 1 if " next " in line else 0


@pytest.fixture
def shell(tmp_path):
    """A shell in an empty folder, with the two programs that the docs call."""
    programs = tmp_path / ".venv" / "bin"
    programs.mkdir(parents=True)
    (programs / "python3").write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"')
    (programs / "perceptron-kata").write_text(
        "#!/usr/bin/env python3\nimport perceptron_kata.__main__"
    )
    for program in programs.iterdir():
        program.chmod(0o755)
    settings = {
        "PATH": f"{programs}:{os.environ['PATH']}",
        "PYTHONPATH": str(ROOT),
        "PYTHONUTF8": "1",
    }
    return lambda line: subprocess.run(
        line,
        shell=True,
        cwd=tmp_path,
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
    )


@pytest.mark.skipif(os.name == "nt", reason="the docs' commands are for a POSIX shell")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
def test_the_commands_print_what_the_page_shows(page, shell, tmp_path):
    for block in blocks(page, "python"):
        if named := re.match(r"# (\w+\.py)\n", block):
            (tmp_path / named[1]).write_text(block, "utf-8")
    for line in "".join(blocks(page, "sh")).splitlines():
        if not re.search("venv .venv|pip install|pytest", line):  # .ci/run follows those.
            result = shell(line)
            assert (result.returncode, "Traceback" in result.stderr) == (status_of(line, ""), False)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for line, shown in re.findall(
        r"^\$ (.*)\n((?:[^$].*\n|\n)*)", "".join(blocks(page, "console")), re.M
    ):
        result = shell(line)
        assert "Traceback" not in result.stderr, line
        assert result.returncode == status_of(line, shown), (line, result.stderr)
        assert doctest.OutputChecker().check_output(shown, result.stdout, flags), result.stdout
    if page.name == "run.md":
        made, shown = (
            re.split(r"(-?[\d.]*\d)", (at / "picture.svg").read_text("utf-8"))
            for at in (tmp_path, page.parent)
        )
        assert made[::2] == shown[::2]
        assert [*map(float, made[1::2])] == approx([*map(float, shown[1::2])], abs=0.11)


@pytest.mark.parametrize("name", ["check.md", "lectures.md", "python.md"])
def test_the_python_snippets_give_what_the_page_shows(name):
    results = doctest.testfile(
        str(ROOT / "docs" / name),
        module_relative=False,
        encoding="utf-8",
        optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE,
    )
    assert results.attempted > 0 == results.failed


def test_the_lecture_tables_name_real_functions_and_tests():
    files = [*ROOT.glob("*.py"), *ROOT.glob("perceptron_kata/katas/*.py"), *ROOT.glob("tests/*.py")]
    defined = {
        name
        for file in files
        for name in re.findall(r"(?:def|class) (\w+)", file.read_text("utf-8"))
    }
    rows = re.findall(r"^\|.*", (ROOT / "docs/lectures.md").read_text("utf-8"), re.M)
    assert set(re.findall(r"`(\w+)`", "".join(rows))) <= defined


@each_page
def test_the_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / (target or page.name)
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", words).replace(" ", "-") for words in headings]
