"""A file or a list that cannot be read is told what is really wrong with it."""

import pytest

from engine.errors import Refusal
from engine.files.campaign import CampaignReader
from engine.files.characters import read_characters
from engine.text.sheets import parse_sheet

RTF = rb"{\rtf1\ansi Name: Jo\par IRON 2}"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("jo.rtf", RTF, "rich text"),
        ("jo.txt", RTF, "rich text"),
        ("jo.pdf", b"%PDF-1.7\n", "a PDF"),
        ("jo.html", b"<!DOCTYPE html><p>IRON 2", "a web page"),
        ("jo.docx", b"PK\x03\x04", "a Word document"),
    ],
)
def test_a_document_is_named(name, data, cause):
    with pytest.raises(Refusal, match=f"{cause}.*plain text"):
        read_characters(name, data)


def test_a_document_is_no_campaign():
    with pytest.raises(Refusal, match="rich text"):
        CampaignReader(RTF)


@pytest.mark.parametrize("typed", ["Gear:\nRope\nLantern", "IRON 2\nGear:\n3 Dynamite", "Talents:\nDead Eye"])
def test_lines_under_a_list_are_told_of_commas_and_bullets(typed):
    with pytest.raises(Refusal, match=r"commas.*bullet") as refused:
        parse_sheet(typed)
    assert "An entry is" not in str(refused.value)
