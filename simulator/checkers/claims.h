// Tells whether blocks that run at the same time keep to their own parts of global memory.
//
// It is stricter than the race checker, and words nothing: whatever it lets pass is no race, and
// gives the same result in any order of blocks.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include "simulator/checkers/races/undo_log.h"
#include "simulator/exec/state/step.h"

namespace warplab::sim {

// Who has used each cell of each array. Any thread may call it.
class Claims {
 public:
  struct Array {
    Array(Allocation& allocation, std::uint32_t access_bytes);

    struct Page {
      std::atomic_flag is_locked;  // guards its cells too
      bool is_kept = false;
    };

    Allocation& allocation;
    const int shift;  // from an offset to its cell
    ZeroedBuffer cells;
    std::vector<Page> pages;
  };

  Array& of(Allocation& allocation, std::uint32_t access_bytes);

  // Reads of an array that no store was expected to reach are not claimed.
  void note_unclaimed_read(const Allocation& allocation);
  bool has_missed_reads();

  void expect_dense();

 private:
  std::mutex mutex_;
  std::map<const Allocation*, Array> arrays_;
  std::set<const Allocation*> read_unclaimed_;
};

// In a share, it throws NeedsOneCore and keeps what is overwritten. Otherwise it only takes note.
class Claimant : public Observer {
 public:
  Claimant(const Launch& launch, Claims& claims) : launch_(launch), claims_(claims) {}

  void on_block_start(const Block& block) override;
  void on_barrier_release(const Block& block, int barrier) override;
  void on_access(const StepView& step, const WarpAccess& access) override {
    if (access.space == Space::Global && !has_objected_) claim(step, access);
  }
  void on_reads(const StepView&, const WarpAccess&, const ReadSeries&) override {}
  void on_taint_source(const StepView&, const TaintOrigin&, ByteState) override {
    object_in_share();
  }
  void on_builtin_call(const StepView&) override { object(); }
  void on_fault(const StepView&, const Fault&) override { object(); }
  void on_abort(const Abort&) override { object(); }

  bool has_objected() const { return has_objected_; }
  void undo() const { undo_.restore(); }

 private:
  struct Known {
    Claims::Array* array = nullptr;
    bool is_read_unclaimed = false;
  };

  void claim(const StepView& step, const WarpAccess& access);
  bool claim_in_page(const StepView& step, const WarpAccess& access, Claims::Array& array,
                     LaneMask lanes);
  void object_in_share() const;
  void object();

  const Launch& launch_;
  Claims& claims_;
  std::vector<Known> known_;           // by the array's number
  std::vector<std::uint32_t> phases_;  // barriers passed, by the block's slot
  UndoLog undo_;
  bool has_objected_ = false;
};

}  // namespace warplab::sim
