"""Turns DWARF's types into the flat table that the simulator takes."""

from dataclasses import dataclass, field
from typing import Any

from elftools.dwarf.die import DIE

from grader.toolchain.ptx_debug import PtxDebugInfo

NO_TYPE = -1

_SAME_AS_INNER = {
    "DW_TAG_typedef",
    "DW_TAG_const_type",
    "DW_TAG_volatile_type",
    "DW_TAG_restrict_type",
}
_ADDRESSES = {"DW_TAG_pointer_type": "pointer", "DW_TAG_reference_type": "reference"}
_ADDRESSES["DW_TAG_rvalue_reference_type"] = "reference"
_RECORDS = {"DW_TAG_structure_type", "DW_TAG_class_type", "DW_TAG_union_type"}
_ENCODINGS = {2: "bool", 4: "float", 5: "signed", 6: "signed"}  # of DW_ATE_*. The rest are unsigned
_NUMBERS_IN_STRUCTS = {"__half": "float", "__nv_bfloat16": "bfloat"}


@dataclass(frozen=True)
class Member:
    name: str
    offset: int
    type: int


@dataclass
class SourceType:
    form: str
    size: int
    of: int = NO_TYPE
    members: list[Member] = field(default_factory=list)
    enumerators: dict[str, int] = field(default_factory=dict)


def attribute(entry: DIE, name: str, default: Any = None) -> Any:
    """Return an entry's attribute, or that of the declaration which it completes."""
    if found := entry.attributes.get(f"DW_AT_{name}"):
        return (
            found.value.decode(errors="replace") if isinstance(found.value, bytes) else found.value
        )
    return attribute(earlier, name, default) if (earlier := _declaration_of(entry)) else default


def _declaration_of(entry: DIE) -> DIE | None:
    links = {"DW_AT_abstract_origin", "DW_AT_specification"} & entry.attributes.keys()
    return entry.get_DIE_from_attribute(links.pop()) if links else None


class TypeTable:
    def __init__(self) -> None:
        self.types: list[SourceType] = []
        self._numbers: dict[tuple[PtxDebugInfo, int], int] = {}

    def add(self, made: SourceType) -> int:
        self.types.append(made)
        return len(self.types) - 1

    def type_of(self, info: PtxDebugInfo, entry: DIE) -> int:
        """Return the number of an entry's type, or NO_TYPE for one without values, such as void."""
        if "DW_AT_type" not in entry.attributes:
            return self.type_of(info, earlier) if (earlier := _declaration_of(entry)) else NO_TYPE
        own = entry.get_DIE_from_attribute("DW_AT_type")
        if own.tag in _SAME_AS_INNER:
            return self.type_of(info, own)
        if (info, own.offset) not in self._numbers:
            self._numbers[info, own.offset] = self._read(info, own)
        return self._numbers[info, own.offset]

    def _read(self, info: PtxDebugInfo, entry: DIE) -> int:
        size = attribute(entry, "byte_size", 0)
        if entry.tag == "DW_TAG_base_type":
            return self.add(
                SourceType(_ENCODINGS.get(attribute(entry, "encoding"), "unsigned"), size)
            )
        if entry.tag == "DW_TAG_enumeration_type":
            values = {
                attribute(each, "name"): attribute(each, "const_value")
                for each in entry.iter_children()
            }
            return self.add(SourceType("signed", size, enumerators=values))
        if entry.tag == "DW_TAG_array_type":
            return self._read_array(info, entry)
        if entry.tag in _ADDRESSES:
            return self.add(SourceType(_ADDRESSES[entry.tag], 8, self.type_of(info, entry)))
        if entry.tag not in _RECORDS:
            return NO_TYPE
        record = SourceType(_NUMBERS_IN_STRUCTS.get(attribute(entry, "name"), "struct"), size)
        number = self._numbers[info, entry.offset] = self.add(record)  # a member may point at it
        if record.form == "struct":
            record.members = self._members_of(info, entry)
        return number

    def _read_array(self, info: PtxDebugInfo, entry: DIE) -> int:
        element = self.type_of(info, entry)
        for extent in reversed([*entry.iter_children()] if element != NO_TYPE else []):
            count = attribute(extent, "count", attribute(extent, "upper_bound", -1) + 1)
            element = self.add(SourceType("array", count * self.types[element].size, element))
        return element

    def _members_of(self, info: PtxDebugInfo, record: DIE) -> list[Member]:
        """Of a union's members only the first counts, and a bit field has no name."""
        members = []
        for entry in record.iter_children():
            is_data = entry.tag in ("DW_TAG_member", "DW_TAG_inheritance")
            if not is_data or attribute(entry, "bit_size") or attribute(entry, "declaration"):
                continue
            place = attribute(entry, "data_member_location", 0)
            offset = info.operations(place)[0].args[0] if isinstance(place, list) else place
            name = attribute(entry, "name", "")
            if (own := self.type_of(info, entry)) != NO_TYPE and isinstance(offset, int):
                members.append(Member("" if name.startswith("__b_") else name, offset, own))
        return members[:1] if record.tag == "DW_TAG_union_type" else members
