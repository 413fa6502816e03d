// The accesses of an instruction's parts, whose addresses are in no register.
#pragma once

#include <vector>

#include "simulator/exec/state/step.h"

namespace warplab::sim {

struct Pieces {
  std::uint32_t size = Payload::kMostBytes;
  LaneMask lanes = 0;
  PerLane<Address> addresses{};

  void add(int lane, Address address) {
    lanes |= lane_bit(lane);
    addresses[lane] = address;
  }
};

// Checks the pieces, tells the observers, and appends an access for each array that they touch.
// Those that are at fault are left out. A store needs its `payload`.
void reach(const Step& part, const Pieces& pieces, std::vector<WarpAccess>& accesses,
           const Payload* payload = nullptr);

// Reads the pieces into the payload, from byte `start` of each lane on. Appends the accesses too.
void read_pieces(const Step& part, const Pieces& pieces, std::uint32_t start, Payload& payload,
                 std::vector<WarpAccess>& accesses);

// Zeros, all of them set.
inline Payload blank_payload() {
  Payload payload{};
  for (auto& states : payload.states) states.fill(kWritten);
  return payload;
}

// Where the first unset byte of a lane's piece came from. Nothing if all of them are set.
std::optional<TaintOrigin> origin_in(const Payload& payload, int lane, const Step& part);

}  // namespace warplab::sim
