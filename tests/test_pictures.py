"""The pictures, read back as geometry; and the replay, driven in a real browser."""

import html
import json
import os
import re
import shutil
import subprocess
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path
from xml.etree import ElementTree

import pytest

from perceptron_kata import Update, and_, picture, separable, train, xor
from perceptron_kata.drawing.svg import BLUE, GREEN, INK, ORANGE, PURPLE

HOSTILE = "</script><img src=x onerror=alert(1)>&'$x"


def points(path):
    return [
        (float(x), float(y)) for x, y in re.findall(r"[ML](-?[\d.]+) (-?[\d.]+)", path.get("d"))
    ]


def plane_paths(svg):
    return ElementTree.fromstring(svg).findall("{*}g")[1].findall("{*}path")


def sides(svg):
    """For each class, the side of the drawn line that each mark is on: +1 is the arrow's."""
    paths = plane_paths(svg)
    line, arrow = [points(p) for p in paths if p.get("stroke") == INK][:2]
    (x0, y0), (x1, y1) = line

    def side(x, y):
        return (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) > 0

    discs = next(points(p) for p in paths if p.get("stroke") == BLUE)
    triangles = next(p for p in paths if p.get("fill") == ORANGE and "z" in p.get("d"))
    drop = int(re.search(r"l\d+ (\d+)", triangles.get("d"))[1]) * 0.65
    centres = [(x, y + drop) for x, y in points(triangles)]
    return [
        [+1 if side(*p) == side(*arrow[1]) else -1 for p in marks] for marks in (discs, centres)
    ]


@pytest.mark.parametrize("dim", [1, 2, 3, 12])
@pytest.mark.parametrize("max_epochs", [1, 1000])
def test_each_row_is_drawn_on_the_side_that_its_score_gives(dim, max_epochs):
    data, _ = separable(40, dim, 0.05, seed=2)
    run = train([((x[0] * 9, *x[1:]), y) for x, y in data], max_epochs=max_epochs)
    assert sides(picture(run)) == [
        [run.predict(x[:-1]) for x, y in run.data if y == label] for label in (+1, -1)
    ]


def test_a_vertical_line_no_line_and_a_far_line():
    assert sides(picture(train([((1, 0), +1), ((-1, 0), -1)]))) == [[+1], [-1]]
    assert "There is no line for final w, as it is all zeros." in picture(train(xor()))
    assert "outside the view" in picture(train([((100, 100), +1), ((101, 101), +1)]))


def test_the_witness_rows_are_ringed():
    assert len(ElementTree.fromstring(picture(train(xor()))).findall("{*}g/{*}circle")) == 4


def test_a_run_and_its_picture_suit_a_notebook():
    run = train(and_())
    assert repr(run) == "<converged: 18 updates, 0 errors, w = (3, 2, -4)>"
    assert "M ≤ 1/γ² = 51" in picture(run)._repr_svg_()
    assert "from the start" in picture(train(and_(), start=(9, 9, 9)))


def test_names_stay_text(table):
    rows = f'"{HOSTILE}",b\x01,y\n1,2,"{HOSTILE}"\n2,1,b\n'
    table(rows, "--plot a.svg")
    assert any(
        HOSTILE[:15] in (element.text or "") for element in ElementTree.parse("a.svg").iter()
    )
    table(rows, "--plot a.html")
    page = Path("a.html").read_text("utf-8")
    assert page.count("</script>") == 2 and "<img" not in page


@pytest.mark.parametrize("name", ["a.svg", "a.html"])
def test_a_long_run_on_a_long_table_is_thinned_and_says_so(cli, table, name):
    table(cli("data noisy-xor --rows 5000").out, f"--max-epochs 2 --plot {name}")
    assert Path(name).stat().st_size < 2_000_000
    assert "of 5,000 rows" in Path(name).read_text("utf-8")


def test_a_plot_never_costs_a_file(cli, monkeypatch):
    Path("in.svg").write_text("1,a\n2,b\n")
    assert "is the input file" in cli("run in.svg --plot ./in.svg").err

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert "No space left" in cli("run and --plot in.svg").err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [
        ("in.svg", "1,a\n2,b\n")
    ]


def frames_of(path):
    page = Path(path).read_text("utf-8")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page, re.S)[1])


def words_of(svg):
    return " ".join(element.text or "" for element in ElementTree.fromstring(svg).iter())


def test_the_replay_shows_the_start_then_each_mistake_and_then_its_new_line(cli):
    cli("run and --plot a.html")
    start, mistake, new, *rest = frames_of("a.html")
    assert (start["name"], len(rest)) == ("The start", 2 * 17 + 1)
    assert "y(old w·x) = 0 ≤ 0: a mistake." in mistake["lines"] and "the mistake" in mistake["over"]
    assert "new w = old w + yx = (0, 0, 0) + (0, 0, -1) = (0, 0, -1)" in new["lines"]
    assert "Ceiling: ‖new w‖²/R² = 1/3 ≈ 0.3333 ≤ M = 1: holds." in new["lines"]
    assert "w*/R ≈ 0.7276/1.732 ≈ 0.4201 ≥ Mγ ≈ 1×0.14 = 0.14: holds." in new["lines"][6]
    assert "old w" not in new["over"] and "old w" in rest[3]["over"]  # w = 0 has no line.


def test_each_rule_is_explained_by_its_own_test(cli):
    cli("run and --rule raschka --eta 0.1 --plot a.html")
    lines = [line for frame in frames_of("a.html") for line in frame["lines"]]
    assert "A score of 0 is the tie, so the prediction is ŷ = +1 ≠ y: a mistake." in lines
    assert not any("≤ 0:" in line for line in lines) and "1 row with a score of 0" in lines[-2]


def test_a_row_that_was_right_is_not_called_the_mistake():
    def eager(data, *, max_epochs):
        return iter([Update((1, 1), 0, 1), Update((2, 2), 0, 1)])

    run = train([((1,), +1)], eager)
    assert "a mistake" in words_of(picture(run, update=1))
    assert "mistake" not in words_of(picture(run, update=2))


def test_the_replay_keeps_the_line_in_view_or_points_at_it(cli, table):
    cli("run and --plot a.html")
    assert not any("out of view" in frame["over"] for frame in frames_of("a.html"))
    table("100,100,a\n101,101,b\n", "--max-epochs 2 --plot a.html")
    assert all("to the line of" in frame["over"] for frame in frames_of("a.html")[2:-1:4])


@pytest.mark.parametrize("features", ["1,3", "1-4"])
def test_the_pocket_has_a_line_a_side_and_a_count(cli, features):
    line = f"run iris --features {features} --positive versicolor --rule pocket --json --plot"
    wrong = cli(f"{line} a.svg").json["errors"]
    svg = Path("a.svg").read_text("utf-8")
    assert f"pocket, {wrong} wrong<" in svg
    assert any(p.get("fill") == PURPLE for p in plane_paths(svg))  # the head of its arrow
    cli(f"{line} a.html")
    assert all(re.search(r"pocket(,| has) \d+ wrong", str(f)) for f in frames_of("a.html")[2:])


def test_the_rows_that_are_crossed_are_those_that_the_run_finds_wrong(table):
    rows = [(*x, 1 if all(x) else -1) for x in product((0, 1), repeat=3)]
    table(rows, "--rule raschka --eta 0.1 --tie=-1 --plot a.html")
    for frame in frames_of("a.html")[2:-1:2]:
        w = [*map(Fraction, re.search(r"\(([^(]*)\)$", frame["lines"][4])[1].split(","))]
        scores = [sum(a * b for a, b in zip(w, (*x, 1), strict=True)) for *x, _ in rows]
        wrong = sum((z > 0) != (row[-1] > 0) for z, row in zip(scores, rows, strict=True))
        assert frame["over"].count("l6 6m0") - 1 == wrong  # The legend has one cross more.


def value_of(expression):
    """What a pencil makes of numbers, vectors, +, × and /, as a list of fractions."""
    if "," in expression:
        vectors = [v.split(",") for v in re.findall(r"\((.*?)\)", expression)]
        return [sum(map(Fraction, entries)) for entries in zip(*vectors, strict=True)]
    exact = re.sub(r"[\d.]+(e[-+]\d+)?", r"F('\g<0>')", expression.replace("×", "*"))
    return [eval(exact, {"F": Fraction})]


@pytest.mark.parametrize(
    "options",
    [
        "and",
        "and --rule raschka --eta 0.1 --start=0.3,-1/3,2",
        "xor --eta 0.7",
        "slow",
        "separable",
        "iris --positive setosa --standardize",
        "iris --features 1,3 --positive versicolor --negative setosa --rule raschka",
        "iris --positive virginica --max-epochs 20",
    ],
)
def test_every_printed_equation_holds_for_its_printed_numbers(cli, options):
    cli(f"run {options} --plot a.html")
    numbers = r"(?:[-\d(][-+\d.,()×/ e]*[\d)]|\d)"
    lines = {line for frame in frames_of("a.html")[1:-1] for line in frame["lines"]}
    pattern = rf"(?=[=≈] ({numbers}) ([=≈]) ({numbers})(?: [≤≥]|:|,|$))"
    equations = [found for line in lines for found in re.findall(pattern, line)]
    assert len(equations) >= 8
    for left, sign, right in equations:
        for got, shown in zip(value_of(left), value_of(right), strict=True):
            assert got == shown or (sign == "≈" and f"{float(got):.4g}" == f"{float(shown):.4g}")


def ticks_of(svg):
    return re.findall(r"<text x='[^']*' y='[^']*' text-anchor='\w+' fill='#666'[^>]*>[^<]*", svg)


@pytest.mark.parametrize("data", [and_(), separable(30, 2, 0.05)[0], separable(30, 4, 0.05)[0]])
def test_the_slides_of_one_run_keep_their_axes(data):
    run = train(data)
    first, *others = (ticks_of(picture(run, update=m)) for m in range(1, 5))
    assert len(first) > 12
    if len(data[0][0]) == 2:  # With more features, the strip of scores follows w.
        assert others == [first] * 3
    alone = ticks_of(picture(run, update=0))
    assert all(set(alone) <= set(ticks) for ticks in (first, *others, ticks_of(picture(run))))


def test_the_rings_are_numbered_as_the_terminal_does_and_no_label_covers_another(cli):
    words = cli("run iris --positive virginica --negative versicolor --plot a.svg").words
    blamed = re.search(r"rows on lines ([\d, ]+)\.", words)[1].split(", ")
    plane = ElementTree.parse("a.svg").findall("{*}g")[1]
    labels = [text for text in plane.findall("{*}text") if text.get("fill") == INK]
    assert sorted(text.text for text in labels) == sorted([*blamed, "final w"])
    spots = [(float(t.get("x")), float(t.get("y")) - 5, 4 * len(t.text), 7) for t in labels]
    discs = [
        (x, y, 3, 3) for p in plane.findall("{*}path[@stroke='#0072b2']") for x, y in points(p)
    ]
    for a, b in *combinations(spots, 2), *product(spots, discs):
        assert abs(a[0] - b[0]) > a[2] + b[2] or abs(a[1] - b[1]) > a[3] + b[3]


@pytest.mark.parametrize("name", ["a.svg", "a.html"])
def test_a_page_explains_its_symbols_and_the_rows_held_out(cli, name):
    cli(f"run separable --holdout 0.2 --plot {name}")
    page = " ".join(re.sub("<.*?>", " ", Path(name).read_text("utf-8")).split())
    assert "M counts the updates" in page and "widest margin is w*" in page
    assert "Of the 20 rows held out" in page


def test_with_two_features_the_arrows_lie_on_the_datas_axes():
    svg = picture(train([((0, 2), -1), ((3, 1), +1)]), update=1)
    paths = ElementTree.fromstring(svg).findall("{*}g")[2].findall("{*}path")
    (x0, y0), (x1, y1) = next(points(p) for p in paths if p.get("stroke") == ORANGE)
    assert x0 == x1 and y1 > y0  # yx = (0, −2) points straight down.


def test_update_0_gives_no_answer_away():
    run = train(and_())
    assert not [p for p in plane_paths(picture(run, update=0)) if p.get("stroke") in (INK, GREEN)]
    assert not re.search("converged|w =|final", words_of(picture(run, update=0)))


def test_any_update_of_a_long_run_can_be_drawn(cli):
    cli("run noisy-xor --plot a.svg --update 4321")
    assert "update 4,321" in Path("a.svg").read_text("utf-8")


def test_the_pictures_use_nothing_that_common_programs_drop(cli, table):
    table("1000000001,1000000001,a\n1000000003,1000000002,b\n", "--max-epochs 2 --plot a.svg")
    assert not re.search("textLength|<text[^>]*>[^<]*[‖⁰⁴]", Path("a.svg").read_text("utf-8"))


def test_xor_has_its_argument_and_its_points_have_numbers(cli):
    cli("run xor --plot a.svg")
    words = " ".join(words_of(Path("a.svg").read_text("utf-8")).split())
    assert "1/4·(0, 0, -1) + 1/4·(0, 1, 1)" in words and "1 2 3 4" in words


DRIVER = """
<iframe srcdoc="%s" width="320" height="800"></iframe><pre id="log"></pre>
<script>
onload = async () => {
  const frame = document.querySelector("iframe"), page = frame.contentDocument, seen = {};
  const get = id => page.getElementById(id), name = () => get("name").textContent;
  const key = key => new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true});
  const press = which => page.body.dispatchEvent(key(which));
  const wait = ms => new Promise(done => setTimeout(done, ms));
  const spill = page.documentElement;
  seen.first = name();
  get("step").click(); get("step").click(); get("back").click(); seen.mouse = name();
  press("ArrowRight"); seen.key = name();
  get("scrub").value = 9; get("scrub").dispatchEvent(new Event("input"));
  seen.scrub = get("scrub").getAttribute("aria-valuetext");
  press(" "); await wait(2000); get("play").click(); await wait(2500); seen.play = name();
  seen.spaceIsTheButtons = get("step").dispatchEvent(key(" ")) && get("play").textContent;
  press("End"); seen.end = name();
  for (const [width, height] of [[320, 800], [800, 340], [1280, 720], [1920, 1080]]) {
    frame.width = width; frame.height = height; await wait(100);
    frame.contentWindow.onresize();
    const tops = new Set(), sizes = [];
    press("Home");
    for (let i = 0; i < 38; i++, press("ArrowRight")) {
      tops.add(get("arrows").getBoundingClientRect().top + frame.contentWindow.scrollY);
      for (const text of page.querySelectorAll("text")) {
        const {a, b} = text.getScreenCTM();
        sizes.push(parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b));
      }
    }
    seen[width] = {
      legible: Math.min(...sizes) >= 12,
      plot: get("plane").getBoundingClientRect().height <= height,
      fills: get("plane").getBoundingClientRect().height >= Math.min(0.85 * height, width),
      still: tops.size === 1,
      fits: spill.scrollWidth <= width && (width < 1280 || spill.scrollHeight <= height),
    };
  }
  document.getElementById("log").textContent = JSON.stringify(seen);
};
</script>
"""


def test_the_replay_steps_plays_and_scrubs_in_a_browser(cli, tmp_path):
    browser = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if not browser and not os.environ.get("NEED_BROWSER"):
        pytest.skip("no Chromium on the PATH to run the replay in")
    cli("run and --plot a.html")
    page = Path("a.html").read_text("utf-8")
    assert not re.search("https?:|src=|href=", page)
    Path("driver.html").write_text("<meta charset=utf-8>" + DRIVER % html.escape(page), "utf-8")
    flags = (
        "headless disable-gpu disable-quic no-first-run disable-background-networking "
        "disable-component-update disable-sync virtual-time-budget=20000 dump-dom "
        "user-data-dir=profile"
    )
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " no-sandbox"
    command = [
        browser,
        *(f"--{flag}" for flag in flags.split()),
        (tmp_path / "driver.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    seen = json.loads(html.unescape(re.search('<pre id="log">(.*?)</pre>', dom)[1]))
    good = {"legible": True, "plot": True, "fills": True, "still": True, "fits": True}
    assert seen == {
        "first": "The start",
        "mouse": "Update 1 of 18: the mistake",
        "key": "Update 1 of 18: the new w",
        "scrub": "Update 5 of 18: the mistake",
        "play": "Update 6 of 18: the mistake",
        "spaceIsTheButtons": "Play",
        "end": "The end",
        "320": good,
        "800": good,
        "1280": good,
        "1920": good,
    }
