"""Measures a step's judge latency against a scripted server that takes 100 ms."""

import tempfile

import duckdb

from benchmarks.measure import SHIELDMART, measure, print_row
from tests.support.servers import jev, serving

DELAY_MS = 100


def main() -> None:
    print_row("--concurrency", "Median (ms)", "p95 (ms)", "Median over delay", "Most requests in flight")
    for concurrency in ("1", "3"):
        with tempfile.TemporaryDirectory() as home, serving(jev, DELAY_MS / 1000) as server:
            run = ["run", "--mode", "on", "--jev", "live", "--seeds", "0-2", "--concurrency", concurrency]
            loopback = {"TYPESAFE_API_KEY": "unused", "TYPESAFE_BASE_URL": server.url}
            measure([*SHIELDMART, *run, "--quiet", "--out", home], loopback)
            with duckdb.connect(f"{home}/metrics.duckdb", read_only=True) as marts:
                ((median, p95),) = marts.sql(
                    "select latency_ms_p50, latency_ms_p95 from aggregates"
                ).fetchall()
            print_row(concurrency, median, p95, f"{median / DELAY_MS:.2f}", server.most_in_flight)


if __name__ == "__main__":
    main()
