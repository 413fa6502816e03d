// What the runtime answers to good and bad descriptions of arrays, textures and surfaces.
// An H200 gives the same, except that it accepts the mistakes that docs/textures.md lists as such,
// and has another code for the last copy.
#include "../../conformance/transcripts/transcript.cuh"

const cudaChannelFormatDesc kFloat = cudaCreateChannelDesc<float>();
const cudaChannelFormatDesc kByte = cudaCreateChannelDesc<u8>();
const cudaChannelFormatDesc kInt = cudaCreateChannelDesc<int>();
constexpr auto kUnsigned = cudaChannelFormatKindUnsigned;
constexpr auto kUp = cudaMemcpyHostToDevice, kDown = cudaMemcpyDeviceToHost;
constexpr auto kLinear = cudaFilterModeLinear;

void show_shape(cudaArray_t array) {
  cudaChannelFormatDesc format{};
  cudaExtent size{};
  unsigned flags = 0;
  cudaArrayGetInfo(&format, &size, &flags, array);
  std::printf("  %zu x %zu x %zu of %d,%d kind %d, flags %u\n", size.width, size.height, size.depth,
              format.x, format.y, format.f, flags);
}

cudaError_t allocate(cudaChannelFormatDesc format, cudaExtent extent, unsigned flags = 0) {
  cudaArray_t array = nullptr;
  const cudaError_t status = cudaMalloc3DArray(&array, &format, extent, flags);
  if (array != nullptr) show_shape(array);
  cudaFreeArray(array);
  return status;
}

cudaError_t level_of(cudaExtent extent, unsigned levels, unsigned level, unsigned flags = 0) {
  cudaMipmappedArray_t mipmap = nullptr;
  cudaArray_t array = nullptr;
  cudaMallocMipmappedArray(&mipmap, &kFloat, extent, levels, flags);
  const cudaError_t status = cudaGetMipmappedArrayLevel(&array, mipmap, level);
  if (status == cudaSuccess) show_shape(array);
  cudaFreeMipmappedArray(mipmap);
  return status;
}

void allocate_arrays() {
  SHOW_STATUS(allocate(kFloat, {0, 0, 0}));
  SHOW_STATUS(allocate(kFloat, {0, 4, 0}));
  SHOW_STATUS(allocate(kFloat, {4, 0, 4}));
  SHOW_STATUS(allocate(kFloat, {4, 0, 4}, cudaArrayLayered));
  SHOW_STATUS(allocate(kFloat, {4, 4, 0}, cudaArrayLayered));
  SHOW_STATUS(allocate(kFloat, {4, 4, 5}, cudaArrayCubemap));
  SHOW_STATUS(allocate(kFloat, {4, 8, 6}, cudaArrayCubemap));
  SHOW_STATUS(allocate(kFloat, {4, 4, 12}, cudaArrayCubemap));
  SHOW_STATUS(allocate(kFloat, {4, 4, 4}, cudaArrayTextureGather));
  SHOW_STATUS(allocate(kFloat, {4, 4, 0}, 0x1000));
  SHOW_STATUS(allocate(kFloat, {131072, 0, 0}));
  SHOW_STATUS(allocate(kFloat, {131073, 0, 0}));
  SHOW_STATUS(allocate(kFloat, {4, 65537, 0}));
  SHOW_STATUS(allocate(kFloat, {4, 4, 16385}));
  SHOW_STATUS(allocate(kFloat, {4, 4, 2049}, cudaArrayLayered));
  SHOW_STATUS(allocate({8, 8, 8, 0, kUnsigned}, {4, 4, 0}));
  SHOW_STATUS(allocate({8, 16, 0, 0, kUnsigned}, {4, 4, 0}));
  SHOW_STATUS(allocate({4, 0, 0, 0, kUnsigned}, {4, 4, 0}));
  SHOW_STATUS(allocate({8, 0, 0, 0, cudaChannelFormatKindFloat}, {4, 4, 0}));
  SHOW_STATUS(allocate(cudaCreateChannelDesc<double>(), {4, 4, 0}));
  SHOW_STATUS(level_of({19, 5, 0}, 9, 4));
  SHOW_STATUS(level_of({19, 5, 0}, 9, 5));
  SHOW_STATUS(level_of({8, 8, 8}, 2, 1));
  SHOW_STATUS(level_of({8, 0, 8}, 2, 1, cudaArrayLayered));
}

cudaResourceDesc of_array(cudaArray_t array) { return {cudaResourceTypeArray, {{array}}}; }

cudaResourceDesc in_line(void* start, cudaChannelFormatDesc format, size_t bytes) {
  cudaResourceDesc resource{cudaResourceTypeLinear};
  resource.res.linear = {start, format, bytes};
  return resource;
}

cudaResourceDesc in_rows(void* start, cudaChannelFormatDesc format, size_t width, size_t pitch,
                         size_t height = 4) {
  cudaResourceDesc resource{cudaResourceTypePitch2D};
  resource.res.pitch2D = {start, format, width, height, pitch};
  return resource;
}

cudaError_t texture(const cudaResourceDesc& resource, cudaTextureFilterMode filter = {},
                    cudaTextureReadMode read = {}) {
  const cudaTextureDesc how{{}, filter, read};
  cudaTextureObject_t object = 0;
  const cudaError_t status = cudaCreateTextureObject(&object, &resource, &how, nullptr);
  if (status == cudaSuccess) cudaDestroyTextureObject(object);
  return status;
}

cudaError_t surface(const cudaResourceDesc& resource) {
  cudaSurfaceObject_t object = 0;
  const cudaError_t status = cudaCreateSurfaceObject(&object, &resource);
  if (status == cudaSuccess) cudaDestroySurfaceObject(object);
  return status;
}

void make_objects(cudaArray_t array) {
  const DeviceArray<u8> memory(4096);
  std::vector<u8> on_host(8192);
  u8* host = on_host.data() + (-reinterpret_cast<size_t>(on_host.data()) & 511);
  SHOW_STATUS(texture(of_array(nullptr)));
  SHOW_STATUS(texture(of_array(array), kLinear, cudaReadModeNormalizedFloat));
  SHOW_STATUS(texture(in_line(memory, kFloat, 4096), kLinear));
  SHOW_STATUS(texture(in_line(memory, kInt, 4096), kLinear));
  SHOW_STATUS(texture(in_line(memory, kFloat, 0)));
  SHOW_STATUS(texture(in_line(memory, kFloat, 6)));
  SHOW_STATUS(texture(in_line(memory, kFloat, 8192)));
  SHOW_STATUS(texture(in_line(memory, {}, 64)));
  SHOW_STATUS(texture(in_line(memory + 4, kFloat, 64)));
  SHOW_STATUS(texture(in_line(memory + 256, kFloat, 64)));
  SHOW_STATUS(texture(in_line(memory + 512, kFloat, 64)));
  SHOW_STATUS(texture(in_line(nullptr, kFloat, 64)));
  SHOW_STATUS(texture(in_line(host, kFloat, 64)));
  SHOW_STATUS(texture(in_rows(memory, kByte, 8, 32), kLinear));
  SHOW_STATUS(texture(in_rows(memory, kInt, 8, 32), {}, cudaReadModeNormalizedFloat));
  SHOW_STATUS(texture(in_rows(memory, kFloat, 9, 36)));
  SHOW_STATUS(texture(in_rows(memory, kFloat, 9, 32)));
  SHOW_STATUS(texture(in_rows(memory, kFloat, 0, 32)));
  SHOW_STATUS(texture(in_rows(memory, kFloat, 8, 32, 200)));
  SHOW_STATUS(texture(in_rows(memory + 32, kFloat, 8, 32)));
  SHOW_STATUS(surface(of_array(array)));
  SHOW_STATUS(surface(of_array(nullptr)));
  SHOW_STATUS(surface(in_line(memory, kFloat, 64)));
  SHOW_STATUS(cudaDestroyTextureObject(0));
  SHOW_STATUS(cudaDestroySurfaceObject(0));
}

void read_back(cudaArray_t array) {
  cudaResourceDesc resource = of_array(array);
  cudaTextureDesc how{{cudaAddressModeBorder}, kLinear};
  cudaResourceViewDesc view{cudaResViewFormatFloat1, 8, 6};
  cudaTextureObject_t object = 0;
  SHOW_STATUS(cudaCreateTextureObject(&object, &resource, &how, &view));
  resource = {}, how = {}, view = {};
  SHOW_STATUS(cudaGetTextureObjectResourceDesc(&resource, object));
  SHOW_STATUS(cudaGetTextureObjectTextureDesc(&how, object));
  SHOW_STATUS(cudaGetTextureObjectResourceViewDesc(&view, object));
  std::printf("%d %d %d %zu\n", resource.res.array.array == array, how.addressMode[0],
              how.filterMode, view.height);
  SHOW_STATUS(cudaDestroyTextureObject(object));
  SHOW_STATUS(cudaDestroyTextureObject(object));
  view.format = cudaResViewFormatFloat2;
  SHOW_STATUS(cudaCreateTextureObject(&object, &resource, &how, &view));
}

cudaError_t copy_volume(cudaArray_t array, void* host, cudaPos at, cudaExtent extent,
                        size_t pitch = 32) {
  const cudaMemcpy3DParms copy{nullptr, {}, {host, pitch, 8, 6}, array, at, {}, extent, kUp};
  return cudaMemcpy3D(&copy);
}

void copy_badly(cudaArray_t array) {
  std::vector<float> values(1024);
  float* host = values.data();
  SHOW_STATUS(cudaMemcpy2DToArray(array, 0, 0, host, 32, 32, 6, kUp));
  SHOW_STATUS(cudaMemcpy2DToArray(array, 0, 0, host, 36, 36, 6, kUp));
  SHOW_STATUS(cudaMemcpy2DToArray(array, 0, 1, host, 32, 32, 6, kUp));
  SHOW_STATUS(cudaMemcpy2DToArray(array, 0, 0, host, 8, 32, 6, kUp));
  SHOW_STATUS(cudaMemcpy2DToArray(array, 0, 0, host, 32, 6, 6, kUp));
  SHOW_STATUS(cudaMemcpy2DToArray(array, 2, 0, host, 32, 8, 6, kUp));
  SHOW_STATUS(cudaMemcpy2DToArray(array, 0, 0, host, 32, 32, 0, kUp));
  SHOW_STATUS(cudaMemcpy2DToArray(array, 0, 0, host, 32, 32, 6, kDown));
  SHOW_STATUS(cudaMemcpy2DToArray(nullptr, 0, 0, host, 32, 32, 6, kUp));
  SHOW_STATUS(cudaMemcpy2DFromArray(host, 32, array, 0, 0, 32, 6, kUp));
  SHOW_STATUS(cudaMemcpyToArray(array, 0, 0, host, 196, kUp));
  SHOW_STATUS(cudaMemcpyToArray(array, 0, 0, host, 6, kUp));
  SHOW_STATUS(copy_volume(array, host, {1, 1, 0}, {7, 5, 1}));
  SHOW_STATUS(copy_volume(array, host, {}, {32, 6, 1}));
  SHOW_STATUS(copy_volume(array, host, {}, {8, 6, 2}));
  SHOW_STATUS(copy_volume(array, host, {}, {8, 6, 0}));
  SHOW_STATUS(copy_volume(array, host, {}, {8, 6, 1}, 8));
}

int main() {
  allocate_arrays();
  cudaArray_t array = nullptr;
  cudaMallocArray(&array, &kFloat, 8, 6);
  make_objects(array);
  read_back(array);
  copy_badly(array);
  SHOW_STATUS(cudaFreeArray(array));
  SHOW_STATUS(cudaFreeArray(nullptr));
}
