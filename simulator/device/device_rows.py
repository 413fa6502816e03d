"""Prints devices.toml as the initialisers of an array of `DeviceModel`. Meson runs it."""

import json
import sys
import tomllib
from pathlib import Path

for name, row in tomllib.loads(Path(sys.argv[1]).read_text(encoding="utf-8")).items():
    members = (f".{key} = {json.dumps(value)}" for key, value in {"id": name, **row}.items())
    print(f"{{{', '.join(members)}}},")
