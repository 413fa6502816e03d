// Says where the tainted bytes in memory came from. Copying a value that nothing has set is no
// mistake until the value is used, which may be in a later kernel or on the host. So the table
// lasts as long as the device, and each such byte's `ByteState` is a number in it.
#pragma once

#include <algorithm>
#include <vector>

#include "simulator/exec/state/taints.h"

namespace warplab::sim {

class TaintSources {
 public:
  struct Source {
    SourceLocation where;  // of the first read
    TaintCause cause = TaintCause::UnwrittenMemory;
    Space space = Space::Global;
    bool computed = false;
    bool may_be_padding = false;
    bool in_library = false;  // a library's own scratch, which it may leave partly unset

    bool operator==(const Source&) const = default;
  };

  // The source's state, and whether it is new. Once all are taken, copies are simply unwritten.
  std::pair<ByteState, bool> state_for(const Source& source) {
    const auto known = std::ranges::find(sources_, source);
    if (known != sources_.end()) return {known - sources_.begin() + 1, false};
    if (sources_.size() + 1 == kWritten) return {kNeverWritten, false};
    sources_.push_back(source);
    return {sources_.size(), true};
  }

  const Source* find(ByteState state) const {
    return state != kNeverWritten && state <= sources_.size() ? &sources_[state - 1] : nullptr;
  }

 private:
  std::vector<Source> sources_;
};

}  // namespace warplab::sim
