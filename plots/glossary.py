"""The terms that the page explains. Each is a button in the text, which shows its meaning when pressed."""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml
from markupsafe import Markup, escape


@dataclass(frozen=True)
class Term:
    pattern: str
    name: str
    meaning: str


TERMS = [Term(**term) for term in yaml.safe_load(Path(__file__).with_suffix(".yml").read_bytes())]
# A user's name is in quotes, and is matched first so that no term is found inside it.
ANY_TERM = re.compile("|".join(['"[^"]*"', *(rf"\b({term.pattern})\b" for term in TERMS)]), re.IGNORECASE)
BUTTON = Markup('<button type="button" class="term" popovertarget="term-{}">{}</button>')


class Glossary:
    """Remembers the terms that one page has used."""

    def __init__(self) -> None:
        self.used: dict[int, Term] = {}
        self._in_section: set[int] = set()

    def start_section(self) -> str:
        """A reader may start at any section, so each one explains its terms afresh."""
        self._in_section.clear()
        return ""

    def explained(self, words: str) -> Markup:
        """The words, with a button for each term that the section has not had yet."""
        pieces, end = [], 0
        for found in ANY_TERM.finditer(words):
            if (number := found.lastindex) and number not in self._in_section:
                self._in_section.add(number)
                self.used[number] = TERMS[number - 1]
                pieces += [escape(words[end : found.start()]), BUTTON.format(number, found[0])]
                end = found.end()
        return Markup().join([*pieces, words[end:]])
