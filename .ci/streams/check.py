"""Each reader must give the rows of a committed stream, and fail on any other."""

import sys
from pathlib import Path

import polars
import pyarrow


def piped(path):
    with open(path, "rb") as file:
        return pyarrow.ipc.open_stream(file).read_all()


READERS = {
    "pyarrow from a file object": piped,
    "pyarrow from bytes": lambda path: pyarrow.ipc.open_stream(path.read_bytes()).read_all(),
    "Polars": polars.read_ipc_stream,
}

paths = sorted(Path(sys.argv[1]).iterdir())
assert paths
for name, read in READERS.items():
    for path in paths:
        try:
            rows = len(read(path))
        except (OSError, pyarrow.ArrowInvalid, polars.exceptions.PolarsError):
            rows = None
        expected = int(path.stem) if path.suffix == ".committed" else None
        assert rows == expected, f"{name} reads {path.name} as {rows} rows"
    print(f"ok {name}: {len(paths)} streams")
