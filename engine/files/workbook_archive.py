"""Open the zip archive that an .xlsx or .ods file is, within limits."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from xml.etree import ElementTree

from engine.errors import Refusal

MOST_UNPACKED_BYTES = 8 * 2**20
MOST_TAGS = 400_000
ZIP_MARK = b"PK\x03\x04"
DAMAGED = "That workbook is damaged or cut short. Save it again, or save it as CSV."
_MIMETYPE, _ODS_TYPE = "mimetype", b"application/vnd.oasis.opendocument.spreadsheet"
_ODS_PARTS = ("content.xml", "META-INF/manifest.xml")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, NotImplementedError)


@dataclass(frozen=True)
class Archive:
    """A workbook's XML parts, parsed."""

    suffix: str  # .xlsx or .ods, by what is inside
    parts: dict[str, ElementTree.Element]
    repacked: bytes  # only the parts that were parsed, so that the workbook reader sees nothing unchecked


def open_archive(data: bytes) -> Archive:
    """Unzip and parse a workbook. One that is too large, damaged or locked is refused."""
    members = _unzip(data)
    suffix = _true_suffix(members)
    xml = {name: member for name, member in members.items() if name.endswith((".xml", ".rels")) and member}
    if suffix == ".ods":  # Other parts are dropped, or calamine might read it as an .xlsx.
        xml = {name: member for name, member in xml.items() if name in _ODS_PARTS}
    if sum(member.count(b"<") for member in xml.values()) > MOST_TAGS:
        raise Refusal("That workbook has too many cells. Copy the characters into a new one, or save it as CSV.")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        if suffix == ".ods":
            archive.writestr(_MIMETYPE, _ODS_TYPE)
        for name, member in xml.items():
            archive.writestr(name, member)
    return Archive(suffix, {name: _parse_xml(member) for name, member in xml.items()}, packed.getvalue())


def _unzip(data: bytes) -> dict[str, bytes]:
    """Read each member of a zip archive, by its name."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(each.file_size for each in members) > MOST_UNPACKED_BYTES:
                raise Refusal(
                    f"A workbook can unpack to {MOST_UNPACKED_BYTES // 2**20} MiB, and this is more. "
                    "Copy the characters into a new one, or save it as CSV."
                )
            if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
                raise Refusal(DAMAGED)
            # Reading just the declared size stops a member that lies about it.
            return {each.filename.replace("\\", "/"): archive.open(each).read(each.file_size) for each in members}
    except _ZIP_FAULTS:
        raise Refusal(DAMAGED) from None


def _true_suffix(members: dict[str, bytes]) -> str:
    """Tell an .ods from an .xlsx by its contents, and refuse any other archive."""
    if members.get(_MIMETYPE, b"").startswith(_ODS_TYPE):
        if "encrypted-package" in members or b"encryption-data" in members.get("META-INF/manifest.xml", b""):
            raise Refusal("That workbook has a password. Save a copy without one.")
        return ".ods"
    if "xl/workbook.xml" in members:
        return ".xlsx"
    raise Refusal("That is a zip archive or a document, but not an .xlsx or .ods workbook. Save it as one, or as CSV.")


def _parse_xml(member: bytes) -> ElementTree.Element:
    # No spreadsheet program writes a DOCTYPE, whose entities can swell a few bytes into millions.
    if b"<!DOCTYPE" in member.replace(b"\0", b""):
        raise Refusal(DAMAGED)
    try:
        return ElementTree.fromstring(member)
    except (ElementTree.ParseError, ValueError, LookupError):
        raise Refusal(DAMAGED) from None
