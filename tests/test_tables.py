"""A table reads the same however it is saved, or else the message names the cause."""

from fractions import Fraction
from pathlib import Path
from random import Random
from unittest.mock import ANY

import pytest

from perceptron_kata.cli.parser import parser
from perceptron_kata.cli.run import problems_in

CLEAN = "x,y,kind\n1.5,-2,no\n3,4.25,yes\n5,6,no\n"
DATA = [((1.5, -2, 1), -1), ((3, 4.25, 1), +1), ((5, 6, 1), -1)]


@pytest.fixture
def read(tmp_path):
    def problem(text, *options, encoding="utf-8"):
        path = tmp_path / "données 表.csv"
        path.write_bytes(text.encode(encoding))
        arguments = ["run", str(path), *options]
        return next(problems_in(parser(arguments).parse_args(arguments)))

    return problem


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n\r\n,,\r\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("no\n3", "no,,\n3"),
        CLEAN.replace("\n", '\n# a "note, 1, 2\n'),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", ",\t"),
        "My data\n" + CLEAN,
        "My data,,\nYear,2024,\n\n" + CLEAN,
        "Flowers, measured by us, in spring\n" + CLEAN,
        "Results of 2024\n1.5,-2,no\n3,4.25,yes\n5,6,no",
        "sep=;\nx;y;kind\n1,5;−2;no\n3;4,25;yes\n5;6;no\n",
        "1,5 -2 no\n3 4,25 yes\n5 6 no\n",
        "1,5\t-2\tno\n3\t4,25\tyes\n5\t6\tno\n",
        "A short title\n  x      y   kind\n1.5  -2     no\n  3   4.25  yes\n  5   6     no\n",
        "1.5\t\t-2\tno\n3\t4.25\tyes\n5\t\t\t6\tno\n",
        "1.5 -2\t0\n3 4.25\t1\n5 6\t0\n",
        "1.5\t-2\tclass 1\n3\t4.25\tclass 2\n5\t6\tclass 1\n",
        '"x" , "y" , "kind"\n"1.5", "-2", "no, not"\n"3", "4.25", "yes"\n"5", "6", "no, not"\n',
        ",x,y,kind\n0,1.5,-2,no\n1,3,4.25,yes\n7,5,6,no\n",
        ",Unnamed: 0,x,y,kind\n0,0,1.5,-2,no\n1,1,3,4.25,yes\n2,2,5,6,no\n",
        "#,x,y,kind\n1,1.5,-2,no\n2,3,4.25,yes\n3,5,6,no\n",
        '"x" "y" "kind"\n"1" 1.5 -2 "no"\n"2" 3 4.25 "yes"\n"3" 5 6 "no"\n',
        "x,y,kind\nann,1.5,-2,no\nbob,3,4.25,yes\ncy,5,6,no\n",
        ",0,1,2\n0,1.5,-2,0\n1,3,4.25,1\n2,5,6,0\n",
        "0,1,2\n1.5,-2,0\n3,4.25,1\n5,6,0\n",
        "x,y,kind\n1.5,-2, No\n3,4.25,YES\n5,6,nO \n",
        "1.5,-2,1\n3,4.25,10\n5,6,+1.0\n",
        "1.5,-2,- # a note\n3,4.25,+\n5,6,-  # and, another\n",
        "| x | y | kind |\n|---|---|:--|\n| 1.5 | -2 | no |\n| 3 | 4.25 | yes |\n| 5 | 6 | no |\n",
        "a,b,y\n1.5,-2,n\n3,4.25,y\n5,6,n\n",
        "1.5,-2,9\n3,4.25,10\n5,6,9\n",
        "1.5,-2,é\n3,4.25,ü\n5,6,e\u0301\n",
        'x,note,y,kind\n1.5,"two\nlines",-2,no\n3,,4.25,yes\nNA,a,1,yes\n5,b,6,no\n1,c,?,no\n1,d,1,\n',
    ],
)
def test_an_ordinary_form_reads_as_the_clean_file(read, text):
    assert read(text).data == DATA


@pytest.mark.parametrize(
    "text",
    [
        "label,p1,p2\nno,1.5,-2\nyes,3,4.25\nno,5,6\n",
        "x,Class,y\n1.5,0,-2\n3,1,4.25\n5,0,6\n",
        "x,y,TARGET,remark\n1.5,-2,0,ok\n3,4.25,1,ok\n5,6,0,ok\n",
        "label,id,x,y\n0,7,1.5,-2\n1,8,3,4.25\n0,9,5,6\n",
        *(
            f"{name},x,y,kind\n156,1.5,-2,no\n158,3,4.25,yes\n151,5,6,no\n"
            for name in ("User ID", "PassengerId", "customer_id", "userid", "ID", "No")
        ),
        "id,x,y,kind\n#1,1.5,-2,no\n#2,3,4.25,yes\n#3,5,6,no\n",
        "id,x,y,kind\n1,1.5,-2,no\n#2,3,4.25,yes\n3,5,6,no\n",
        "colour;x;y;kind\n#ff0000;1.5;-2;no\nred;3;4.25;yes\n#00f;5;6;no\n",
        "#x,y,kind\n#a note, with, commas\n1.5,-2,no\n3,4.25,yes\n5,6,no\n",
        'x,note,y,kind\n1.5,"see\n# 4, below",-2,no\n3,"a\n// b",4.25,yes\n5,"c # d",6,no\n',
        'x,note,y,kind\n1.5,"see\n4 # below",-2,no\n3,"a\n---\nb",4.25,yes\n5,c,6,no\n',
        "3/2,-2,no\n3,17/4,yes\n5,6,no\n",
    ],
)
def test_labels_names_and_marks_are_taken_for_what_they_are(read, text):
    assert read(text).data == DATA


@pytest.mark.parametrize("words", [("True", "False"), ("yes", "No"), ("TRUE", "FALSE")])
@pytest.mark.parametrize("header", ["a,b,y\n", ""])
def test_truth_values_are_features(read, words, header):
    rows = "{1},{1},n\n{1},{0},n\n{0},{1},n\n{0},{0},y\n".format(*words)
    assert [x for x, _ in read(header + rows).data] == [(0, 0, 1), (0, 1, 1), (1, 0, 1), (1, 1, 1)]


def test_a_fraction_stays_exact(read):
    assert read("1/3,a\n1,b\n").data[0][0] == (Fraction(1, 3), 1)


def test_a_word_that_ends_in_id_is_a_feature(read):
    assert read("acid,humid,y\n1,5,a\n2,6,b\n").features == ["acid", "humid"]


def test_the_last_pixel_is_no_label_and_a_label_is_no_silent_feature(read):
    text = "label,p1,p2,p3\n0,9,3,0\n1,2,4,1\n0,7,5,1\n1,3,6,0\n"
    assert (read(text).source.label, read(text).features) == ("label", ["p1", "p2", "p3"])
    assert read(text, "--label", "p3").features == ["p1", "p2"]
    assert read(text, "--label", "p3", "--features", "label,p1").features == ["label", "p1"]


def test_a_row_that_starts_with_a_mark_counts_or_is_reported(table):
    rows = "id,a,y\n1,0,0\n2,1,0\n3,2,1\n"
    assert table(rows).json["separable"] is True
    assert table(rows + "#4,1,1\n").json["separable"] is False
    assert "1 row marked as a comment (line 5)" in table(rows + "# 4,1,1\n", "").words


def test_what_is_left_out_is_reported_by_line(read):
    problem = read("Title\nid,x,town,y\n1,1,A,0\n\n2,NA,B,1\n3,2,C,1\n")
    assert problem.places == [3, 6]
    assert problem.source.left_out == [
        "id (row numbers)",
        "town (text)",
        "the title (line 1)",
        "1 row with a missing value (line 5)",
    ]


def test_a_column_of_measurements_called_index_is_a_feature(read):
    assert read("index,y\n1.33,a\n1.52,b\n").features == ["index"]


def test_row_numbers_without_a_header_are_pointed_out(table):
    assert "Column 1 counts up by one" in table([(i, i % 3, i // 6) for i in range(12)], "").words


def test_options_match_names_in_any_case(read):
    problem = read(
        CLEAN.replace("x", "Größe"), "--label", "KIND", "--features", "Y,größe", "--positive", "NO"
    )
    assert problem.data == [((b, a, 1), -y) for (a, b, _), y in DATA]


def test_another_encoding_is_named(read):
    assert read(CLEAN, "--encoding", "utf-16", encoding="utf-16").data == DATA


def test_the_header_can_be_stated(read):
    assert read("2019,2020,3\n1.5,-2,0\n3,4.25,1\n5,6,0\n", "--header").data == DATA


def test_unambiguous_thousands_are_read(read):
    assert [x[0] for x, _ in read('"1,234.5",a\n999.25,b\n').data] == [1234.5, 999.25]
    assert [x[0] for x, _ in read("1\xa0234,5;a\n1,250;b\n").data] == [1234.5, 1.25]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (CLEAN.replace("4.25", "4.2S"), "", "line 3, column 2 (y): '4.2S' is not a number"),
        (CLEAN.replace("4.25", "4_2"), "", "line 3, column 2"),
        (CLEAN.replace("1.5", "l.5"), "", "line 2, column 1"),
        ("l.5,2,a\n3,4,b\n5,6,a\n", "", "line 1, column 1"),
        ("l.5,2,1\n3,4,0\n5,6,0\n", "", "line 1, column 1"),
        ("abc,a\n3,b\n5,a\n", "", "line 1, column 1"),
        ("1.5x,a\n3,b\n5,b\n", "", "line 1, column 1"),
        ("1,2,l\n3,4,0\n5,6,1\n7,8,1\n", "", "line 1, column 3"),
        ("x,y,k\ncm,cm,\n1,2,a\n3,4,b\n", "", "line 2, column 1"),
        ("2019,2020,kind\n" + "1,2,a\n3,4,b\n" * 3, "", "--header"),
        (CLEAN + "7,no\n", "", "line 5, column 3: a short row"),
        ("1,a\n1,2,a\n3,4,b\n5,6,b\n", "", "line 1, column 3: a short row"),
        (CLEAN + "7,8,9,no\n", "", "line 5, column 4: a long row"),
        ("x,y\n1.5,2,a\n2.5,3,b\n", "", "line 1: the header has 2 cells"),
        (CLEAN.replace("4.25", "-inf"), "", "line 3, column 2 (y): '-inf' is infinite"),
        (CLEAN.replace("4.25", "1e200"), "", "too large to square"),
        (CLEAN.replace("4.25", "9" * 350), "", "too large to square"),
        (CLEAN.replace("yes", '"yes'), "", "line 3: a quote opens"),
        (CLEAN.replace("yes", '"yes').replace("6,no", '6,no"'), "", "line 3, column 3"),
        ('"1,234",a\n"2,500",b\n', "", "line 1, column 1: '1,234' could be read in two ways"),
        ("1,5;a\n2.500;b\n", "", "line 2, column 1: '2.500' could be read in two ways"),
        ("x;y\n1.200;a\n950;b\n", "", "line 2, column 1 (x): '1.200' could be read in two ways"),
        *(
            (f"x{s}y\n950{s}a\n1,200{s}b\n800{s}a\n1,500{s}b\n", "", "'1,200' could be read in two")
            for s in ";\t| "
        ),
        ("label,x,class\n0,1,a\n1,2,b\n", "", "could be the label: 'label', 'class'"),
        ("class,age,alive\n1,30,0\n2,40,1\n3,50,1\n", "", "the label: 'class', 'alive'"),
        ("a,b,y,note\n0,0,0,ok\n0,1,0,ok\n1,1,1,ok\n", "", "the label: 'y', 'note'"),
        ("kind,a,b\nno,1.5,0.1\nyes,3,0.7\nno,5,2\n", "", "the label: 'kind', 'b'"),
        (CLEAN + "#7,8,no\n", "", "put a space after the #"),
        ("", "", "empty"),
        ("x,y\n", "", "no usable row"),
        ("x,y,k\n1,?,a\n?,2,b\n", "", "no usable row"),
        ("a,1\nb,2\n", "", "no usable feature"),
        ('[\n{"x": 1, "y": 2}\n]', "", "JSON"),
        ("+1 1:0.5 2:1\n-1 1:0.2 2:3\n", "", "line 1: this is LIBSVM"),
        ("(0,0,-1)\n(0,1,1)\n", "", "line 1: this is a list or tuple"),
        ("x,y,note\n1,0,\n2,1,odd\n3,1,\n", "", "--label"),
        ("PK\x03\x04\0\0", "", "workbook"),
        ("x,y,k\n1,2,\n3,4,\n", "", "the label (k) is empty"),
        (CLEAN, "--label size", "'size'; the columns are 1 to 3: x, y, kind"),
        (CLEAN, "--features 2-9", "the columns are 1 to 3"),
        (CLEAN, "--features 1-3", "which is the label"),
        (CLEAN, "--positive maybe", "the classes are no, yes"),
        (CLEAN, "--positive no --negative NO", "the same class"),
        (CLEAN + "1,2,é", "--encoding ascii", "line 5: not ascii text"),
        (CLEAN, "--encoding klingon", "--encoding"),
        pytest.param("".join(f"1,{i}\n" for i in range(40)), "", "--label", id="classes"),
        pytest.param("1,a\n" * 250_001, "", "limit", id="lines"),
        pytest.param("1," * 6000 + "a\n", "", "limit", id="columns"),
    ],
)
def test_a_fault_gets_one_line_with_its_cause(table, text, options, cause):
    result = table(text, options)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_a_random_table_in_a_random_form_reads_back(read):
    for seed in range(400):
        random = Random(seed)
        dim, separator = random.randint(1, 5), random.choice([",", ";", "\t", "  ", ", "])
        names = random.choice([("0", "1"), ("-1", "+1"), ("cat", "dog")])
        xs = [
            [round(random.uniform(-99, 99), random.randint(0, 2)) for _ in range(dim)]
            for _ in range(random.randint(2, 12))
        ]
        data = [((*x, 1), (-1) ** i) for i, x in enumerate(xs)]
        mark = random.choice(".,") if "," not in separator else "."
        rows = [[f"{v:g}".replace(".", mark) for v in x[:-1]] + [names[y > 0]] for x, y in data]
        if random.random() < 0.6:
            rows.insert(0, [*(f"f{j}" for j in range(dim)), "class"])
            if random.random() < 0.3:
                rows = [[str(i or "id"), *row] for i, row in enumerate(rows)]
        quote, end = random.choice(["", "", '"']), random.choice(["", "", separator])
        lines = [separator.join(quote + cell + quote for cell in row) + end for row in rows]
        lines.insert(random.randint(0, len(lines)), random.choice(["", "# note"]))
        assert read(random.choice(["\n", "\r\n", "\r"]).join(lines)).data == data, seed


def mangled(text, random):
    junk = [*',;"\t\n #.-e09x\0é[]', "", "NA", "inf", "1e999", "1e-320", "1e149", "9" * 30]
    for _ in range(random.randint(1, 5)):
        at = random.randrange(len(text) + 1)
        text = text[:at] + random.choice(junk) + text[at + random.choice([0, 1, 1, 6]) :]
    return text


def test_no_mangled_table_or_weights_file_gives_a_traceback(cli, table):
    for seed in range(200):
        random = Random(seed)
        options = random.choice(["", "--json", "--standardize", "--no-bias --plot t.svg"])
        assert table(mangled(CLEAN, random), f"{options} --max-epochs 3").status in (0, 2), seed
        Path("w.txt").write_text(mangled("0 0 0\n0 0 -1\n1 1 0\n1 1 -1\n", random), "utf-8")
        assert cli("check and --weights w.txt").status in (0, 1, 2), seed


def test_a_gap_or_decimal_commas_change_no_other_number(table):
    rows = [(f"{i / 8 - 3}", f"{i * i}", (-1) ** i) for i in range(40)]
    clean = "".join(f"{a},{b},{y}\n" for a, b, y in rows)
    gapped = clean + "NA,7,1\n3.5,,-1\n"
    wanted = table(clean, "--json").json | {"left_out": [ANY]}
    assert table(gapped, "--json").json == wanted
    assert table(gapped.replace(",", ";").replace(".", ","), "--json").json == wanted
    assert "'5,' is not a number" in table(clean.replace(",", ";") + "5,;1;1\n", "").err
