"""Measures what a probabilistic guardrail catches and costs. Only the names in `__all__` are public."""

from shieldmart.api.workspace import Workspace, recommend
from shieldmart.errors import ShieldmartError, UsageError
from shieldmart.installation import PROJECT
from shieldmart.notices import ShieldmartWarning
from shieldmart.verdicts.results import Check, Imported, Policy, Recommendation, Report, Status

__all__ = [
    "Check",
    "Imported",
    "Policy",
    "Recommendation",
    "Report",
    "ShieldmartError",
    "ShieldmartWarning",
    "Status",
    "UsageError",
    "Workspace",
    "recommend",
]

# runner/ and plots/ are imported as shieldmart.runner and shieldmart.plots, so they claim no common name.
# The two links in a checkout show the same to editors and type checkers.
__path__.append(str(PROJECT))
