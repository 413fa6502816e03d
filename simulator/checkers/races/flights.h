// The bytes that unfinished copies and products still use. No barrier makes it safe to touch them.
#pragma once

#include <unordered_map>
#include <vector>

#include "simulator/checkers/findings/context.h"

namespace warplab::sim {

class Flights {
 public:
  explicit Flights(const CheckContext& context)
      : launch_(context.launch), findings_(context.findings) {}

  void start_block(const Block& block);

  // Reports an access that meets unfinished work, and then returns true. Notes it if it starts
  // some.
  bool check(const StepView& step, const WarpAccess& access);

  void land(const WarpAccess& access);

 private:
  static constexpr std::uint32_t kCellBytes = 4;

  struct Cell {
    std::uint16_t users = 0;
    std::uint16_t thread = 0;  // of the latest
    std::uint32_t pc = 0;
    std::uint32_t value = 0;  // that a copy brings
  };

  struct BlockCells {
    std::vector<Cell> cells;
    std::uint64_t users = 0;
  };

  static bool stays_in_flight(const WarpAccess& access);
  void for_each_cell(const WarpAccess& access, auto visit);
  void report(const StepView& step, const WarpAccess& access, int lane, const Cell& cell);

  const Launch& launch_;
  LaunchFindings& findings_;
  std::vector<BlockCells> blocks_;            // by slot
  std::unordered_map<Address, Cell> global_;  // only those in use
};

}  // namespace warplab::sim
