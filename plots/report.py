"""Marts to figures, latest.json and the page. `python plots/report.py ...` is `shieldmart report ...`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from shieldmart.cli import cli

    cli(["report", *sys.argv[1:]], prog_name="shieldmart")
