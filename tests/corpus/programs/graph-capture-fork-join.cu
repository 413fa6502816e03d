// flags: -arch=sm_90
// A graph captured from two streams that fork and join, launched twice with new input in the pinned
// buffer.
#include <cstdio>
#include <cstdlib>

#define CHECK(call) check((call), __LINE__)
static void check(cudaError_t err, int line) {
  if (err == cudaSuccess) return;
  printf("CUDA error at line %d: %s\n", line, cudaGetErrorString(err));
  exit(1);
}

template <class T>
static unsigned checksum(const T* values, int count) {
  unsigned h = 0;
  for (int i = 0; i < count; i++) h = h * 1000003u + (unsigned)(long long)values[i];
  return h;
}

constexpr int N = 512, BLOCK = 128, BYTES = N * sizeof(int);

__device__ int globalId() { return blockIdx.x * blockDim.x + threadIdx.x; }
__global__ void scale(const int* in, int* out, int factor) {
  out[globalId()] = factor * in[globalId()];
}
__global__ void addReversed(const int* in, int* out) { out[globalId()] += in[N - 1 - globalId()]; }
__global__ void combine(const int* a, const int* b, int* total) {
  total[globalId()] += a[globalId()] - b[globalId()];
}

int main() {
  int *input, *result, *in, *left, *right, *total;
  for (int** p : {&input, &result}) CHECK(cudaMallocHost(p, BYTES));
  for (int** p : {&in, &left, &right, &total}) CHECK(cudaMalloc(p, BYTES));
  cudaStream_t trunk, branch;
  cudaEvent_t forked, joined;
  for (cudaStream_t* s : {&trunk, &branch}) CHECK(cudaStreamCreate(s));
  for (cudaEvent_t* e : {&forked, &joined})
    CHECK(cudaEventCreateWithFlags(e, cudaEventDisableTiming));
  for (int i = 0; i < N; i++) input[i] = result[i] = -1;
  CHECK(cudaMemsetAsync(total, 0, BYTES, trunk));
  CHECK(cudaStreamSynchronize(trunk));

  cudaGraph_t graph;
  CHECK(cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal));
  CHECK(cudaMemcpyAsync(in, input, BYTES, cudaMemcpyHostToDevice, trunk));
  CHECK(cudaEventRecord(forked, trunk));
  CHECK(cudaStreamWaitEvent(branch, forked));
  scale<<<N / BLOCK, BLOCK, 0, trunk>>>(in, left, 3);
  CHECK(cudaMemsetAsync(right, 0, BYTES, branch));
  addReversed<<<N / BLOCK, BLOCK, 0, branch>>>(in, right);
  CHECK(cudaEventRecord(joined, branch));
  CHECK(cudaStreamWaitEvent(trunk, joined));
  combine<<<N / BLOCK, BLOCK, 0, trunk>>>(left, right, total);
  CHECK(cudaMemcpyAsync(result, total, BYTES, cudaMemcpyDeviceToHost, trunk));
  CHECK(cudaStreamEndCapture(trunk, &graph));
  size_t nodes = 0;
  CHECK(cudaGraphGetNodes(graph, nullptr, &nodes));
  printf("nodes %zu, result before any launch %d\n", nodes, result[7]);

  cudaGraphExec_t exec;
  CHECK(cudaGraphInstantiate(&exec, graph, 0));
  for (int launch = 1; launch <= 2; launch++) {
    for (int i = 0; i < N; i++) input[i] = i * (10 * launch + 7) % 101;
    CHECK(cudaGraphLaunch(exec, trunk));
    CHECK(cudaStreamSynchronize(trunk));
    printf("launch %d: %08x sample %d\n", launch, checksum(result, N), result[7]);
  }
  cudaGraphExecDestroy(exec);
  cudaGraphDestroy(graph);
  cudaEventDestroy(forked);
  cudaEventDestroy(joined);
  cudaStreamDestroy(trunk);
  cudaStreamDestroy(branch);
  cudaFreeHost(input);
  cudaFreeHost(result);
  cudaFree(in);
  cudaFree(left);
  cudaFree(right);
  cudaFree(total);
  return 0;
}
