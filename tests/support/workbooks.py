"""xlsx files: as openpyxl saves them, or from raw XML for what it cannot write."""

import io
import zipfile

from openpyxl import Workbook

_OFFICE = "http://schemas.openxmlformats.org/"
_NAMES = (
    f'xmlns="{_OFFICE}spreadsheetml/2006/main" xmlns:r="{_OFFICE}officeDocument/2006/relationships"'
)
_LINK = '<Relationship Id="{}" Type="x/{}" Target="{}"/>'


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def workbook_of(**worksheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in worksheets.items():
        worksheet = workbook.create_sheet(title)
        for row in rows:
            worksheet.append(row)
    return workbook


def zipped(parts, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def raw_xlsx(rows, *, strings="", before="", after="", copies=1, **options):
    """One worksheet, which the workbook lists `copies` times."""
    links = _LINK.format("w", "worksheet", "w.xml") + _LINK.format("s", "sharedStrings", "s.xml")
    sheets = '<sheet name="A" sheetId="1" r:id="w"/>' * copies
    body = f"<sheetData>{rows}</sheetData>{after}"
    parts = {
        "xl/workbook.xml": f"<workbook {_NAMES}><sheets>{sheets}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/s.xml": f"<sst {_NAMES}>{strings}</sst>",
        "xl/w.xml": f"{before}<worksheet {_NAMES}>{body}</worksheet>",
    }
    return zipped(parts, **options)


def raw_row(*cells):
    """Text and numbers become cells; anything that starts with `<` is kept as it is."""
    return f"<row>{''.join(map(_raw_cell, cells))}</row>"


def _raw_cell(value):
    if not isinstance(value, str):
        return f"<c><v>{value}</v></c>"
    return value if value.startswith("<") else f'<c t="inlineStr"><is><t>{value}</t></is></c>'
