// flags: -arch=sm_90
// wmma: which lane holds each element of a fragment, and the products of every shape and type.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include "matrix_operands.cuh"

using namespace nvcuda::wmma;
using s4 = experimental::precision::s4;
using b1 = experimental::precision::b1;

constexpr int kStrideBytes = 288;
constexpr int kMatrixBytes = 32 * kStrideBytes;
constexpr int kLaneBytes = 32;

template <class T>
constexpr int kBits = 8 * sizeof(T);
template <>
constexpr int kBits<precision::tf32> = 32;
template <>
constexpr int kBits<s4> = 4;
template <>
constexpr int kBits<b1> = 1;
template <class T>
constexpr int kStride = 8 * kStrideBytes / kBits<T>;

template <class Fragment>
__device__ void keep(const Fragment& fragment, u64* out) {
  memcpy(out + threadIdx.x * kLaneBytes / 8, fragment.x, sizeof fragment.x);
}

template <class Fragment>
__device__ auto* as_elements(const u64* words) {
  return reinterpret_cast<const typename Fragment::storage_element_type*>(words);
}

template <int M, int N, int K, class Input, class Sum, class LayoutA, class LayoutB>
__global__ void product(const u64* a, const u64* b, u64* c, u64* lanes, layout_t layout) {
  constexpr int kWords = kMatrixBytes / 8, kKept = 32 * kLaneBytes / 8;
  __shared__ __align__(32) u64 tile[kWords];
  for (int i = threadIdx.x; i < kWords; i += 32) tile[i] = b[blockIdx.x * kWords + i];
  __syncthreads();
  fragment<matrix_a, M, N, K, Input, LayoutA> left;
  fragment<matrix_b, M, N, K, Input, LayoutB> right;
  fragment<accumulator, M, N, K, Sum> sum;
  Sum* const out = reinterpret_cast<Sum*>(c + blockIdx.x * kWords);
  load_matrix_sync(left, as_elements<decltype(left)>(a + blockIdx.x * kWords), kStride<Input>);
  load_matrix_sync(right, as_elements<decltype(right)>(tile), kStride<Input>);
  load_matrix_sync(sum, out, kStride<Sum>, layout);
  if (blockIdx.x == kRanges - 1) {
    keep(left, lanes);
    keep(right, lanes + kKept);
    keep(sum, lanes + 2 * kKept);
  }
  if constexpr (kBits<Input> == 1) {
    bmma_sync(sum, left, right, sum);
  } else {
    mma_sync(sum, left, right, sum);
  }
  store_matrix_sync(out, sum, kStride<Sum>, layout);
}

template <int M, int N, int K, class Input, class Sum, class LayoutA, class LayoutB>
void run(const std::string& name, int input_fraction, int sum_fraction, layout_t layout) {
  const Format input{kBits<Input>, input_fraction}, sum{kBits<Sum>, sum_fraction};
  const DeviceArray<u64> a(random_operands(input, kRanges, kMatrixBytes));
  const DeviceArray<u64> b(random_operands(input, kRanges, kMatrixBytes));
  const DeviceArray<u64> c(random_operands(sum, kRanges, kMatrixBytes));
  const DeviceArray<u64> lanes(3 * 32 * kLaneBytes / 8);
  product<M, N, K, Input, Sum, LayoutA, LayoutB><<<kRanges, 32>>>(a, b, c, lanes, layout);
  const std::string shape =
      " m" + std::to_string(M) + "n" + std::to_string(N) + "k" + std::to_string(K);
  show(name + shape + " lanes", lanes);
  show(name + shape + " product", c);
}

template <int M, int N, int K, class Input, class Sum>
void run_layouts(const std::string& name, int input_fraction, int sum_fraction) {
  run<M, N, K, Input, Sum, row_major, col_major>(name + " row.col", input_fraction, sum_fraction,
                                                 mem_row_major);
  if constexpr (kBits<Input> >= 8) {
    run<M, N, K, Input, Sum, col_major, row_major>(name + " col.row", input_fraction, sum_fraction,
                                                   mem_col_major);
  }
}

template <class Input, class Sum>
void run_shapes(const std::string& name, int input_fraction, int sum_fraction) {
  run_layouts<16, 16, 16, Input, Sum>(name, input_fraction, sum_fraction);
  run_layouts<32, 8, 16, Input, Sum>(name, input_fraction, sum_fraction);
  run_layouts<8, 32, 16, Input, Sum>(name, input_fraction, sum_fraction);
}

int main() {
  run_shapes<half, float>("f16 f32", 10, 23);
  run_shapes<half, half>("f16 f16", 10, 10);
  run_shapes<__nv_bfloat16, float>("bf16", 7, 23);
  run_shapes<signed char, int>("s8", 0, 0);
  run_layouts<16, 16, 16, unsigned char, int>("u8", 0, 0);
  run_layouts<16, 16, 8, precision::tf32, float>("tf32", 23, 23);
  run_layouts<8, 8, 4, double, double>("f64", 52, 52);
  run_layouts<8, 8, 32, s4, int>("s4", 0, 0);
  run_layouts<8, 8, 128, b1, int>("b1", 0, 0);
}
