"""Each tool's default way to read a file, with the result as plain Python values."""

import datetime as dt
import uuid
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from expected import Nanos, Pairs

NANOS = {"s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}

warnings.filterwarnings("ignore", "Extension type .* is not registered")


class Refused(Exception):
    """The tool itself does not read the file."""


@contextmanager
def refusable() -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, pl.exceptions.PolarsError, pl.exceptions.PanicException, duckdb.Error) as error:
        raise Refused(str(error).strip().splitlines()[0]) from error


@dataclass(frozen=True)
class Seen:
    """The type of the column `value`, its values, and those of the column `nested` unless it is refused."""

    type: str
    values: list[object]
    nested: list[object] | None


def plain_scalar(scalar: pa.Scalar) -> object:
    """Unlike as_py, this keeps nanoseconds."""
    kind = scalar.type
    if not scalar.is_valid:
        return None
    if isinstance(kind, pa.BaseExtensionType):
        return plain_scalar(scalar.value)
    if pa.types.is_timestamp(kind) or pa.types.is_time(kind) or pa.types.is_duration(kind):
        return Nanos(scalar.value * NANOS[kind.unit])
    if pa.types.is_interval(kind):
        months, days, nanos = scalar.as_py()
        assert months == 0
        return Nanos(days * 86_400 * 10**9 + nanos)
    if pa.types.is_map(kind):
        return Pairs([(plain_scalar(entry[0]), plain_scalar(entry[1])) for entry in scalar.values])
    if pa.types.is_struct(kind):
        return {name: plain_scalar(member) for name, member in scalar.items()}
    if pa.types.is_nested(kind):
        return [plain_scalar(element) for element in scalar.values]
    return scalar.as_py()


def plain_object(value: object) -> object:
    if value is pd.NaT or value is pd.NA:
        return None
    match value:
        case pd.Timestamp() | pd.Timedelta():
            return plain_object(value.asm8)
        case np.datetime64() | np.timedelta64():
            return None if np.isnat(value) else Nanos(int(value.view("i8")) * NANOS[np.datetime_data(value)[0]])
        case dt.datetime() | dt.time() | dt.timedelta():
            return plain_scalar(pa.scalar(value))
        case np.generic():
            return value.item()
        case uuid.UUID():
            return value.bytes
        case dict():
            return {name: plain_object(member) for name, member in value.items()}
        case np.ndarray() | list() | tuple():
            return [plain_object(element) for element in value]
    return value


def from_arrow(kind: object, table: pa.Table) -> Seen:
    return Seen(str(kind), *([plain_scalar(cell) for cell in table[name]] for name in ("value", "nested")))


def arrow_table(path: Path) -> pa.Table:
    if path.suffix == ".parquet":
        return pq.read_table(path, page_checksum_verification=True)
    return (pa.ipc.open_file if path.suffix == ".arrow" else pa.ipc.open_stream)(path).read_all()


def with_pyarrow(path: Path) -> Seen:
    table = arrow_table(path)
    table.validate(full=True)
    kind = table["value"].type
    return from_arrow(getattr(kind, "extension_name", kind), table)


def with_pandas(path: Path) -> Seen:
    def column(name: str) -> pd.Series:
        with refusable():
            if path.suffix == ".arrows":
                return arrow_table(path).select([name]).to_pandas()[name]
            return (pd.read_parquet if path.suffix == ".parquet" else pd.read_feather)(path, columns=[name])[name]

    values = column("value")
    try:
        nested = plain_object(list(column("nested")))
    except Refused:
        nested = None
    return Seen(str(values.dtype), plain_object(list(values)), nested)


def with_arrow_backed_pandas(path: Path) -> Seen:
    read = pd.read_parquet if path.suffix == ".parquet" else pd.read_feather
    frame = read(path, dtype_backend="pyarrow")
    return from_arrow(frame["value"].dtype, pa.Table.from_pandas(frame))


def with_polars(path: Path) -> Seen:
    read = {".parquet": pl.read_parquet, ".arrow": pl.read_ipc, ".arrows": pl.read_ipc_stream}
    with refusable():
        frame = read[path.suffix](path)
    return from_arrow(frame["value"].dtype, frame.to_arrow())


def with_duckdb(path: Path) -> Seen:
    with refusable(), duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        # DuckDB has no IPC reader built in.
        rows = database.read_parquet(str(path)) if path.suffix == ".parquet" else database.from_arrow(arrow_table(path))
        kind, table = rows.types[1], rows.to_arrow_table()
    seen = from_arrow(kind, table)
    if kind == "UUID":
        # It exports a UUID as text.
        values = [text and uuid.UUID(text).bytes for text in seen.values]
        return Seen(seen.type, values, [[text and uuid.UUID(text).bytes for text in row] for row in seen.nested])
    return seen


READERS: dict[str, Callable[[Path], Seen]] = {
    "pyarrow": with_pyarrow,
    "pandas": with_pandas,
    "Polars": with_polars,
    "DuckDB": with_duckdb,
}
