"""Opens the debug information of a PTX file that `nvcc -G` wrote.

It is DWARF, but as assembly text, in which addresses are labels and registers are spelt out.
"""

import codecs
import inspect
import io
import os
import re
from collections.abc import Iterator
from typing import Any

from elftools.dwarf.die import DIE
from elftools.dwarf.dwarf_expr import DWARFExprOp, DWARFExprParser
from elftools.dwarf.dwarfinfo import DebugSectionDescriptor, DwarfConfig, DWARFInfo
from elftools.dwarf.locationlists import LocationEntry, LocationLists

_SECTION = re.compile(r"\.section\s+\.(debug_\w+)\s*\{(.*?)\}", re.DOTALL)
_DATA = re.compile(r"\.b(\d+) (.*)")
_FILE = re.compile(r'^\s*\.file\s+(\d+) "(.*)"', re.MULTILINE)
_LABEL_OR_PLACE = re.compile(r"^(\$\w+):|^\s*\.loc\s+(\d+) (\d+)", re.MULTILINE)
_FIRST_ADDRESS = 1000  # clear of 0, which ends a list


class PtxDebugInfo:
    def __init__(self, ptx: str) -> None:
        self.code = ptx[: found.start()] if (found := _SECTION.search(ptx)) else ptx
        self.files = {int(number): _path(spelt) for number, spelt in _FILE.findall(ptx)}
        self._addresses: dict[str, int] = {}
        sections = {name: self._assemble(name, body) for name, body in _SECTION.findall(ptx)}
        self._labels = {address: label for label, address in self._addresses.items()}

        wanted = [*inspect.signature(DWARFInfo).parameters][1:]  # they differ by version
        given: dict[str, Any] = {name: sections.get(name.removesuffix("_sec")) for name in wanted}
        self._dwarf = DWARFInfo(DwarfConfig(True, "x64", 8), **given)
        self._expressions = DWARFExprParser(self._dwarf.structs)

        self._places: list[tuple[int, int]] = []  # file and line, in the order of the code
        self._places_before: dict[str, int] = {}
        for label, file, line in _LABEL_OR_PLACE.findall(self.code):
            if label:
                self._places_before[label] = len(self._places)
            else:
                self._places.append((int(file), int(line)))

    def units(self) -> Iterator[DIE]:
        if self._dwarf.has_debug_info:
            yield from (unit.get_top_DIE() for unit in self._dwarf.iter_CUs())

    def label(self, address: int) -> str:
        return self._labels.get(address, "")

    def operations(self, expression: list[int]) -> list[DWARFExprOp]:
        return self._expressions.parse_expr(expression)

    def locations(self, entry: DIE) -> list[list[DWARFExprOp]]:
        """Return every place in which a variable lives at some time."""
        location = entry.attributes.get("DW_AT_location")
        if location is None or isinstance(location.value, list):
            return [self.operations(location.value)] if location else []
        lists = self._dwarf.location_lists()
        assert isinstance(lists, LocationLists)
        ranges = lists.get_location_list_at_offset(location.value, entry)
        return [
            self.operations(each.loc_expr) for each in ranges if isinstance(each, LocationEntry)
        ]

    def last_line(self, scope: DIE, file: int) -> int:
        """Return the last line of this file that the scope has code for, or 0."""
        ends = [scope.attributes.get(name) for name in ("DW_AT_low_pc", "DW_AT_high_pc")]
        begin, end = (
            self._places_before.get(self.label(each.value), 0) if each else 0 for each in ends
        )
        return max(
            (line for own, line in self._places[max(begin - 1, 0) : end] if own == file), default=0
        )

    def _assemble(self, name: str, body: str) -> DebugSectionDescriptor:
        content = bytearray()
        for bits, values in _DATA.findall(body):
            for value in values.split(","):
                content += self._number(value.strip()).to_bytes(int(bits) // 8, "little")
        return DebugSectionDescriptor(io.BytesIO(content), name, 0, len(content), 0)

    def _number(self, word: str) -> int:
        if word.isdecimal():
            return int(word)
        if word.startswith(".debug"):
            return int(word.partition("+")[2] or 0)
        return self._addresses.setdefault(word, _FIRST_ADDRESS + len(self._addresses))


def register_name(number: int) -> str:
    """A register's number is the letters of its name."""
    return number.to_bytes((number.bit_length() + 7) // 8, "big").decode(errors="replace")


def _path(spelt: str) -> str:
    """The path as the simulator has it. PTX writes a byte outside ASCII in octal."""
    content = codecs.decode(spelt, "unicode_escape").encode("latin-1", errors="replace")
    return os.path.normpath(content.decode(errors="replace"))
