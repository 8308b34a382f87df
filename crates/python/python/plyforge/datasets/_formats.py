"""Named arrays with a small header, as NumPy and Parquet files."""

import json
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from plyforge._files import DatasetError

Columns = dict[str, NDArray[Any]]
Header = dict[str, Any]

HEADER = "plyforge"


def is_parquet(path: Path) -> bool:
    """Refuses a name of neither kind, and Parquet where it cannot be written."""
    if path.suffix.lower() == ".npz":
        return False
    if path.suffix.lower() != ".parquet":
        raise DatasetError(f"{path}: a data set's name ends in .npz or .parquet")
    try:
        import pyarrow  # noqa: F401
    except ImportError as error:
        raise ImportError("Parquet needs pyarrow: pip install 'plyforge[parquet]'") from error
    return True


def write_npz(file: BinaryIO, header: Header, columns: Columns) -> None:
    arrays: dict[str, Any] = {HEADER: json.dumps(header), **columns}
    np.savez_compressed(file, **arrays)


def read_npz(file: BinaryIO) -> tuple[Header | None, Columns]:
    with np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
        columns = dict(arrays)
    return json.loads(str(columns.pop(HEADER, "null"))), columns


def write_parquet(file: BinaryIO, header: Header, columns: Columns) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def flattened(array: NDArray[Any]) -> Any:
        if array.ndim == 1:
            return pa.array(array)
        return pa.FixedSizeListArray.from_arrays(array.ravel(), int(np.prod(array.shape[1:])))

    arrays = {name: flattened(array) for name, array in columns.items()}
    table = pa.table(arrays, metadata={HEADER: json.dumps(header)})
    pq.write_table(table, file, compression="zstd", write_page_checksum=True)


def read_parquet(file: BinaryIO) -> tuple[Header | None, Columns]:
    """Arrays come back flat."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    def flat(column: Any) -> Any:
        # Other programs save these lists again without their fixed size.
        if isinstance(column.type, pa.FixedSizeListType | pa.ListType | pa.LargeListType):
            column = pa.chunked_array(
                [it.flatten() for it in column.chunks], column.type.value_type
            )
        # Arrow's own memory is read-only.
        return column.to_numpy().copy()

    table = pq.ParquetFile(file, page_checksum_verification=True).read()
    columns = {name: flat(table[name]) for name in table.column_names}
    return json.loads((table.schema.metadata or {}).get(HEADER.encode(), "null")), columns
