"""index.html: one file with no script and no outside request, so that it can be mailed."""

from collections.abc import Mapping

from plots import subjects
from plots.advice import MOST_ADVICES
from plots.marts import Marts
from plots.subjects import SUBJECTS, decisions, shield
from plots.templating import TEMPLATES

MOST_ROWS = 200


def page(marts: Marts, images: Mapping[str, Mapping[str, bytes]]) -> bytes:
    """`images` holds each subject's figures by name, under its title."""
    filled = []
    for subject in SUBJECTS:
        if tables := [(table, rows) for table in subject.tables(marts) if (rows := marts.rows(table.sql))]:
            filled.append((subject.title, images[subject.title], tables))
    return (
        TEMPLATES.get_template("index.html")
        .render(
            build=marts.build,
            heading=shield.heading(marts),
            headline=shield.headline(marts),
            advices=decisions.advised(marts)[:MOST_ADVICES],
            findings=subjects.findings(marts),
            warnings=subjects.warnings(marts),
            sections=filled,
            most_rows=MOST_ROWS,
        )
        .encode()
    )
