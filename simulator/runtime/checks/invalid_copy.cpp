// Copies and fills with the wrong direction, size or pointer.
#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {
namespace {

constexpr std::string_view kDirectionNames[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                                "cudaMemcpyDeviceToHost",
                                                "cudaMemcpyDeviceToDevice"};
constexpr std::string_view kSource = "source";
constexpr std::string_view kDestination = "destination";
constexpr const char* kCountBytes =
    "Use one size, in bytes, for the allocation and for this call: elements times sizeof(element).";

Finding copy_finding(State& state, std::string_view problem, std::string explanation,
                     std::string advice) {
  return {.kind = Kind::InvalidCopy,
          .where = state.here(),
          .message = text(state.call.record.name, ' ', problem),
          .explanation = std::move(explanation),
          .advice = std::move(advice)};
}

CallFailed copy_failure(State& state, ErrorCode error, std::string_view problem,
                        const std::string& explanation, std::string advice) {
  return {error,
          copy_finding(state, problem, explanation + " No byte is changed.", std::move(advice))};
}

CallFailed stale_pointer(State& state, const Allocation& array, std::string_view side) {
  CallFailed failure = copy_failure(
      state, kInvalidValue, text("uses ", name_of(array), " after it was freed"),
      text("Its ", side, " no longer exists."), "Free an array only after its last use.");
  failure.finding.kind = Kind::UseAfterFree;
  failure.finding.explains_errors = true;
  point_to(failure.finding, array);
  return failure;
}

CallFailed overrun(State& state, const Region& region, const Allocation& array,
                   std::string_view side) {
  const auto start = static_cast<std::int64_t>(region.address - array.base);
  CallFailed failure = copy_failure(
      state, kInvalidValue,
      text(start < 0 ? "starts before " : "runs past the end of ", name_of(array)),
      text("Its ", side, " spans ", counted(region.span(), "byte"), " from byte ", start, ", but ",
           name_of(array), " has ", array.size, '.'),
      start == 0
          ? kCountBytes
          : "Check the offset and the size. Adding to a pointer counts elements, not bytes.");
  point_to(failure.finding, array);
  return failure;
}

void check_pitch(State& state, const Region& region, std::string_view side) {
  const protocol::Extent& extent = region.extent;
  if (region.pitch >= extent.width &&
      (extent.depth == 1 || region.slice_pitch >= volume_of({region.pitch, extent.height}))) {
    return;
  }
  const bool is_copy = state.call.record.name.starts_with("cudaMemcpy");
  throw copy_failure(
      state, is_copy && extent.height > 1 ? kInvalidPitchValue : kInvalidValue,
      text("has rows or slices that overlap in its ", side),
      text("Rows of ", counted(extent.width, "byte"), " are said to lie ", region.pitch, " apart."),
      "Widths and pitches are in bytes. A plain array's pitch is its row's size.");
}

void check_side(State& state, const Region& region, std::string_view side) {
  if (region.address == 0) {
    throw copy_failure(
        state, kInvalidValue, text("is given a null ", side), "The pointer was never set.",
        "Allocate the array first. A function that allocates must take the pointer by reference.");
  }
  check_pitch(state, region, side);
  const Allocation* array = region.array;
  if (array == nullptr) array = state.memory().nearest(region.address);
  if (array == nullptr) return;
  if (array->freed) throw stale_pointer(state, *array, side);
  if (!array->contains(region.address, region.span())) throw overrun(state, region, *array, side);
}

// For a side that must be device memory, and is ordinary host memory.
CallFailed not_on_device(State& state, const Region& region, std::string_view side) {
  if (const Allocation* variable = variable_behind(state, region.address)) {
    return copy_failure(state, kInvalidValue,
                        text("is given the host's name for ", name_of(*variable)),
                        "In host code, a __device__ or __constant__ variable's name is not its "
                        "address on the device.",
                        "Use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or get the address with "
                        "cudaGetSymbolAddress.");
  }
  return copy_failure(
      state, kInvalidValue, text("is given a ", side, " that is not device memory"),
      text(hex(region.address), " did not come from cudaMalloc."),
      "Pass the pointer that cudaMalloc set: `d_in`, not `&d_in` or the host's array.");
}

Finding wrong_direction(State& state, const Region& to, const Region& from, std::uint64_t kind) {
  const auto place = [](const Region& region) {
    return region.on_device() ? text("on the device (", name_of(*region.array), ')')
                              : "on the host";
  };
  return copy_finding(
      state, text("says ", kDirectionNames[kind], ", which does not match its pointers"),
      text("The source is ", place(from), " and the destination is ", place(to), '.'),
      text("The destination comes first. If the order is right, the direction is ",
           kDirectionNames[2 * from.on_device() + to.on_device()], '.'));
}

// The runtime fails only when a side said to be on the device is memory that it does not know.
void check_direction(State& state, const Region& to, const Region& from, std::uint64_t kind) {
  if (kind == protocol::kInfer) return;
  const bool to_device = (kind & protocol::kHostToDevice) != 0;
  const bool from_device = (kind & protocol::kDeviceToHost) != 0;
  const bool bad_to = to_device && to.array == nullptr;
  if (bad_to || (from_device && from.array == nullptr)) {
    const Region& bad = bad_to ? to : from;
    if ((!to.on_device() && !from.on_device()) || variable_behind(state, bad.address) != nullptr) {
      throw not_on_device(state, bad, bad_to ? kDestination : kSource);
    }
    CallFailed failure{kInvalidValue, wrong_direction(state, to, from, kind)};
    failure.finding.explanation += " Nothing is copied.";
    throw CallFailed(std::move(failure));
  }
  const auto hidden_from_host = [](const Region& region) {
    return region.array != nullptr && !is_host_visible(*region.array);
  };
  if ((!to_device && hidden_from_host(to)) || (!from_device && hidden_from_host(from))) {
    Finding finding = wrong_direction(state, to, from, kind);
    finding.severity = Severity::Warning;
    finding.explanation += " Today's runtime copies anyway, but CUDA leaves the result undefined.";
    state.journal.add(std::move(finding));
  }
}

// Returns how many bytes the host's buffer has room for, if that is too few.
std::optional<std::uint64_t> check_host_room(State& state, const Region& region,
                                             std::string_view side) {
  if (region.array != nullptr) return std::nullopt;
  std::uint64_t room = region.room;
  std::string name = "its buffer on the host";
  auto object = state.executable.object_at(region.address);
  // Reading where the stack's variables lie is slow, and most copies there are of one number.
  if (!object && region.span() > sizeof(float)) object = state.executable.stack_object_at(region);
  if (object) {
    room = object->address + object->size - region.address;
    name = text('`', object->name, '`');
  }
  if (room == 0 || region.span() <= room) return std::nullopt;
  state.journal.add(copy_finding(
      state, text("runs past the end of ", name),
      text("Its ", side, " spans ", counted(region.span(), "byte"), ", but has room for at most ",
           room, ". The real runtime does not notice, and ",
           side == kSource ? "reads" : "overwrites", " whatever lies beyond."),
      std::string(kCountBytes) + " To copy an array, pass its pointer without `&`."));
  return room;
}

}  // namespace

void check_copy(State& state, Region& to, Region& from, std::uint64_t kind) {
  if (kind > protocol::kInfer) {
    throw copy_failure(state, kInvalidMemcpyDirection, "is given a direction that does not exist",
                       "The direction is not a cudaMemcpyKind.",
                       "Pass one such as cudaMemcpyHostToDevice.");
  }
  if (volume_of(to.extent) == 0) return;
  check_side(state, to, kDestination);
  check_side(state, from, kSource);
  check_direction(state, to, from, kind);
  const std::uint64_t room = std::min(check_host_room(state, to, kDestination).value_or(UINT64_MAX),
                                      check_host_room(state, from, kSource).value_or(UINT64_MAX));
  if (room != UINT64_MAX) to.extent = from.extent = {std::min(room, to.extent.width)};
}

void check_fill(State& state, const Region& to) {
  check_side(state, to, kDestination);
  if (to.array == nullptr) throw not_on_device(state, to, kDestination);
}

CallFailed unreachable_host_memory(State& state, bool is_source) {
  return {
      kInvalidValue,
      copy_finding(
          state,
          text("cannot ", is_source ? "read its source" : "write its destination", " on the host"),
          "Part of the range is not the program's memory. On a real GPU the program may crash "
          "here.",
          std::string("Check that the host's array is allocated, and not yet freed. ") +
              kCountBytes)};
}

}  // namespace warplab::sim::runtime::checks
