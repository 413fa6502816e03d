// flags: -arch=sm_90 -rdc=true -lcudadevrt
// Each parent thread launches a child sized for its own row. Two tail launches then run in order,
// after them all.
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

constexpr int ROWS = 8, COLS = 100;

struct Table {
  int factors[ROWS], cells[ROWS][COLS], sums[COLS], total;
};

__global__ void fillRow(Table* table, int row, int length) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < length) table->cells[row][i] = table->factors[row] * i + gridDim.x;
}

__global__ void sumColumns(Table* table) {
  int sum = 0;
  for (int row = 0; row < ROWS; row++) sum += (row + 1) * table->cells[row][threadIdx.x];
  table->sums[threadIdx.x] = sum;
}

__global__ void sumAll(Table* table) { atomicAdd(&table->total, table->sums[threadIdx.x]); }

__global__ void parent(Table* table) {
  const int row = threadIdx.x, length = 9 + 13 * row;
  table->factors[row] = row * row - 5;
  fillRow<<<(length + 31) / 32, 32, 0, cudaStreamFireAndForget>>>(table, row, length);
  if (row == 0) {
    sumColumns<<<1, COLS, 0, cudaStreamTailLaunch>>>(table);
    sumAll<<<1, COLS, 0, cudaStreamTailLaunch>>>(table);
  }
}

int main() {
  Table table, *d_table;
  CHECK(cudaMalloc(&d_table, sizeof table));
  CHECK(cudaMemset(d_table, 0, sizeof table));
  parent<<<1, ROWS>>>(d_table);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(&table, d_table, sizeof table, cudaMemcpyDeviceToHost));
  printf("row 3: %08x row 7: %08x\n", checksum(table.cells[3], COLS),
         checksum(table.cells[7], COLS));
  printf("columns %08x sample %d\ntotal %d\n", checksum(table.sums, COLS), table.sums[40],
         table.total);
  CHECK(cudaFree(d_table));
  return 0;
}
