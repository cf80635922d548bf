"""Files and directories as pandas, Polars, DuckDB and pyarrow write them by default."""

import datetime as dt
from decimal import Decimal
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.dataset as ds

COLUMNS = {
    "id": [1, 2, -(2**63)],
    "ratio": [0.5, None, float("inf")],
    "flag": [True, None, False],
    "Full Name": ["Åse", None, "a string too long to lie inside a view"],
    "raw": [b"\x00\xff", None, b""],
    "day": [dt.date(1969, 12, 31), None, dt.date(2024, 2, 29)],
    "local": [dt.datetime(2024, 1, 2, 3, 4, 5, 678), None, dt.datetime(1900, 1, 1)],
    "instant": [dt.datetime(2024, 1, 2, tzinfo=dt.timezone.utc), None, None],
    "clock": [dt.time(23, 59, 59, 999999), None, dt.time(0)],
    "wait": [dt.timedelta(seconds=1.5), None, dt.timedelta(days=-1)],
    "amount": [Decimal("12.30"), None, Decimal("-0.01")],
    "tags": [["a", None], None, []],
    "point": [{"x": 1, "label": "p"}, None, {"x": 2, "label": None}],
    "nothing": [None, None, None],
}

DUCKDB_ROWS = """
    SELECT i AS id, i::UTINYINT AS small, (i * 1e18)::UBIGINT AS large, i / 3 AS ratio,
        'name ' || nullif(i, 1) AS name, uuid() AS key, (i * 1.25)::DECIMAL(30, 3) AS amount,
        DATE '2024-02-28' + i::INT AS day, TIMESTAMPTZ '2024-01-01 10:00:00+02' AS instant,
        TIME '10:15:30' AS clock, [i, NULL] AS numbers, {'x': i, 'more': {'y': [i]}} AS point,
        MAP {'k': i} AS names, MAP {i: 'v'} AS codes, '{"a": [1]}'::JSON AS document,
        'b'::ENUM ('a', 'b') AS kind, 'ab'::BLOB AS raw
    FROM range(3) AS t(i)
"""

CITIES = ["São Paulo", "a/b", "x=y %z+", ".."]


def write_files(out: Path) -> list[Path]:
    out.mkdir()
    frame = pd.DataFrame(COLUMNS).assign(kind=pd.Categorical(["b", None, "a"]))
    frame.to_parquet(out / "pandas.parquet")
    frame.to_feather(out / "pandas.feather")
    frame.set_index("Full Name").to_parquet(out / "pandas_indexed.parquet")
    pd.DataFrame({"n": range(200_000)}).to_feather(out / "pandas_long.feather")

    table = pl.DataFrame(COLUMNS).with_columns(
        kind=pl.Series(["b", None, "a"], dtype=pl.Categorical),
        level=pl.Series(["low", "high", None], dtype=pl.Enum(["low", "high"])),
        pair=pl.Series([[1, 2], [3, 4], [5, 6]], dtype=pl.Array(pl.UInt16, 2)),
    )
    table.write_parquet(out / "polars.parquet")
    table.write_ipc(out / "polars.arrow")
    table.write_ipc_stream(out / "polars.arrows")

    duckdb.sql(DUCKDB_ROWS).write_parquet(str(out / "duckdb.parquet"))
    return sorted(out.iterdir())


def write_partitions(out: Path) -> tuple[list[Path], list[dict]]:
    """Directories that all hold the same rows, and those rows."""
    out.mkdir()
    rows = [{"id": i, "year": 2023 + i % 2, "city": city} for i, city in enumerate([*CITIES, None])]
    table = pa.Table.from_pylist(rows)
    keys = ["year", "city"]
    ds.write_dataset(table, out / "pyarrow", format="parquet", partitioning=keys, partitioning_flavor="hive")
    table.to_pandas().to_parquet(out / "pandas", partition_cols=keys)
    pl.from_arrow(table).write_parquet(out / "polars", partition_by=keys)
    duckdb.from_arrow(table).write_parquet(str(out / "duckdb"), partition_by=keys)
    return sorted(out.iterdir()), rows
