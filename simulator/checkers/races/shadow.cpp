#include "simulator/checkers/races/shadow.h"

#include <utility>

namespace warplab::sim {

void Shadow::spread(std::uint32_t cell) {
  AccessRecord* const first = plane(0) + (cell - cell % kWarpSize);
  for (int lane = 0; lane < kWarpSize; ++lane) first[lane] = row_of(cell).for_lane(lane);
}

void Shadow::refine(std::uint32_t size) {
  const int shift = std::countr_zero(size);
  for (std::uint64_t offset = lowest_; offset < end_; offset += cell_bytes()) {
    const auto cell = static_cast<std::uint32_t>(offset >> shift_);
    if (row_of(cell).bits != 0) open(cell, 0, {1});
  }
  ZeroedBuffer finer_rows = blank((bytes_ >> shift) / kWarpSize);
  for (int number = 0; number < planes_; ++number) {
    ZeroedBuffer finer = blank(bytes_ >> shift);
    for (std::uint64_t offset = lowest_; offset < end_; offset += size) {
      const AccessRecord record = plane(number)[offset >> shift_];
      if (record.bits == 0) continue;
      finer.data<AccessRecord>()[offset >> shift] = record;
      finer_rows.data<AccessRecord>()[(offset >> shift) / kWarpSize] = row_of(offset >> shift_);
    }
    buffers_[number] = std::move(finer);
  }
  rows_ = std::move(finer_rows);
  shift_ = shift;
}

}  // namespace warplab::sim
