"""The `shieldmart` command."""

import gc
import sys

from shieldmart import PROJECT


def main() -> None:
    # A short command is mostly imports, whose objects the collector would go over many times, and at exit.
    gc.set_threshold(100_000)
    # A wheel keeps runner/ and plots/ inside this package, so that it claims no such common names.
    sys.path.insert(0, str(PROJECT))
    from shieldmart.cli import cli

    try:
        cli(prog_name="shieldmart")
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
