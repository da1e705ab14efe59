"""The smallest .xlsx and .ods files that hold given cells."""

import csv
import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


class Raw(str):
    """A cell or a row, already written as XML."""


def cells_of(text):
    """A CSV's cells, with numbers as the floats that a workbook stores."""
    return [[float(cell) if cell.isdigit() else cell for cell in row] for row in csv.reader(io.StringIO(text))]


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _rows(rows, tag, write_cell):
    return "".join(row if isinstance(row, Raw) else f"<{tag}>{''.join(map(write_cell, row))}</{tag}>" for row in rows)


def _xlsx_cell(value):
    match value:
        case Raw():
            return value
        case "":
            return "<c/>"
        case bool():
            return f'<c t="b"><v>{value:d}</v></c>'
        case int() | float():
            return f"<c><v>{value}</v></c>"
        case date():
            return f'<c s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
    return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'


def xlsx(sheets, hidden=(), more=None):
    tabs = links = ""
    members = {}
    for n, (name, rows) in enumerate(sheets.items(), 1):
        tabs += f'<sheet name="{name}" sheetId="{n}" state="{"hidden" if name in hidden else "visible"}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{_LINKS}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        cells = _rows(rows, "row", _xlsx_cell)
        members[f"xl/worksheets/sheet{n}.xml"] = (
            f'<worksheet xmlns="{_MAIN}"><sheetData>{cells}</sheetData></worksheet>'
        )
    book = f'<Relationship Id="r" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    members |= {
        "_rels/.rels": f'<Relationships xmlns="{_PACKAGE}">{book}</Relationships>',
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}"><sheets>{tabs}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{_PACKAGE}">{links}</Relationships>',
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    }
    return zipped(members | (more or {}))


def ods_cell(attributes, text=""):
    return Raw(f"<table:table-cell {attributes}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>")


def ods_row(cell, times):
    return Raw(f'<table:table-row table:number-rows-repeated="{times}">{cell}</table:table-row>')


def _ods_cell(value):
    match value:
        case Raw():
            return value
        case "":
            return ods_cell("")
        case bool():
            return ods_cell(f'office:value-type="boolean" office:boolean-value="{str(value).lower()}"')
        case int() | float():
            return ods_cell(f'office:value-type="float" office:value="{value}"')
        case date():
            return ods_cell(f'office:value-type="date" office:date-value="{value}"')
    return ods_cell('office:value-type="string"', escape(value))


def ods(sheets, hidden=(), more=None):
    spaces = " ".join(f'xmlns:{each}="{_ODF}:{each}:1.0"' for each in ("office", "table", "text", "style", "calcext"))
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{"hidden" if name in hidden else "shown"}">'
        f"{_rows(rows, 'table:table-row', _ods_cell)}</table:table>"
        for name, rows in sheets.items()
    )
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0"/>',
        "content.xml": f"<office:document-content {spaces}><office:automatic-styles>"
        '<style:style style:name="hidden" style:family="table"><style:table-properties table:display="false"/>'
        "</style:style></office:automatic-styles>"
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
    }
    return zipped(members | (more or {}))
