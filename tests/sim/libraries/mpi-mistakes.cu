// flags: --ranks 2 -lmpi
#include <mpi.h>

#include <cstdio>
#include <vector>

#include "mistakes.h"

constexpr int kCount = 8;
const MPI_Comm kWorld = MPI_COMM_WORLD;
int rank, other;

__global__ void fill(int* x, int value) { x[threadIdx.x] = value; }  // <- kernel: out-of-bounds

// clang-format off
void exchange(int* out, int* in) {
  const bool sends_first = makes("both-send") || makes("both-ssend") || (rank == 0 && !makes("both-receive"));
  if (sends_first && makes("both-ssend")) MPI_Ssend(out, kCount, MPI_INT, other, 0, kWorld);  // <- both-ssend: deadlock
  if (sends_first) MPI_Send(out, kCount, MPI_INT, other, makes("tag") ? 1 : 0, kWorld);  // <- both-send: deadlock
  MPI_Recv(in, makes("short") ? 4 : kCount, makes("type") ? MPI_FLOAT : MPI_INT, other, 0, kWorld, MPI_STATUS_IGNORE);  // <- both-receive: deadlock  <- tag: deadlock  <- short: invalid-call  <- type: invalid-call
  if (!sends_first) MPI_Send(out, makes("bytes") ? 4 * kCount : kCount, MPI_INT, makes("rank") ? 2 : other, 0, kWorld);  // <- rank: invalid-call  <- bytes: out-of-bounds
}

void overlap(int* out, int* in) {
  MPI_Request send, receive;
  MPI_Irecv(in, kCount, MPI_INT, other, 0, kWorld, &receive);  // <- no-wait: missing-sync
  MPI_Isend(out, kCount, MPI_INT, other, makes("poll") ? 1 : 0, kWorld, &send);
  if (makes("reuse")) ++out[0];
  for (int is_done = makes("no-wait"); !is_done;) MPI_Test(&receive, &is_done, MPI_STATUS_IGNORE);  // <- poll: deadlock
  MPI_Wait(&send, MPI_STATUS_IGNORE);  // <- reuse: missing-sync
}

void together(int* out, int* in) {
  if (rank == 0 && makes("order")) MPI_Barrier(kWorld);  // <- order: invalid-call
  MPI_Bcast(in, 2, MPI_INT, makes("root") ? rank : 0, kWorld);  // <- root: invalid-call
  MPI_Gather(out, 2, MPI_INT, in, makes("counts") ? 4 : 2, MPI_INT, 0, kWorld);  // <- counts: invalid-call
  MPI_Allreduce(makes("alias") ? in : out, in, 2, MPI_INT, makes("operations") && rank == 1 ? MPI_MAX : MPI_SUM, kWorld);  // <- operations: invalid-call  <- alias: invalid-call
  MPI_Allreduce(out, in, 2, makes("bitwise") ? MPI_FLOAT : MPI_INT, MPI_BOR, kWorld);  // <- bitwise: invalid-call
  MPI_Datatype pair;
  MPI_Type_contiguous(2, MPI_INT, &pair);
  if (!makes("uncommitted")) MPI_Type_commit(&pair);
  MPI_Bcast(in, 1, pair, 0, makes("swapped") ? static_cast<MPI_Comm>(pair) : kWorld);  // <- uncommitted: invalid-call  <- swapped: invalid-call
  MPI_Type_free(&pair);
}

int on_device() {
  int *out, *in, got = 0;
  cudaMalloc(&out, kCount * sizeof(int));
  cudaMalloc(&in, kCount * sizeof(int));
  fill<<<1, makes("kernel") ? kCount + 1 : kCount>>>(out, rank + 10);
  if (!makes("no-sync")) cudaDeviceSynchronize();
  MPI_Sendrecv(out + makes("overrun"), kCount, MPI_INT, other, 0, in, kCount, MPI_INT, other, 0, kWorld, MPI_STATUS_IGNORE);  // <- no-sync: missing-sync  <- overrun: out-of-bounds
  cudaMemcpy(&got, in + 5, sizeof got, cudaMemcpyDeviceToHost);
  cudaFree(out), cudaFree(in);
  return got;
}

int main(int count, char** arguments) {
  choose_mistake(count, arguments);
  if (makes("no-init")) MPI_Barrier(kWorld);  // <- no-init: invalid-call
  MPI_Init(&count, &arguments);  // <- no-finalize: invalid-call
  MPI_Comm_rank(kWorld, &rank);
  other = 1 - rank;
  std::vector<int> out(kCount, rank), in(kCount);
  exchange(out.data(), in.data());
  overlap(out.data(), in.data());
  together(out.data(), in.data());
  const int got = on_device();
  if (rank == 0 || !makes("skipped")) MPI_Barrier(kWorld);  // <- skipped: deadlock
  if (rank == 0 && makes("unreceived")) MPI_Send(&got, 1, MPI_INT, other, 7, kWorld);  // <- unreceived: invalid-call
  if (makes("window")) MPI_Win_fence(0, MPI_WIN_NULL);  // <- window: unsupported
  if (rank == 1 && makes("abort")) MPI_Abort(kWorld, 5);
  if (rank == 0 || !makes("no-finalize")) MPI_Finalize();
  if (rank == 0) std::puts(got == 11 ? "ok" : "wrong");
}
