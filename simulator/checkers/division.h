// Warns of a division by zero. A GPU does not trap on one, so it is easily missed.
#pragma once

#include <map>
#include <optional>

#include "simulator/checkers/checker.h"

namespace warplab::sim {

struct Step;

class DivisionChecker {
 public:
  // Before the instruction runs.
  void on_division(const Step& step);

  // Float code may divide by zero and drop the result, so that counts only once its block writes
  // an infinity or a NaN to global memory.
  bool watches_output() const { return !float_divisions_.empty(); }
  void on_output(const Step& step, const WarpAccess& access);

 private:
  std::uint64_t block_ = 0;
  std::map<std::uint16_t, std::uint32_t> float_divisions_;  // each thread's first, by zero
};

}  // namespace warplab::sim
