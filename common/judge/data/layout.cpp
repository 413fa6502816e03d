#include "common/judge/data/layout.h"

#include <algorithm>
#include <thread>
#include <vector>

#include "simulator/report/text.h"

namespace warplab::judge {

using sim::counted;
using sim::text;

Element Layout::element(Index flat) const {
  const Index line = flat / shape.cols;
  Element result{flat, line / shape.rows, line % shape.rows, flat % shape.cols};
  result.offset = offset_of(result.plane, result.row, result.col);
  return result;
}

std::optional<Index> Layout::element_at(std::size_t offset) const {
  if (offset < lead || offset >= total_bytes() - tail) return std::nullopt;
  offset -= lead;
  if (pitch == row_bytes()) return offset / element_bytes;
  if (offset % pitch >= row_bytes()) return std::nullopt;
  return offset / pitch * shape.cols + offset % pitch / element_bytes;
}

std::string Layout::subscript(const Element& element) const {
  return text(shape.rank > 2 ? text('[', element.plane, ']') : "",
              shape.rank > 1 ? text('[', element.row, ']') : "", '[', element.col, ']');
}

std::string Layout::describe_padding(std::size_t offset) const {
  if (offset < lead) return counted(lead - offset, "byte") + " before the start";
  const std::size_t end = total_bytes() - tail;
  if (offset >= end) return text("byte ", offset - end, " past the end");
  offset -= lead;
  return text("byte ", offset % pitch - row_bytes(), " of the padding of row ", offset / pitch);
}

void Layout::for_each_gap(const std::function<void(std::size_t, std::size_t)>& visit) const {
  visit(0, lead);
  const std::size_t end = total_bytes() - tail;
  if (pitch != row_bytes()) {
    for (std::size_t row = lead; row < end; row += pitch) visit(row + row_bytes(), row + pitch);
  }
  visit(end, total_bytes());
}

void in_parallel(Index count, const std::function<void(Index, Index)>& work, Index smallest_share) {
  const Index cores = std::clamp(std::thread::hardware_concurrency(), 1U, 32U);
  const Index shares = std::clamp<Index>(count / smallest_share, 1, cores);
  std::vector<std::jthread> helpers;
  for (Index share = 1; share < shares; ++share) {
    helpers.emplace_back(work, count * share / shares, count * (share + 1) / shares);
  }
  work(0, count / shares);
}

}  // namespace warplab::judge
