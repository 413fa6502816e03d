// flags: -arch=sm_90 -lcuda
// Tensor maps of each rank, swizzle and fill, with boxes that hang over the edges.
#include <cuda.h>
#include <cudaTypedefs.h>

#include <cuda/ptx>

#include "transcript.cuh"

constexpr int kTileWords = 2048, kTensorWords = 1 << 14;

enum class Way { Load, Store, Add };

template <int Rank>
struct Corner {
  int at[Rank];
};

template <int Rank>
__global__ void copy_box(const __grid_constant__ CUtensorMap map, Corner<Rank> corner, Way way,
                         u32 bytes, int start, u32* words) {
  namespace ptx = cuda::ptx;
  __shared__ __align__(1024) u32 tile[kTileWords];
  __shared__ u64 barrier;
  for (int i = threadIdx.x; i < kTileWords; i += blockDim.x) tile[i] = words[i];
  if (threadIdx.x == 0) set_up_barrier(&barrier, 1);
  ptx::fence_proxy_async();
  __syncthreads();
  if (threadIdx.x == 0 && way == Way::Load) {
    asm volatile("prefetch.tensormap [%0];" ::"l"(&map));
    arrive_expecting(&barrier, bytes);
    ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global, tile + start, &map, corner.at,
                              reinterpret_cast<std::uint64_t*>(&barrier));
  } else if (threadIdx.x == 0) {
    if (way == Way::Store) {
      ptx::cp_async_bulk_tensor(ptx::space_global, ptx::space_shared, &map, corner.at,
                                tile + start);
    } else {
      ptx::cp_reduce_async_bulk_tensor(ptx::space_global, ptx::space_shared, ptx::op_add, &map,
                                       corner.at, tile + start);
    }
    ptx::cp_async_bulk_commit_group();
    ptx::cp_async_bulk_wait_group(ptx::n32_t<0>());
  }
  if (way == Way::Load) await_phase(&barrier, 0);
  for (int i = threadIdx.x; i < kTileWords; i += blockDim.x) words[i] = tile[i];
}

struct Shape {
  CUtensorMapDataType type;
  int element_bytes;
  std::vector<cuuint64_t> extents;
  std::vector<cuuint32_t> box;
  CUtensorMapSwizzle swizzle = CU_TENSOR_MAP_SWIZZLE_NONE;
  CUtensorMapFloatOOBfill fill = CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;
  std::vector<cuuint32_t> steps = {1, 1, 1, 1, 1};
  int start = 0;  // the word of shared memory at which the box starts
};

PFN_cuTensorMapEncodeTiled_v12000 encoder() {
  void* function = nullptr;
  cudaDriverEntryPointQueryResult found;
  cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, 12000, cudaEnableDefault,
                                   &found);
  return reinterpret_cast<PFN_cuTensorMapEncodeTiled_v12000>(function);
}

template <int Rank>
void run(const std::string& name, const Shape& shape, Corner<Rank> corner, Way way) {
  cuuint64_t strides[5] = {(shape.extents[0] * shape.element_bytes + 31) / 16 * 16};
  u32 bytes = shape.box[0] * shape.element_bytes;
  for (int axis = 1; axis < Rank; ++axis) {
    strides[axis] = strides[axis - 1] * shape.extents[axis];
    bytes *= (shape.box[axis] + shape.steps[axis] - 1) / shape.steps[axis];
  }
  const DeviceArray<u32> tensor(random_words(kTensorWords)), tile(random_words(kTileWords));
  CUtensorMap map;
  const CUresult status = (Rank == 2 ? cuTensorMapEncodeTiled : encoder())(
      &map, shape.type, Rank, tensor, shape.extents.data(), strides, shape.box.data(),
      shape.steps.data(), CU_TENSOR_MAP_INTERLEAVE_NONE, shape.swizzle,
      CU_TENSOR_MAP_L2_PROMOTION_L2_128B, shape.fill);
  if (status == CUDA_SUCCESS) copy_box<<<1, 64>>>(map, corner, way, bytes, shape.start, tile);
  show(name, way == Way::Load ? tile : tensor);
}

template <int Rank>
void run_both_ways(const std::string& name, const Shape& shape, Corner<Rank> corner) {
  run(name + " load", shape, corner, Way::Load);
  run(name + " store", shape, corner, Way::Store);
}

int main() {
  constexpr auto kByte = CU_TENSOR_MAP_DATA_TYPE_UINT8, kHalf = CU_TENSOR_MAP_DATA_TYPE_FLOAT16;
  constexpr auto kInt = CU_TENSOR_MAP_DATA_TYPE_INT32, kFloat = CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
  constexpr auto kNone = CU_TENSOR_MAP_SWIZZLE_NONE;
  constexpr auto kZeros = CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;
  constexpr auto kNans = CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA;
  run_both_ways<1>("1D", {kInt, 4, {100}, {64}}, {{48}});
  run_both_ways<2>("2D", {kInt, 4, {40, 30}, {16, 8}}, {{8, 3}});
  run<2>("2D before the start", {kInt, 4, {40, 30}, {16, 8}}, {{-4, -3}}, Way::Load);
  run<2>("2D ragged", {kByte, 1, {37, 30}, {32, 8}}, {{16, 26}}, Way::Load);
  run<2>("2D ragged store", {kByte, 1, {37, 30}, {32, 8}}, {{16, 26}}, Way::Store);
  run_both_ways<3>("3D", {kHalf, 2, {24, 9, 5}, {16, 4, 3}}, {{16, 7, 1}});
  run_both_ways<4>("4D", {kFloat, 4, {8, 5, 4, 3}, {4, 2, 3, 2}}, {{4, 1, 2, 0}});
  run_both_ways<5>("5D", {kInt, 4, {8, 3, 3, 3, 3}, {8, 2, 2, 1, 2}}, {{0, 1, 0, 2, 2}});
  run_both_ways<2>("swizzle 32", {kHalf, 2, {96, 40}, {16, 24}, CU_TENSOR_MAP_SWIZZLE_32B},
                   {{8, 3}});
  run_both_ways<2>("swizzle 64", {kHalf, 2, {96, 40}, {32, 24}, CU_TENSOR_MAP_SWIZZLE_64B},
                   {{8, 3}});
  run_both_ways<2>("swizzle 128", {kHalf, 2, {96, 40}, {64, 24}, CU_TENSOR_MAP_SWIZZLE_128B},
                   {{8, 3}});
  run_both_ways<2>("narrow swizzle", {kHalf, 2, {96, 40}, {16, 24}, CU_TENSOR_MAP_SWIZZLE_128B},
                   {{8, 3}});
  run_both_ways<2>("offset swizzle",
                   {kHalf, 2, {96, 40}, {64, 24}, CU_TENSOR_MAP_SWIZZLE_128B, kZeros, {1, 1}, 96},
                   {{8, 3}});
  run_both_ways<2>("every third row", {kInt, 4, {40, 30}, {16, 8}, kNone, kZeros, {1, 3}},
                   {{8, 3}});
  run<2>("NaN floats", {kFloat, 4, {40, 30}, {16, 8}, kNone, kNans}, {{32, 26}}, Way::Load);
  run<2>("NaN halves", {kHalf, 2, {40, 30}, {16, 8}, kNone, kNans}, {{32, 26}}, Way::Load);
  run<2>("NaN bfloats", {CU_TENSOR_MAP_DATA_TYPE_BFLOAT16, 2, {40, 30}, {16, 8}, kNone, kNans},
         {{32, 26}}, Way::Load);
  run<2>("NaN doubles", {CU_TENSOR_MAP_DATA_TYPE_FLOAT64, 8, {40, 30}, {16, 8}, kNone, kNans},
         {{32, 26}}, Way::Load);
  run<2>("tf32", {CU_TENSOR_MAP_DATA_TYPE_TFLOAT32, 4, {40, 30}, {16, 8}}, {{8, 3}}, Way::Load);
  run<2>("add ints", {kInt, 4, {40, 30}, {16, 8}}, {{32, 26}}, Way::Add);
  run<2>("add floats", {kFloat, 4, {40, 30}, {16, 8}}, {{8, 3}}, Way::Add);
  run<2>("add halves", {kHalf, 2, {40, 30}, {16, 8}}, {{8, 3}}, Way::Add);
}
