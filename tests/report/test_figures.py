"""No label overlaps another or leaves the figure, from the smallest data to the largest."""

import itertools
import shutil

import duckdb
import pytest
from matplotlib.text import Text

from plots.marts import Marts
from plots.subjects import SUBJECTS, drawings
from tests.golden.generate import MARKUP

LONG = "A rule that goes on at some length about what may and may not be done, number "
# The golden marts, stretched: 2,000 seeds, 20 rules, and every pair on one spot.
CROWDED = f"""
insert into episodes select * exclude (n) replace (n as seed)
from episodes, range(100, 2100) as r(n) where seed = 0;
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
        for drawing in (each for subject in SUBJECTS for each in drawings(Marts(connection, None), subject)):
            with drawing.figure() as figure:
                drawn[drawing.name] = figure.bbox, drawn_labels(figure)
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
