"""Lays an instructor's own course folder (`--course`) over the stock labs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader import settings
from grader.course.lab import MAX_HINTS, SCHEMA, Lab, load_lab, read_table
from grader.course.tailoring import Outline, tailored
from grader.digests import digest
from grader.errors import InputError, suggestion
from grader.locks import locked
from grader.records import RecordError, read_record, require_schema

Table = dict[str, Any]


@dataclass(frozen=True)
class Policy:
    """What course.toml says."""

    schema: int
    hints: int = MAX_HINTS  # how many of each exercise's hints students get

    def __post_init__(self) -> None:
        if not 0 <= self.hints <= MAX_HINTS:
            raise RecordError("hints", f"must be from 0 to {MAX_HINTS}")


def read_policy(course: Path) -> Policy:
    path = course / "course.toml"
    try:
        table = {"schema": SCHEMA} | (read_table(path) if path.exists() else {})
        require_schema(table, SCHEMA)
        return read_record(Policy, table, strict=True)
    except RecordError as error:
        raise InputError(f"{settings.shown(path)}: {error}") from None


def merge_tables(stock: Table, own: Table) -> Table:
    """Tables merge key by key, and lists of tables by `id`. Any other value is replaced."""
    merged = dict(stock)
    for key, value in own.items():
        below = stock.get(key)
        try:
            if isinstance(below, dict) and isinstance(value, dict):
                merged[key] = merge_tables(below, value)
            elif value and _is_list_with_ids(below) and isinstance(value, list):
                merged[key] = _merge_by_id(stock[key], value)
            else:
                merged[key] = value
        except RecordError as error:
            raise error.inside(key) from None
    return merged


def _is_list_with_ids(value: object) -> bool:
    return isinstance(value, list) and any(
        isinstance(item, dict) and "id" in item for item in value
    )


def _merge_by_id(stock: list[Table], own: list[Any]) -> list[Table]:
    merged = {item["id"]: item for item in stock}
    seen = set()
    for number, item in enumerate(own, 1):
        if not isinstance(item, dict) or not isinstance(name := item.get("id"), str):
            raise RecordError(f"[{number}].id", "is needed, to say which entry this changes")
        if name in seen:
            raise RecordError(f"[{name}].id", "is used twice")
        seen.add(name)
        if name not in merged and not {"title", "ask"} & item.keys():
            problem = f"the stock lab has no such entry.{suggestion(name, merged)}"
            raise RecordError(f"[{name}].id", problem)
        changes = dict(item)
        remove = changes.pop("remove", False)
        if not isinstance(remove, bool):
            raise RecordError(f"[{name}].remove", "must be true or false")
        try:
            merged[name] = merge_tables(merged.get(name, {}), changes)
        except RecordError as error:
            raise error.inside(f"[{name}]") from None
        if remove:
            del merged[name]
    return list(merged.values())


def merge_folders(lab: Lab, own: Path, outline: Outline) -> Path:
    """Return a lab folder that holds the stock files with the instructor's laid over them.

    `lab` is the changed lab, still in its stock folder. The new folder has no skeleton, reference
    or solutions of a dropped exercise, and its lesson is fitted to the exercises that are left.
    """
    stock, top = lab.folder, settings.build_folder() / "merged" / digest(own)
    own_files = _files_of(own, stock.name)
    if not own_files and outline.is_unchanged:
        return stock
    unused = _files_of_dropped(lab, outline.dropped_exercises)
    wanted = _files_of(stock, stock.name) | own_files
    wanted = {
        top / name: source
        for name, source in wanted.items()
        if source.stat().st_size or name not in own_files  # an empty file removes the stock one
        if name.parts[0] == "labs" or name.parts[2] not in outline.dropped_exercises
        if name not in unused
    }
    lesson = top / "labs" / stock.name / "README.md"
    contents = {
        copy: tailored(source, outline).encode() if copy == lesson else source.read_bytes()
        for copy, source in wanted.items()
    }
    top.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with locked(top.with_suffix(".lock"), "another grader's copy of the course"):
        _mirror(top, contents)
    _origins.update(wanted)
    return top / "labs" / stock.name


_origins: dict[Path, Path] = {}


def origin(path: Path) -> Path:
    """The file to edit, where `path` is only its copy in a merged lab."""
    return _origins.get(path, path)


def with_origins(log: str) -> str:
    for copy, source in _origins.items():
        log = log.replace(f"{copy}:", f"{source}:")
    return log


def _files_of(lab: Path, merged_name: str) -> dict[Path, Path]:
    """A lab's files and its solutions, by their paths in the merged course."""
    parts = {"labs": lab, "solutions": lab.parent.parent / "solutions" / lab.name}
    return {
        Path(part, merged_name, file.relative_to(folder)): file
        for part, folder in parts.items()
        for file in folder.rglob("*")
        if file.is_file() and file != lab / "lab.toml" and not file.name.startswith(".")
    }


def _files_of_dropped(lab: Lab, dropped: set[str]) -> set[Path]:
    """Return the dropped exercises' skeletons and references, by their paths in the merged course.

    Their headers and tests stay, because the tests of other exercises may use them.
    """
    names = {each.file for each in load_lab(lab.folder).exercises if each.id in dropped}
    names -= {each.file for each in lab.exercises}
    parts = ("skeleton", "reference")
    return {Path("labs", lab.folder.name, part, name) for part in parts for name in names}


def _mirror(top: Path, wanted: dict[Path, bytes]) -> None:
    """Touches only what differs, since another grader may be reading the rest."""
    for file in list(top.rglob("*")):
        if file.is_file() and file not in wanted:
            file.unlink()
    for copy, content in wanted.items():
        if not copy.is_file() or copy.read_bytes() != content:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
