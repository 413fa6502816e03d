#include "simulator/exec/matrix/product_taints.h"

#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {

namespace {

std::uint64_t bits_of_element(const Fragment& fragment, int number) {
  const int bits = bits_of(fragment.element);
  return UINT64_MAX >> (64 - bits) << (number * bits);
}

}  // namespace

void ProductTaints::note(MatrixRole role, int row, int column, const TaintOrigin& origin) {
  TaintOrigin computed = origin;
  computed.computed = true;
  if (computed.pc == kNoInstruction) computed.pc = step_.pc();
  if (role == MatrixRole::A) rows_.try_emplace(row, computed);
  if (role == MatrixRole::B) columns_.try_emplace(column, computed);
  if (role == MatrixRole::Sum) cells_.try_emplace(row * product_.d.columns + column, computed);
}

// One wgmma may add to the sums of another that has not finished.
void ProductTaints::note_registers(MatrixRole role, const Fragment& fragment,
                                   std::span<const Register> registers) {
  const Taints& taints = step_.frame.taints;
  const int elements = fragment.elements_in_a_register();
  for (std::size_t number = 0; taints.any() && number < registers.size(); ++number) {
    for (const int lane : lanes_of(taints.lanes(registers[number]))) {
      const Taint& taint = *taints.find(registers[number], lane);
      const bool is_chained =
          product_.is_warpgroup && role == MatrixRole::Sum && !taint.origin.computed;
      if (taint.origin.cause == TaintCause::Unfinished && is_chained) break;
      note_load_is_used(step_.launch, taint.origin);
      for (int element = 0; taint.origin.cause != TaintCause::Speculation && element < elements;
           ++element) {
        const int cell = fragment.cells[(number * kWarpSize + lane) * elements + element];
        if ((taint.bits & bits_of_element(fragment, element)) != 0)
          note(role, cell / fragment.columns, cell % fragment.columns, taint.origin);
      }
    }
  }
}

const TaintOrigin* ProductTaints::origin_of(int cell) const {
  const int columns = product_.d.columns;
  for (const auto& [origins, key] :
       {std::pair(&cells_, cell), {&rows_, cell / columns}, {&columns_, cell % columns}}) {
    if (const auto found = origins->find(key); found != origins->end()) return &found->second;
  }
  return nullptr;
}

// The first lane's taint holds the group for all, so a chain of products need renew only that one.
void ProductTaints::mark_unfinished(Register result) {
  Taints& taints = step_.frame.taints;
  const Taint* first = taints.find(result, 0);
  const bool is_marked =
      first != nullptr && first->origin.cause == TaintCause::Unfinished && !first->origin.computed;
  for (const int lane : lanes_of(is_marked ? lane_bit(0) : kAllLanes)) {
    taints.set(result, lane,
               {UINT32_MAX,
                {.cause = TaintCause::Unfinished,
                 .thread = step_.warp.thread(lane),
                 .pc = step_.pc(),
                 .detail = step_.warp.queue(Queue::Products).commits[0],
                 .block = step_.warp.block->index}});
  }
}

void ProductTaints::taint_results() {
  const std::span<const Register> results = step_.instruction.result_list();
  const bool is_sound = rows_.empty() && columns_.empty() && cells_.empty();
  if (is_sound && product_.is_warpgroup) {
    for (const Register result : results) mark_unfinished(result);
    return;
  }
  step_.frame.taints.clear_results(step_.instruction, kAllLanes);
  const int elements = product_.d.elements_in_a_register();
  for (std::size_t at = 0; !is_sound && at < results.size() * kWarpSize; ++at) {
    Taint taint;
    for (int element = 0; element < elements; ++element) {
      const TaintOrigin* origin = origin_of(product_.d.cells[at * elements + element]);
      if (origin != nullptr) taint = {taint.bits | bits_of_element(product_.d, element), *origin};
    }
    if (taint.bits != 0)
      step_.frame.taints.set(results[at / kWarpSize], static_cast<int>(at % kWarpSize), taint);
  }
}

}  // namespace warplab::sim
