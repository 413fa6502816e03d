"""Saves dataclasses as JSON files that carry a schema number, and reads them back."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from grader import settings
from grader.errors import InputError
from grader.records import read_record, require_schema
from grader.saving import write_whole

Record = TypeVar("Record")


def record_json(record: Any, schema: int = 1, indent: int | None = 1) -> str:
    fields = record if isinstance(record, dict) else asdict(record)
    return json.dumps({"schema": schema, **fields}, indent=indent) + "\n"


def write_record(path: Path, record: Any, indent: int | None = 1) -> None:
    write_whole(path, record_json(record, indent=indent))


def load_record(path: Path, kind: type[Record], schema: int = 1) -> Record:
    try:
        content = json.loads(path.read_bytes())
        require_schema(content, schema)
        return read_record(kind, content)
    except ValueError as error:
        raise InputError(f"{settings.shown(path)} is damaged: {error}") from None
