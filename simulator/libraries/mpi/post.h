// One send, receive, probe or share of a collective, as the supervisor keeps it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "simulator/libraries/mpi/messages.h"
#include "simulator/report/finding.h"
#include "simulator/runtime/work/library_work.h"

namespace warplab::sim::libraries::mpi {

using Locate = std::function<SourceLocation()>;  // slow, so it is called only for a finding

struct Post : Posting {
  int rank = 0;
  Locate where;
  std::vector<Member> members;
  runtime::SharedBytes sent, received;

  bool is_complete = false;
  bool is_cut_short = false;
  bool is_taken = false;
  int source = 0, source_tag = 0;  // of the message that it has met
  std::uint64_t source_bytes = 0;

  // For a send that had to be buffered: what to say if it is received after all.
  std::optional<Finding> if_received;

  std::string name() const { return function.data(); }
};

using SharedPost = std::shared_ptr<Post>;

// What one rank is doing, when none can go on.
struct Standstill {
  int rank = 0;
  std::string function;  // empty if it has ended
  SourceLocation where;
  SharedPost awaited;
};

}  // namespace warplab::sim::libraries::mpi
