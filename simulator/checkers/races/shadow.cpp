#include "simulator/checkers/races/shadow.h"

#include <bit>

namespace warplab::sim {

void Shadow::refine(std::uint32_t size) {
  const int shift = std::countr_zero(size);
  for (int number = 0; number < planes_; ++number) {
    ZeroedBuffer finer = blank_plane(shift);
    for (std::uint64_t offset = lowest_; offset < end_; offset += size) {
      const AccessRecord record = plane(number)[offset >> shift_];
      if (record.bits != 0) finer.data<AccessRecord>()[offset >> shift] = record;
    }
    buffers_[number] = std::move(finer);
  }
  shift_ = shift;
  if (planes_ == 0) add_plane();
}

}  // namespace warplab::sim
