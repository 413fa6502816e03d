"""Prints devices.toml as the initialisers of an array of `DeviceModel`. Meson runs it."""

import json
import sys
import tomllib
from pathlib import Path


def initialiser(value: object) -> str:
    if not isinstance(value, dict):
        return json.dumps(value)
    members = (f".{key} = {initialiser(member)}" for key, member in value.items())
    return f"{{{', '.join(members)}}}"


for name, row in tomllib.loads(Path(sys.argv[1]).read_text(encoding="utf-8")).items():
    print(f"{initialiser({'id': name, **row})},")
