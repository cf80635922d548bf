"""Writes the files in arrowbic-parquet's test resources, directories/odd, into a directory."""

import sys
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl

out = Path(sys.argv[1])
out.mkdir(parents=True, exist_ok=True)

for name, query in {
    "duckdb-nulls": "select 7::bigint id, null \"name\", null \"at\", null tags, null place",
    "duckdb-empty": "select null id, 1.5 other where false",
}.items():
    duckdb.sql(query).write_parquet(str(out / f"{name}.parquet"))

nan = [float("nan")]
for name, frame in {
    "pandas-nulls": pd.DataFrame({"id": [7], "name": nan, "at": [None], "tags": nan, "place": [pd.NaT]}),
    "pandas-empty": pd.DataFrame({"id": [], "name": [], "other": []}),
    "pandas-bare": pd.DataFrame(),
}.items():
    frame.to_parquet(out / f"{name}.parquet")
    frame.to_feather(out / f"{name}.arrow")

guessed = {"id": pl.Int64, "name": pl.Null, "at": pl.String, "tags": pl.Struct({"x": pl.Int8}), "place": pl.List(pl.Int8)}
for name, frame in {
    "polars-nulls": pl.DataFrame([(7, None, None, None, None)], guessed, orient="row"),
    "polars-empty": pl.DataFrame(schema={"id": pl.String, "other": pl.Int8}),
    "polars-bare": pl.DataFrame(),
}.items():
    frame.write_parquet(out / f"{name}.parquet")
    frame.write_ipc(out / f"{name}.arrow")
