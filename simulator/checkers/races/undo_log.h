// Keeps each page of global memory as it was before a launch first wrote to it.
#pragma once

#include <vector>

#include "simulator/exec/events/observer.h"

namespace warplab::sim {

class UndoLog : public Observer {
 public:
  static constexpr std::uint32_t kPageBytes = 4096;

  Accesses accesses() const override { return Accesses::Writes; }
  void on_access(const StepView& step, const WarpAccess& access) override;

  // For a page that has not been kept yet.
  void keep(Allocation& array, std::uint32_t page);

  // A log of the same pages, as they are now.
  UndoLog present_state() const;

  void restore() const;
  bool matches_memory() const;
  std::size_t pages() const { return pages_.size(); }

 private:
  struct Page {
    Allocation* array = nullptr;
    std::uint64_t offset = 0;
    std::vector<std::byte> bytes;  // both are empty if nothing had been written there
    std::vector<ByteState> states;

    std::span<std::byte> live_bytes() const;
    std::span<ByteState> live_states() const;
    void save();
  };

  struct Array {
    const Allocation* array = nullptr;
    std::vector<bool> is_saved;  // by page
  };

  void keep(const WarpAccess& access, const Launch& launch, std::vector<bool>& is_saved,
            std::uint32_t page);

  std::vector<Page> pages_;
  std::vector<Array> arrays_;
};

}  // namespace warplab::sim
