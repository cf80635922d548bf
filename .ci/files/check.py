"""Checks what the command-line tool prints and writes against other tools' reading of it."""

import base64
import json
import os
import shlex
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import duckdb
import polars as pl
import pyarrow.dataset as ds

import large_groups
import round_trips
import writers

ROOT = Path(__file__).resolve().parents[2]
TOOL = ROOT / "arrowbic"
CASES = ROOT / "arrowbic-parquet/src/test/resources/cases"

# Third-party samples, and the comparison of JSON lines with pyarrow, are not in the repository.
SHARED = os.environ.get("SHARED")
if SHARED:
    sys.path.insert(0, str(Path(SHARED, "tools")))
    import oracle

# Hundreds of short runs: start-up time is all that counts.
os.environ["JAVA_OPTS"] = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"

# Parquet has no such type, so the conversion must be refused by the column's name.
NOT_FOR_PARQUET = {"generated_union.stream": "sparse_1"}


def run(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([TOOL, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=300)


def output(*arguments: object) -> str:
    result = run(*arguments)
    assert result.returncode == 0 and not result.stderr, f"{arguments[0]}: {result.stderr}"
    return result.stdout


def refusal(word: str, *arguments: object) -> None:
    result = run(*arguments)
    lines = result.stderr.splitlines()
    assert result.returncode == 1 and len(lines) == 1 and word in lines[0], f"no refusal of {word}: {lines}"


def agrees_with_pyarrow(path: Path, printed: Path) -> None:
    """What the tool printed for one file is pyarrow's reading of this one."""
    if SHARED:
        oracle.check(f"cat {shlex.quote(str(printed))}", path)


def survives_conversion(path: Path, work: Path) -> None:
    work = work / f"{path.parent.name}-{path.name}"
    work.mkdir()
    printed = work / "items.jsonl"
    printed.write_text(output("cat", path), encoding="utf-8")
    agrees_with_pyarrow(path, printed)

    endings = ["arrow", "parquet"] if path.suffix == ".parquet" else ["parquet", "arrows"]
    if path.name in NOT_FOR_PARQUET:
        refusal(NOT_FOR_PARQUET[path.name], "convert", path, work / "refused.parquet")
        endings = ["arrow", "arrows"]
    for ending in endings:
        converted = work / f"converted.{ending}"
        output("convert", path, converted)
        agrees_with_pyarrow(converted, printed)
        path = converted
    assert output("cat", path) == printed.read_text(encoding="utf-8"), "other items after converting back"


def by_id(rows: list[dict]) -> list[dict]:
    return sorted(rows, key=lambda row: row["id"])


def partitions_go_both_ways(directory: Path, rows: list[dict], work: Path) -> None:
    assert by_id([json.loads(line) for line in output("cat", directory).splitlines()]) == rows
    ours = work / f"partitions-from-{directory.name}"
    output("convert", "--to=parquet", "--partition-by=year,city", directory, ours)
    assert by_id(ds.dataset(ours, partitioning="hive").to_table().to_pylist()) == rows, "pyarrow"
    assert by_id(pl.read_parquet(ours).to_dicts()) == rows, "Polars"
    with duckdb.connect() as database:
        found = database.execute("FROM read_parquet(?)", [f"{ours}/**/*.parquet"]).to_arrow_table().to_pylist()
    assert by_id(found) == rows, "DuckDB"


def int96_is_right_at_any_date(path: Path) -> None:
    lines = output("cat", path).splitlines()
    stamps = [json.loads(line)["a"] for line in lines]
    micros = [stamp and oracle.epoch_nanos(stamp, stamp.endswith("Z")) // 1000 for stamp in stamps]
    first = [1704141296123456, 1704070800000000, 253402225200000000, 1735599600000000, None]
    assert micros == [*first, 9089380393200000000], micros


def prints(path: Path, column: str, values: list[str], work: Path) -> None:
    """pyarrow misreads these files, so their values are given. A converted copy has them too."""
    converted = work / f"converted-{path.name}"
    output("convert", path, converted)
    for file in (path, converted):
        found = [json.loads(line)[column] for line in output("cat", file).splitlines()]
        assert found == values, found


def polars_statistics_drop_no_row(work: Path) -> None:
    floats, texts = work / "polars-nan.parquet", work / "polars-nulls.parquet"
    pl.DataFrame({"f": [float("nan") if i == 5 else float(i) for i in range(1_000_000)]}).write_parquet(floats)
    pl.DataFrame({"h": ["x", None] * 150_000}).write_parquet(texts, row_group_size=300_000)
    counts = [len(output("cat", "--where", *case).splitlines()) for case in [("f<100", floats), ("h=x", texts)]]
    assert counts == [99, 150_000], counts


def attempt(name: str, check: Callable[[], None]) -> bool:
    try:
        check()
        return True
    except Exception as error:
        print(f"FAIL {name}: {type(error).__name__}: {error}", flush=True)
        return False


def sample_checks(data: Path, work: Path) -> dict[str, Callable[[], None]]:
    files = [
        *(p for p in sorted((data / "python-arrowbic").iterdir()) if p.suffix != ".jsonl"),
        *sorted((data / "parquet").iterdir()),
        *sorted((data / "arrow-ipc").iterdir()),
        data / "stac" / "naip.parquet",
    ]
    special = data / "parquet-special"
    days = [f"1582-10-{day}" for day in ["04", "15", "16", "15", "16"]]
    midnights = ["1880-01-01T07:52:58Z", "1884-01-01T08:00:00Z", "1990-01-01T08:00:00Z"]
    return {
        **{path.name: partial(survives_conversion, path, work) for path in files},
        "INT96": partial(int96_is_right_at_any_date, special / "int96_from_spark.parquet"),
        "Hive 2": partial(prints, special / "hive2_pre_gregorian.parquet", "v", days, work),
        "Hive 3": partial(prints, special / "employee_hive_3_1_3_us_pacific.parquet", "birth", midnights, work),
        "checksum": partial(refusal, "checksum", "cat", special / "datapage_v1-corrupt-checksum.parquet"),
    }


def main(work: Path) -> int:
    output("demo", "--keep", work / "demo")
    files = [*sorted((work / "demo").iterdir()), *writers.write_files(work / "writers")]
    checks = sample_checks(Path(SHARED, "data"), work) if SHARED else {}
    checks.update({path.name: partial(survives_conversion, path, work) for path in files})

    span = base64.b64encode(struct.pack("<3I", 1, 2, 3)).decode()
    checks["Polars' statistics"] = partial(polars_statistics_drop_no_row, work)
    checks["INTERVAL"] = partial(prints, CASES / "parquet-java-interval.parquet", "span", [span], work)

    directories, rows = writers.write_partitions(work / "partitions")
    for directory in directories:
        checks[f"{directory.name}'s partitions"] = partial(partitions_go_both_ways, directory, rows, work)

    checks.update(round_trips.checks(partial(output, "convert"), CASES, work))
    checks.update(large_groups.checks(partial(output, "convert"), work))

    wanted = {name: check for name, check in checks.items() if name in sys.argv[1:] or not sys.argv[1:]}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(attempt, wanted, wanted.values()))
    print(f"{sum(results)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        sys.exit(main(Path(directory)))
