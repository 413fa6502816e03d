"""Finds the user's variables in a build for the debugger: their names, types and places."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from os.path import normpath

from elftools.dwarf.die import DIE

from grader.toolchain.ptx_debug import PtxDebugInfo, register_name
from grader.toolchain.source_types import NO_TYPE, SourceType, TypeTable, attribute

_LOCAL_SPACE, _PARAMETER_SPACE = 6, 7  # of DW_AT_address_class
_SCOPES = {"DW_TAG_lexical_block", "DW_TAG_inlined_subroutine"}
_HOLDERS = {"DW_TAG_namespace", "DW_TAG_structure_type", "DW_TAG_class_type"}
_LOADED_PARAMETER = re.compile(r"ld\.param\.\w+\s+(%\w+), \[(\w+)\]")
_FUNCTION = re.compile(
    r"\.(?:entry|func)\s+(?:\([^()]*\)\s*)?([\w$]+)\([^()]*\)[^;{]*\{.*?^(\$L__func_begin\d+):(.*?)^\$L__func_end",
    re.DOTALL | re.MULTILINE,
)
_PLACE_OR_FLAG = re.compile(r"\.loc\s+(\d+) (\d+)|selp\.u16\s+(%\w+), 1, 0,")
_TEMPLATE_ARGUMENTS = re.compile(r"(?<!operator)<.*>$")
_DECLARED_FLAG = re.compile(r"\bbool\s+(?:const\s+)?(\w+)\s*[={]")


@dataclass(frozen=True)
class Variable:
    name: str
    type: int
    file: str
    line: int
    last_line: int = 0
    function: str = ""
    registers: list[str] = field(default_factory=list)
    depot_offset: int | None = None
    is_result: bool = False
    symbol: str = ""


@dataclass(frozen=True)
class InlinedCall:
    function: str
    first_label: str
    end_label: str
    file: str
    line: int


def read_symbols(
    listings: Iterable[str], library_dirs: Sequence[str], source_of: Callable[[str], str | None]
) -> dict[str, object]:
    """Return the types, variables and inlined calls of PTX files, for a job's `record`."""
    types = TypeTable()
    readers = [_Reader(PtxDebugInfo(ptx), types, library_dirs, source_of) for ptx in listings]
    variables = [asdict(each) for reader in readers for each in reader.variables()]
    calls = [asdict(each) for reader in readers for each in reader.inlined_calls]
    return {"types": [*map(asdict, types.types)], "variables": variables, "inlined_calls": calls}


class _Reader:
    def __init__(
        self,
        info: PtxDebugInfo,
        types: TypeTable,
        library_dirs: Sequence[str],
        source_of: Callable[[str], str | None],
    ) -> None:
        self._info, self._types, self._source_of = info, types, source_of
        libraries = tuple(normpath(each) + "/" * each.endswith("/") for each in library_dirs)
        self._files = {
            number: path for number, path in info.files.items() if not path.startswith(libraries)
        }
        self._functions = {
            label: (symbol, body) for symbol, label, body in _FUNCTION.findall(info.code)
        }
        self._parameters = {symbol: name for name, symbol in _LOADED_PARAMETER.findall(info.code)}
        self.inlined_calls: list[InlinedCall] = []  # that `variables` has passed

    def variables(self) -> Iterator[Variable]:
        for unit in self._info.units():
            yield from self._outside_functions(unit)

    def _outside_functions(self, holder: DIE) -> Iterator[Variable]:
        for entry in holder.iter_children():
            if entry.tag == "DW_TAG_variable":
                yield from self._variable(entry, "", holder)
            elif entry.tag == "DW_TAG_subprogram":
                yield from self._of_function(entry)
            elif entry.tag in _HOLDERS:
                yield from self._outside_functions(entry)

    def _of_function(self, entry: DIE) -> Iterator[Variable]:
        file = self._files.get(attribute(entry, "decl_file"))
        code = self._functions.get(self._info.label(attribute(entry, "low_pc", 0)))
        if not file or not code:
            return
        symbol, body = code
        variables = [*self._in_scope(entry, symbol)]
        yield from variables
        last_line = self._info.last_line(entry, attribute(entry, "decl_file"))
        yield from self._flags(symbol, body, variables, last_line)
        if (result := self._types.type_of(self._info, entry)) != NO_TYPE:
            name = (
                _TEMPLATE_ARGUMENTS.sub("", attribute(entry, "name", "")).removesuffix("()") + "()"
            )
            yield Variable(name, result, file, 0, function=symbol, is_result=True)

    def _in_scope(self, scope: DIE, function: str) -> Iterator[Variable]:
        for entry in scope.iter_children():
            if entry.tag in ("DW_TAG_variable", "DW_TAG_formal_parameter"):
                yield from self._variable(entry, function, scope)
            elif entry.tag in _SCOPES:
                if file := self._files.get(attribute(entry, "call_file")):
                    first, end = (
                        self._info.label(attribute(entry, name, 0))
                        for name in ("low_pc", "high_pc")
                    )
                    line = attribute(entry, "call_line", 0)
                    self.inlined_calls.append(InlinedCall(function, first, end, file, line))
                yield from self._in_scope(entry, function)

    def _variable(self, entry: DIE, function: str, scope: DIE) -> Iterator[Variable]:
        name = attribute(entry, "name")
        file = attribute(entry, "decl_file") or attribute(scope, "decl_file")
        if not name or file not in self._files:
            return
        if (own := self._types.type_of(self._info, entry)) == NO_TYPE:
            return
        line, last_line = attribute(entry, "decl_line", 0), self._info.last_line(scope, file)
        variable = Variable(name, own, self._files[file], line, last_line, function)
        space = attribute(entry, "address_class")
        for first, *rest in filter(None, self._info.locations(entry)):
            operand = first.args[0] if first.args else None
            if not isinstance(operand, int):
                continue
            label = self._info.label(operand)
            if first.op_name == "DW_OP_regx" and not rest:
                variable.registers.append(register_name(operand))
            elif first.op_name != "DW_OP_addr":
                continue
            elif space == _LOCAL_SPACE:
                offset = rest[0].args[0] if rest and rest[0].args else 0
                variable = replace(
                    variable, depot_offset=offset if isinstance(offset, int) else None
                )
            elif space == _PARAMETER_SPACE:
                variable.registers.extend(filter(None, [self._parameters.get(label)]))
            else:
                variable = replace(variable, symbol=label)
        if self._types.types[own].form in ("array", "struct"):
            variable.registers.clear()
        yield variable

    def _flags(
        self, function: str, body: str, known: Sequence[Variable], last_line: int
    ) -> Iterator[Variable]:
        """nvcc leaves out a bool that is only ever tested. Its line shows which register it is."""
        taken = {name for each in known for name in each.registers}
        made: dict[tuple[int, int], list[str]] = {}
        place = (0, 0)
        for file, line, register in _PLACE_OR_FLAG.findall(body):
            if not register:
                place = (int(file), int(line))
            elif register not in taken and place[0] in self._files:
                made.setdefault(place, []).append(register)
        for (file, line), registers in made.items():
            source = self._source_of(self._files[file]) or ""
            names = _DECLARED_FLAG.findall("".join(source.split("\n")[line - 1 : line]))
            if len(names) != 1 or any(
                each.name == names[0] and each.line == line for each in known
            ):
                continue
            assignments = re.findall(rf"(bool\s+)?\b{names[0]}\s*[|&^]?=(?!=)", source)
            if all(assignments):  # or else its later values would be missed
                flag = self._types.add(SourceType("bool", 1))
                yield Variable(
                    names[0], flag, self._files[file], line, last_line, function, registers[-1:]
                )
