// flags: -arch=sm_90
// Memory pools, and the attributes of streams and kernels, read back as they were set.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>

__global__ void fill(char, int* out) { out[threadIdx.x] = 6; }

std::uint64_t attribute_of(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  std::uint64_t value = 0;
  cudaMemPoolGetAttribute(pool, attribute, &value);
  return value;
}

void pools(cudaStream_t stream) {
  cudaMemPoolProps properties{cudaMemAllocationTypePinned};
  properties.location = {cudaMemLocationTypeDevice, 0};
  cudaMemPool_t pool, current;
  cudaMemPoolCreate(&pool, &properties);
  std::uint64_t threshold = UINT64_MAX;
  cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
  assert(attribute_of(pool, cudaMemPoolAttrReleaseThreshold) == UINT64_MAX);
  cudaDeviceSetMemPool(0, pool);
  int *first, *second;
  cudaMallocAsync(&first, 1024, stream);
  cudaMallocFromPoolAsync(&second, 512, pool, stream);
  fill<<<1, 32, 0, stream>>>(0, second);
  cudaFreeAsync(first, stream);
  assert(attribute_of(pool, cudaMemPoolAttrUsedMemCurrent) == 512);
  assert(attribute_of(pool, cudaMemPoolAttrUsedMemHigh) == 1536);
  cudaFreeAsync(second, stream);
  cudaMemPoolDestroy(pool);
  cudaDeviceGetMemPool(&current, 0);
  assert(current != pool && cudaMemPoolTrimTo(pool, 0) == cudaErrorInvalidValue);
}

void streams(cudaStream_t stream) {
  cudaStreamAttrValue window{}, copied{};
  window.accessPolicyWindow.hitRatio = 0.5f;
  cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &window);
  cudaStream_t other;
  cudaStreamCreate(&other);
  cudaStreamCopyAttributes(other, stream);
  cudaStreamGetAttribute(other, cudaStreamAttributeAccessPolicyWindow, &copied);
  assert(copied.accessPolicyWindow.hitRatio == 0.5f);
}

void kernels() {
  const auto* kernel = reinterpret_cast<const void*>(fill);
  size_t offset = 0, size = 0;
  cudaFuncGetParamInfo(kernel, 1, &offset, &size);
  assert(offset == 8 && size == 8);
  const char* name = nullptr;
  cudaFuncGetName(&name, kernel);
  assert(std::strstr(name, "fill") != nullptr);

  int has_clusters = 0, largest = 0, resident = 0;
  cudaDeviceGetAttribute(&has_clusters, cudaDevAttrClusterLaunch, 0);
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  assert(has_clusters == 1 && device.clusterLaunch == 1 && device.maxTexture2D[1] == 65536);
  cudaLaunchAttribute shape{cudaLaunchAttributeClusterDimension};
  shape.val.clusterDim = {2, 1, 1};
  const cudaLaunchConfig_t config{2, 1024, 0, nullptr, &shape, 1};
  cudaOccupancyMaxPotentialClusterSize(&largest, kernel, &config);
  cudaOccupancyMaxActiveClusters(&resident, kernel, &config);
  assert(largest == 8 && resident == device.multiProcessorCount);
}

int main() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  pools(stream);
  streams(stream);
  kernels();
  puts("ok");
}
