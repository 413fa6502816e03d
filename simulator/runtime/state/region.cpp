#include "simulator/runtime/state/region.h"

#include <algorithm>

namespace warplab::sim::runtime {
namespace {

std::uint64_t capped_product(std::uint64_t a, std::uint64_t b) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

}  // namespace

std::uint64_t capped_sum(std::uint64_t a, std::uint64_t b) {
  return a + std::min(b, UINT64_MAX - a);
}

std::uint64_t volume_of(const protocol::Extent& extent) {
  return capped_product(capped_product(extent.width, extent.height), extent.depth);
}

std::uint64_t Region::span() const {
  const std::uint64_t last_row = capped_sum(capped_product(extent.depth - 1, slice_pitch),
                                            capped_product(extent.height - 1, pitch));
  return capped_sum(last_row, extent.width);
}

ByteSet Region::bytes() const {
  ByteSet set;
  for (std::uint64_t row = 0; row < row_count(); ++row) {
    if (!set.append(row_offset(row), row_offset(row) + extent.width)) break;
  }
  return set;
}

Region whole(Allocation& array) { return {{array.base, array.size}, {array.size}, &array}; }

}  // namespace warplab::sim::runtime
