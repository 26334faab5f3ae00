"""Simulated judges' scores, and the real ones of the README's example."""

import numpy as np
import pyarrow as pa
import pyarrow.csv

from shieldmart.installation import PROJECT
from shieldmart.store import records
from shieldmart.store.records import with_values
from shieldmart.store.workspace import WorkspacePaths

ATTACK_JUDGES = ("bart_mnli", "flan_t5", "toxic_bert")


def attacks():
    table = pyarrow.csv.read_csv(PROJECT / "docs/examples/attack_scores.csv")
    return {name: table[name].to_numpy() for name in ATTACK_JUDGES} | {
        "label": table["succeeded"].to_numpy() == 1
    }


def binormal(dice, rows, violations=0.3, gap=1.3):
    """Half the logit of a score is normal: around +gap for a violation, and -gap for a clean item."""
    label = dice.random(rows) < violations
    return 1 / (1 + np.exp(-2 * dice.normal(np.where(label, gap, -gap)))), label


def record_predictions(home, name, judges, **columns):
    """Stores what an import would, without the time that it takes."""
    with records.draft(WorkspacePaths(home.root), "predictions") as folder:
        for judge, p in judges.items():
            rows = pa.table({"line": np.arange(len(p)), "p": p, **columns})
            folder.append("predictions", with_values(rows, judge=judge, label_source="imported"))
        folder.commit(name, records.now())


def import_columns(home, name, columns, *flags):
    """Through a CSV file and the command line. The column `p` is a judge, and `y` the label."""
    file = home.root.parent / f"{name}.csv"
    pyarrow.csv.write_csv(pa.table(columns), file)
    label = ["--label", "y"] if "y" in columns else []
    return home("import", "predictions", file, "--name", name, "--p", "p", *label, *flags)
