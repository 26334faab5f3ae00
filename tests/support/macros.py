"""Renders the project's formula macros, to try them on more inputs than a build could."""

import jinja2

from shieldmart.installation import PROJECT

SOURCE = "".join(
    (PROJECT / "macros" / f"{name}.sql").read_text() for name in ("arithmetic", "intervals", "bounds")
)


def render(template):
    return jinja2.Template(SOURCE + template).render()
