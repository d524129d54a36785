"""Positions and price tables as people really keep them."""

import datetime
import zipfile

import openpyxl
import pytest

import whalekit as wk
from whalekit.cardgame1830 import payout
from whalekit.core.resources import DATA

CLEAN = (DATA / "positions/before-the-rust.csv").read_text()
PAID = [(150, 48, 39, 159), (160, 36, 19, 177), (120, 42, 0, 162)]


@pytest.fixture
def file(tmp_path):
    def write(content, encoding="utf-8", name="table.csv"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return write


def workbook(path, rows):
    book = openpyxl.Workbook()
    book.active["A1"] = "notes on another worksheet"
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Friday, at Ann's\n\n" + CLEAN,
        "Friday, at Ann's\n" + CLEAN.replace(",", ";"),
        "".join(f",{line.replace(',', ',,', 1)},\n,,,\n" for line in CLEAN.splitlines()),
        CLEAN.upper(),
        CLEAN.replace("150", "1.5E+02"),
        CLEAN.replace("PRR\n", "PRR,Remarks\n").replace("2,\n", "2,,checked\n"),
        CLEAN.lower(),
        CLEAN.replace(",", " , "),
        CLEAN.replace("150", "$150").replace("160", "160.0").replace("120", "１２０"),
        CLEAN.replace("B&O", "B & O"),
        CLEAN.replace("B&O", "BO"),
        CLEAN.replace("2+2", "2 2"),
        CLEAN.replace("2+2", "2/2"),
        CLEAN.replace("2+2", "２＋２"),
        CLEAN.replace("2+2", '"2, 2"'),
        CLEAN.replace("2,\n", "2,-\n"),
        CLEAN.replace("trains,,2+2", "train total,,4"),
        CLEAN.replace("stations", "駅").replace("trains", "列車"),
    ],
)
def test_a_messy_sheet_pays_the_same_from_a_file_or_a_paste(file, content):
    for game in (wk.load(file(content)), wk.from_position(content)):
        assert list(payout(game).players.values()) == PAID


def test_thousands_are_read_as_thousands(file):
    assert wk.load(file(CLEAN.replace("150", '"$1,200"'))).scores["Ann"] == 1200


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *(
            (encoding, ["小明", "さくら", "Zoë"])
            for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
        ),
        ("cp1252", ["José", "Renée", "Jürgen"]),
        ("cp1252", ["Ann", "Émile", "O’Neil"]),
        ("cp1252", ["Ann", "Müller", "Cy"]),
        ("shift_jis", ["田中", "さくら", "山田"]),
        ("shift_jis", ["太郎", "花子", "次郎"]),
        ("shift_jis", ["Ann", "山田", "Cy"]),
        ("big5", ["小明", "美玲", "志豪"]),
        ("big5", ["陳大文", "林怡君", "王小明"]),
    ],
)
def test_encodings_are_told_apart(file, encoding, names):
    content = CLEAN.replace("Ann", names[0]).replace("Ben", names[1]).replace("Cy", names[2])
    assert list(wk.load(file(content, encoding)).players) == names


@pytest.mark.parametrize(
    ("encoding", "name"), [("big5", "陳偉"), ("gbk", "张伟"), ("euc-kr", "김민"), ("cp1251", "Иван")]
)
def test_an_encoding_that_cannot_be_told_is_refused_until_it_is_named(file, encoding, name):
    path = file(CLEAN.replace("Ann", name), encoding)
    with pytest.raises(wk.FileError, match=r"cannot tell the encoding.*--encoding"):
        wk.load(path)
    assert wk.load(path, encoding=encoding).players[0] == name


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        *(
            ("2+2", date, "cell C6: .* looks like a date")
            for date in ("2-Feb", "02/02/2026", "2026-02-02", "2月2日", "46055", "2/2/26")
        ),
        ("Ben", "ann", "cell A3: two players are called 'ann'"),
        ("PRR", "PRX", "cell D1: .*no company 'PRX'. Did you mean 'PRR'"),
        ("PRR", "BO", "cell D1: .*listed twice"),
        ("150", "1.200", "cell B2: .*decimal or thousands"),
        ("150", "150.5", "cell B2: .*not a whole number"),
        ("150", "", "cell A2: 'Ann' is not a known label, nor a player with cash"),
        ("2+2,3", "2,2,3", "cell E6: '3' is in a column with no heading"),
        ("stations", "statons", "cell A5: .*Did you mean 'stations'"),
        ("phase,Green", "phase,Green\npayout,4", "cell A8: .*Did you mean 'payouts'"),
        ("phase,Green", "Total,430,3,3\nphase,Green", "row of totals"),
        ("phase,Green", "phase,Blue", "cell C6: .*2-trains have rusted"),
        ("phase,Green,,", "", "phase: is missing"),
        ("cash", "cahs", "cannot find a header row"),
    ],
)
def test_what_is_ambiguous_names_the_cell_and_the_cause(file, old, new, fault):
    with pytest.raises(wk.WhalekitError, match=f"table.csv: .*{fault}"):
        wk.load(file(CLEAN.replace(old, new)))


def test_a_workbook_gives_the_same_and_its_dates_are_refused(tmp_path):
    rows = [
        [float(cell) if cell.isdigit() else cell or None for cell in line.split(",")]
        for line in CLEAN.splitlines()
    ]
    assert (
        list(payout(wk.load(workbook(tmp_path / "a.xlsx", [["Friday"], [], *rows]))).players.values()) == PAID
    )
    rows[5][2] = datetime.date(2026, 2, 2)
    with pytest.raises(wk.FileError, match=r"cell C6: .* looks like a date"):
        wk.load(workbook(tmp_path / "a.xlsx", rows))


def test_a_workbook_that_unpacks_very_large_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 30_000_000)
    with pytest.raises(wk.LimitError, match="unpacks to more than"):
        wk.load(tmp_path / "big.xlsx")


def test_a_name_like_a_formula_stays_text_in_every_export(tmp_path):
    game = wk.from_position(CLEAN.replace("Ann", "=1+1").replace("Ben", "<b>Al</b>"))
    assert "\n'=1+1," in wk.save_position(game, tmp_path / "a.csv").read_text("utf-8")
    cell = openpyxl.load_workbook(wk.save_position(game, tmp_path / "a.xlsx")).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert (
        wk.load(tmp_path / "a.csv").players
        == wk.load(tmp_path / "a.xlsx").players
        == ("=1+1", "<b>Al</b>", "Cy")
    )


@pytest.mark.parametrize(
    "content",
    [
        "company,Yellow,Green\nB&O,20,$30\nCP,,21\n",
        "My box\n;GREEN;yellow\nb & o;30.0;２０\n",
        "phase\tB&O\tCP\nYellow\t20\tnot on sale\nGreen\t30\t21\n",
    ],
)
def test_a_price_table_changes_only_what_it_lists(file, content):
    changed = wk.load_rules("1830-cardgame", file(content)).differences(wk.load_rules("1830-cardgame"))
    assert changed == {("prices", "B&O", "Yellow"): (20, 18), ("prices", "B&O", "Green"): (30, 27)}


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (",Yellow,Green\nPRR,-1,2", "cell B2: .*negative"),
        (",Yellow,Green\nPRX,1,2", "cell A2: .*Did you mean 'PRR'"),
        (",Yellow,Gren\nPRR,1,2", "cell C1: .*Did you mean 'Green'"),
        (",Yellow,Green\nPRR,,2", "cell B2: .*is blank"),
        (",Yellow\nPRR,1\nprr,2", "cell B3: .*given twice"),
    ],
)
def test_a_bad_price_table_names_the_cell(file, content, fault):
    with pytest.raises(wk.WhalekitError, match=fault):
        wk.load_rules("1830-cardgame", file(content))


@pytest.mark.parametrize("game", ["1830-cardgame", "whale-street"])
@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_price_table_reads_back(tmp_path, game, suffix):
    rules = wk.load_rules(game).scale("prices" if game == "1830-cardgame" else "companies", 2)
    assert wk.load_rules(game, wk.save_rules(rules, tmp_path / f"prices.{suffix}")) == rules
