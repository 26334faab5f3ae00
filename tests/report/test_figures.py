"""No label overlaps another or leaves the figure, from the smallest data to the largest."""

import itertools
import shutil

import duckdb
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from matplotlib.image import imread
from matplotlib.text import Text

from shieldmart.plots.chapters import chapters
from shieldmart.plots.charts import fonts
from shieldmart.plots.charts.png import figure_of
from shieldmart.reading.marts import Marts
from shieldmart.store.workspace import WorkspacePaths
from tests.golden.generate import MARKUP
from tests.support.pages import page_of
from tests.support.scores import import_columns

LONG = "A rule that goes on at some length about what may and may not be done, number "
# The golden marts, stretched: 2,000 seeds, 20 rules, and every pair on one spot.
CROWDED = f"""
insert into episodes select * exclude (n) replace (n as seed)
from episodes, range(100, 2100) as r(n) where seed = 0;
update aggregates set episodes = episodes + 2000;
insert into calibration_summary
select * exclude (i) replace ('rule ' || i as rule_group, '{LONG}' || i as rule_text)
from calibration_summary, range(20) as r(i) where rule_group = 'headway';
insert into calibration_bins select * exclude (i) replace ('rule ' || i as rule_group)
from calibration_bins, range(20) as r(i) where rule_group = 'headway';
update sweep set escalation_rate = 0, violations_per_episode = 0;
update experiments set judges = repeat('a-long-model-name/', 6);
"""
SPARSE = """
delete from episodes where seed > 0;
delete from calibration_summary where rule_group not in ('(all)', 'headway');
"""
DATASETS = "delete from datasets; delete from gate_summary; delete from suite_history"


def drawn_labels(figure):
    labels = []
    draw = Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            labels.append((text.get_text(), text.get_window_extent(renderer)))

    figure.draw_without_rendering()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", record)
        figure.draw(figure.canvas.get_renderer())
    return labels


@pytest.mark.parametrize(
    "change", ["select 1", CROWDED + DATASETS, SPARSE + DATASETS], ids=["golden", "crowded", "sparse"]
)
def test_labels_never_overlap_or_clip(golden, tmp_path, change):
    with duckdb.connect(shutil.copy(golden.root / "metrics.duckdb", tmp_path)) as connection:
        connection.execute(change)
        drawn = {}
        marts = Marts(connection, WorkspacePaths(tmp_path), None)
        for chart in (chart for chapter in chapters(marts) for chart in chapter.charts):
            with figure_of(chart) as figure:
                drawn[chart.name] = figure.bbox, drawn_labels(figure)
    assert len(drawn) >= 5
    for name, (frame, labels) in drawn.items():
        assert [
            text for text, box in labels if not (frame.contains(*box.min) and frame.contains(*box.max))
        ] == [], name
        assert [
            (a, b)
            for (a, one), (b, other) in itertools.combinations(labels, 2)
            if one.padded(-0.5).overlaps(other)
        ] == [], name
    if change == "select 1":
        assert any(MARKUP in " ".join(text.split()) for text, _ in drawn["calibration"][1])


def font_with(letter, path):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 700))
    pen.lineTo((1000, 0))
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "letter"])
    font.setupCharacterMap({ord(letter): "letter"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "letter": pen.glyph()})
    font.setupHorizontalMetrics(dict.fromkeys([".notdef", "letter"], (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "One Letter", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(path)
    return path


def test_a_letter_is_drawn_once_a_font_has_it_and_until_then_there_is_a_warning(home, tmp_path, monkeypatch):
    own = [font for font in font_manager.fontManager.ttflist if font.name.startswith(("DejaVu", "Last"))]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    import_columns(home, "tea 茶", {"p": [0.1, 0.9], "y": [0, 1]})
    images = []
    for is_installed in (False, True):
        if is_installed:
            font_manager.fontManager.addfont(font_with("茶", tmp_path / "one.ttf"))
        fonts.family_for.cache_clear()
        assert ("No installed font has letters such as 茶" in home("report")) != is_installed
        assert (
            any("茶" in warning and "font" in warning for warning in home.latest()["warnings"])
            != is_installed
        )
        assert "tea 茶" in page_of(home)
        images.append(imread(next(home.root.glob("report/predictions_*.png"))))
    fonts.family_for.cache_clear()
    assert (images[0] != images[1]).any()
