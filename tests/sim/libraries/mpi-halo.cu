// flags: --ranks 3 -lmpi
// Each rank smooths some columns of a grid, and trades its edges straight from device memory.
#include <mpi.h>

#include <cstdio>
#include <utility>
#include <vector>

constexpr int kRows = 5, kColumns = 6, kWidth = kColumns + 2, kSteps = 4;

__global__ void smooth(const int* in, int* out) {
  const int at = threadIdx.y * kWidth + threadIdx.x + 1;
  out[at] = in[at - 1] + in[at] + in[at + 1];
}

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  int rank, size;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Datatype column;
  MPI_Type_vector(kRows, 1, kWidth, MPI_INT, &column);
  MPI_Type_commit(&column);
  std::vector<int> grid(kRows * kWidth);
  for (int row = 0; row < kRows; ++row) grid[row * kWidth + 1 + row] = rank + 1;
  const size_t bytes = grid.size() * sizeof(int);
  int *now, *next;
  cudaMalloc(&now, bytes);
  cudaMalloc(&next, bytes);
  cudaMemcpy(now, grid.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemset(next, 0, bytes);
  const int left = (rank + size - 1) % size, right = (rank + 1) % size;
  for (int step = 0; step < kSteps; ++step) {
    cudaDeviceSynchronize();
    MPI_Request requests[4];
    MPI_Irecv(now, 1, column, left, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(now + kColumns + 1, 1, column, right, 1, MPI_COMM_WORLD, &requests[1]);
    MPI_Isend(now + kColumns, 1, column, right, 0, MPI_COMM_WORLD, &requests[2]);
    MPI_Isend(now + 1, 1, column, left, 1, MPI_COMM_WORLD, &requests[3]);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
    smooth<<<1, dim3(kColumns, kRows)>>>(now, next);
    std::swap(now, next);
  }
  cudaDeviceSynchronize();
  MPI_Allreduce(now, next, grid.size(), MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  cudaMemcpy(grid.data(), next, bytes, cudaMemcpyDeviceToHost);
  int total = 0;
  for (int at = 0; at < kRows * kWidth; ++at)
    total += at % kWidth % (kWidth - 1) != 0 ? grid[at] : 0;
  // Each step triples the total, if nothing is lost at the edges.
  if (rank == 0) std::puts(total == kRows * size * (size + 1) / 2 * 81 ? "ok" : "wrong");
  cudaFree(now);
  cudaFree(next);
  MPI_Type_free(&column);
  MPI_Finalize();
}
