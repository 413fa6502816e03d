// expect: uninitialized-read
// Each half of the warp reads its own row, and the second row's end is unwritten. FIXED repairs it.
#include "support.cuh"

__global__ void run(int* data) {
  __shared__ int tile[2][17];
  const int row = threadIdx.y;
  const int col = threadIdx.x;
  if (kFixed || row == 0 || col < 15) tile[row][col] = data[row * 16 + col];
  __syncthreads();
  const int sum = tile[row][col] + tile[row][1];  // <- here
  if (sum == 31 + 17) data[100] = row * 16 + col;
}

int main() {
  return check([](int* data) { run<<<1, dim3(16, 2)>>>(data); }, 100, 31);
}
