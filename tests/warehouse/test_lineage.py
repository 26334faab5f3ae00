"""Data flows one way, and a subject reads another only where its question needs it."""

import json
from pathlib import PurePath

import pytest

MAY_READ_LAYERS = {
    "staging": set(),
    "intermediate": {"staging", "intermediate"},
    "marts": {"staging", "intermediate", "marts"},
}
SUBJECTS = {"runs", "predictions", "gates", "ratings", "suites"}
# Besides itself and the store.
MAY_READ_SUBJECTS = {
    **{subject: set() for subject in (*SUBJECTS, "labels", "store")},
    "runs": {"labels"},
    "predictions": {"labels"},
    "ratings": {"labels"},
    "items": {"runs", "predictions", "ratings"},
    "calibration": {"runs", "predictions", "items"},
    "decisions": {"labels", "runs", "predictions", "items"},
    "quality": {*SUBJECTS, "labels", "items", "calibration", "decisions"},
}


@pytest.fixture(scope="module")
def edges(empty):
    """Each model with each of its parents, as (layer, subject, name)."""
    manifest = json.loads((empty.root.parent / "manifest.json").read_text())

    def place(node):
        parts = PurePath(node["original_file_path"]).parts
        layer = parts[1] if node["resource_type"] == "model" else node["resource_type"]
        return layer, parts[2] if parts[0] == "models" else "store", node["name"]

    known = manifest["nodes"] | manifest["sources"]
    models = [node for node in manifest["nodes"].values() if node["resource_type"] == "model"]
    assert len(models) > 70
    return [
        (place(model), place(known[parent])) for model in models for parent in model["depends_on"]["nodes"]
    ]


def test_no_model_reads_a_later_layer(edges):
    allowed = {layer: {*layers, "seed", "source"} for layer, layers in MAY_READ_LAYERS.items()}
    assert [(child, parent) for child, parent in edges if parent[0] not in allowed[child[0]]] == []


def test_only_staging_reads_records(edges):
    readers = {child[2] for child, parent in edges if parent[0] == "source" and child[0] != "staging"}
    assert not readers


def test_no_subject_reads_one_that_it_does_not_need(edges):
    allowed = {subject: {*others, subject, "store"} for subject, others in MAY_READ_SUBJECTS.items()}
    assert [(child, parent) for child, parent in edges if parent[1] not in allowed[child[1]]] == []
