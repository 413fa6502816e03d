#include "simulator/runtime/activity/ranges.h"

#include <algorithm>
#include <utility>

namespace warplab::sim::runtime {
namespace {

constexpr std::size_t kMostOpenRanges = 256;
constexpr std::size_t kMostRanges = 1000;

}  // namespace

int Ranges::push(Stack stack, Span range) {
  open({stack, 0, std::move(range)});
  return depth_of(stack) - 1;
}

std::optional<int> Ranges::pop(Stack stack) {
  for (std::size_t at = open_.size(); at-- > 0;) {
    if (open_[at].number != 0 || open_[at].stack != stack) continue;
    keep(std::move(open_[at].span));
    open_.erase(open_.begin() + at);
    return depth_of(stack);
  }
  return has_forgotten_ ? std::optional(0) : std::nullopt;
}

std::uint64_t Ranges::start(std::uint64_t thread, Span range) {
  open({{thread}, ++last_number_, std::move(range)});
  return last_number_;
}

bool Ranges::end(std::uint64_t number) {
  if (number == 0) return true;  // NVTX's null range
  const auto range = std::ranges::find(open_, number, &Open::number);
  if (range == open_.end()) return has_forgotten_;
  keep(std::move(range->span));
  open_.erase(range);
  return true;
}

void Ranges::mark(Span moment) {
  moment.start = moment.end = last_end_;
  keep(std::move(moment));
}

// The last places are left for the outer ranges, which end last.
void Ranges::keep(Span span) {
  if (closed_.size() + open_.size() * kMostRanges / kMostOpenRanges < kMostRanges)
    closed_.push_back(std::move(span));
}

void Ranges::cover(std::uint64_t thread, const Span& work) {
  last_end_ = std::max(last_end_, work.end);
  for (Open& range : open_) {
    if (range.stack.thread != thread) continue;
    const bool had_work = std::exchange(range.has_work, true);
    range.span.start = had_work ? std::min(range.span.start, work.start) : work.start;
    range.span.end = had_work ? std::max(range.span.end, work.end) : work.end;
  }
}

std::vector<Span> Ranges::take() {
  for (Open& range : open_) {
    if (std::exchange(range.has_work, false)) closed_.push_back(range.span);
  }
  return std::exchange(closed_, {});
}

void Ranges::open(Open range) {
  if (open_.size() == kMostOpenRanges) {
    open_.erase(open_.begin());
    has_forgotten_ = true;
  }
  range.span.start = range.span.end = last_end_;
  open_.push_back(std::move(range));
}

int Ranges::depth_of(Stack stack) const {
  int depth = 0;
  for (const Open& range : open_) depth += range.number == 0 && range.stack == stack;
  return depth;
}

}  // namespace warplab::sim::runtime
