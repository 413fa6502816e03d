// A sparse matrix times a vector: CSR with a thread per row, CSR with a warp per row, and ELL.
#include "../arrays.cuh"

constexpr int kRows = 1 << 19, kShortest = 16, kLongest = 48, kBand = 8192, kBlock = 256;

extern "C" __global__ void spmv_csr_scalar(const int* starts, const int* columns,
                                           const float* values, const float* x, float* y,
                                           int rows) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int k = starts[row]; k < starts[row + 1]; k++) sum += values[k] * x[columns[k]];
  y[row] = sum;
}

extern "C" __global__ void spmv_csr_warp(const int* starts, const int* columns, const float* values,
                                         const float* x, float* y, int rows) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  if (row >= rows) return;
  float sum = 0;
  for (int k = starts[row] + lane; k < starts[row + 1]; k += 32) sum += values[k] * x[columns[k]];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
  if (lane == 0) y[row] = sum;
}

// Entry k of a row is at k * rows + row. A negative column marks padding.
extern "C" __global__ void spmv_ell(const int* columns, const float* values, const float* x,
                                    float* y, int rows, int width) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int k = 0; k < width; k++) {
    int column = columns[k * rows + row];
    if (column >= 0) sum += values[k * rows + row] * x[column];
  }
  y[row] = sum;
}

// Returns a random column in a band around the diagonal, wrapping at the edges.
static int columnNear(int row) { return (row + kRows - kBand / 2 + nextRandom() % kBand) % kRows; }

int main() {
  // Both formats have the same row lengths and band, but draw their own entries.
  std::vector<int> offsets(kRows + 1);
  for (int row = 0; row < kRows; row++)
    offsets[row + 1] = offsets[row] + kShortest + nextRandom() % (kLongest - kShortest + 1);
  int* starts = filled<int>(kRows + 1, [&](size_t i) { return offsets[i]; });
  int* columns = filled<int>(offsets[kRows], [&, row = 0](int k) mutable {
    if (k == offsets[row + 1]) row++;
    return columnNear(row);
  });
  int* ell_columns = filled<int>(kRows * kLongest, [&](int i) {
    int row = i % kRows;
    return i / kRows < offsets[row + 1] - offsets[row] ? columnNear(row) : -1;
  });
  float* values = randomFloats(kRows * kLongest);
  float* x = randomFloats(kRows);
  float* y = zeros<float>(kRows);
  spmv_csr_scalar<<<kRows / kBlock, kBlock>>>(starts, columns, values, x, y, kRows);
  spmv_csr_warp<<<kRows * 32 / kBlock, kBlock>>>(starts, columns, values, x, y, kRows);
  spmv_ell<<<kRows / kBlock, kBlock>>>(ell_columns, values, x, y, kRows, kLongest);
  finish(starts, columns, ell_columns, values, x, y);
}
