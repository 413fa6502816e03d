// What a launch did, in total and by source line. docs/simulator.md defines each counter.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "simulator/report/finding.h"
#include "simulator/report/samples.h"

namespace warplab::sim {

struct Counters {
  std::uint64_t warp_instructions = 0;
  std::uint64_t active_lanes = 0;  // summed over warp instructions
  std::uint64_t branches = 0;
  std::uint64_t divergent_branches = 0;
  std::uint64_t barriers = 0;  // arrivals of a warp
  std::uint64_t shuffles = 0;  // every warp-wide exchange: shuffle, vote, match
  std::uint64_t flops = 0;     // over active lanes; a fused multiply-add is two
  std::uint64_t tensor_instructions = 0;
  std::uint64_t tensor_flops = 0;  // among `flops`
  std::uint64_t async_copies = 0;  // over active lanes

  // A request is one warp's access. Bytes are those that its active lanes asked for.
  std::uint64_t global_load_requests = 0;
  std::uint64_t global_load_sectors = 0;
  std::uint64_t global_load_bytes = 0;
  std::uint64_t global_store_requests = 0;
  std::uint64_t global_store_sectors = 0;
  std::uint64_t global_store_bytes = 0;
  std::uint64_t global_atomics = 0;  // over active lanes

  std::uint64_t shared_load_requests = 0;
  std::uint64_t shared_load_bytes = 0;
  std::uint64_t shared_store_requests = 0;
  std::uint64_t shared_store_bytes = 0;
  std::uint64_t shared_atomics = 0;  // over active lanes
  std::uint64_t shared_ideal_wavefronts = 0;
  std::uint64_t shared_bank_conflicts = 0;  // wavefronts beyond the ideal

  std::uint64_t constant_load_requests = 0;
  std::uint64_t constant_load_bytes = 0;
  std::uint64_t local_load_bytes = 0;
  std::uint64_t local_store_bytes = 0;

  Counters& operator+=(const Counters& other);
  Counters& operator*=(double scale);
};

struct CounterField {
  std::string_view name;
  std::uint64_t Counters::*member;
};

inline constexpr CounterField kCounterFields[] = {
    {"warp_instructions", &Counters::warp_instructions},
    {"active_lanes", &Counters::active_lanes},
    {"branches", &Counters::branches},
    {"divergent_branches", &Counters::divergent_branches},
    {"barriers", &Counters::barriers},
    {"shuffles", &Counters::shuffles},
    {"flops", &Counters::flops},
    {"tensor_instructions", &Counters::tensor_instructions},
    {"tensor_flops", &Counters::tensor_flops},
    {"async_copies", &Counters::async_copies},
    {"global_load_requests", &Counters::global_load_requests},
    {"global_load_sectors", &Counters::global_load_sectors},
    {"global_load_bytes", &Counters::global_load_bytes},
    {"global_store_requests", &Counters::global_store_requests},
    {"global_store_sectors", &Counters::global_store_sectors},
    {"global_store_bytes", &Counters::global_store_bytes},
    {"global_atomics", &Counters::global_atomics},
    {"shared_load_requests", &Counters::shared_load_requests},
    {"shared_load_bytes", &Counters::shared_load_bytes},
    {"shared_store_requests", &Counters::shared_store_requests},
    {"shared_store_bytes", &Counters::shared_store_bytes},
    {"shared_atomics", &Counters::shared_atomics},
    {"shared_ideal_wavefronts", &Counters::shared_ideal_wavefronts},
    {"shared_bank_conflicts", &Counters::shared_bank_conflicts},
    {"constant_load_requests", &Counters::constant_load_requests},
    {"constant_load_bytes", &Counters::constant_load_bytes},
    {"local_load_bytes", &Counters::local_load_bytes},
    {"local_store_bytes", &Counters::local_store_bytes},
};

inline Counters& Counters::operator+=(const Counters& other) {
  for (const CounterField& field : kCounterFields) this->*field.member += other.*field.member;
  return *this;
}

inline Counters& Counters::operator*=(double scale) {
  for (const CounterField& field : kCounterFields)
    this->*field.member = std::llround(this->*field.member * scale);
  return *this;
}

struct LineCounters {
  SourceLocation where;
  Counters counters;
  std::vector<AccessSample> accesses;
  std::optional<BranchSample> branch;
};

}  // namespace warplab::sim
