"""A file as people save it gives the clean file's result, or a message that names the doubt."""

import openpyxl
import pytest

import linreg

ROWS = [["1316.53", "106.2", "0.6"], ["987.88", "74.59", "-0.51"], ["2919.9", "1000", "-4.06"]]
ROWS += [["3263.07", "30.19", "4.45"], ["1571.46", "67.99", "2"]]
HEADER = ["price", "area", "change"]
MODEL = "price ~ ."
EXPECTED = linreg.lm(MODEL, dict(zip(HEADER, zip(*ROWS)))).b


def table(separator=",", rows=ROWS, header=HEADER, before="", after=""):
    return "".join(before + separator.join(row) + after + "\n" for row in [header, *rows] if row)


def numbered(quote):
    return [[f"{quote}{i}{quote}", *row] for i, row in enumerate(ROWS, 1)]


CLEAN = table()
SAME = {
    "semicolons": table(";"),
    "decimal commas": table(";").replace(".", ","),
    "dots between thousands": table(";")
    .replace(".", ",")
    .replace("1000", "1.000")
    .replace("1316", "1.316"),
    "spaces between thousands": table(";").replace(".", ",").replace("1316", "1\u00a0316"),
    "quoted decimal commas": table('","', before='"', after='"').replace(".", ","),
    "tabs": table("\t"),
    "tabs and decimal commas": table("\t").replace(".", ","),
    "runs of spaces": table("   ", before="  "),
    "spaces and decimal commas": table(" ").replace(".", ","),
    "spaces and tabs": table(" \t").replace(" \t", " ", 3),
    "spaces around commas": table(" , "),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + CLEAN,
    "DOS end of file": CLEAN + "\x1a",
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n") + ",,\n",
    "trailing separators": table(after=",,"),
    "trailing separators under the header": table(after=",").replace("change,", "change"),
    "trailing separator on the header": CLEAN.replace("change", "change,"),
    "an empty first column": table(before=","),
    "title": "Homework 3, table 2\n\n" + CLEAN,
    "padded title": "Measurements,,\n" + CLEAN,
    "title with a number": "Year,2020,\n" + CLEAN,
    "comments": "# exported\n" + CLEAN + "# the end\n",
    "commented header": "# " + table(" "),
    "sep line": "sep=;\n" + table(";"),
    "write.csv": table(rows=numbered('"'), header=['""', *HEADER]),
    "write.table": table(" ", numbered('"'), [f'"{name}"' for name in HEADER]),
    "printed data frame": table("  ", numbered("")),
    "markdown": table(" | ", [["---", ":-:", "--:"], *ROWS], before="| ", after=" |"),
    "a commented row": CLEAN + "# 1,2,3\n",
    "markdown fence": f"```csv\n{CLEAN}```\n",
    "quoted thousands": CLEAN.replace("1316.53", '"1,316.53"').replace("1000", '"1,000"'),
    "other spellings": CLEAN.replace("-", "−").replace("0.6", ".60").replace("1000", "1E3"),
    "plus signs": CLEAN.replace("4.45", "+4.45"),
    "upper case": CLEAN.upper(),
    "missing values": table(rows=[["NA"] * 3, *ROWS, ["1", "", "2"], ["#N/A", "1", "NaN"]]),
}
REFUSED = {
    "": "is empty",
    "price,area\n": "no rows",
    CLEAN + "1,2,3,4\n": "Line 7 .* 4 cells",
    CLEAN + "1,2\n": "Line 7 .* 2 cells",
    CLEAN.replace("1316", "1,316"): "Line 2 .* 4 cells",
    CLEAN.replace("-0.51", '"-0.51'): "Line 3 .* partner",
    CLEAN.replace("74.59", "7A.59"): r"area has '7A.59' in row 2 \(line 3",
    CLEAN.replace("74.59", "inf"): "area has 'inf'",
    CLEAN.replace("74.59", "1_0"): "area has '1_0'",
    CLEAN.replace("74.59", '"74,59"'): "area has '74,59'",
    CLEAN.replace("change", "area"): "Columns 2 and 3 .* both named area",
    table(rows=[[p, a + "%", c] for p, a, c in ROWS]): "area has '106.2%'",
    'price,area\n"1,234",1\n"2,345",2\n900,4\n': "1,234 in row 1 .* --decimal",
    "price,area\n1,5,2\n3,5,4\n2,25,7\n": "Line 2 .* 3 cells",
    "price,sex\n1,Male\n2,Female\n4,male\n": "'Male' and 'male'|'male' and 'Male'",
    "price,soil\n1,clay\n2,sand\n4,clay.\n": "'clay' and 'clay.'",
    CLEAN.replace("1316.53", "#DIV/0!"): "price has '#DIV/0!' in row 1",
    table(rows=[["$", "m2", "%"], *ROWS]): "no column price.* line 3",
    "price,area\n1,200,30\n2,300,40\n3,100,70\n": "Line 2 .* 3 cells",
    "price\n1 500\n2 500\n3 700\n4 1\n": "Line 2 .* 2 cells",
    "price;area\n1.200;1\n980;2\n4.150;4\n": "1.200 in row 1 .* --decimal",
    CLEAN.replace("1316.53,", ""): "Line 2 .* 2 cells",
    CLEAN + "-,-,-\n": "price has '-' in row 6",
    "price,area\n1,5\n2,n/a\n3,7\n4,n/a\n": "area has 'n/a'",
    table(header=[]): "no column price.*--columns",
}


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "data.csv").write_bytes(text.encode(encoding))
        return tmp_path / "data.csv"

    return save


@pytest.mark.parametrize("text", SAME.values(), ids=list(SAME))
def test_it_reads_as_the_clean_file_does(text, saved):
    assert linreg.lm(MODEL, linreg.read(saved(text))).b == EXPECTED


@pytest.mark.parametrize(("text", "message"), REFUSED.items(), ids=list(REFUSED.values()))
def test_what_is_in_doubt_is_named(text, message, saved):
    with pytest.raises(linreg.DataError, match=message):
        linreg.lm(MODEL, linreg.read(saved(text)))


def test_each_remedy_works(saved):
    assert linreg.lm(MODEL, linreg.read(saved(table(" ", header=[])), columns=HEADER)).b == EXPECTED
    assert linreg.read(saved(table(header=[]))).names == ["V1", "V2", "V3"]
    doubtful = saved('y,x\n"1,500",1\n')
    assert [linreg.read(doubtful, decimal=mark)["y"] for mark in ".,"] == [[1500], [1.5]]
    assert linreg.lm("y ~ factor(g)", saved("y,g\n1,0\n2,1\n4,2\n5,3+\n6,3+\n")).p == 4


def test_only_numeric_columns_say_what_the_decimal_mark_is(saved):
    table = linreg.read(saved('y,note\n1.234,\n2.345,"1,2"\n3.981,late\n'))
    assert list(map(float, table["y"])) == [1.234, 2.345, 3.981]


def test_a_first_row_with_only_a_label_is_data(saved):
    fit = linreg.lm("y ~ x", saved("site,y,x\nnorth,,\neast,1,2\nsouth,3,5\nwest,4,9\n"))
    assert fit.notes == ["Dropped 1 row with a missing value: row 1."]


def test_an_encoding_is_named_and_never_guessed(saved):
    path = saved(CLEAN.replace("area", "âge moyen"), "cp1252")
    with pytest.raises(linreg.DataError, match="--encoding"):
        linreg.read(path)
    fit = linreg.lm("price ~ `A\u0302GE moyen` + change", linreg.read(path, encoding="cp1252"))
    assert (fit.names[1], fit.b) == ("`âge moyen`", EXPECTED)


def test_rules_hold_past_the_first_rows(saved):
    rows = [[str(i), str(i * i % 97)] for i in range(5000)]
    rows[3000] = ["", ""]
    rows[4500] = ["4500", "oops"]
    with pytest.raises(linreg.DataError, match=r"row 4500 \(line 4502"):
        linreg.lm("y ~ x", saved(table(rows=rows, header=["y", "x"])))


def test_a_workbook(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "data.xlsx"
    for row in [["Homework"], [], HEADER, *([float(cell) for cell in row] for row in ROWS)]:
        book.active.append(row)
    book.create_sheet("Empty")
    book.save(path)
    assert linreg.lm(MODEL, path).b == EXPECTED
    book.create_sheet("Notes").append(["text"])
    book.save(path)
    with pytest.raises(linreg.DataError, match="--sheet: Sheet, Notes"):
        linreg.read(path)
    assert linreg.lm(MODEL, linreg.read(path, sheet="Sheet")).b == EXPECTED
    path.write_text(CLEAN)
    with pytest.raises(linreg.DataError, match="not a readable workbook"):
        linreg.read(path)
