"""Writes the IPC files beside this script with pyarrow, for tests that must run without Python."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
from pyarrow import ipc


def write(name, batches, **options):
    new = ipc.new_stream if name.endswith(".arrows") else ipc.new_file
    path = Path(__file__).with_name(name)
    with new(path, batches[0].schema, options=ipc.IpcWriteOptions(**options)) as out:
        for batch in batches:
            out.write_batch(batch)


def encoded(indices, values, index_type=pa.int8()):
    return pa.DictionaryArray.from_arrays(pa.array(indices, index_type), values)


def column(type_, first, last):
    return pa.array([first, None, last], type_)


LONG = "more than twelve bytes, größer"
CODES = pa.array([5, 9, 5], pa.int8())
DENSE = pa.UnionArray.from_dense(
    CODES, pa.array([0, 0, 1], pa.int32()), [pa.array([1, None]), pa.array(["x"])], ["n", "s"], [5, 9]
)
EVERY_TYPE = pa.record_batch(
    {
        "null": pa.nulls(3),
        "bool": column(pa.bool_(), True, False),
        "int8": column(pa.int8(), -128, 127),
        "uint64": column(pa.uint64(), 0, 2**64 - 1),
        "half": column(pa.float32(), 1.5, -2).cast(pa.float16()),
        "double": column(pa.float64(), 0.25, -0.0),
        "decimal32": column(pa.decimal32(9, 2), Decimal("1.25"), Decimal("-3")),
        "decimal64": column(pa.decimal64(18, 2), Decimal("1.25"), Decimal("-3")),
        "decimal256": column(pa.decimal256(60, 2), Decimal("1.25"), Decimal("-3")),
        "date": column(pa.date64(), date(2020, 1, 2), date(1969, 1, 1)),
        "time": column(pa.time32("ms"), time(1, 2, 3), time(23, 0)),
        "timestamp": column(pa.timestamp("us", "UTC"), datetime(2020, 1, 2), datetime(1960, 1, 1)),
        "duration": column(pa.duration("s"), timedelta(seconds=5), timedelta(days=-1)),
        "interval": column(pa.month_day_nano_interval(), (1, 2, 3), (0, 0, -1)),
        "utf8": column(pa.string(), "", LONG),
        "large_binary": column(pa.large_binary(), b"\0", b"xyz"),
        "fixed": column(pa.binary(2), b"ab", b"cd"),
        "view": column(pa.string_view(), "short", LONG),
        "list": column(pa.list_(pa.string()), [], ["a", None]),
        "large_list": column(pa.large_list(pa.int16()), [1], [2, 3]),
        "list_view": column(pa.list_view(pa.int16()), [1], [2, 3]),
        "large_list_view": column(pa.large_list_view(pa.int16()), [1], [2, 3]),
        "fixed_list": column(pa.list_(pa.int16(), 2), [1, 2], [3, None]),
        "map": column(pa.map_(pa.string(), pa.int8()), [], [("k", 1), ("l", None)]),
        "twins": pa.StructArray.from_arrays([[1, 2, 3], ["a", "b", None]], ["x", "x"]),
        "empty": column(pa.struct([]), {}, {}),
        "dense": DENSE,
        "sparse": pa.UnionArray.from_sparse(
            CODES, [pa.array([1, 0, 3]), pa.array(["", "y", ""])], ["n", "s"], [5, 9]
        ),
        "runs": pa.RunEndEncodedArray.from_arrays(pa.array([2, 3], pa.int16()), ["r", None]),
        "dictionary": encoded([1, None, 0], ["p", "q"], pa.uint8()),
        "nested_dictionary": encoded(
            [1, 0, 1], pa.ListArray.from_arrays([0, 1, 3], encoded([0, 1, 0], ["u", "v"]))
        ),
    }
)
BATCHES = [EVERY_TYPE, EVERY_TYPE.slice(1)]

write("every-type.arrows", BATCHES)
write("every-type-lz4.arrow", BATCHES, compression="lz4")
write("every-type-zstd.arrows", BATCHES, compression="zstd")
write(
    "legacy.arrows",
    [EVERY_TYPE.select(["int8", "dense", "utf8"])],
    use_legacy_format=True,
    metadata_version=ipc.MetadataVersion.V4,
)
write("linked-lz4.arrow", [pa.record_batch({"n": [i % 251 for i in range(30_000)]})], compression="lz4")
GROWING = [pa.record_batch({"d": d}) for d in (encoded([0], ["A"]), encoded([1, 2], ["A", "B", "C"]))]
write("delta.arrows", GROWING, emit_dictionary_deltas=True)
write("delta.arrow", GROWING, emit_dictionary_deltas=True)
write(
    "replaced.arrows",
    [
        pa.record_batch(
            {
                "d": encoded(indices, values),
                "nested": encoded(
                    indices, pa.StructArray.from_arrays([encoded(range(len(values)), values)], ["s"])
                ),
            }
        )
        for indices, values in (([0], ["A"]), ([0, 1], ["B", "C"]), ([1, None], ["C", "A"]))
    ],
)
