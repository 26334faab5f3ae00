"""Looks for a marker in every file of a workspace, compressed or not."""

import duckdb
import pyarrow.parquet as pq


def holders(home, mark):
    files = (file for file in home.root.rglob("*") if file.is_file())
    return sorted(str(file.relative_to(home.root)) for file in files if _holds(file, mark))


def _holds(file, mark):
    if mark.encode() in file.read_bytes():
        return True
    if file.suffix == ".parquet":
        return mark in repr(pq.ParquetFile(file).read().to_pylist())
    if file.suffix != ".duckdb":
        return False
    with duckdb.connect(file, read_only=True) as database:
        tables = database.sql("select schema_name, table_name from duckdb_tables() where estimated_size > 0")
        queries = (f"from {schema}.{table}" for schema, table in tables.fetchall())
        return any(mark in repr(database.sql(query).to_arrow_table().to_pylist()) for query in queries)
