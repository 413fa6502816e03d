// A pipelined loop's last prefetch reads the next thread's element, which is being written, and
// never uses it.
#include <cstdio>
const int THREADS = 128, N = THREADS * 6;

__global__ void triple(int* a, int chunk) {
  int first = (blockIdx.x * blockDim.x + threadIdx.x) * chunk;
  int next = a[first];
  for (int i = first; i < first + chunk; i++) {
    int current = next;
    next = a[(i + 1) % N];
    a[i] = 3 * current;
  }
}

int main() {
  int* a;
  cudaMallocManaged(&a, N * sizeof(int));
  for (int i = 0; i < N; i++) a[i] = i;
  triple<<<2, THREADS / 2>>>(a, N / THREADS);
  cudaDeviceSynchronize();
  bool good = true;
  for (int i = 0; i < N; i++) good = good && a[i] == 3 * i;
  cudaFree(a);
  puts(good ? "ok" : "wrong");
}
