import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from engine.errors import Refusal
from engine.files.characters import read_characters

SAMPLES = Path(__file__).parents[1] / "samples"
PARTY, COLUMNS, TEXT, JSON = (
    (SAMPLES / name).read_text("utf-8") for name in ("party.csv", "columns.csv", "sheet.txt", "character-v1.json")
)


def read(text, name="file.csv", encoding="utf-8"):
    return read_characters(name, text.encode(encoding)).characters


def separated_by(text, separator):
    return text.replace(", b", "\0").replace(",", separator).replace("\0", ", b")


def test_the_clean_files():
    file = read_characters("party.csv", PARTY.encode())
    jose, omalley = file.characters
    assert (jose.name, jose.sheet.attributes["QUICK"], jose.sheet.specializations) == (
        "José",
        3,
        {"Ballistics": "Revolvers"},
    )
    assert (jose.memories["Scar"].text, omalley.sheet.skills, file.ignored) == (
        "The mill, burning",
        {"Medicine": 2},
        ["Player"],
    )
    assert read(COLUMNS)[0].sheet.skills == {"Ballistics": 3}
    assert read(TEXT, "a.txt")[0].sheet == read(JSON, "a.json")[0].sheet


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("text", "name"), [(PARTY, "a.csv"), (COLUMNS, "a.csv"), (TEXT, "a.txt"), (JSON, "a.json")])
def test_encodings_and_line_ends(text, name, encoding):
    assert read(text.replace("\n", "\r\n"), name, encoding) == read(text, name)


@pytest.mark.parametrize("name", ["Zoë", "Ñu", "Åke", "Пётр", "李", "O’Neil 🐎", "À"])
def test_short_utf8_is_never_taken_for_another_encoding(name):
    assert read(f"Name,IRON\n{name},2\n")[0].name == name


@pytest.mark.parametrize("clean", [PARTY, COLUMNS])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: separated_by(text, ";"),
        lambda text: separated_by(text, "\t"),
        lambda text: "sep=;\n" + separated_by(text, ";"),
        lambda text: "Our party, 2026\n,,\n\n" + text.replace("\n", "\n,,,\n"),
        lambda text: text.replace("IRON", " iron ").replace("Name", "CHARACTER NAME").replace(",2", ",2.0"),
        lambda text: "".join(f",{line}\n" for line in text.splitlines()),
        lambda text: text + "Total,3,5\n",
    ],
)
def test_a_spreadsheet_as_people_save_it(clean, saved):
    assert read(saved(clean)) == read(clean)


def test_other_layouts():
    assert read("Field,Value\n" + COLUMNS) == read(COLUMNS)
    assert read("José,Name\n2,IRON\n") == read("Name,José\nIRON,2\n") == read("Name\tIRON\nJosé\t2\n", "a.txt")
    assert [each.name for each in read("Name,Ann,Bo\nIRON,2,3\n")] == ["Ann", "Bo"]
    assert read("Scar: I lost my iron, grit, and more\nIRON 2", "Doc_Holt.txt")[0].name == "Doc Holt"


def test_a_name_that_is_also_a_heading():
    assert read(COLUMNS.replace("José", "Root")) == [replace(read(COLUMNS)[0], name="Root")]
    assert [each.name for each in read("Name,IRON\nRoot,2\nScar,3\n")] == ["Root", "Scar"]


def test_a_value_with_no_label_is_named():
    assert read_characters("a.csv", COLUMNS.replace("GRIT", "").encode()).ignored == ["line 3, which has no label"]


def test_json_whose_numbers_have_gained_a_point():
    assert read(re.sub(r"(: \d+)", r"\1.0", JSON), "a.json") == read(JSON, "a.json")


def edited_json(**fields):
    document = json.loads(JSON)
    document["characters"][0].update(fields)
    return json.dumps(document)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", PARTY.replace("O’Malley,1", "O’Malley,9"), "Line 3.*IRON 9"),
        ("a.csv", PARTY[: PARTY.index("burning")], "Line 2.*cut short"),
        ("a.csv", PARTY[: PARTY.index(",3,2,3,0")], "Line 3.*cut short"),
        ("a.csv", PARTY.replace('"', ""), "Line 2 has more cells"),
        ("a.csv", PARTY.replace("José", ""), "Line 2 has no Name"),
        ("a.csv", "Name,IRON\n", "without a character"),
        ("a.csv", "x" * 300_000, "256 KiB"),
        ("a.xlsx", "PK\x03\x04\0\0", "as CSV"),
        ("a.csv", "Name,IRON" + ",x" * 50_000 + "\na,1" * 20_000, "Line 1.*200 columns"),
        ("a.txt", "", "empty"),
        ("a.json", JSON[:200], "Line 1[0-9].*cut short"),
        ("a.json", "[" * 100_000, "Line 1.*nested"),
        ("a.json", '{"format": "veil-lead-campaign"}', "/gm import"),
        ("a.json", "[1]", "Field format"),
        ("a.json", JSON.replace('"version": 1', '"version": 4'), "Field version"),
        ("a.json", JSON.replace('"IRON": 2', '"IRON": 6'), "sheet.attributes.IRON"),
        ("a.json", edited_json(strain=50), "characters.0.strain"),
        ("a.json", edited_json(reaction="Fly"), "characters.0.reaction"),
        ("a.json", edited_json(mettel=1), "characters.0.mettel"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_names_the_line_or_field(name, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text, name)
