"""The gradebook."""

import csv
import io
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from folders import PATH, answer, append, fill_notebook, gradebook, solved_folder, unsolved

from perceptron_kata.practice import handin, process
from perceptron_kata.practice.course import handout
from perceptron_kata.sources import LESSON as LESSON_FILES

ROOT = Path(__file__).parent.parent
LESSON = (ROOT / "perceptron.py").read_text("utf-8")
NAMES = [exercise.name for exercise in PATH[:14]]
BLANKS = handout(LESSON, NAMES)
FIRST_HALF, SECOND_HALF = handout(LESSON, NAMES[6:]), handout(LESSON, NAMES[:6])


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def totals(result, status=0):
    return {name: row["solved"] for name, row in gradebook(result, status).items()}


def test_a_slip_of_any_kind_costs_its_own_mark_and_spoils_no_other(cli, monkeypatch):
    monkeypatch.setattr(process, "SILENCE", 3)
    bodies = {
        "exit": "import os; os._exit(0)",
        "hog": "return len(bytearray(10**10))",
        "loop": "while True: pass",
        "sleep": "import time; time.sleep(99)",
        "slip": "return 0",
        "vandal": "open('perceptron.py', 'w').close()",
    }
    for name, body in bodies.items():
        answer(solved_folder(name, assigned=PATH), "dot", body)
    result = cli("mark --through raschka *")
    rows = gradebook(result)
    assert result.out.startswith("submission,solved,total,dot,add,") and list(rows) == list(bodies)
    assert [(unsolved(row), row["dot"]) for row in rows.values()] == [(["dot"], "0")] * len(bodies)
    notes = [rows[name]["note"] for name in ("loop", "sleep", "exit")]
    assert notes == ["does not end: dot", "does not end: dot", "exits: dot"]
    assert Path("vandal/perceptron.py").stat().st_size > 0


def test_whatever_fails_outside_the_functions_is_passed_over(cli, monkeypatch):
    monkeypatch.setattr(process, "SILENCE", 3)
    clutter = [
        "import os\nos._exit(0)",
        "exit()",
        "while 1: pass",
        "import time\ntime.sleep(99)",
        "name = input()",
        "rows = open('mine.csv').read()",
        "import no_such_package, math\nROOT = math.sqrt(4)",
        "errors = 3",
    ]
    files = {f"foot{i}.py": f"{LESSON}\n{text}" for i, text in enumerate(clutter)}
    files["head.py"] = "import no_such_package\n1 / 0\n" + LESSON
    files["Ann Lee (1).py"] = "\ufeff" + LESSON.replace("\n", "\r\n")
    write(files)
    assert totals(cli("mark --through raschka *")) == dict.fromkeys(files, "14")


def test_what_could_not_be_marked_is_empty_and_has_a_note(cli):
    files = {
        "broken.py": (LESSON + "def (", "syntax error"),
        "essay.pdf": ("no code", "no folder, .py file, notebook or zip"),
        "torn.ipynb": ("{", "damaged"),
        "torn.zip": ("PK", "damaged"),
        "utf16.py": (LESSON.encode("utf-16"), "UTF-8"),
        "empty/notes.txt": ("", "it is empty"),
    }
    write({name: content for name, (content, _) in files.items()})
    rows = gradebook(cli("mark --through raschka *"))
    for name, (_, words) in files.items():
        row = rows[name.partition("/")[0]]
        assert words in row["note"] and {row[key] for key in ("solved", *NAMES)} == {""}


@pytest.mark.parametrize("place", ["{}\ndef norm(a):\n    {}", "def norm(a):\n    {}\n    {}"])
def test_an_answer_that_needs_a_package_which_the_teacher_lacks_is_no_zero(cli, place):
    write({"ann.py": LESSON + place.format("import rare", "return rare.length(a)")})
    row = gradebook(cli("mark --through raschka ann.py"))["ann.py"]
    assert (unsolved(row), row["norm"], row["solved"]) == (["norm"], "", "") and "rare" in row[
        "note"
    ]


def test_the_work_is_found_wherever_it_lies_and_only_the_students_own_counts(cli):
    product = {"perceptron_kata/__init__.py": "", "perceptron_kata/perceptron.py": LESSON}
    product |= {name: (ROOT / name).read_bytes() for name in LESSON_FILES}
    write({"beside/perceptron.py": BLANKS, "beside/solved.py": LESSON})
    write({"beside/data.zip": zipped({"table.csv": "1,2"}), "deep/week 1/practice/a.zip": "torn"})
    write({"deep/week 1/practice/perceptron.py": LESSON})
    write({"wrapped/comments.txt": "", "wrapped/work.zip": zipped({"p/perceptron.py": LESSON})})
    write({f"clone/kata/{name}": content for name, content in product.items()})
    write({"clone/kata/practice/perceptron.py": FIRST_HALF})
    hidden = ".old/perceptron.py", "env/lib/perceptron.py", "env/pyvenv.cfg", "__MACOSX/a.py"
    write({f"hidden/{name}": LESSON for name in hidden} | {"hidden/perceptron.py": BLANKS})
    wanted = {"beside": "14", "clone": "6", "deep": "14", "hidden": "0", "wrapped": "14"}
    assert totals(cli("mark --through raschka *")) == wanted
    Path("deep/week 1/practice/a.zip").unlink()
    for name in wanted:
        shutil.make_archive(name, "zip", name)
    assert totals(cli("mark --through raschka *.zip")) == {f"{n}.zip": t for n, t in wanted.items()}


def test_a_classs_zip_gives_each_student_their_own_row(cli):
    cli("start k.ipynb --through add")
    fill_notebook("k.ipynb")
    students = {
        "ann/practice/perceptron.py": FIRST_HALF,
        "bob.zip": zipped({"a/perceptron.py": SECOND_HALF, "b/perceptron.py": BLANKS}),
        "Łukasz.ipynb": Path("k.ipynb").read_bytes(),
        "dee/essay.pdf": "",
        "index.html": "",
    }
    write({"class.zip": zipped({f"week 1/{name}": text for name, text in students.items()})})
    wanted = {"ann": "6", "bob.zip": "8", "dee": "", "Łukasz.ipynb": "2"}
    assert totals(cli("mark class.zip --through raschka")) == wanted


@pytest.mark.parametrize(
    "files",
    [
        {"perceptron.py": FIRST_HALF, "bob/perceptron.py": SECOND_HALF},
        {"perceptron.py": FIRST_HALF, "perceptron (1).py": SECOND_HALF},
        {"practice/perceptron.py": FIRST_HALF, "old/perceptron.py": SECOND_HALF},
        {"vectors.py": "def dot(a, b): pass", "rules.py": "def weinberger(data): pass"},
    ],
)
def test_where_a_zip_may_be_one_student_or_several_it_asks(cli, files):
    write({"which.zip": zipped(files), "ann.py": LESSON})
    result = cli("mark which.zip ann.py --through raschka")
    assert totals(result, 2) == {"which.zip": "", "ann.py": "14"} and "or a class's?" in result.err


PAIR = {"ann/perceptron.py": FIRST_HALF, "bob/perceptron.py": SECOND_HALF}


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        ({f"mon/{n}": t for n, t in PAIR.items()} | {"cy/a.py": LESSON}, {"cy": "14", "mon": ""}),
        (
            {"late.zip": zipped(PAIR), "cy.zip": zipped({"a.py": LESSON})},
            {"cy.zip": "14", "late.zip": ""},
        ),
        ({"only.zip": zipped(PAIR)}, {"class.zip": ""}),
        ({"only.zip": zipped({"ann.py": FIRST_HALF, "bob.py": SECOND_HALF})}, {"class.zip": ""}),
        ({f"{day}/{n}.py": LESSON for day in ("mon", "tue") for n in "ab"}, {"mon": "", "tue": ""}),
    ],
)
def test_a_group_inside_a_classs_zip_is_not_taken_for_one_student(cli, files, wanted):
    write({"class.zip": zipped(files)})
    result = cli("mark class.zip --through raschka")
    assert totals(result, 2) == wanted and "or a class's?" in result.err


def test_one_student_in_a_class_may_hand_in_two_copies(cli):
    files = {"ann/old.py": FIRST_HALF, "ann/new.py": LESSON, "bob/work.py": FIRST_HALF}
    write({"class.zip": zipped(files)})
    assert totals(cli("mark class.zip --through raschka")) == {"ann": "14", "bob": "6"}


def test_a_whole_class_may_hand_in_a_notebook_and_its_export(cli):
    cli("start k.ipynb --through raschka")
    fill_notebook("k.ipynb")
    both = {"k.ipynb": Path("k.ipynb").read_bytes(), "k.py": LESSON}
    files = {f"{student}/{name}": both[name] for student in ("ann", "bob") for name in both}
    write({"class.zip": zipped(files)})
    assert totals(cli("mark class.zip --through raschka")) == {"ann": "14", "bob": "14"}


def test_a_file_that_is_no_code_is_named(cli):
    files = {"ann.py": LESSON, "bob.py": FIRST_HALF, "cy.pdf": "x", "dee/work.py.txt": LESSON}
    write({"class.zip": zipped(files)})
    result = cli("mark class.zip --through raschka")
    assert "work.py.txt" in gradebook(result)["dee"]["note"]
    assert "cy.pdf" in result.err and "ann.py" not in result.err


def test_next_and_mark_both_look_into_a_zip(cli):
    cli("start p --through raschka")
    write({"p/mine.zip": zipped({"perceptron.py": FIRST_HALF})})
    assert cli("next p --json").json["solved"] == 6
    assert totals(cli("mark p --through raschka")) == {"p": "6"}


@pytest.mark.parametrize(
    "line", ["from perceptron import length", "from perceptron_kata.x import length"]
)
@pytest.mark.parametrize("place", ["{}\ndef norm(a):\n    {}", "def norm(a):\n    {}\n    {}"])
def test_an_import_that_fails_on_any_machine_is_no_excuse(cli, line, place):
    write({"ann.py": LESSON + place.format(line, "return length(a)")})
    assert totals(cli("mark --through raschka ann.py")) == {"ann.py": "13"}


def test_a_classs_folder_is_not_taken_for_one_student(cli):
    write({"class/ann/perceptron.py": FIRST_HALF, "class/bob/perceptron.py": SECOND_HALF})
    assert totals(cli("mark class --through raschka"), 2) == {"class": ""}
    assert list(totals(cli("mark class/* --through raschka")).values()) == ["6", "8"]


def test_folders_are_asked_about_if_they_all_look_like_groups(cli):
    write({f"{day}/{name}": text for day in ("mon", "tue") for name, text in PAIR.items()})
    assert totals(cli("mark * --through raschka"), 2) == {"mon": "", "tue": ""}
    assert list(totals(cli("mark */* --through raschka")).values()) == ["6", "8", "6", "8"]
    write({"cy/perceptron.py": FIRST_HALF})
    assert totals(cli("mark cy mon --through raschka")) == {"cy": "6", "mon": "14"}


def test_a_zip_has_a_limit_and_writes_nothing_outside_its_copy(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(handin, "MAX_BYTES", 10**6)
    outside = ["../../out.py", "..\\..\\out.py", f"{tmp_path}/out.txt", "C:/out.txt"]
    big = {"perceptron.py": LESSON, "zeros": bytes(10**6)}
    write({"odd.zip": zipped({"perceptron.py": LESSON} | dict.fromkeys(outside, "x = 1"))})
    write({"big.zip": zipped(big), "nested.zip": zipped({"in.zip": zipped(big)})})
    write({f"folder/{name}": content for name, content in big.items()})
    rows = gradebook(cli("mark * --through raschka"))
    assert [row["solved"] for row in rows.values()] == ["", "14", "", "14"]
    assert "limit of 1 MB" in rows["big.zip"]["note"] == rows["nested.zip"]["note"]
    handin.copy(handin.files_at(Path("odd.zip")), tmp_path / "folder" / "copy")
    assert sorted(os.listdir()) == ["big.zip", "folder", "nested.zip", "odd.zip"]


def test_the_output_file_is_for_excel(cli):
    write({"ML [1]/Łukasz.py": LESSON})
    for _ in range(2):
        result = cli("mark --through add --output", "ML [1]/grades.csv", "ML [1]/*")
    content = Path("ML [1]/grades.csv").read_bytes()
    assert (result.status, result.out) == (0, "") and content.startswith(b"\xef\xbb\xbfsubmission,")
    rows = list(csv.reader(content.decode("utf-8-sig").splitlines()))
    assert rows[1:] == [[os.path.join("ML [1]", "Łukasz.py"), "2", "2", "1", "1", ""]]
    assert cli("mark * --output", "ML [1]/Łukasz.py").status == 2


@pytest.mark.parametrize("name", ["=1+1", "@Ann", "+x,y"])
def test_a_name_stays_text_in_a_spreadsheet(cli, name):
    Path(name).mkdir()
    assert list(gradebook(cli("mark", name))) == [f"'{name}"]


def test_the_teachers_options_set_the_exercises_and_a_wrong_path_is_refused(cli):
    solved_folder("ann")
    Path("ann/kata.json").write_text('{"format": 1, "exercises": ["perceptron.dot", "new.thing"]}')
    row = gradebook(cli("mark a* --through add --kata pocket"))["ann"]
    assert list(row)[1:] == ["solved", "total", "dot", "add", "visited", "pocket", "note"]
    assert (row["solved"], row["note"]) == ("4", "not known to this release: new.thing")
    assert "bob: no such file" in cli("mark ann bob").err


HELPER = """from __future__ import annotations
from dataclasses import dataclass
@dataclass
class Twice:
    value: float
    def result(self) -> NoSuchType:
        return self.value {} self.value
"""


@pytest.mark.parametrize(("sign", "wrong"), [("+", []), ("*", ["norm"])])
def test_a_learners_own_helpers_and_modules_count(cli, sign, wrong):
    write({"p/perceptron.py": LESSON, "p/mine.py": HELPER.format(sign)})
    mine = "from mine import Twice\nnorm = lambda a: (Twice(dot(a, a)).result() / 2) ** 0.5"
    append("p/perceptron.py", mine)
    assert unsolved(gradebook(cli("mark p --through raschka"))["p"]) == wrong


def test_a_lazy_import_counts_as_any_other(cli):
    norm = "lazy from {} import {}\ndef norm(a):\n    return {}"
    write({"a/perceptron.py": LESSON + norm.format("mine", "root", "root(dot(a, a))")})
    write({"a/mine.py": "def root(v):\n    return v**0.5"})
    write({"b.py": LESSON + norm.format("perceptron_kata", "norm as ours", "ours(a)")})
    write({"c.py": LESSON + norm.format("rare", "length", "length(a)")})
    rows = gradebook(cli("mark * --through norm"))
    assert [row["norm"] for row in rows.values()] == ["1", "0", ""]


def test_numpys_dot_is_no_answer_but_may_be_part_of_one(cli):
    pytest.importorskip("numpy")
    write({"a.py": "from numpy import dot", "b.py": "import numpy as np\ndot = np.dot"})
    write({"c.py": "import numpy as np\ndef dot(a, b):\n    return float(np.dot(a, b))"})
    assert totals(cli("mark * --through dot")) == {"a.py": "0", "b.py": "0", "c.py": "1"}


def test_a_grader_that_cannot_start_gives_nobody_a_zero(cli, monkeypatch):
    solved_folder("ann")
    monkeypatch.setattr(process, "PROGRAM", "import no_such_module")
    result = cli("mark ann")
    assert result.status == 2 and "ann" not in result.out and "could not start" in result.err
