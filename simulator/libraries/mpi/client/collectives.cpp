// The collective calls that only move data.
#include "simulator/libraries/mpi/client/transfer.h"

namespace warplab::sim::libraries::mpi {
namespace {

// An array with a part for each rank. It is looked at only in a rank where it matters.
struct Parts {
  const void* start;
  MPI_Datatype type;
  int count = 0;  // of each, unless there are lists
  const int *counts = nullptr, *starts = nullptr;

  bool is_in_place() const { return start == MPI_IN_PLACE; }

  Buffer of(int rank) const {
    const Buffer all(start, 0, type);
    if (counts != nullptr) return all.part(starts[rank], counts[rank]);
    return all.part(MPI_Aint{rank} * count, count);
  }
};

Transfer broadcast(const Buffer& buffer, int root, MPI_Comm handle) {
  const Communicator& comm = communicators()[handle];
  Collective call(comm, root);
  if (comm.rank == root) call.send(0, comm.size(), buffer);
  call.receive(root, buffer);
  return comm.rank == root ? call.start([](std::span<const std::byte>) {}) : call.start();
}

// With no root, every rank receives.
int gather(const char* function, const Parts& own, const Parts& all, std::optional<int> root,
           MPI_Comm handle) {
  return guarded(function, [&] {
    const Communicator& comm = communicators()[handle];
    Collective call(comm, root);
    const bool receives = root.value_or(comm.rank) == comm.rank;
    const Buffer sent = receives && own.is_in_place() ? all.of(comm.rank) : own.of(0);
    call.send(root.value_or(0), root ? *root + 1 : comm.size(), sent);
    for (int rank = 0; receives && rank < comm.size(); ++rank) call.receive(rank, all.of(rank));
    finish(call.start());
  });
}

int scatter(const char* function, const Parts& all, const Parts& own, int root, MPI_Comm handle) {
  return guarded(function, [&] {
    const Communicator& comm = communicators()[handle];
    Collective call(comm, root);
    const bool keeps_own = comm.rank == root && own.is_in_place();
    for (int rank = 0; comm.rank == root && rank < comm.size(); ++rank) {
      if (rank != root || !keeps_own) call.send(rank, all.of(rank));
    }
    if (!keeps_own) call.receive(root, own.of(0));
    finish(call.start());
  });
}

int all_to_all(const char* function, const Parts& out, const Parts& in, MPI_Comm handle) {
  return guarded(function, [&] {
    const Communicator& comm = communicators()[handle];
    Collective call(comm);
    for (int rank = 0; rank < comm.size(); ++rank) {
      call.send(rank, (out.is_in_place() ? in : out).of(rank));
      call.receive(rank, in.of(rank));
    }
    finish(call.start());
  });
}

}  // namespace

extern "C" {

int MPI_Barrier(MPI_Comm comm) {
  return guarded(__func__, [&] { finish(Collective(communicators()[comm]).start()); });
}

int MPI_Ibarrier(MPI_Comm comm, MPI_Request* request) {
  return guarded(__func__, [&] {
    result_at(request) = request_for(Collective(communicators()[comm]).start());
  });
}

int MPI_Bcast(void* buffer, int count, MPI_Datatype type, int root, MPI_Comm comm) {
  return guarded(__func__, [&] { finish(broadcast({buffer, count, type}, root, comm)); });
}

int MPI_Ibcast(void* buffer, int count, MPI_Datatype type, int root, MPI_Comm comm,
               MPI_Request* request) {
  return guarded(__func__, [&] {
    result_at(request) = request_for(broadcast({buffer, count, type}, root, comm));
  });
}

int MPI_Gather(const void* sent, int send_count, MPI_Datatype send_type, void* received, int count,
               MPI_Datatype type, int root, MPI_Comm comm) {
  return gather(__func__, {sent, send_type, send_count}, {received, type, count}, root, comm);
}

int MPI_Gatherv(const void* sent, int send_count, MPI_Datatype send_type, void* received,
                const int counts[], const int starts[], MPI_Datatype type, int root,
                MPI_Comm comm) {
  return gather(__func__, {sent, send_type, send_count}, {received, type, 0, counts, starts}, root,
                comm);
}

int MPI_Allgather(const void* sent, int send_count, MPI_Datatype send_type, void* received,
                  int count, MPI_Datatype type, MPI_Comm comm) {
  return gather(__func__, {sent, send_type, send_count}, {received, type, count}, {}, comm);
}

int MPI_Allgatherv(const void* sent, int send_count, MPI_Datatype send_type, void* received,
                   const int counts[], const int starts[], MPI_Datatype type, MPI_Comm comm) {
  return gather(__func__, {sent, send_type, send_count}, {received, type, 0, counts, starts}, {},
                comm);
}

int MPI_Scatter(const void* sent, int send_count, MPI_Datatype send_type, void* received, int count,
                MPI_Datatype type, int root, MPI_Comm comm) {
  return scatter(__func__, {sent, send_type, send_count}, {received, type, count}, root, comm);
}

int MPI_Scatterv(const void* sent, const int send_counts[], const int starts[],
                 MPI_Datatype send_type, void* received, int count, MPI_Datatype type, int root,
                 MPI_Comm comm) {
  return scatter(__func__, {sent, send_type, 0, send_counts, starts}, {received, type, count}, root,
                 comm);
}

int MPI_Alltoall(const void* sent, int send_count, MPI_Datatype send_type, void* received,
                 int count, MPI_Datatype type, MPI_Comm comm) {
  return all_to_all(__func__, {sent, send_type, send_count}, {received, type, count}, comm);
}

int MPI_Alltoallv(const void* sent, const int send_counts[], const int send_starts[],
                  MPI_Datatype send_type, void* received, const int counts[], const int starts[],
                  MPI_Datatype type, MPI_Comm comm) {
  return all_to_all(__func__, {sent, send_type, 0, send_counts, send_starts},
                    {received, type, 0, counts, starts}, comm);
}

}  // extern "C"
}  // namespace warplab::sim::libraries::mpi
