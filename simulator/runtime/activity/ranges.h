// The stretches of a program that it has named with NVTX.
//
// The host's own work takes no estimated time. So a range lasts from the start of the first work or
// wait that its thread asked for while it was open, to the end of the last. A mark, or a
// range with nothing in it, comes at the end of all that was asked for before it.
#pragma once

#include <optional>
#include <vector>

#include "simulator/runtime/activity/records.h"

namespace warplab::sim::runtime {

class Ranges {
 public:
  struct Stack {
    std::uint64_t thread = 0, domain = 0;
    bool operator==(const Stack&) const = default;
  };

  // These two return how deep it is nested, from 0.
  int push(Stack stack, Span range);
  std::optional<int> pop(Stack stack);

  // A range that any thread may end, by the number that `start` returns.
  std::uint64_t start(std::uint64_t thread, Span range);
  bool end(std::uint64_t number);

  void mark(Span moment);
  void cover(std::uint64_t thread, const Span& work);

  // Those that are still open are given as far as they have got, and stay open.
  std::vector<Span> take();

 private:
  struct Open {
    Stack stack;
    std::uint64_t number = 0;  // 0 if it was pushed
    Span span;
    bool has_work = false;
  };

  void open(Open range);
  void keep(Span span);
  int depth_of(Stack stack) const;

  std::vector<Open> open_;
  std::vector<Span> closed_;
  double last_end_ = 0;
  std::uint64_t last_number_ = 0;
  bool has_forgotten_ = false;  // so an end may have no start that is known
};

}  // namespace warplab::sim::runtime
