#include "simulator/checkers/claims.h"

#include <algorithm>
#include <thread>

#include "simulator/device/lane_math.h"

namespace warplab::sim {

namespace {

// A claim: block + 1 : 38 | phase : 13 | thread : 10 | these flags. Zero is none.
using Claim = std::uint64_t;
constexpr Claim kWrittenByBlock = 1, kWrittenInPhase = 2, kReadByOthers = 4;
constexpr Claim kWrites = kWrittenByBlock | kWrittenInPhase;
constexpr int kClaimThreadShift = 3, kClaimPhaseShift = 13, kClaimBlockShift = 26;

constexpr Claim kReadByBlocks = ~Claim{0} << kClaimThreadShift;
constexpr Claim kOnlyUpdated = ~Claim{0};
constexpr Claim kConflict = 0;

Claim after(Claim old, Claim own) {
  if (old == 0 || old == own) return own;
  if (old == kOnlyUpdated || own == kOnlyUpdated) return kConflict;
  const bool writes = (own & kWrites) != 0;
  const Claim differences = old ^ own;
  if (differences >> kClaimBlockShift != 0)
    return writes || (old & kWrittenByBlock) != 0 ? kConflict : kReadByBlocks;
  if (differences >> kClaimPhaseShift != 0) return own | (old & kWrittenByBlock);
  if (differences >> kClaimThreadShift == 0 && (old & kReadByOthers) == 0) return old | own;
  return writes || (old & kWrittenInPhase) != 0 ? kConflict : old | kReadByOthers;
}

// The commonest case: each lane has the next cell, and no other thread has touched it.
bool claim_own_cells(Claim* cells, Claim first) {
  Claim obstacles = 0;
  for (Claim lane = 0; lane < kWarpSize; ++lane) {
    obstacles |=
        cells[lane] != 0 ? (cells[lane] ^ (first + (lane << kClaimThreadShift))) & ~kWrites : 0;
  }
  if (obstacles != 0) return false;
  for (Claim lane = 0; lane < kWarpSize; ++lane) cells[lane] |= first + (lane << kClaimThreadShift);
  return true;
}

// An update whose result nothing reads can wait for its turn.
bool can_wait(const Instruction& instruction) {
  const MemoryDetails& memory = instruction.memory;
  return instruction.action == Action::Atomic && !instruction.uses_result() && !memory.is_part &&
         !memory.block_scoped && memory.in_global.sources == 1;
}

class PageLock {
 public:
  explicit PageLock(std::atomic_flag& flag) : flag_(flag) {
    while (flag_.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
  }
  PageLock(const PageLock&) = delete;
  ~PageLock() { flag_.clear(std::memory_order_release); }

 private:
  std::atomic_flag& flag_;
};

}  // namespace

Claims::Array::Array(Allocation& allocation, std::uint32_t access_bytes)
    : allocation(allocation),
      shift(std::countr_zero(std::min(access_bytes, 4U))),
      cells(((allocation.size >> shift) + 1) * sizeof(Claim), Density::Sparse),
      pages(allocation.size / UndoLog::kPageBytes + 1) {}

Claims::Array& Claims::of(Allocation& allocation, std::uint32_t access_bytes) {
  const std::scoped_lock lock(mutex_);
  return arrays_.try_emplace(&allocation, allocation, access_bytes).first->second;
}

void Claims::note_unclaimed_read(const Allocation& allocation) {
  const std::scoped_lock lock(mutex_);
  read_unclaimed_.insert(&allocation);
}

bool Claims::has_missed_reads() {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(read_unclaimed_,
                             [&](const Allocation* array) { return arrays_.contains(array); });
}

void Claims::expect_dense() {
  for (auto& [allocation, array] : arrays_)
    array.cells.expect_dense(
        {array.cells.data(), (allocation->size >> array.shift) * sizeof(Claim)});
}

void Claimant::on_block_start(const Block& block) {
  phases_.resize(std::max<std::size_t>(phases_.size(), block.slot + 1));
}

void Claimant::on_barrier_release(const Block& block, int barrier) {
  phases_[block.slot] += block.all_wait_at(barrier) ? 1 : 0;
}

void Claimant::object_in_share() const {
  if (launch_.share != nullptr) throw NeedsOneCore{};
}

void Claimant::object() {
  has_objected_ = true;
  object_in_share();
}

void Claimant::claim(const StepView& step, const WarpAccess& access) {
  if (step.instruction.memory.synchronises && !can_wait(step.instruction)) return object();
  if (access.array_number >= known_.size()) known_.resize(access.array_number + 1);
  Known& known = known_[access.array_number];
  if (!access.may_change) {
    if (!std::exchange(known.is_read_unclaimed, true)) claims_.note_unclaimed_read(*access.array);
    return;
  }
  if (known.array == nullptr)
    known.array = &claims_.of(launch_.sites.allocation(access.array_number), access.size);

  const bool is_in_one_page =
      access.lowest / UndoLog::kPageBytes == access.highest / UndoLog::kPageBytes;
  for (LaneMask rest = access.lanes; rest != 0;) {
    const std::uint32_t page = access.offsets[first_lane(rest)] / UndoLog::kPageBytes;
    const LaneMask lanes =
        is_in_one_page ? rest : rest & lanes_where([&](int lane) {
                                  return access.offsets[lane] / UndoLog::kPageBytes == page;
                                });
    rest &= ~lanes;
    const PageLock lock(known.array->pages[page].is_locked);
    if (!claim_in_page(step, access, *known.array, lanes)) return object();
    const bool overwrites = access.kind != AccessKind::Load && launch_.share != nullptr;
    if (overwrites && !std::exchange(known.array->pages[page].is_kept, true))
      undo_.keep(known.array->allocation, page);
  }
}

bool Claimant::claim_in_page(const StepView& step, const WarpAccess& access, Claims::Array& array,
                             LaneMask lanes) {
  const Block& block = *step.warp.block;
  const Claim phase = phases_[block.slot] % (1 << (kClaimBlockShift - kClaimPhaseShift));
  const Claim of_block = (block.index + 1) << kClaimBlockShift | phase << kClaimPhaseShift |
                         (access.kind == AccessKind::Store ? kWrites : 0);
  const auto claim_of = [&](int lane) {
    return access.kind == AccessKind::Atomic
               ? kOnlyUpdated
               : of_block | Claim{step.warp.thread(lane)} << kClaimThreadShift;
  };
  Claim* const cells = array.cells.data<Claim>();
  const bool is_read_only = step.instruction.memory.read_only;
  const bool is_plain = lanes == kAllLanes && access.contiguous &&
                        access.size == 1U << array.shift && access.kind != AccessKind::Atomic &&
                        !is_read_only;
  static const auto kClaimOwnCells = vectorised<claim_own_cells>();
  if (is_plain && kClaimOwnCells(cells + (access.lowest >> array.shift), claim_of(0))) return true;

  for (const int lane : lanes_of(lanes)) {
    const std::uint32_t offset = access.offsets[lane];
    const Claim own = claim_of(lane);
    for (std::uint32_t cell = offset >> array.shift;
         cell <= (offset + access.size - 1) >> array.shift; ++cell) {
      const Claim next = after(cells[cell], own);
      if (next == kConflict || (is_read_only && (next & kWrittenByBlock) != 0)) return false;
      if (next != cells[cell]) cells[cell] = next;
    }
  }
  return true;
}

}  // namespace warplab::sim
