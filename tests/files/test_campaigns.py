import gzip
import json
from dataclasses import replace

import pytest

from engine.errors import Refusal
from engine.files import sizes
from engine.files.characters import read_characters, read_upload
from engine.files.packing import read_packed
from tests.support.big_files import SAMPLE, campaign_with, list_of, long_campaign
from tests.support.campaign_files import read_campaign, write_campaign

TEXT = SAMPLE.read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_file_saved_again_in_any_order_and_encoding_reads_the_same(encoding):
    text = TEXT.replace("Caleb", "Caléb")
    backwards = dict(reversed(json.loads(text).items()))
    saved = json.dumps(backwards, indent="\t", ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    file = read_campaign(saved)
    assert file == read_campaign(text.encode()) == read_campaign(gzip.compress(saved))
    assert file.unsure_words == (["Caléb"] if encoding == "cp1252" else [])


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("spoil", [lambda text: text[:-300], lambda text: text[:-1] + ",1}", lambda text: text + "x"])
def test_broken_json_far_into_a_file_is_placed_where_json_places_it(indent, spoil):
    padding = "\n" if indent else " "
    text = spoil(json.dumps(json.loads(TEXT), indent=indent).replace('"log"', padding * 7 * 2**20 + '"log"'))
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(text)
    with pytest.raises(Refusal, match=f"Line {expected.value.lineno}, column {expected.value.colno}: the JSON is"):
        read_campaign(text.encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"\x89PNG\0\0", "not a text file"),
        (b"Name: Caleb", "Line 1, column 1"),
        (b"[1]", "Field format"),
        (b'{"log": [], "log": []}', "given twice"),
        (campaign_with(format=b'"veil-lead-characters"'), "/character import"),
        (campaign_with(version=b"4", novelty=b"1"), "newer bot"),
        (campaign_with(novelty=b"1"), "Field novelty:"),
        (campaign_with(boards=b"{}"), "Field boards:"),
        (campaign_with(tension=b"1" * 5000), "thousands of digits"),
        (campaign_with(log=b'[{"number":1,"title":"a\\nb"}]'), "control character"),
        (campaign_with(log=b'[{"note":"%b"}]' % (b"a" * 6001)), "Field log.0.note: is over 6,000"),
        (campaign_with(log=b"[%b]" % list_of(list_of(b"1", 300), 300)), "Field log.0: holds over 50,000"),
        (campaign_with(log=b'[{"changes":%b}]' % list_of(list_of(b"1", 3000), 900)), "over 2,500,000 values"),
        (campaign_with(log=b'[{"note":"%b"}]' % (b"a" * 2**23)), "Field log.0.note: is over 4 MiB"),
        (campaign_with(log=b'[{"changes":%b}]' % list_of(b"{}", 20_000)), "Field log.0.changes.0:"),
        # Each Python gives up at a depth of its own, and until then the nest is merely no entry.
        (campaign_with(version=b"1", log=b"[" * 800 + b"]" * 800), "nested far deeper|Field log.0:"),
        (campaign_with(version=b"1", log=b"[" * 5000 + b"]" * 5000), "nested far deeper"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_campaign(data)


@pytest.mark.parametrize("name", sizes.MOST_RECORDS)
def test_an_export_stops_at_the_count_where_an_import_would(monkeypatch, name):
    file = read_campaign(TEXT.encode())
    monkeypatch.setitem(sizes.MOST_RECORDS, name, len(getattr(file, name)))
    _, data = write_campaign(file, file.log)
    assert read_campaign(data) == file
    monkeypatch.setitem(sizes.MOST_RECORDS, name, len(getattr(file, name)) - 1)
    for refused in (lambda: write_campaign(file, file.log), lambda: read_campaign(data)):
        with pytest.raises(Refusal, match=f"Field {name}: has over"):
            refused()


def test_an_export_stops_at_the_size_of_entry_where_an_import_would():
    file = read_campaign(TEXT.encode())
    first, change = file.log[0], next(change for entry in file.log for change in entry.changes)
    log = [replace(first, changes=(change,) * 25_000), *file.log[1:]]
    assert read_campaign(write_campaign(file, log)[1]).log == log
    with pytest.raises(Refusal, match=r"too large to export. Field log.0.changes: has over 25,000"):
        write_campaign(file, [replace(first, changes=(change,) * 25_001)])


@pytest.mark.slow
def test_a_large_file_is_read_apart_with_the_same_result_or_refusal():
    data = long_campaign(400)
    assert (read_packed(data, 1).entries, read_packed(data, 1).characters) == (400, 1)
    with pytest.raises(Refusal, match=r"Field log\.399\.audience:"):
        read_packed(b'"me"'.join(data.rsplit(b'"all"', 1)), 1)
    table = b"Name,IRON,Scar\n" + b"".join(b"Extra %d,2,%b\n" % (n, b"a" * 60) for n in range(300))
    assert read_upload("a.csv", table).characters == read_characters("a.csv", table).characters


@pytest.mark.parametrize(
    ("characters", "cause"),
    [
        (list_of(b"{}", 80_000), "Field characters: has over 500"),
        (b'[{"conditions":%b}]' % list_of(b"{}", 80_000), "Field characters.0.conditions: has over 5,000"),
        (b'[{"reaction":"%b"}]' % (b"a" * 200_000), "Field characters.0.reaction: is over 6,000"),
    ],
    ids=["characters", "list", "text"],
)
def test_a_character_file_is_measured_before_it_is_built(characters, cause):
    with pytest.raises(Refusal, match=cause):
        read_characters("a.json", b'{"format":"veil-lead-characters","version":2,"characters":%b}' % characters)
