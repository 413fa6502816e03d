// Matches sends with receives, and the ranks' shares of each collective, by MPI's rules of order.
//
// It is as strict as MPI allows. A send is complete only once it has met its receive, and a
// collective only once every member has called it. So a program that works here cannot hang for
// want of buffers.
#pragma once

#include <deque>
#include <map>

#include "simulator/libraries/mpi/post.h"
#include "simulator/report/report.h"

namespace warplab::sim::libraries::mpi {

class Exchange {
 public:
  explicit Exchange(Report& report) : report_(report) {}

  void add(const SharedPost& post);

  // Ranks have disagreed on a collective, so there is no right way to go on.
  bool is_broken() const { return is_broken_; }

  const std::vector<SharedPost>& unmatched_sends() const { return sends_; }

 private:
  void add_send(const SharedPost& send);
  void add_receive(const SharedPost& receive);
  void add_share(const SharedPost& share);
  void meet(Post& send, Post& receive);
  void complete(const std::vector<SharedPost>& shares);
  void check_types(const Post& send, const Piece& sent, const Post& receive, const Piece& wanted);

  // By context and first member. Communicators from one split share a context, but no member.
  using Communicator = std::pair<int, int>;

  Report& report_;
  std::vector<SharedPost> sends_, receives_;  // those unmatched, oldest first
  std::map<Communicator, std::vector<std::deque<SharedPost>>> shares_;  // a queue for each member
  bool is_broken_ = false;
};

}  // namespace warplab::sim::libraries::mpi
