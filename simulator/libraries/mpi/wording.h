// The findings about ranks and their messages.
#pragma once

#include <span>

#include "simulator/libraries/mpi/post.h"

namespace warplab::sim::libraries::mpi {

// "rank 2", "ranks 0, 1 and 3", "ranks 0 to 7"
std::string named_ranks(const std::vector<int>& ranks);

Finding deadlock(std::span<const Standstill> ranks, std::span<const SharedPost> unmatched_sends);
Finding needs_buffering(std::span<const Standstill> ranks, const Post& send);
Finding truncated(const Post& send, const Post& receive);
Finding types_differ(const Post& send, const Piece& sent, const Post& receive, const Piece& wanted);
Finding never_received(const Post& send);
Finding never_awaited(const Post& post);
Finding never_finalized(int rank, SourceLocation init);

// Nothing if the two ranks agree on the call, its root and its operation.
std::optional<Finding> collectives_differ(const Post& first, const Post& second);
Finding amounts_differ(const Post& send, const Piece& sent, const Post& receive,
                       const Piece& wanted);

}  // namespace warplab::sim::libraries::mpi
