// The memory that queued work uses until the host has waited for it. Pages that the host must not
// touch meanwhile are protected in the program, so that a touch comes to the server as a fault.
#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "simulator/exec/events/observer.h"
#include "simulator/runtime/host/program_link.h"
#include "simulator/runtime/queue/byte_set.h"
#include "simulator/runtime/queue/streams.h"

namespace warplab::sim::runtime {

struct Use {
  Ticket ticket;
  AccessKind kind = AccessKind::Load;
  ByteSet bytes;
  Site site = kUnknownSite;
  std::string_view function;       // the runtime's
  std::string_view kernel;         // for a launch
  std::uint64_t graph_launch = 0;  // for a node: which launch of a graph, from 1
};

struct Conflict {
  Use earlier;
  std::uint64_t offset = 0;
};

class PendingWork {
 public:
  PendingWork(const Streams& streams, ProgramLink& link) : streams_(streams), link_(link) {}

  // Records the work last queued. Returns work in another stream that it may collide with.
  std::optional<Conflict> add(const Allocation& array, Use use);

  // Work that the host may collide with by touching these bytes now.
  std::optional<Conflict> host_conflict(const Allocation& array, const ByteSet& bytes,
                                        bool writes) const;

  // Brings the program's page protection up to date.
  void protect_pages();

  // How a page was last protected.
  protocol::PageMode mode_at(const Allocation& array, Address address) const;

  // Lifts the protection of a whole array until the next `protect_pages`.
  void open(const Allocation& array);

  // Lifts it from some pages until the array's work changes.
  void open(const Allocation& array, Address begin, Address end);

  void forget(const Allocation& array);

 private:
  struct Array {
    std::vector<Use> uses;
    Address base = 0;
    Address guard_begin = 0, guard_end = 0;  // the pages that are its alone, if the host sees it
    std::vector<protocol::PageChange> guards;
    bool has_holes = false;  // some of `guards` has been lifted
  };

  void drop_finished(Array& array) const;
  void update_guards(Array& array);
  void lift_guards(Array& array);

  const Streams& streams_;
  ProgramLink& link_;
  std::map<Address, Array> arrays_;
  std::set<Address> guarded_, changed_;
  std::uint64_t waits_seen_ = 0;
  std::size_t runs_kept_ = 0;
};

}  // namespace warplab::sim::runtime
