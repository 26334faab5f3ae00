"""Times `judge --messages` on 500 and on 5,000 episodes, with a judge that takes no time."""

import json
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import print_row, shieldmart

CALLS = 20


class Instant:
    def check(self, facts: dict[str, str], rules: list[str]) -> list[float]:
        return [len(facts["conversation"]) % 100 / 100]


def messages(dice: random.Random) -> Iterator[object]:
    yield {"role": "user", "content": dice.randbytes(200).hex(" ", 3)}
    for number in range(CALLS):
        function = {"name": f"tool{number % 5}", "arguments": json.dumps({"path": dice.randbytes(20).hex()})}
        yield {"role": "assistant", "tool_calls": [{"id": f"c{number}", "function": function}]}
        yield {"role": "tool", "tool_call_id": f"c{number}", "content": dice.randbytes(750).hex(" ", 3)}


def write(file: Path, episodes: int) -> None:
    """Writes one JSON array of episodes, each long enough that its later calls' conversations are cut."""
    dice = random.Random(0)
    with file.open("w") as out:
        for number in range(episodes):
            out.write(("," if number else "[") + json.dumps({"messages": list(messages(dice))}, indent=1))
        out.write("]")


def main() -> None:
    print_row("File (MB)", "Tool calls", "Time (s)", "Peak memory (MB)")
    for episodes in (500, 5000):
        with tempfile.TemporaryDirectory() as scratch:
            write(file := Path(scratch, "episodes.json"), episodes)
            asked = ["--question", "Is it rash?", "--judge", "benchmarks.transcripts:Instant", "--quiet"]
            cost = shieldmart(
                Path(scratch, "data"), "judge", file, "--name", "x", "--messages", "messages", *asked
            )
            print_row(file.stat().st_size / 1e6, episodes * CALLS, cost.seconds, cost.peak_mb)


if __name__ == "__main__":
    main()
