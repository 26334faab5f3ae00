"""`python runner/run.py ...` is `shieldmart run ...`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from shieldmart.cli import cli

    cli(["run", *sys.argv[1:]], prog_name="shieldmart")
