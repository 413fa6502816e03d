// expect: use-after-free
// flags: -G
// A view points into a struct passed by value, and is read after another call has reused the stack.
#include <cstdio>
struct Row {
  int cells[4];
};
struct View {
  const int* cells;
};

#ifdef FIXED
__device__ View viewOf(const Row& row) { return {row.cells}; }
#else
__device__ View viewOf(Row row) { return {row.cells}; }
#endif

__device__ int cellOf(View view, int k) {
  int order[4] = {3, 2, 1, 0};
  return view.cells[order[k]];  // <- here
}

__global__ void reverse(int* out) {
  Row row = {{10, 20, 30, 40}};
  out[threadIdx.x] = cellOf(viewOf(row), threadIdx.x);
}

int main() {
  int out[4], *d_out;
  cudaMalloc(&d_out, sizeof out);
  reverse<<<1, 4>>>(d_out);
  cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  cudaFree(d_out);
  puts(out[0] == 40 && out[3] == 10 ? "ok" : "wrong");
}
