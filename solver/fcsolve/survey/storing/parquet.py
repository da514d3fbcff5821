"""A chunk as a Parquet file that carries its own checksum."""

import hashlib
import json
import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from fcsolve import __version__
from fcsolve.engine.decide.batch import VERDICTS
from fcsolve.game.limits import Limits
from fcsolve.game.rules import Rules
from fcsolve.survey.chunks import Chunk

_VERDICTS = pa.array(VERDICTS)
_SEAL = re.compile(rb"sha256:([0-9a-f]{64})")
_BLANK_SEAL = b"sha256:" + b"0" * 64


def encode(chunk: Chunk, rules: Rules, label: dict[str, Any]) -> bytes:
    """`label` says where the chunk belongs."""
    same = np.zeros(len(chunk.deals), np.int8)
    columns = {
        "deal": pa.array(chunk.deals),
        "game": pa.DictionaryArray.from_arrays(same, [rules.game]),
        "cells": pa.array(same + np.int8(rules.cells)),
        "columns": pa.array(same + np.int8(rules.columns)),
        "empty": pa.DictionaryArray.from_arrays(same, [rules.empty]),
        "verdict": pa.DictionaryArray.from_arrays(chunk.verdicts.view(np.int8), _VERDICTS),
        "states": pa.array(chunk.states),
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
    codes = np.array([VERDICTS.index(word) for word in verdicts.dictionary.to_pylist()], np.uint8)[verdicts.indices]
    return Chunk(deals.to_numpy(), codes, states.to_numpy(), Limits(**about["limits"])), about["label"]
