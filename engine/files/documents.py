"""Tell a formatted document from plain text, so that its sender hears what is really wrong."""

from engine.errors import Refusal

_BY_FIRST_BYTES = {
    b"{\\rtf": "a rich text (RTF) document",
    b"%pdf-": "a PDF",
    b"<!doctype html": "a web page",
    b"<html": "a web page",
}
# These begin as a workbook does, so only their names tell them apart.
_BY_SUFFIX = {
    ".doc": "a Word document",
    ".docx": "a Word document",
    ".odt": "an OpenDocument text",
    ".pages": "a Pages document",
}
SAVE_AS_TEXT = "Save it as plain text (.txt), or paste its text into the form of /character create."


def require_no_document(data: bytes, suffix: str = "", advice: str = SAVE_AS_TEXT) -> None:
    """Refuse a PDF, a web page or a word processor's file, saying which it is and what to do."""
    start = data[:256].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    kind = next((kind for mark, kind in _BY_FIRST_BYTES.items() if start.startswith(mark)), None)
    if kind := kind or _BY_SUFFIX.get(suffix):
        raise Refusal(f"That file is {kind}, which I can't read. {advice}")
