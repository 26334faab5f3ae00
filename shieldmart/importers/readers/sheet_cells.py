"""Finds what calamine does not report about a sheet: its extent, and its uncalculated formulas."""

import re
import zipfile
from dataclasses import dataclass
from functools import reduce
from xml.etree import ElementTree


@dataclass(frozen=True)
class Survey:
    cells: int  # in the rectangle from A1 that holds every value
    uncalculated: dict[int, str]  # by a column's position, the first formula that has no value


def survey(archive: zipfile.ZipFile, sheet: str) -> Survey:
    """Measures a sheet, and finds the formulas that were never calculated.

    A program that writes a formula saves either no value, or 0 with a request to calculate on opening.
    """
    awaits_opening = re.search(rb'fullCalcOnLoad="(1|true)"', _part(archive, "workbook.xml"))
    empty: dict[int, str] = {}
    zero: dict[int, str] = {}
    with_values: set[int] = set()
    line = height = width = 0
    with archive.open(_part_of_sheet(archive, sheet)) as stream:
        for _, row in ElementTree.iterparse(stream):
            if not row.tag.endswith("}row"):
                continue
            line = int(row.get("r", line + 1))
            for position, cell in enumerate(row):
                if not len(cell):
                    continue
                name = cell.get("r", "")
                letters = name.rstrip("0123456789")
                column = _position(letters) if letters else position
                height, width = max(height, line, int(name[len(letters) :] or 0)), max(width, column + 1)
                if not cell[0].tag.endswith("}f"):
                    continue
                if not (value := cell.findtext("{*}v")) and cell.get("t", "n") == "n":
                    empty.setdefault(column, name)
                elif value == "0" and awaits_opening:
                    zero.setdefault(column, name)
                else:
                    with_values.add(column)
            row.clear()
    zero = {column: name for column, name in zero.items() if column not in with_values}
    return Survey(height * width, zero | empty)


def _position(letters: str) -> int:
    return reduce(lambda number, letter: 26 * number + ord(letter) - ord("A") + 1, letters.upper(), 0) - 1


def _part(archive: zipfile.ZipFile, ending: str) -> bytes:
    return archive.read(_name(archive, ending))


def _name(archive: zipfile.ZipFile, ending: str) -> str:
    names = (name for name in archive.namelist() if name.replace("\\", "/").lower().endswith(ending.lower()))
    return next(names, ending)


def _part_of_sheet(archive: zipfile.ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(_part(archive, "workbook.xml")).iterfind("{*}sheets/{*}sheet")
    (link,) = (v for s in sheets if s.get("name") == name for key, v in s.items() if key.endswith("}id"))
    links = ElementTree.fromstring(_part(archive, "workbook.xml.rels"))
    return _name(archive, {each.get("Id"): each.get("Target", "") for each in links}[link].lstrip("./"))
