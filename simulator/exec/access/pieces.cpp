#include "simulator/exec/access/pieces.h"

#include <algorithm>
#include <cstring>

#include "simulator/exec/access/addressing.h"
#include "simulator/exec/access/transfer.h"
#include "simulator/exec/taint/memory_taints.h"

namespace warplab::sim {

namespace {

bool lies_in(const Region& region, Address address, std::uint32_t size) {
  return holds(region, address, size) && address % size == 0;
}

bool is_all_written(const std::array<ByteState, Payload::kMostBytes>& states) {
  return (read_as<std::uint64_t>(states.data()) & read_as<std::uint64_t>(&states[8])) == UINT64_MAX;
}

}  // namespace

void reach(const Step& part, const Pieces& pieces, std::vector<WarpAccess>& accesses,
           const Payload* payload) {
  const Instruction& instruction = part.instruction;
  const Region& region = part.launch.sites.site(instruction).region;
  const Address width = instruction.memory.space == Space::Shared ? UINT32_MAX : UINT64_MAX;
  bool is_first = true;
  for (LaneMask pending = pieces.lanes; pending != 0;) {
    const int first = first_lane(pending);
    const Address start = pieces.addresses[first] & width;
    if (!lies_in(region, start, pieces.size) && !aim_at(part, first, start, pieces.size)) {
      pending &= pending - 1;
      continue;
    }
    WarpAccess access{
        .warp = &part.warp,
        .instruction = &instruction,
        .kind = instruction.access_kind(),
        .space = region.space,
        .array = region.array,
        .owner = region.rank ? &other_block(part, first, *region.rank) : part.warp.block,
        .payload = payload,
        .size = pieces.size,
        .array_number = region.number,
        .lowest = UINT32_MAX,
        .starts_request = std::exchange(is_first, false)};
    if (region.space == Space::Local) part.refuse("an asynchronous copy of a thread's own memory");
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const Address own = pieces.addresses[lane] & width;
      const bool takes_part = has_lane(pending, lane) && lies_in(region, own, pieces.size);
      access.lanes |= takes_part ? lane_bit(lane) : 0;
      access.offsets[lane] = (takes_part ? own : start) - region.start + region.offset;
      access.lowest = std::min(access.lowest, access.offsets[lane]);
      access.highest = std::max(access.highest, access.offsets[lane]);
    }
    pending &= ~access.lanes;
    announce_access({part.launch, part.warp, part.frame, instruction, access.lanes}, access);
    accesses.push_back(access);
  }
}

void read_pieces(const Step& part, const Pieces& pieces, std::uint32_t start, Payload& payload,
                 std::vector<WarpAccess>& accesses) {
  const std::size_t known = accesses.size();
  reach(part, pieces, accesses);
  for (const WarpAccess& access : std::span(accesses).subspan(known)) {
    const Cells cells = cells_of(part.warp, access);
    for (const int lane : lanes_of(access.lanes)) {
      const std::uint32_t offset = access.offsets[lane];
      if (pieces.size == Payload::kMostBytes) {
        std::memcpy(payload.bytes[lane].data(), cells.bytes + offset, Payload::kMostBytes);
        std::memcpy(payload.states[lane].data(), cells.states + offset, Payload::kMostBytes);
      } else {
        std::memcpy(&payload.bytes[lane][start], cells.bytes + offset, pieces.size);
        std::memcpy(&payload.states[lane][start], cells.states + offset, pieces.size);
      }
      if (start == 0) payload.origins[lane] = pieces.addresses[lane];
      if (is_all_written(payload.states[lane])) continue;
      for (std::uint32_t byte = 0; byte < pieces.size; ++byte) {
        ByteState& state = payload.states[lane][start + byte];
        if (state == kNeverWritten) state = state_of_copy(part, access, lane, offset + byte);
      }
    }
  }
}

std::optional<TaintOrigin> origin_in(const Payload& payload, int lane, const Step& part) {
  if (is_all_written(payload.states[lane])) return std::nullopt;
  const ByteState state =
      *std::ranges::find_if(payload.states[lane], [](ByteState each) { return each != kWritten; });
  if (state == kNeverWritten) return std::nullopt;
  return TaintOrigin{.cause = TaintCause::CopyOfUnwritten,
                     .computed = true,
                     .thread = part.warp.thread(lane),
                     .pc = part.pc(),
                     .detail = state,
                     .block = part.warp.block->index};
}

}  // namespace warplab::sim
