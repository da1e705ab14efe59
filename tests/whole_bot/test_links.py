"""The manual's pages lead to each other."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
LINK = re.compile(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    links = [
        (page.name, page.parent / (path or page.name), anchor)
        for page in PAGES
        for path, anchor in LINK.findall(page.read_text("utf-8"))
    ]
    assert len(links) > 100
    assert [(name, to, at) for name, to, at in links if not to.exists() or (at and at not in anchors(to))] == []
