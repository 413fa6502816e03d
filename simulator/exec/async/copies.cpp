#include "simulator/exec/async/copies.h"

#include <algorithm>
#include <cstring>

#include "simulator/exec/access/pieces.h"
#include "simulator/exec/async/landing.h"
#include "simulator/exec/async/mbarrier.h"
#include "simulator/exec/async/tensor_box.h"
#include "simulator/exec/taint/taint_uses.h"
#include "simulator/memory/windows.h"

namespace warplab::sim {

namespace {

using CopyForm = CopyDetails::Form;

// One lane's share of a copy. Bytes that it does not read get the filling.
struct Move {
  Address from = 0, to = 0;
  std::uint32_t read = 0;
  bool is_written = true;
};

// Calls `visit(pieces, start)` until the bytes that each lane reads are covered. Nearly always all
// are whole or empty, and then it is called once.
void cover(const PerLane<Move>& moves, LaneMask lanes, std::uint32_t whole, auto visit) {
  Pieces pieces{whole};
  LaneMask partial = 0;
  for (const int lane : lanes_of(lanes)) {
    if (moves[lane].read == whole) pieces.add(lane, moves[lane].from);
    if (moves[lane].read % whole != 0) partial |= lane_bit(lane);
  }
  if (pieces.lanes != 0) visit(pieces, 0U);
  for (std::uint32_t start = 0; partial != 0;) {
    std::uint32_t boundaries = start | whole;
    for (const int lane : lanes_of(partial)) boundaries |= moves[lane].read;
    pieces = {1U << std::countr_zero(boundaries)};
    for (const int lane : lanes_of(partial)) {
      pieces.add(lane, moves[lane].from + start);
      if (moves[lane].read == start + pieces.size) partial &= ~lane_bit(lane);
    }
    visit(pieces, start);
    start += pieces.size;
  }
}

class CopyStarter {
 public:
  explicit CopyStarter(const Step& step) : step_(step), details_(step.instruction.copy) {}

  void start_for_each_lane() {
    const std::uint32_t size = step_.part(2).instruction.memory.size;
    PerLane<Move> moves;
    for (const int lane : lanes_of(step_.lanes)) {
      const auto taken = static_cast<std::uint32_t>(operand(CopyDetails::kSize, lane));
      if (taken > size) step_.report(Misuse{Misuse::Rule::SourceSize, lane, taken, size});
      moves[lane] = {operand(CopyDetails::kFrom, lane), operand(CopyDetails::kTo, lane),
                     std::min(taken, size)};
    }
    step_.tell(&Observer::on_parts_start, nullptr);
    AsyncWork work = start_work(step_);
    write(work, moves, step_.lanes, size, read(work, moves, step_.lanes, size));
    step_.warp.queue(Queue::Copies).work.push_back(std::move(work));
  }

  // A multicast reads once, and starts a piece of work for each block that it goes to.
  void start_for_one_thread() {
    const int lane = first_lane(step_.lanes);
    const Acting acting(step_.warp, lane);
    const std::vector<Move> moves = moves_of(lane);
    const std::vector<Address> shifts = shifts_to_blocks(lane);
    const Address mbarrier = operand(CopyDetails::kMbarrier, lane);
    const Meeting meeting =
        details_.has_mbarrier ? find_mbarrier(step_, lane, mbarrier).meeting() : Meeting{};
    step_.tell(&Observer::on_parts_start, details_.has_mbarrier ? &meeting : nullptr);

    std::vector<AsyncWork> works(shifts.size(), start_work(step_));
    const std::uint32_t size = step_.part(2).instruction.memory.size;
    for (std::size_t first = 0; first < moves.size() && !works.empty(); first += kWarpSize) {
      const std::size_t count = std::min<std::size_t>(moves.size() - first, kWarpSize);
      const LaneMask lanes = kAllLanes >> (kWarpSize - count);
      PerLane<Move> batch;
      std::copy_n(&moves[first], count, batch.begin());
      const Payload payload =
          details_.form == CopyForm::Values ? values_of(lane) : read(works[0], batch, lanes, size);
      for (std::size_t block = 0; block < shifts.size(); ++block) {
        for (std::size_t at = 0; at < count; ++at)
          batch[at].to = moves[first + at].to + shifts[block];
        write(works[block], batch, lanes, size, payload);
      }
    }
    for (std::size_t block = 0; block < shifts.size(); ++block) {
      works[block].bytes = moves.size() * size;
      works[block].reduction = reduction_;
      if (details_.has_mbarrier) {
        const MbarrierAt barrier = find_mbarrier(step_, lane, mbarrier + shifts[block]);
        // Its reads and updates count as the thread's own, so the thread vouches for them.
        if (reduction_.apply != nullptr || !works[block].reads.empty())
          step_.tell(&Observer::on_arrival, barrier.meeting());
        barrier.state.incoming.push_back(std::move(works[block]));
      } else {
        step_.warp.queue(Queue::BulkCopies).work.push_back(std::move(works[block]));
      }
    }
  }

 private:
  std::uint64_t operand(CopyDetails::Source which, int lane) const {
    return step_.frame.value(step_.instruction.source_list()[which], lane);
  }

  std::vector<Move> moves_of(int lane) {
    const Address from = operand(CopyDetails::kFrom, lane), to = operand(CopyDetails::kTo, lane);
    const MemoryDetails& target = step_.part(2).instruction.memory;
    reduction_ = target.in_global;
    if (details_.form == CopyForm::Values) return {{0, to}};
    if (details_.form != CopyForm::Bulk) return moves_of_box(lane, from, to);

    const std::uint64_t size = operand(CopyDetails::kSize, lane);
    if (size % target.size != 0 || size > kLargestSharedOffset) {
      step_.stop(Misuse{Misuse::Rule::BulkSize, lane, static_cast<std::int64_t>(size)},
                 LaunchEnd::IllegalInstruction);
    }
    std::vector<Move> moves;
    for (std::uint64_t at = 0; at < size; at += target.size)
      moves.push_back({from + at, to + at, target.size});
    return moves;
  }

  std::vector<Move> moves_of_box(int lane, Address from, Address to) {
    const bool loads = details_.form == CopyForm::TensorLoad;
    const TensorMap map = read_tensor_map(step_, lane, loads ? from : to);
    filling_ = filling_of(map);
    rounds_to_tf32_ = loads && map.element >= TensorElement::TF32;
    if (step_.part(2).instruction.action == Action::Atomic) reduction_ = reduction_for(step_, map);
    std::vector<Move> moves;
    for (const BoxPiece& piece : pieces_of_box(step_, lane, map, loads ? to : from)) {
      // A card stores whole pieces, even where a row ends in the middle of one.
      const std::uint32_t inside = piece.bytes_inside,
                          stored = inside != 0 ? Payload::kMostBytes : 0;
      moves.push_back(loads ? Move{piece.in_tensor, piece.in_shared, inside}
                            : Move{piece.in_shared, piece.in_tensor, stored, stored != 0});
    }
    return moves;
  }

  // What to add to an address in shared memory for each block that the copy goes to.
  std::vector<Address> shifts_to_blocks(int lane) const {
    if (!details_.is_multicast) return {0};
    std::vector<Address> shifts;
    for (const int rank : lanes_of(operand(CopyDetails::kBlocks, lane) & 0xffff)) {
      const Address field =
          std::cmp_equal(rank, step_.warp.block->rank) ? 0 : Address{rank + 1U} << kRankShift;
      shifts.push_back(field - (operand(CopyDetails::kTo, lane) & kRankField));
    }
    return shifts;
  }

  Payload values_of(int lane) const {
    Payload payload = blank_payload();
    std::byte* next = payload.bytes[0].data();
    for (const Register source : step_.instruction.source_list().subspan(CopyDetails::kRest)) {
      const std::uint64_t value = step_.frame.value(source, lane);
      next = std::copy_n(reinterpret_cast<const std::byte*>(&value), source.wide ? 8 : 4, next);
    }
    return payload;
  }

  Payload read(AsyncWork& work, const PerLane<Move>& moves, LaneMask lanes, std::uint32_t size) {
    Payload payload = blank_payload();
    for (const int lane : lanes_of(filling_ != 0 ? lanes : 0)) {
      for (const int at : {0, 8}) std::memcpy(&payload.bytes[lane][at], &filling_, sizeof filling_);
    }
    accesses_.clear();
    cover(moves, lanes, size, [&](const Pieces& pieces, std::uint32_t start) {
      read_pieces(step_.part(1), pieces, start, payload, accesses_);
    });
    std::ranges::copy_if(accesses_, std::back_inserter(work.reads),
                         [](const WarpAccess& access) { return access.space == Space::Shared; });
    for (const int lane : lanes_of(rounds_to_tf32_ ? lanes : 0))
      round_to_tf32(std::span(payload.bytes[lane]).first(moves[lane].read));
    return payload;
  }

  static void round_to_tf32(std::span<std::byte> bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(float)) {
      const auto bits = read_as<std::uint32_t>(&bytes[at]);
      const bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
      const std::uint32_t rounded =
          is_nan ? 0x7fffe000 : (bits + 0xfff + (bits >> 13 & 1)) & ~0x1fffU;
      std::memcpy(&bytes[at], &rounded, sizeof rounded);
    }
  }

  void write(AsyncWork& work, const PerLane<Move>& moves, LaneMask lanes, std::uint32_t size,
             const Payload& payload) {
    Pieces pieces{size};
    for (const int lane : lanes_of(lanes)) {
      if (moves[lane].is_written) pieces.add(lane, moves[lane].to);
    }
    accesses_.clear();
    reach(step_.part(2), pieces, accesses_, &payload);
    for (const WarpAccess& access : accesses_) work.writes.push_back({access, payload});
  }

  const Step& step_;
  const CopyDetails& details_;
  std::uint64_t filling_ = 0;
  bool rounds_to_tf32_ = false;
  AtomicOperation reduction_;
  std::vector<WarpAccess> accesses_;
};

}  // namespace

void start_copy(const Step& step) {
  for (const Register source : step.instruction.source_list())
    depend_on(step, source, ValueUse::Address);
  if (step.instruction.copy.form == CopyForm::ByThread)
    return CopyStarter(step).start_for_each_lane();
  for (const int lane : lanes_of(step.lanes)) {
    const Step own{step.launch, step.warp, step.frame, step.instruction, lane_bit(lane)};
    CopyStarter(own).start_for_one_thread();
  }
}

}  // namespace warplab::sim
