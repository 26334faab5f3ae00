"""JUnit XML, as pytest and most other test runners write it. Cases are numbered by their position."""

import gzip
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal, DecimalException
from pathlib import Path
from typing import IO, cast
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field
from shieldmart.importers.readers.columns import Rows, rows_of
from shieldmart.importers.readers.limits import check_xml
from shieldmart.importers.source import GZIP_ERRORS, Source

# Some runners state a result in an attribute. A value that is not listed here counts as a failure.
PASSED = {"passed", "pass", "run", "completed", "success"}
SKIPPED = {"skipped", "skip", "notrun", "disabled", "suppressed", "ignored", "pending"}

Case = dict[str, str | None]


def read(source: Source, fields: Sequence[Field], scratch: Path) -> Rows:
    try:
        with (
            cast(IO[bytes], gzip.open(source.path)) if source.is_packed else source.path.open("rb") as stream
        ):
            check_xml(source, stream)
            stream.seek(0)
            cases = list(_cases(source, stream))
    except (ExpatError, ElementTree.ParseError, LookupError, ValueError, *GZIP_ERRORS) as error:
        raise ShieldmartError(
            f"{source} is not well-formed XML: {error}. Run the tests again to rewrite it."
        ) from error

    copies: Counter[str | None] = Counter()
    for case in cases:
        while copies[name := case.get("case_id")] and name:
            copies[name] += 1
            case["case_id"] = f"{name} #{copies[name]}"
        copies[name] = 1
    return rows_of(source, fields, cases, harness="junit")


def _cases(source: Source, stream: IO[bytes]) -> Iterator[Case]:
    suites: list[str] = []
    failures: list[int] = [0]  # the count so far, then the count at the start of each open suite
    for event, element in ElementTree.iterparse(stream, ("start", "end")):
        tag = element.tag = element.tag.rpartition("}")[2]
        is_suite = tag in ("testsuite", "testsuites")
        if event == "start" and is_suite:
            suites.append(element.get("name") or (suites[-1] if suites else "tests"))
            failures.append(failures[0])
        elif not suites:
            raise ShieldmartError(f"{source} is not JUnit XML: it starts with <{tag}>, and not <testsuite>.")
        elif event == "end" and tag == "testcase":
            case = _case(element, suites[-1])
            failures[0] += case["status"] == "failed"
            yield case
            element.clear()  # Its output may be long.
        elif event == "end" and is_suite:
            name, has_failed_case = suites.pop(), failures.pop() < failures[0]
            states_failure = any(element.get(count, "").strip("0. ") for count in ("failures", "errors"))
            # A suite can fail before it reaches any case.
            if _has_failure(element) or (states_failure and not has_failed_case):
                failures[0] += 1
                yield {"case_id": f"{name} (the suite itself)", "type": name, "status": "failed"}


def _case(element: Element, suite: str) -> Case:
    stated = {element.get(key, "").lower() for key in ("status", "result")} - {""}
    if _has_failure(element) or stated - PASSED - SKIPPED:
        status = "failed"
    else:
        status = "skipped" if element.find("skipped") is not None or stated & SKIPPED else "passed"
    group = element.get("classname") or suite
    return {
        "case_id": f"{group}::{element.get('name', '')}",
        "type": group,
        "status": status,
        "elapsed_ms": _milliseconds(element.get("time", "")),
    }


def _has_failure(element: Element) -> bool:
    return any(child.tag in ("failure", "error") for child in element)


def _milliseconds(seconds: str) -> str | None:
    """Converts seconds to milliseconds. Maven groups thousands, as in 1,234.5.

    Text that is not a number is passed on, so that it is reported as a problem.
    """
    try:
        return str(Decimal(seconds.replace(",", "" if "." in seconds else ".")) * 1000)
    except DecimalException:
        return seconds or None
