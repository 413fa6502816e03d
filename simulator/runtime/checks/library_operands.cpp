#include "simulator/runtime/checks/library_operands.h"

#include <algorithm>

#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {
namespace {

using protocol::Operand;

Finding about_array(State& state, Kind kind, const Allocation& array, std::string message,
                    std::string explanation, std::string advice) {
  Finding finding{.kind = kind,
                  .where = state.here(),
                  .message = std::move(message),
                  .explanation = std::move(explanation),
                  .advice = std::move(advice)};
  point_to(finding, array);
  return finding;
}

Finding used_after_free(State& state, std::string_view function, const Allocation& array) {
  return about_array(state, Kind::UseAfterFree, array,
                     text(function, " is given ", name_of(array), ", which was freed"),
                     "The memory may belong to another array by now.",
                     "Free the array only after its last use.");
}

Finding not_on_device(State& state, std::string_view function, const Operand& operand,
                      Address address) {
  const bool is_scalar = operand.step_name[0] == 0 && operand.rows == 1;
  Finding finding{.kind = address == 0 ? Kind::OutOfBounds : Kind::HostPointerOnDevice,
                  .where = state.here(),
                  .message = text(function, " is given a ", address == 0 ? "null" : "host",
                                  " pointer for `", operand.name.data(), '`'),
                  .explanation =
                      "The library's work is done by kernels, which cannot reach the host's "
                      "ordinary memory. The call itself succeeds, and a later one fails.",
                  .advice = "Pass an array from cudaMalloc, and copy the values there first."};
  if (is_scalar) {
    finding.advice = "Under CUBLAS_POINTER_MODE_DEVICE, scalars must be in device memory too.";
  } else if (variable_behind(state, address) != nullptr) {
    finding.advice = "Get the address of a __device__ variable with cudaGetSymbolAddress.";
  }
  return finding;
}

std::string layout_of(const Operand& operand) {
  const std::string_view step = operand.step_name.data();
  if (operand.column_step != 0) {
    return text("a matrix of ", counted(operand.rows, "row"), " and ",
                counted(operand.columns, "column"), " with ", step, " = ", operand.column_step);
  }
  const std::string count = counted(operand.rows, "element");
  return step.empty() ? count : text(count, " with ", step, " = ", operand.row_step);
}

Finding operand_overruns(State& state, std::string_view function, const Operand& operand,
                         const Allocation& array, Address address, bool writes) {
  const auto size = static_cast<std::int64_t>(size_of(operand.element));
  const std::int64_t first = static_cast<std::int64_t>(address - array.base) / size;
  const std::int64_t last = first + (operand.rows - 1) * std::abs(operand.row_step) +
                            (operand.columns - 1) * operand.column_step;
  Finding finding = about_array(
      state, Kind::OutOfBounds, array,
      text(function, writes ? " writes " : " reads ",
           first < 0 ? "before the start" : "past the end", " of ", name_of(array)),
      text('`', operand.name.data(), "` is ", layout_of(operand), ", so it runs from element ",
           first, " to element ", last, ". The array has ", counted(array.size / size, "element"),
           " of ", counted(size, "byte"), '.'),
      operand.column_step != 0
          ? "cuBLAS stores a matrix by columns. The leading dimension is the distance from one "
            "column to the next, and the sizes are those of the matrices after any transposing."
          : "The count is in elements, not bytes. Check it against the size of the allocation.");
  finding.index = first < 0 ? first : last;
  return finding;
}

void fault_device(State& state, Finding finding, ErrorCode error) {
  state.journal.add(std::move(finding));
  state.sticky_error = error;
  state.streams.synchronize();  // no later call will wait, and that is not a second mistake
}

void check_buffer_is_free(State& state, std::string_view function, const Region& buffer,
                          bool writes) {
  const auto conflict = state.pending.host_conflict(*buffer.array, buffer.bytes(), writes);
  if (!conflict) return;
  const Use& use = conflict->earlier;
  const std::string user =
      use.kernel.empty() ? std::string(use.function) : text("kernel `", use.kernel, '`');
  const bool only_queues = !use.kernel.empty() || use.function.ends_with("Async");
  state.journal.add(Finding{
      .kind = Kind::MissingSync,
      .severity = only_queues ? Severity::Error : Severity::Warning,
      .where = state.here(),
      .message = text(function, writes ? " writes " : " reads ", name_of(*buffer.array),
                      " without waiting for ", user),
      .related = {{state.sites.line_of(use.site), text(user, " may not have finished")}},
      .explanation = text("Both touch byte ", conflict->offset,
                          ". MPI knows nothing of streams, so it does not wait for their work, "
                          "even if this run's output was right."),
      .advice = "Call cudaStreamSynchronize or cudaDeviceSynchronize before the MPI call.",
      .array = buffer.array->provenance().name});
}

}  // namespace

void PlacedOperand::for_each_run(
    const std::function<void(std::uint64_t, std::uint64_t)>& visit) const {
  const std::uint64_t size = size_of(operand->element), step = std::abs(operand->row_step);
  for (std::int64_t column = 0; column < operand->columns; ++column) {
    const auto [begin, end] = operand->stored_rows(column);
    const std::uint64_t start = offset + column * operand->column_step * size;
    const std::int64_t together = step <= 1 ? end - begin : 1;
    for (std::int64_t row = begin; row < end; row += together) {
      visit(start + row * step * size, ((together - 1) * step + 1) * size);
    }
  }
}

std::optional<PlacedOperand> place_operand(State& state, std::string_view function,
                                           const Operand& operand, Address address, bool writes) {
  Allocation* array = state.memory().find(address);
  if (array == nullptr && in_device_range(address)) array = state.memory().nearest(address);
  const std::uint64_t size = size_of(operand.element);
  const Region reach{{address, std::abs(operand.row_step) * size, operand.column_step * size},
                     {size, static_cast<std::uint64_t>(operand.rows),
                      static_cast<std::uint64_t>(operand.columns)}};
  if (array == nullptr) {
    fault_device(state, not_on_device(state, function, operand, address), kIllegalAddress);
  } else if (array->freed) {
    state.journal.add(used_after_free(state, function, *array));
  } else if (!can_reach(state, state.call.record.device, *array)) {
    check_reach(state, state.call.record.device, *array,
                writes ? AccessKind::Store : AccessKind::Load);
  } else if (address % size != 0) {
    fault_device(state,
                 about_array(state, Kind::Misaligned, *array,
                             text(function, " is given a misaligned `", operand.name.data(), '`'),
                             text("Its address must be a multiple of ", size, '.'),
                             "Count offsets in elements, not in bytes."),
                 kMisalignedAddress);
  } else if (!array->contains(address, reach.span())) {
    state.journal.add(operand_overruns(state, function, operand, *array, address, writes));
  } else {
    return PlacedOperand{&operand, array, address - array->base};
  }
  return std::nullopt;
}

void check_operand_written(State& state, std::string_view function, const PlacedOperand& placed,
                           bool is_scaled_by_beta) {
  Allocation& array = *placed.array;
  std::optional<std::uint64_t> first;
  std::uint64_t unwritten = 0;
  placed.for_each_run([&](std::uint64_t offset, std::uint64_t length) {
    array.notice_host_writes(offset, length);
    const ByteState* const states = &array.states[offset];
    if (states[0] == kWritten && std::memcmp(states, states + 1, length - 1) == 0) return;
    for (std::uint64_t at = 0; at < length; ++at) {
      if (states[at] != kWritten && unwritten++ == 0) first = offset + at;
    }
  });
  if (!first) return;
  const std::uint64_t size = size_of(placed.operand->element);
  Finding finding = about_array(
      state, Kind::UninitializedRead, array,
      text(function, " reads elements of ", name_of(array), " that nothing has set"),
      text('`', placed.operand->name.data(), "` is ", layout_of(*placed.operand), ". Of those, ",
           (unwritten + size - 1) / size, " hold no value, starting at element ", *first / size,
           " of the array. On a real GPU they hold whatever was there before."),
      is_scaled_by_beta
          ? "The result is added to beta times what is there. Pass beta = 0, or fill it first."
          : "Fill the array first. If it is filled, check the sizes and the distance between "
            "columns or elements.");
  finding.index = *first / size;
  state.journal.add(std::move(finding));
}

bool check_device_buffer(State& state, std::string_view function, Region& buffer, bool writes) {
  Allocation* const array = buffer.array = state.memory().nearest(buffer.address);
  if (array == nullptr) return false;
  if (array->freed) {
    state.journal.add(used_after_free(state, function, *array));
    return false;
  }
  if (!array->contains(buffer.address, buffer.span())) {
    const auto first = static_cast<std::int64_t>(buffer.address - array->base);
    state.journal.add(
        about_array(state, Kind::OutOfBounds, *array,
                    text(function, writes ? " writes" : " reads", " outside ", name_of(*array)),
                    text("It uses ", counted(buffer.span(), "byte"), " from byte ", first,
                         " on, and the array has ", array->size, '.'),
                    "The count is in elements of the datatype, not in bytes."));
    return false;
  }
  check_buffer_is_free(state, function, buffer, writes);
  if (!writes && array->sampled_writer.empty()) check_written(state, buffer);
  return true;
}

}  // namespace warplab::sim::runtime::checks
