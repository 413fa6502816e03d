// The work that cuBLAS, cuRAND and MPI ask for.
#include <algorithm>

#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/checks/library_operands.h"
#include "simulator/runtime/work/transfer.h"

namespace warplab::sim::runtime {
namespace {

void require_libraries(State& state, bool has_what_is_needed = true) {
  if (libraries().are_allowed && has_what_is_needed) return;
  throw Stop{checks::unsupported(state, "this library call here")};
}

std::string_view name_library_call(State& state, std::string_view name) {
  name_call(state, name);
  state.call.traced = true;
  return state.call.record.name;
}

bool is_well_formed(const protocol::Operand& operand, std::size_t role) {
  using Operand = protocol::Operand;
  const auto is_size = [](std::int64_t value) { return value >= 0 && value <= INT32_MAX; };
  const bool is_single = operand.rows == 1 && operand.columns == 1;
  const bool is_scalar = role == protocol::kAlpha || role == protocol::kBeta;
  return operand.name.back() == 0 && operand.step_name.back() == 0 &&
         operand.place <= Operand::Place::Host && operand.element <= protocol::Element::Int &&
         operand.part <= Operand::Part::Lower && operand.shape <= Operand::Shape::Diagonal &&
         is_size(operand.rows) && is_size(operand.columns) && is_size(operand.column_step) &&
         operand.row_step >= INT32_MIN && operand.row_step <= INT32_MAX &&
         (operand.part == Operand::Part::Whole || operand.rows == operand.columns) &&
         (is_single || (operand.place != Operand::Place::Host && !is_scalar));
}

bool is_well_formed(const protocol::LibraryCall& call) {
  for (std::size_t role = 0; role < call.operands.size(); ++role) {
    if (!is_well_formed(call.operands[role], role)) return false;
  }
  const protocol::Operand& out = call.operands[protocol::kOut];
  const bool is_plain = out.place == protocol::Operand::Place::Device && out.columns == 1 &&
                        out.row_step == 1 && call.batches == 1;
  return call.name.back() == 0 && call.batches > 0 && call.batches <= INT32_MAX && out.rows > 0 &&
         out.columns > 0 &&
         (call.operation < protocol::Operation::Generate ||
          (call.operation == protocol::Operation::Generate && is_plain));
}

// The arithmetic works on copies, and a step of 0 makes a large operand of a small array.
void require_room_for_copy(State& state, const protocol::Operand& operand) {
  const std::uint64_t bytes =
      volume_of({size_of(operand.element), static_cast<std::uint64_t>(operand.rows),
                 static_cast<std::uint64_t>(operand.columns)});
  const bool repeats = operand.row_step == 0 || (operand.columns > 1 && operand.column_step == 0);
  if (repeats && bytes > state.options.max_memory_bytes) {
    throw Stop{checks::too_much_memory(state, bytes)};
  }
}

void call_library(State& state) {
  const auto call = state.call.payload_as<protocol::LibraryCall>();
  const bool generates = call.operation == protocol::Operation::Generate;
  require_libraries(state, is_well_formed(call) && (generates || libraries().compute != nullptr));
  for (const protocol::Operand& operand : call.operands) require_room_for_copy(state, operand);
  const std::string_view name = name_library_call(state, call.name.data());
  const protocol::Operand& out = call.operands[protocol::kOut];
  const std::uint64_t size =
      generates ? out.rows * size_of(out.element) : sizeof(protocol::ScalarBytes);
  if (size > state.options.max_memory_bytes) throw Stop{checks::too_much_memory(state, size)};
  const auto bytes = std::make_shared<std::vector<std::byte>>(size);
  if (generates) fetch_bytes(state, call.operands[protocol::kA].address, bytes);
  checks::require_own_stream(state);
  queue(state, LibraryWork{name, call, bytes});
  if (out.place != protocol::Operand::Place::Host) return;
  if (state.call.is_held) {
    throw checks::invalid_call(
        state, kInvalidValue, "is to return its result to the host during a capture",
        "Call cublasSetPointerMode with CUBLAS_POINTER_MODE_DEVICE, and pass a device pointer.",
        "It would have to wait for work that has only been recorded, so the call fails.");
  }
  state.call.host_requests.emplace_back([&state, bytes](bool) {
    wait_for_stream(state);
    std::memcpy(state.call.reply.values.data(), bytes->data(), bytes->size());
    state.call.reply.error = state.sticky_error;
    return std::nullopt;
  });
}

void add_library_finding(State& state) {
  constexpr Kind kKinds[] = {Kind::InvalidCall, Kind::DevicePointerOnHost, Kind::OutOfBounds,
                             Kind::MissingSync, Kind::WrongDevice};
  const auto kind = static_cast<Kind>(state.call.argument(0));
  require_libraries(state, std::ranges::count(kKinds, kind) != 0);
  const auto gravity = static_cast<protocol::Gravity>(state.call.argument(1));
  const bool is_handled = gravity == protocol::Gravity::ErrorUnlessChecked &&
                          state.sites.result_use_of(state.call.record.site) != ResultUse::Dropped;
  Finding finding{.kind = kind, .where = state.here()};
  if (is_handled || gravity == protocol::Gravity::Warning) finding.severity = Severity::Warning;
  constexpr std::size_t kLongestPart = 1000;
  std::string_view rest = state.call.payload;
  for (std::string* part : {&finding.message, &finding.explanation, &finding.advice}) {
    const std::size_t length = std::min(rest.find('\0'), rest.size());
    *part = rest.substr(0, std::min(length, kLongestPart));
    rest.remove_prefix(std::min(length + 1, rest.size()));
  }
  state.journal.add(std::move(finding));
}

void copy_device_buffer(State& state) {
  const auto given = state.call.request.as<protocol::DeviceBuffer>();
  require_libraries(state, given.width > 0 && given.rows > 0 && given.pitch >= given.width);
  const std::string_view name = name_library_call(state, state.call.payload);
  const protocol::Extent extent{given.width, given.rows};
  Region buffer{{given.address, given.pitch}, extent};
  const Region packed{{given.packed, given.width}, extent};
  state.call.record.bytes = volume_of(extent);
  if (!checks::check_device_buffer(state, name, buffer, given.writes != 0)) return;
  if (given.writes != 0) return transfer(state, buffer, packed);
  if (!buffer.array->sampled_writer.empty()) state.journal.distrust();
  transfer(state, packed, buffer);
}

void serve_rank(State& state) {
  require_libraries(state, libraries().serve_rank != nullptr);
  libraries().serve_rank(state);
}

constexpr Handler kLibraryHandlers[] = {
    {protocol::kLibraryCall, call_library},
    {protocol::kLibraryFinding, add_library_finding, false},
    {protocol::kLibraryCopy, copy_device_buffer},
    {protocol::kRankRequest, serve_rank, false},
};

}  // namespace

std::span<const Handler> library_handlers() { return kLibraryHandlers; }

}  // namespace warplab::sim::runtime
