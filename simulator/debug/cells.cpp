#include "simulator/debug/cells.h"

#include <algorithm>
#include <numeric>

#include "simulator/memory/windows.h"
#include "simulator/report/text.h"

namespace warplab::sim::debug {
namespace {

constexpr const char* kNamelessArray = "memory";

template <class Test>
int find_variable(const Symbols& symbols, Test test) {
  const auto found = std::ranges::find_if(symbols.variables, test);
  return found != symbols.variables.end() ? static_cast<int>(found - symbols.variables.begin())
                                          : -1;
}

}  // namespace

int CellTable::add_object(Object object, Details details) {
  recording_.objects.push_back(std::move(object));
  details_.push_back(std::move(details));
  return static_cast<int>(details_.size()) - 1;
}

int CellTable::object_of_variable(int number, const char* space, std::int64_t size) {
  if (const auto known = of_variables_.find(number); known != of_variables_.end()) {
    return known->second;
  }
  const Variable& variable = symbols_.variables[number];
  TypeId type = variable.type;
  if (symbols_[type].form == SourceType::Form::Array && symbols_[type].size == 0) {
    const TypeId element = symbols_[type].of;
    type = symbols_.array_of(element, size / std::max<std::int64_t>(symbols_[element].size, 1));
  }
  Object object{.name = variable.name,
                .space = space,
                .scalars = symbols_.scalars_in(type),
                .declared = variable.declared,
                .last_line = variable.last_line};
  for (TypeId row = type; symbols_[row].form == SourceType::Form::Array; row = symbols_[row].of) {
    object.scalars_per_element = symbols_.scalars_in(symbols_[row].of);
    if (row != type) object.columns = symbols_.scalars_in(row);
  }
  return of_variables_[number] =
             add_object(object, {.declared = type, .size = std::max(size, symbols_[type].size)});
}

int CellTable::cell_of_variable(int variable) {
  return cell_at({.object = object_of_variable(variable, "register")});
}

int CellTable::object_of_array(const Allocation& array) {
  const auto [entry, is_new] = of_allocations_.try_emplace(array.base);
  if (!is_new) return entry->second;
  const std::string name = array.provenance().name;
  const char* space = array.kind == MemoryKind::Constant ? "constant" : "global";
  const auto size = static_cast<std::int64_t>(array.size);
  const bool is_variable = array.kind == MemoryKind::Constant || array.kind == MemoryKind::Variable;
  const int variable = find_variable(symbols_, [&](const Variable& each) {
    return is_variable && each.name == name && !each.symbol.empty() &&
           symbols_[each.type].size == size;
  });
  entry->second = variable >= 0 ? object_of_variable(variable, space, size)
                                : add_object({name.empty() ? kNamelessArray : name, space},
                                             {.size = size, .is_of_library = is_variable});
  if (const auto known = layouts_.find(array.base); known != layouts_.end()) {
    details_[entry->second].layout = known->second;
  }
  return entry->second;
}

Location CellTable::locate_local(Address address) {
  const Executable& executable = tape_.launch.executable;
  if (local_array_of(address) >= executable.local_arrays.size()) return {.space = Space::Local};
  const std::uint32_t number = executable.local_arrays[local_array_of(address)].routine;
  const std::uint32_t offset = address % (Address{1} << kOffsetBits) - kOffsetBias;
  const auto [entry, is_new] =
      locals_.try_emplace({number, offset}, Location{.space = Space::Local});
  if (is_new) {
    const Routine& routine = executable.routines[number];
    const auto start_of = [&](const Variable& each) -> std::int64_t {
      if (each.depot_offset) return routine.depot_offset + *each.depot_offset;
      return each.is_result && !routine.returns.empty() ? routine.returns[0].offset : INT32_MAX;
    };
    const int found = find_variable(symbols_, [&](const Variable& each) {
      return offset >= start_of(each) && offset < start_of(each) + symbols_[each.type].size &&
             each.function == routine.symbol;
    });
    if (found >= 0) {
      const Variable& variable = symbols_.variables[found];
      entry->second.object = object_of_variable(found, variable.is_result ? "result" : "local");
      entry->second.offset = offset - start_of(variable);
    }
  }
  Location location = entry->second;
  location.frame = frame_offset_of(address);
  location.slot = location.frame + offset;
  return location;
}

Location CellTable::locate_shared(Address address) {
  const std::uint32_t number = shared_array_of(address);
  if (number >= tape_.launch.executable.shared_arrays.size()) return {.space = Space::Shared};
  const std::uint32_t field =
      tape_.launch.executable.reaches_other_blocks ? address & kRankField : 0;
  const auto [entry, is_new] = of_shared_arrays_.try_emplace(field | number);
  if (is_new) {
    const Extent array = tape_.launch.shared_array(number);
    const int variable = find_variable(symbols_, [&](const Variable& each) {
      return !each.symbol.empty() &&
             (number == 0 ? each.name == array.name && symbols_[each.type].size == 0
                          : each.symbol == array.symbol);
    });
    const std::string name =
        field == 0 ? array.name : text(array.name, "_of_rank_", (field >> kRankShift) - 1);
    entry->second = variable >= 0 && field == 0
                        ? object_of_variable(variable, "shared", array.size)
                        : add_object({name, "shared"}, {.size = array.size});
  }
  const std::uint32_t start = field + tape_.launch.executable.shared_arrays[number].offset;
  return {entry->second, static_cast<std::int32_t>(address - shared_address(number, start)),
          Space::Shared};
}

Location CellTable::locate(Address address, Space space) {
  const bool is_generic = space == Space::Generic;
  if (space == Space::Local || (is_generic && in_window(address, kLocalWindow))) {
    return locate_local(address);
  }
  if (space == Space::Shared || (is_generic && in_window(address, kSharedWindow))) {
    return locate_shared(address);
  }
  const Allocation* array = tape_.launch.memory.nearest(address);
  if (array == nullptr) return {};
  return {object_of_array(*array), static_cast<std::int64_t>(address - array->base)};
}

void CellTable::lay_out(int number, TypeId element) {
  Details& details = details_[number];
  ArrayLayout& layout = details.layout;
  const std::int64_t size = std::max<std::int64_t>(symbols_[element].size, 1);
  if (layout.shape.empty()) layout = {{details.size / size}, size, details.size};
  if (layout.element_bytes != size) {
    element = symbols_.array_of(element, std::max<std::int64_t>(layout.element_bytes / size, 1));
  }
  details.element = element;
  Object& object = recording_.objects[number];
  object.scalars_per_element = symbols_.scalars_in(element);
  object.scalars = std::reduce(layout.shape.begin(), layout.shape.end(), object.scalars_per_element,
                               std::multiplies());
  object.columns = layout.shape.size() > 1 ? layout.shape.back() * object.scalars_per_element : 0;
}

void CellTable::note_view(int number, const std::string& pointer, TypeId element, TypeId scalar) {
  Object& object = recording_.objects[number];
  if (object.name == kNamelessArray && !pointer.empty()) object.name = pointer;
  if (!pointer.empty() && pointer != object.name &&
      std::ranges::count(object.pointers, pointer) == 0)
    object.pointers.push_back(pointer);

  const Details& details = details_[number];
  if (details.element != kNoType || !details.cells.empty()) return;
  if (details.declared == kNoType) {
    const bool fits =
        details.layout.shape.empty() || details.layout.element_bytes == symbols_[element].size;
    return lay_out(number, fits ? element : scalar);
  }
  // Dynamic shared memory is often declared as bytes, and used as something else.
  const TypeId first = symbols_.scalar_at(details.declared, 0).type;
  if (object.space == "shared" && first != kNoType &&
      symbols_[first].size < symbols_[scalar].size) {
    lay_out(number, scalar);
  }
}

bool CellTable::is_inside(const Location& location, std::int64_t size) const {
  return location.object >= 0 && location.offset >= 0 &&
         location.offset + size <= details_[location.object].size;
}

// Its ordinal is -1 in padding, and outside the array.
Scalar CellTable::laid_out_scalar(const Details& details, std::int64_t offset) const {
  const ArrayLayout& layout = details.layout;
  const std::vector<std::int64_t>& shape = layout.shape;
  const std::int64_t row =
      shape.size() > 1
          ? floor_quotient(offset - layout.lead, std::max<std::int64_t>(layout.pitch, 1))
          : 0;
  const std::int64_t row_start = layout.lead + row * layout.pitch;
  const std::int64_t column = floor_quotient(offset - row_start, layout.element_bytes);
  const std::int64_t start = row_start + column * layout.element_bytes;
  const std::int64_t rows =
      std::reduce(shape.begin(), shape.end() - 1, std::int64_t{1}, std::multiplies());

  std::string path = '[' + std::to_string(column) + ']';
  if (shape.size() == 2) path = text('[', row, ']', path);
  if (shape.size() == 3) {
    const std::int64_t plane = floor_quotient(row, std::max<std::int64_t>(shape[1], 1));
    path = text('[', plane, "][", row - plane * shape[1], ']', path);
  }
  const Scalar inner = symbols_.scalar_at(details.element, offset - start);
  const bool is_element = row >= 0 && row < rows && column >= 0 && column < shape.back();
  const std::int64_t first = (row * shape.back() + column) * symbols_.scalars_in(details.element);
  return {inner.type, path + inner.path, start + inner.start,
          is_element ? first + inner.ordinal : -1};
}

int CellTable::cell_at(const Location& location) {
  Details& details = details_[location.object];
  const auto [entry, is_new] = details.cells.try_emplace(location.offset, recording_.cells.size());
  if (!is_new) return entry->second;
  Scalar scalar;
  if (details.declared != kNoType) scalar = symbols_.scalar_at(details.declared, location.offset);
  if (details.element != kNoType) {
    const Scalar laid_out = laid_out_scalar(details, location.offset);
    scalar = {.path = (details.declared != kNoType ? scalar : laid_out).path,
              .ordinal = laid_out.ordinal};
  }
  recording_.cells.push_back(
      {location.object, is_inside(location, 1) ? scalar.ordinal : -1,
       recording_.texts.add(recording_.objects[location.object].name + scalar.path)});
  return entry->second;
}

std::string CellTable::show_pointer(Address address, TypeId pointee, const std::string& name) {
  if (address == 0) return "nullptr";
  const Location location = locate(address, Space::Generic);
  if (location.object < 0) return location.space == Space::Local ? "&temporary" : hex(address);
  Object& object = recording_.objects[location.object];
  if (object.name == kNamelessArray) object.name = name;
  Details& details = details_[location.object];
  if (details.pointee == kNoType) details.pointee = pointee;

  const std::int64_t size =
      pointee != kNoType ? std::max<std::int64_t>(symbols_[pointee].size, 1) : 1;
  std::string path = text('[', floor_quotient(location.offset - details.layout.lead, size), ']');
  if (details.declared != kNoType) {
    path = symbols_.scalar_at(details.declared, location.offset).path;
  } else if (details.element != kNoType) {
    path = laid_out_scalar(details, location.offset).path;
  }
  if (pointee != kNoType && !symbols_[pointee].is_scalar()) path.erase(path.rfind(']') + 1);
  if (pointee == details.declared && pointee != kNoType && location.offset == 0) path.clear();
  return '&' + object.name + path;
}

void CellTable::add_first_values(int object, const Snapshots::Pages& pages) {
  for (const auto& [start, page] : pages) {
    for (std::size_t at = 0; at < page.bytes.size(); ++at) {
      const Details& details = details_[object];
      const auto offset = static_cast<std::int64_t>(start + at);
      const Scalar scalar = details.element != kNoType
                                ? laid_out_scalar(details, offset)
                                : symbols_.scalar_at(details.declared, offset);
      if (scalar.type == kNoType || scalar.start != offset || scalar.ordinal < 0) continue;
      const auto size = static_cast<std::size_t>(symbols_[scalar.type].size);
      std::uint64_t bits = 0;
      if (size == 0 || size > sizeof bits || at + size > page.bytes.size()) continue;
      std::memcpy(&bits, &page.bytes[at], size);
      std::string value =
          symbols_[scalar.type].is_address() ? hex(bits) : symbols_.show(scalar.type, bits);
      if (page.states[at] != kWritten) value = kUnsetValue;
      const int cell = cell_at({object, offset});
      recording_.cells[cell].first_value = recording_.texts.add(value);
      at += size - 1;
    }
  }
}

std::vector<CellAddress> CellTable::finish() {
  for (const auto& [base, pages] : tape_.snapshots.by_array()) {
    const auto known = of_allocations_.find(base);
    if (known == of_allocations_.end()) continue;
    const Details& details = details_[known->second];
    if (details.declared == kNoType && details.element == kNoType) {
      if (details.pointee == kNoType) continue;
      lay_out(known->second, details.pointee);
    }
    add_first_values(known->second, pages);
  }
  std::vector<CellAddress> addresses;
  for (const auto& [base, object] : of_allocations_) {
    for (const auto& [offset, cell] : details_[object].cells) {
      if (recording_.cells[cell].index < 0) continue;
      addresses.push_back({cell, base, static_cast<std::uint64_t>(offset)});
    }
  }
  return addresses;
}

}  // namespace warplab::sim::debug
