// Exclusive scan in a block: Hillis-Steele, Blelloch with and without bank conflicts, shuffles.
#include "../arrays.cuh"

constexpr int kCount = 1 << 25, kTile = 512;

extern "C" __global__ void scan_hillis_steele(const int* in, int* out) {
  __shared__ int sums[2][kTile];
  int t = threadIdx.x, i = blockIdx.x * kTile + t, from = 0, value = in[i];
  sums[0][t] = value;
  __syncthreads();
  for (int step = 1; step < kTile; step *= 2) {
    sums[1 - from][t] = sums[from][t] + (t >= step ? sums[from][t - step] : 0);
    from = 1 - from;
    __syncthreads();
  }
  out[i] = sums[from][t] - value;
}

// Scans kTile values with kTile / 2 threads, leaving kPad unused words after every 32.
template <int kPad>
__device__ void blelloch(const int* in, int* out) {
  __shared__ int sums[kTile + kPad * kTile / 32];
  auto at = [&](int i) -> int& { return sums[i + kPad * (i >> 5)]; };
  int t = threadIdx.x, start = blockIdx.x * kTile;
  at(t) = in[start + t];
  at(t + kTile / 2) = in[start + t + kTile / 2];
  for (int step = 1; step < kTile; step *= 2) {
    __syncthreads();
    int right = 2 * step * (t + 1) - 1;
    if (right < kTile) at(right) += at(right - step);
  }
  if (t == 0) at(kTile - 1) = 0;
  for (int step = kTile / 2; step > 0; step /= 2) {
    __syncthreads();
    int right = 2 * step * (t + 1) - 1;
    if (right < kTile) {
      int left = at(right - step);
      at(right - step) = at(right);
      at(right) += left;
    }
  }
  __syncthreads();
  out[start + t] = at(t);
  out[start + t + kTile / 2] = at(t + kTile / 2);
}

extern "C" __global__ void scan_blelloch(const int* in, int* out) { blelloch<0>(in, out); }

extern "C" __global__ void scan_blelloch_padded(const int* in, int* out) { blelloch<1>(in, out); }

__device__ int warpInclusiveScan(int value, int lane) {
  for (int step = 1; step < 32; step *= 2) {
    int before = __shfl_up_sync(0xffffffff, value, step);
    if (lane >= step) value += before;
  }
  return value;
}

extern "C" __global__ void scan_shuffle(const int* in, int* out) {
  __shared__ int totals[kTile / 32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32, i = blockIdx.x * kTile + threadIdx.x;
  int value = in[i], sum = warpInclusiveScan(value, lane);
  if (lane == 31) totals[warp] = sum;
  __syncthreads();
  if (warp == 0) {
    int total = warpInclusiveScan(lane < kTile / 32 ? totals[lane] : 0, lane);
    if (lane < kTile / 32) totals[lane] = total;
  }
  __syncthreads();
  out[i] = sum - value + (warp > 0 ? totals[warp - 1] : 0);
}

int main() {
  int* in = filled<int>(kCount, [](size_t) { return nextRandom() % 100; });
  int* out = zeros<int>(kCount);
  scan_hillis_steele<<<kCount / kTile, kTile>>>(in, out);
  scan_blelloch<<<kCount / kTile, kTile / 2>>>(in, out);
  scan_blelloch_padded<<<kCount / kTile, kTile / 2>>>(in, out);
  scan_shuffle<<<kCount / kTile, kTile>>>(in, out);
  finish(in, out);
}
