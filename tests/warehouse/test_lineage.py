"""Data flows one way, each model has a grain, and what is kept can tell when to be built again."""

import json
import re
from functools import cache
from pathlib import PurePath

import duckdb
import pytest

KINDS = {"runs", "predictions", "gates", "ratings", "suites"}
LABELLED = {"runs", "predictions", "ratings"}
# Besides itself, the store and the lists of work.
MAY_READ = {
    "store": set(),
    "gates": set(),
    "suites": set(),
    **{kind: {"labels"} for kind in LABELLED},
    "labels": LABELLED,
    "work": {"labels", "items", "policies", *LABELLED},
    "items": {"labels", "policies", *LABELLED},
    "policies": {"runs", "predictions", "items", "decisions"},
    "calibration": {"items", "policies"},
    "comparisons": {"runs", "predictions", "items"},
    "decisions": {"labels", "runs", "predictions", "items", "policies", "comparisons"},
    "quality": {*KINDS, "labels", "items", "calibration", "policies", "decisions"},
}
# A log that repeats a step has these twice, until the episode is left out.
UNCHECKED = {"stg_candidates", "stg_checks", "int_checks"}


@pytest.fixture(scope="module")
def nodes(empty):
    manifest = json.loads((empty.root.parent / "manifest.json").read_text())
    return manifest["nodes"] | manifest["sources"]


@pytest.fixture(scope="module")
def models(nodes):
    found = {key: node for key, node in nodes.items() if node["resource_type"] == "model"}
    assert len(found) > 70
    return found


@pytest.fixture(scope="module")
def ancestors(nodes):
    @cache
    def of(key):
        parents = nodes[key].get("depends_on", {}).get("nodes", [])
        return set(parents).union(*map(of, parents))

    return lambda key: {nodes[ancestor]["name"] for ancestor in of(key)}


def layer_and_folder(node):
    parts = PurePath(node["original_file_path"]).parts
    return parts[1:3] if parts[0] == "models" else (parts[0], "store")


def edges(nodes, models):
    return [(model, nodes[parent]) for model in models.values() for parent in model["depends_on"]["nodes"]]


def test_staging_alone_reads_records_and_reads_no_model(nodes, models):
    for child, parent in edges(nodes, models):
        is_staging = layer_and_folder(child)[0] == "staging"
        if parent["name"] != "stg_settings":
            assert parent["resource_type"] != ("model" if is_staging else "source"), child["name"]


def test_no_folder_reads_one_that_it_does_not_need(nodes, models):
    for child, parent in edges(nodes, models):
        own, other = layer_and_folder(child)[1], layer_and_folder(parent)[1]
        if child["name"] != "catalog":
            assert other in {own, "store", "work", *MAY_READ[own]}, (child["name"], parent["name"])


def test_a_kept_model_comes_after_its_list_and_after_no_flag(models, ancestors):
    flagged = {model["name"] for model in models.values() if model["config"]["meta"].get("follows")}
    for key, model in models.items():
        if kept := model["config"]["meta"].get("kept"):
            assert kept["listed_in"] in ancestors(key), model["name"]
            assert not flagged & ancestors(key), model["name"]


def test_the_fingerprints_cover_every_setting_that_kept_work_reads(models, ancestors):
    read = {
        model["name"]: set(re.findall(r"setting = '(\w+)'", model["compiled_code"]))
        for model in models.values()
    }
    kept = [key for key, model in models.items() if model["config"]["meta"].get("kept")]
    upstream = {name for key in kept for name in (models[key]["name"], *ancestors(key)) if name in read}
    # What the last two decide is in the fingerprint of int_folder_inputs.
    assert set().union(*map(read.get, upstream)) == read["stg_batches"] | {"labelers", "model_labelers"}


def test_every_model_states_its_grain_and_holds_it(nodes, models, golden):
    keys = {
        node["attached_node"]: node["test_metadata"]["kwargs"]["columns"]
        for node in nodes.values()
        if node.get("test_metadata", {}).get("name") == "unique_key"
    }
    repeating = set()
    with duckdb.connect(golden.root / "build/warehouse.duckdb", read_only=True) as database:
        for key, model in models.items():
            assert model["description"].startswith("One row"), model["name"]
            grain = keys.get(key) or model["config"]["meta"]["grain"]
            groups = f"select count(*) as n from {model['name']} group by ({', '.join(grain)})"
            ((most,),) = database.execute(f"select max(n) from ({groups})").fetchall()
            if most not in (None, 1):
                repeating.add(model["name"])
    assert repeating == UNCHECKED
