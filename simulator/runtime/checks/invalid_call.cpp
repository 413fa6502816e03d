// Calls whose arguments the runtime rejects, other than launches, copies and frees.
#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {

CallFailed invalid_call(State& state, ErrorCode error, std::string_view problem, std::string advice,
                        std::string detail) {
  return {error,
          {.kind = Kind::InvalidCall,
           .where = state.here(),
           .message = text(state.call.record.name, ' ', problem),
           .explanation = detail.empty() ? "The call does nothing." : std::move(detail),
           .advice = std::move(advice)}};
}

CallFailed unknown_flags(State& state) {
  return invalid_call(state, kInvalidValue, "is given flags that it does not know",
                      "Pass only the constants that its documentation lists.");
}

void check_fill_value(State& state, int value) {
  const auto byte = static_cast<std::uint8_t>(value);
  const bool repeats_byte = static_cast<std::uint32_t>(value) == byte * 0x01010101U;
  if ((value >= INT8_MIN && value <= UINT8_MAX) || repeats_byte) return;
  state.journal.add(Finding{
      .kind = Kind::InvalidCall,
      .severity = Severity::Warning,
      .where = state.here(),
      .message = text(state.call.record.name, " is given ", value, ", which is not a byte"),
      .explanation = text("It sets every byte to ", hex(byte), ", so an int becomes ",
                          static_cast<int>(byte * 0x01010101U), '.'),
      .advice = "To set whole elements, write a small kernel, or copy them from the host."});
}

void require_flags(State& state, std::uint64_t flags, std::uint64_t known) {
  if ((flags & ~known) != 0) throw unknown_flags(state);
}

}  // namespace warplab::sim::runtime::checks
