// A rank's side of a transfer. What it sends is read when it starts, and what it receives is
// written only when it has been waited for, so a missing wait shows.
#pragma once

#include <optional>

#include "simulator/libraries/mpi/client/datatypes.h"

namespace warplab::sim::libraries::mpi {

struct Transfer {
  PostId id = 0;             // 0 for one with MPI_PROC_NULL, which is complete at once
  std::size_t capacity = 0;  // in bytes
  std::vector<int> members;  // by which a source is named
  std::function<void(std::span<const std::byte>)> on_finish;
};

PostId post(Posting posting, const Bytes& sent = {}, std::span<const Member> members = {});

// The index of one that is complete. Other ranks run meanwhile, or once if this only polls.
std::optional<std::size_t> await_any(const std::vector<PostId>& ids, bool only_polls);

// Waits for it, and delivers what it has received.
void finish(const Transfer& transfer, MPI_Status* status = MPI_STATUS_IGNORE);
void detach(PostId id);

MPI_Request request_for(Transfer transfer);
// For a persistent request, which each MPI_Start starts anew.
MPI_Request request_for(std::function<Transfer()> start);

// One rank's share of a collective call. Ranks are the communicator's own.
class Collective {
 public:
  explicit Collective(const Communicator& comm, std::optional<int> root = {}, int operation = 0);

  void send(int rank, const Buffer& buffer) { send(rank, rank + 1, buffer); }
  void send(int first, int end, const Buffer& buffer);  // to each of these ranks
  void receive(int rank, const Buffer& buffer);

  // What arrives goes into the buffers, unless `combine` takes it all instead, in rank order.
  Transfer start(std::function<void(std::span<const std::byte>)> combine = {});

 private:
  Posting posting_;
  std::vector<Member> members_;
  std::vector<Buffer> receiving_;
  Bytes sent_;
};

// Fails if a rank sends from the very buffer that it receives into.
void require_apart(const Buffer& sent, const Buffer& received, const char* advice);

}  // namespace warplab::sim::libraries::mpi
