from datetime import date
from pathlib import Path

import pytest

from engine.errors import Refusal
from engine.files.characters import read_characters
from tests.support.workbooks import Raw, cells_of, ods, ods_cell, ods_row, xlsx, zipped

SAMPLES = Path(__file__).parents[1] / "samples"
PARTY, COLUMNS = ((SAMPLES / name).read_text("utf-8") for name in ("party.csv", "columns.csv"))
CAL = [["Name", "IRON"], ["Cal", 2]]
either_kind = pytest.mark.parametrize("kind", [xlsx, ods])


def read(kind, sheets, **options):
    return read_characters(f"a.{kind.__name__}", kind(sheets, **options))


def as_csv(text):
    return read_characters("a.csv", text.encode()).characters


@either_kind
@pytest.mark.parametrize("text", [PARTY, COLUMNS], ids=["across", "down"])
def test_a_workbook_is_the_same_as_its_csv(kind, text):
    rows = cells_of(text)
    assert read(kind, {"Party": rows}).characters == as_csv(text)
    spaced = [["Our party", date(2026, 3, 5)], [], *(line for row in rows for line in (["", *row], ["", ""]))]
    assert read(kind, {"Party": spaced}).characters == as_csv(text)


@either_kind
def test_numbers_dates_and_booleans(kind):
    rows = [["Name", "IRON", "NPC", "Scar"], [47.0, 0.1 * 3 * 10, True, date(1971, 6, 3)]]
    expected = as_csv("Name,IRON,NPC,Scar\n47,3,TRUE,1971-06-03\n")
    assert read(kind, {"A": rows}).characters == expected


@either_kind
@pytest.mark.parametrize(("rank", "shown"), [(2.5, "2.5"), (date(2026, 3, 5), "2026-03-05"), (True, "TRUE")])
def test_what_is_no_rank_is_refused_by_its_row(kind, rank, shown):
    with pytest.raises(Refusal, match=f"Sheet “A”: Row 4: .*IRON {shown}"):
        read(kind, {"A": [[""], [""], ["Name", "IRON"], ["Cal", rank]]})


@pytest.mark.parametrize(
    ("kind", "formula"),
    [
        (xlsx, Raw("<c><f>1+1</f><v>2</v></c>")),
        (ods, ods_cell('table:formula="of:=1+1" office:value-type="float" office:value="2"', "2")),
    ],
)
def test_a_formula_gives_its_value(kind, formula):
    assert read(kind, {"A": [["Name", "IRON"], ["Cal", formula]]}).characters == as_csv("Name,IRON\nCal,2\n")


@pytest.mark.parametrize(
    ("kind", "formula", "cause"),
    [
        (xlsx, Raw('<c t="e"><f>1/0</f><v>#DIV/0!</v></c>'), "#DIV/0!, from a formula that failed"),
        (xlsx, Raw("<c><f>1+1</f><v/></c>"), "a formula with no saved value"),
        (ods, ods_cell('office:string-value="" calcext:value-type="error"', "#REF!"), "#REF!, from a formula"),
        (ods, ods_cell('table:formula="of:=1+1"'), "a formula with no saved value"),
    ],
)
def test_a_formula_with_no_value_is_not_taken_for_an_empty_cell(kind, formula, cause):
    with pytest.raises(Refusal, match=f"Row 2: GRIT is {cause}"):
        read(kind, {"A": [["Name", "IRON", "GRIT"], ["Cal", 2, formula]]})
    assert read(kind, {"A": [["Name", "IRON", "Remarks"], ["Cal", 2, formula]]}).ignored == ["Remarks"]


def test_a_failed_formula_in_a_csv_is_no_weapon():
    with pytest.raises(Refusal, match="Line 2: Weapon is #REF!"):
        as_csv("Name,IRON,Weapon\nCal,2,#REF!\n")


@either_kind
def test_every_visible_sheet_of_characters_is_read_and_the_rest_are_named(kind):
    sheets = {
        "Read me": [["Fill in the next tab"]],
        "Old": [["Name", "IRON"], ["Cal", 9]],
        "Cal": CAL,
        "Gear": [["Name", "Weapon"], ["Colt", "Pistol"]],
        "Blank": [],
        "José": cells_of(COLUMNS),
    }
    file = read(kind, sheets, hidden=["Old"])
    assert [each.name for each in file.characters] == ["Cal", "José"]
    assert file.ignored == ["sheet Read me", "hidden sheet Old", "sheet Gear"]
    assert file.needs_a_look
    with pytest.raises(Refusal, match=r"Sheet “Old”: Row 2.*Hide a sheet"):
        read(kind, sheets)


def test_empty_cells_out_to_the_edge_of_the_sheet_are_fine():
    to_the_edge = ods_row(ods_cell('table:number-columns-repeated="16384"'), 1_048_574)
    styled = Raw('<row r="1048576"><c r="XFD1048576" s="1"/></row>')
    assert read(ods, {"A": [*CAL, to_the_edge]}).characters == read(xlsx, {"A": [*CAL, styled]}).characters
    assert read(ods, {"A": [*CAL, to_the_edge]}).characters == as_csv("Name,IRON\nCal,2\n")


def test_a_comment_is_no_part_of_its_cell():
    comment = "<office:annotation><text:p>Shot his brother</text:p></office:annotation>"
    name = Raw(f'<table:table-cell office:value-type="string">{comment}<text:p>Cal</text:p></table:table-cell>')
    assert read(ods, {"A": [["Name", "IRON"], [name, 2]]}).characters == as_csv("Name,IRON\nCal,2\n")


def test_a_repeated_cell_is_each_of_its_values():
    twice = ods_cell('table:number-columns-repeated="2" office:value-type="float" office:value="3"')
    assert read(ods, {"A": [["Name", "IRON", "GRIT"], ["Cal", twice]]}).characters == as_csv(
        "Name,IRON,GRIT\nCal,3,3\n"
    )


ONE = 'office:value-type="float" office:value="1"'
WORDS = 'office:value-type="string"'
LONG_TEXT = {"xl/sharedStrings.xml": f"<sst><si><t>{'x' * 100_000}</t></si></sst>"}
BAD_FILES = {
    "far cell": ("a.xlsx", xlsx({"A": [*CAL, [Raw('<c r="XFD1048576"><v>1</v></c>')]]}), "row 1,048,576.*500,000"),
    "far row": ("a.xlsx", xlsx({"A": [*CAL, Raw('<row r="10001"><c><v>1</v></c></row>')]}), "row 10,001"),
    "cell with no row": ("a.xlsx", xlsx({"A": [*CAL, Raw('<c r="XFD1048576"><v>1</v></c>')]}), "damaged"),
    "repeated rows": ("a.ods", ods({"A": [*CAL, ods_row(ods_cell(ONE), 10**9)]}), "500,000 cells"),
    "repeated columns": ("a.ods", ods({"A": [[ods_cell(f'{ONE} table:number-columns-repeated="999999"')]]}), "500,000"),
    "a gap": ("a.ods", ods({"A": [*CAL, ods_row(ods_cell(""), 10**6), [1]]}), "500,000 cells"),
    "repeated text": ("a.ods", ods({"A": [ods_row(ods_cell(WORDS, "x" * 100_000), 1000)]}), "letters"),
    "repeated spaces": ("a.ods", ods({"A": [[ods_cell(WORDS, '<text:s text:c="2000000000"/>')]]}), "letters"),
    "shared text": ("a.xlsx", xlsx({"A": [[Raw('<c t="s"><v>0</v></c>')]] * 1000}, more=LONG_TEXT), "letters"),
    "unpacked size": ("a.xlsx", xlsx({"A": CAL}, more={"padding": " " * 9 * 2**20}), "unpack to 8 MiB"),
    "many tags": ("a.xlsx", xlsx({"A": [Raw("<row/>" * 400_001)]}), "too many cells"),
    "many sheets": ("a.ods", ods({f"S{n}": CAL for n in range(51)}), "50 sheets"),
    "many rows": ("a.xlsx", xlsx({"A": CAL * 501}), "Row 1001: a table can have 1000 rows"),
    "entities": ("a.xlsx", xlsx({"A": CAL}, more={"a.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "damaged"),
    "cut short": ("a.xlsx", xlsx({"A": CAL})[:-40], "damaged or cut short"),
    "broken inside": ("a.ods", ods({"A": [Raw("<table:table-row>")]}), "damaged"),
    "missing text": ("a.xlsx", xlsx({"A": [[Raw('<c t="s"><v>7</v></c>')]]}), "damaged"),
    "no characters": ("a.xlsx", xlsx({"A": [["Hello"]]}), "No visible sheet"),
    "csv named xlsx": ("a.xlsx", PARTY.encode(), "not a workbook.*rename it to end in .csv"),
    "xlsx named csv": ("a.csv", xlsx({"A": CAL}), "really an .xlsx"),
    "ods named xlsx": ("a.xlsx", ods({"A": CAL}), "really an .ods"),
    "a document": ("a.xlsx", zipped({"word/document.xml": "<a/>"}), "not an .xlsx or .ods"),
    "xls": ("a.xls", b"\xd0\xcf\x11\xe0\0", r"old Excel file \(.xls\).*as .xlsx"),
    "numbers": ("a.numbers", zipped({"Index/Document.iwa": "x"}), "Numbers file.*as .xlsx"),
    "xlsx password": ("a.xlsx", b"\xd0\xcf\x11\xe0\0", "password"),
    "ods password": ("a.ods", ods({}, more={"encrypted-package": "x"}), "password"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_workbook_is_refused_with_its_cause(case):
    name, data, cause = BAD_FILES[case]
    with pytest.raises(Refusal, match=cause):
        read_characters(name, data)
