// flags: -arch=sm_90
// Clusters of four blocks, fixed at compile time. Each block reads one neighbour's shared memory
// and writes the other's.
#include <cooperative_groups.h>

#include <cstdio>
#include <cstdlib>
namespace cg = cooperative_groups;

#define CHECK(call) check((call), __LINE__)
static void check(cudaError_t err, int line) {
  if (err == cudaSuccess) return;
  printf("CUDA error at line %d: %s\n", line, cudaGetErrorString(err));
  exit(1);
}

template <class T>
static T* upload(const T* host, size_t count) {
  T* device;
  CHECK(cudaMalloc(&device, count * sizeof(T)));
  CHECK(cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

template <class T>
static unsigned checksum(const T* values, int count) {
  unsigned h = 0;
  for (int i = 0; i < count; i++) h = h * 1000003u + (unsigned)(long long)values[i];
  return h;
}

constexpr int BLOCK = 64, CLUSTER = 4, BLOCKS = 3 * CLUSTER, N = BLOCKS * BLOCK;

__global__ void __cluster_dims__(CLUSTER, 1, 1) exchange(const int* in, int* out) {
  __shared__ int tile[BLOCK], inbox[BLOCK];
  cg::cluster_group cluster = cg::this_cluster();
  const int t = threadIdx.x, i = blockIdx.x * BLOCK + t, rank = cluster.block_rank(),
            size = cluster.num_blocks();
  tile[t] = in[i];
  cluster.sync();
  const int* next = cluster.map_shared_rank(tile, (rank + 1) % size);
  int* previous = cluster.map_shared_rank(inbox, (rank + size - 1) % size);
  out[i] = next[BLOCK - 1 - t];
  previous[(t + 5) % BLOCK] = 2 * tile[t] + rank;
  cluster.sync();
  out[N + i] = inbox[t];
  out[2 * N + i] = cg::this_grid().cluster_rank() * 1000 + cluster.thread_rank();
}

int main() {
  const char* names[3] = {"read", "written", "ranks"};
  static int in[N], out[3][N];
  for (int i = 0; i < N; i++) in[i] = i * 59 % 773;
  int *d_in = upload(in, N), *d_out;
  CHECK(cudaMalloc(&d_out, sizeof out));
  exchange<<<BLOCKS, BLOCK>>>(d_in, d_out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
  for (int c = 0; c < 3; c++)
    printf("%s: %08x samples %d %d\n", names[c], checksum(out[c], N), out[c][1], out[c][500]);
  cudaFree(d_in);
  cudaFree(d_out);
  return 0;
}
