// Misuse of the names of __device__ and __constant__ variables.
#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {

Allocation& symbol_at(State& state, Address stand_in) {
  state.device.link();
  const auto found = state.gpu().symbols.find(stand_in);
  Allocation* variable =
      found == state.gpu().symbols.end() ? nullptr : state.memory().find(found->second);
  if (variable != nullptr) return *variable;
  CallFailed failure = invalid_call(
      state, kInvalidSymbol, "is given something other than a device variable",
      "Pass the __device__ or __constant__ variable itself: `table`, not `&table`, `table + 1` or "
      "\"table\". For memory from cudaMalloc, use cudaMemcpy.");
  if (state.call.record.name.starts_with("cudaMemcpy")) failure.finding.kind = Kind::InvalidCopy;
  throw CallFailed(std::move(failure));
}

void check_symbol_direction(State& state, std::uint64_t kind, protocol::CopyKind natural) {
  if (kind == natural || kind == protocol::kDeviceToDevice || kind == protocol::kInfer) return;
  CallFailed failure =
      invalid_call(state, kInvalidMemcpyDirection, "is given a direction that it cannot copy in",
                   "Leave the direction out. It is the fifth argument, after the offset.");
  failure.finding.kind = Kind::InvalidCopy;
  throw CallFailed(std::move(failure));
}

const Allocation* variable_behind(State& state, Address address) {
  const auto after = state.gpu().symbols.upper_bound(address);
  if (after == state.gpu().symbols.begin()) return nullptr;
  const auto& [stand_in, base] = *std::prev(after);
  const Allocation* variable = state.memory().find(base);
  return variable != nullptr && address - stand_in < variable->size ? variable : nullptr;
}

}  // namespace warplab::sim::runtime::checks
