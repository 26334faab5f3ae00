"""Finds the formulas of a workbook that no spreadsheet program has calculated."""

import re
import zipfile
from xml.etree import ElementTree


def uncalculated_cells(archive: zipfile.ZipFile, sheet_part: str) -> dict[str, str]:
    """By column letter, the first such cell.

    A program that writes formulas saves no value for them, or else 0 with a request to calculate on opening.
    """
    request = re.compile(rb'fullCalcOnLoad="(1|true)"')
    awaits_opening = any(
        request.search(archive.read(n)) for n in archive.namelist() if n.endswith("workbook.xml")
    )
    empty: dict[str, str] = {}
    zero: dict[str, str] = {}
    with_values: set[str] = set()
    with archive.open(sheet_part) as stream:
        for _, row in ElementTree.iterparse(stream):
            if not row.tag.endswith("}row"):
                continue
            for cell in row.iterfind("{*}c[{*}f]"):
                name, value = cell.get("r", ""), cell.findtext("{*}v")
                column = name.rstrip("0123456789")
                if not value and cell.get("t", "n") == "n":
                    empty.setdefault(column, name)
                elif value == "0" and awaits_opening:
                    zero.setdefault(column, name)
                else:
                    with_values.add(column)
            row.clear()
    return {column: name for column, name in zero.items() if column not in with_values} | empty
