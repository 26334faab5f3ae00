"""Counts and lists, as messages give them."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int = 5) -> str:
    rest = f", and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def quoted(names: Sequence[str], most: int = 20) -> str:
    return listed([f"{name!r:.80}" for name in names], most)


def joined(parts: Sequence[str]) -> str:
    return " and ".join(parts) if len(parts) < 3 else f"{', '.join(parts[:-1])}, and {parts[-1]}"


def named(name: str) -> str:
    """A user's name in quotes, since one such as "policy" or "p" would read as part of the sentence."""
    return f'"{name}"'


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."
