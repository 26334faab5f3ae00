"""Times an answer in the browser, and the refresh after it, with few stored answers and with many."""

import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa

from shieldmart import Workspace
from shieldmart.cli.server import create_app
from shieldmart.labelling.pile import ITEMS_PER_REFRESH
from shieldmart.store import records
from shieldmart.store.answers import Address, Answer, add_answer, open_answers, record_waiting_answers
from shieldmart.store.build import update_marts
from shieldmart.store.workspace import WorkspacePaths

ITEMS = 100_000


def store_answers(paths: WorkspacePaths, count: int) -> None:
    """Stores answers in batches of the size that the server would use."""
    for first in range(0, count, ITEMS_PER_REFRESH):
        with open_answers(paths) as database:
            for item in range(first, first + ITEMS_PER_REFRESH):
                answer = Answer(
                    Address("chat", 1, str(item), None), "other", item % 10 == 0, False, records.now()
                )
                add_answer(database, answer)
        record_waiting_answers(paths)


def measure(paths: WorkspacePaths) -> tuple[float, float]:
    """Returns the median seconds from an answer to the next screen, and for a refresh after ten answers."""
    browser = create_app(paths).test_client()
    browser.post("/label/name", data={"labeler": "timed"})
    screen = browser.get("/label", follow_redirects=True)
    answers, refreshes = [], []
    for _ in range(3):
        for _ in range(10):
            start = time.perf_counter()
            screen = browser.post(screen.request.full_path, data={"label": "false"}, follow_redirects=True)
            answers.append(time.perf_counter() - start)
        start = time.perf_counter()
        update_marts(paths)
        refreshes.append(time.perf_counter() - start)
    return statistics.median(answers), statistics.median(refreshes)


def main() -> None:
    ids = np.arange(ITEMS)
    table = pa.table({"id": ids, "p": np.random.default_rng(0).random(ITEMS), "text": ids.astype(str)})
    refreshes = []
    for count in (100, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            Workspace(folder).import_predictions(table, name="chat", p="p", id="id", text="text")
            store_answers(paths := WorkspacePaths(Path(folder)), count)
            answer, refresh = measure(paths)
        refreshes.append(refresh)
        ratio = refresh / refreshes[0]
        print(f"{count:,} stored: an answer {answer:.2f} s, a refresh {refresh:.1f} s ({ratio:.2f} times)")


if __name__ == "__main__":
    main()
