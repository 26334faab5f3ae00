"""Which of the machine's fonts can draw a chart's words."""

from functools import cache

from matplotlib import font_manager

from shieldmart.plots.charts import Chart
from shieldmart.reading.formats import text

USUAL = "DejaVu Sans"
NO_LETTERS = ("Last Resort", "STIX", "cm")  # Matplotlib's own, for placeholders and formulas


def families(chart: Chart) -> list[str]:
    return [USUAL, *sorted({family for family in map(family_for, _characters(chart)) if family} - {USUAL})]


def undrawable(chart: Chart) -> str:
    return "".join(character for character in _characters(chart) if not family_for(character))


def _characters(chart: Chart) -> list[str]:
    words = [chart.title, chart.subtitle, chart.caption, *(series.name for series in chart.legend)]
    words += [name for panel in chart.panels for _, name in panel.y.ticks]
    return [
        each for each in dict.fromkeys(text(" ".join(words))) if each.isprintable() and not each.isascii()
    ]


@cache
def family_for(character: str) -> str | None:
    regular = [
        font for font in font_manager.fontManager.ttflist if (font.style, font.weight) == ("normal", 400)
    ]
    for font in sorted(regular, key=lambda font: (font.name != USUAL, font.name)):
        if not font.name.startswith(NO_LETTERS) and font_manager.get_font(font.fname).get_char_index(
            ord(character)
        ):
            return font.name
    return None
