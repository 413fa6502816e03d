// K-means assignment: points as rows, as columns, in registers, and with shared centres.
#include "../arrays.cuh"

constexpr int kPoints = 1 << 20, kDims = 16, kCentres = 48, kBlock = 256;

// Coordinate d of the point is point[d * stride].
__device__ __forceinline__ int nearest(const float* point, int stride, const float* centres,
                                       int count, int dims) {
  int best = 0;
  float least = INFINITY;
  for (int c = 0; c < count; c++) {
    float distance = 0;
    for (int d = 0; d < dims; d++) {
      float gap = point[d * stride] - centres[c * dims + d];
      distance += gap * gap;
    }
    if (distance < least) {
      least = distance;
      best = c;
    }
  }
  return best;
}

extern "C" __global__ void kmeans_rows(const float* points, const float* centres, int* labels,
                                       int n, int count, int dims) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) labels[i] = nearest(points + i * dims, 1, centres, count, dims);
}

extern "C" __global__ void kmeans_columns(const float* points, const float* centres, int* labels,
                                          int n, int count, int dims) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) labels[i] = nearest(points + i, n, centres, count, dims);
}

extern "C" __global__ void kmeans_registers(const float* points, const float* centres, int* labels,
                                            int n, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float point[kDims];
  for (int d = 0; d < kDims; d++) point[d] = points[d * n + i];
  labels[i] = nearest(point, 1, centres, count, kDims);
}

// Requires count <= kCentres.
extern "C" __global__ void kmeans_shared(const float* points, const float* centres, int* labels,
                                         int n, int count) {
  __shared__ float staged[kCentres * kDims];
  for (int k = threadIdx.x; k < count * kDims; k += blockDim.x) staged[k] = centres[k];
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float point[kDims];
  for (int d = 0; d < kDims; d++) point[d] = points[d * n + i];
  labels[i] = nearest(point, 1, staged, count, kDims);
}

int main() {
  float* points = randomFloats(kPoints * kDims);
  float* centres = randomFloats(kCentres * kDims);
  int* labels = zeros<int>(kPoints);
  int grid = kPoints / kBlock;
  kmeans_rows<<<grid, kBlock>>>(points, centres, labels, kPoints, kCentres, kDims);
  kmeans_columns<<<grid, kBlock>>>(points, centres, labels, kPoints, kCentres, kDims);
  kmeans_registers<<<grid, kBlock>>>(points, centres, labels, kPoints, kCentres);
  kmeans_shared<<<grid, kBlock>>>(points, centres, labels, kPoints, kCentres);
  finish(points, centres, labels);
}
