"""The `shieldmart` command."""

import sys

from shieldmart import PROJECT


def main() -> None:
    # A wheel keeps runner/ and plots/ inside this package, so that it claims no such common names.
    sys.path.insert(0, str(PROJECT))
    from shieldmart.cli import cli

    cli(prog_name="shieldmart")


if __name__ == "__main__":
    main()
