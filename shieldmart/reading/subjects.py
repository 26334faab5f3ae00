"""Finds the dataset, experiment or run that a command was asked about."""

from shieldmart.errors import ShieldmartError
from shieldmart.reading.marts import Marts, Row
from shieldmart.words import quoted

SUBJECTS = """
    select scope, subject, version from recommendations where is_current or scope = 'run'
    group by scope, subject, version order by scope = 'run', max(observed_at) desc, scope, subject
"""


def find_subject(marts: Marts, name: str | None) -> Row:
    """Returns a subject's scope, name and version. With no name, picks the newest dataset or experiment."""
    subjects = marts.rows(SUBJECTS)
    if not subjects:
        raise ShieldmartError("There are no scores yet. Start with `shieldmart import predictions`.")
    # Where a name is shared, a dataset comes before an experiment, and that before a run.
    named = sorted((row for row in subjects if row["subject"] == name), key=lambda row: row["scope"])
    if name is not None and not named:
        known = quoted([row["subject"] for row in subjects])
        raise ShieldmartError(
            f"No dataset, experiment or run with scores is named {name!r}. There are: {known}."
        )
    return (named or subjects)[0]
