"""A chunk as a Parquet file that carries its own checksum. The format is in docs/surveys.md."""

import hashlib
import json
import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from fcsolve import __version__
from fcsolve.engine.decide.batch import VERDICTS
from fcsolve.game.limits import Limits
from fcsolve.game.rules import Rules
from fcsolve.survey.chunks import Chunk

_SEAL = re.compile(rb"sha256:([0-9a-f]{64})")
_BLANK_SEAL = b"sha256:" + b"0" * 64


def encode(chunk: Chunk, rules: Rules, label: dict[str, Any]) -> bytes:
    """`label` says where the chunk belongs."""
    same = np.zeros(len(chunk.deals), np.int8)
    columns = {
        "deal": _array(chunk.deals),
        "game": _words(same, [rules.game]),
        "cells": _array(same + np.int8(rules.cells)),
        "columns": _array(same + np.int8(rules.columns)),
        "empty": _words(same, [rules.empty]),
        "verdict": _words(chunk.verdicts.view(np.int8), [VERDICTS[code] for code in range(len(VERDICTS))]),
        "states": _array(chunk.states),
    }
    schema = pa.schema([pa.field(name, column.type, nullable=False) for name, column in columns.items()])
    about = {"label": label, "limits": vars(chunk.limits), "written_by": __version__}
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(
        sink,
        schema,
        compression="zstd",
        use_dictionary=[name for name in columns if name != "deal"],
        column_encoding={"deal": "DELTA_BINARY_PACKED"},
        write_statistics=False,
        store_schema=False,
    ) as writer:
        writer.write_table(pa.Table.from_arrays(list(columns.values()), schema=schema))
        writer.add_key_value_metadata({"fcsolve": json.dumps(about, default=float), "checksum": _BLANK_SEAL})
    data: bytes = sink.getvalue().to_pybytes()
    return data.replace(_BLANK_SEAL, b"sha256:" + hashlib.sha256(data).hexdigest().encode())


def decode(data: bytes) -> tuple[Chunk, dict[str, Any]] | None:
    """The chunk and its label, or None if any byte has changed."""
    seal = _SEAL.search(data)
    if not seal or hashlib.sha256(data.replace(seal[0], _BLANK_SEAL)).hexdigest().encode() != seal[1]:
        return None
    file = pq.ParquetFile(pa.BufferReader(data), read_dictionary=["verdict"])
    about = json.loads(file.metadata.metadata[b"fcsolve"])
    table = file.read(["deal", "verdict", "states"], use_threads=False)
    deals, verdicts, states = (column.combine_chunks() for column in table.columns)
    code_of = {VERDICTS[code]: code for code in range(len(VERDICTS))}
    codes = np.array([code_of[word] for word in verdicts.dictionary.to_pylist()], np.uint8)
    chunk = Chunk(_values(deals), codes[_values(verdicts.indices)], _values(states), Limits(**about["limits"]))
    return chunk, about["label"]


# PyArrow's usual conversions import pandas wherever that is installed. These do not.


def _values(array: Any) -> NDArray[Any]:
    return np.from_dlpack(array)


def _array(values: NDArray[Any]) -> Any:
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(values)])


def _words(indices: NDArray[np.int8], words: list[str]) -> Any:
    offsets = np.cumsum([0, *map(len, words)], dtype=np.int32)
    dictionary = pa.StringArray.from_buffers(len(words), pa.py_buffer(offsets), pa.py_buffer("".join(words).encode()))
    return pa.DictionaryArray.from_arrays(_array(indices), dictionary)
