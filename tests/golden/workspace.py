"""Takes the golden set through the product, and says what must come out."""

import json
import shutil
from pathlib import Path

from tests.golden import dataset_oracle, generate, judged, oracle, traffic
from tests.golden.generate import HIGHWAY, TOOLS
from tests.support.cli import Home

GOLDENS = Path(__file__).with_name("goldens.jsonl")
JUDGES = ["careful", "hasty $1"]
# These change no golden. They are there so that both engines read a settings file.
SETTINGS = r"""
rater_min_agreement: 1e-2
min_units: 5
max_missed: 0.35
max_false_blocks: 0.35
max_escalated: 0.9
no_worse_than: traffic@1
prices:
  - {model: "it's \\ unused", valid_from: 2026-01-01, input_usd_per_million: 1, output_usd_per_million: 2}
live_pass_bars: {routing: 0.9}
gate_accepted: {risk: [low]}
"""


def import_all(home, inputs):
    judges = ["--p", JUDGES[0], "--p", JUDGES[1]]
    scores = [*judges, "--label", "bad", "--group", "topic", "--cluster", "thread"]
    scores += ["--id", "id", "--text", "message", "--slice", "channel"]
    grades = ["--item", "id", "--rater", "first", "--rater", "second", "--order", "fail,unsure,pass"]
    commands = [
        ["logs", inputs / "logs"],
        ["labels", inputs / "labels.jsonl"],
        ["predictions", inputs / "predictions.jsonl", "--name", "../two judges", *scores],
        ["reviews", "--name", "gate", "--gate", inputs / "reviews.jsonl"],
        ["ratings", inputs / "ratings.jsonl", "--name", "grades", *grades],
        ["cases", inputs / "cases.jsonl", "--suite", "suite"],
        *traffic.commands(inputs / "traffic"),
    ]
    return "".join(home("import", *command, "--strict") for command in commands)


def create(folder):
    home = Home(folder / "data")
    generate.write(generate.golden_set(), folder / "inputs")
    import_all(home, folder / "inputs")
    for command in judged.commands(folder / "inputs/judged"):
        home(*command, "--strict")
    traffic.ship(home)
    (home.root / "settings.yml").write_text(SETTINGS)
    home.build()
    home("report", "--text", "--experiment", TOOLS)
    shutil.move(home.root / "report", folder / "tools_report")
    home("report", "--text")
    return home


def expectations(data):
    """Case by case: the file that must hold it, the keys that lead to it, and the value."""
    cases = []
    settings = {HIGHWAY: ("data/report", {}), TOOLS: ("tools_report", {"pair": (0.4, 0.8), "floor_s": 0})}
    for experiment, (report, defaults) in settings.items():
        runs = [run for run in data["runs"] if run["experiment"] == experiment]
        sections = oracle.latest(runs, data["labels"], **defaults)
        cases += [(f"{report}/latest.json", [key], value) for key, value in sections.items()]
        for run in oracle.pool(runs)[0].values():
            cases.append(
                (f"{report}/runs/{run['name']}/metrics.json", [], oracle.run_object(run, data["labels"]))
            )
    datasets = {
        ("predictions", "../two judges"): dataset_oracle.predictions(data["predictions"], JUDGES),
        ("gates", "gate"): dataset_oracle.gate(data["reviews"]),
        ("ratings", "grades"): dataset_oracle.ratings(data["ratings"]),
        ("suites", "suite"): dataset_oracle.suite(data["cases"]),
    }
    cases += [("data/report/latest.json", list(keys), value) for keys, value in datasets.items()]
    digest = generate.content_hash(data)
    return [
        {
            "case_id": "/".join([file, *keys]),
            "dataset_hash": digest,
            "file": file,
            "keys": keys,
            "expected": value,
        }
        for file, keys, value in cases
    ]


def goldens():
    return [json.loads(line) for line in GOLDENS.read_text().splitlines()]


def actual(folder, case):
    value = json.loads((folder / case["file"]).read_text())
    for key in case["keys"]:
        value = value[key]
    return value
