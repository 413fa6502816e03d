// Which thread of which launch last wrote each part of global memory.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "simulator/exec/state/step.h"
#include "simulator/memory/zeroed_buffer.h"

namespace warplab::sim::debug {

// A thread of a launch, in one word. It is 0 where no kernel has written.
class Stamp {
 public:
  static constexpr std::uint64_t kUnknown = UINT64_MAX;

  static std::uint64_t of(int launch, std::uint64_t block, int thread);
  static bool is_of_block(std::uint64_t stamp, int launch, std::uint64_t block);
  static int thread_of(std::uint64_t stamp);

  // "@LAUNCH.BLOCK.THREAD", each a number. Empty for 0, and "?" for kUnknown.
  static std::string show(std::uint64_t stamp);
};

class Writers {
 public:
  void note_store(const StepView& step, const WarpAccess& access);
  void note_overwrite(const Overwrite& row);

  // Forgets the arrays that are gone, and what the host has changed unseen since the last launch.
  void start_launch(Memory& memory);
  void end_launch(Memory& memory);

  std::uint64_t stamp_at(Address array, std::uint64_t offset) const;

 private:
  struct Table {
    std::uint64_t unit = 0;   // bytes for each stamp, by the first store
    std::uint64_t count = 0;  // 0 for an array that is too large to follow
    ZeroedBuffer stamps;
    std::vector<std::byte> as_left;  // by the last launch, if the host may write the array unseen

    void set(std::uint64_t offset, std::uint64_t size, std::uint64_t stamp) const;
  };

  std::map<Address, Table> tables_;
};

}  // namespace warplab::sim::debug
