"""The `shieldmart` command."""

import gc


def main() -> None:
    # A short command is mostly imports, whose objects the collector would go over many times, and at exit.
    gc.set_threshold(100_000)
    from shieldmart.cli import cli

    try:
        cli(prog_name="shieldmart")
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
