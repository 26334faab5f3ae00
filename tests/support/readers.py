"""A BI client in a process and a directory of its own, which reads every mart again and again."""

import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

STATE = """
    select (select count(*) from episodes), (select coalesce(sum(episodes), 0) from aggregates), count(*)
    from episode_steps
"""


@contextmanager
def reading(python, client, marts):
    """Afterwards, the set holds each distinct state that the client saw."""
    seen = set()
    with tempfile.TemporaryDirectory() as elsewhere:
        command = [python, __file__, client, marts]
        with subprocess.Popen(command, cwd=elsewhere, stdout=subprocess.PIPE, text=True) as reader:
            try:
                seen.add(reader.stdout.readline().strip())
                yield seen
            finally:
                Path(elsewhere, "stop").touch()
            seen.update(reader.stdout.read().splitlines())
        assert reader.returncode == 0


def read_all(query):
    for (mart,) in query("show tables"):
        query(f"select * from {mart}")
    print(*query(STATE)[0], flush=True)


def main(client, marts):
    is_last = False
    while not is_last:
        is_last = Path("stop").exists()
        if client == "sqlalchemy":
            import sqlalchemy

            url = sqlalchemy.URL.create("duckdb", database=marts)
            engine = sqlalchemy.create_engine(
                url, connect_args={"read_only": True}, poolclass=sqlalchemy.NullPool
            )
            with engine.connect() as connection:
                read_all(lambda sql: connection.exec_driver_sql(sql).fetchall())
        else:
            import duckdb

            with duckdb.connect(marts, read_only=True) as connection:
                read_all(lambda sql: connection.execute(sql).fetchall())
        time.sleep(0.2)


if __name__ == "__main__":
    main(*sys.argv[1:])
