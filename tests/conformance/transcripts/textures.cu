// flags: -arch=sm_75
// Textures of each shape, format, filter and address mode.
#include <cuda_fp16.h>

#include "transcript.cuh"

constexpr int kSamples = 512;

enum class Fetch { Linear, D1, D2, D3, Layered1, Layered2, Cube, LayeredCube, Gather, Level };

template <class T>
__global__ void sample(cudaTextureObject_t texture, Fetch fetch, const float4* points, T* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const auto [x, y, z, w] = points[i];
  if (fetch == Fetch::Linear) out[i] = tex1Dfetch<T>(texture, i - 20);
  if (fetch == Fetch::D1) out[i] = tex1D<T>(texture, x);
  if (fetch == Fetch::D2) out[i] = tex2D<T>(texture, x, y);
  if (fetch == Fetch::D3) out[i] = tex3D<T>(texture, x, y, z);
  if (fetch == Fetch::Layered1) out[i] = tex1DLayered<T>(texture, x, i % 5);
  if (fetch == Fetch::Layered2) out[i] = tex2DLayered<T>(texture, x, y, i % 5);
  if (fetch == Fetch::Cube) out[i] = texCubemap<T>(texture, x - 0.5F, y - 0.5F, z - 0.5F);
  if (fetch == Fetch::LayeredCube)
    out[i] = texCubemapLayered<T>(texture, x - 0.5F, y - 0.5F, z - 0.5F, i % 2);
  if (fetch == Fetch::Gather) out[i] = tex2Dgather<T>(texture, x, y, 1);
  if (fetch == Fetch::Level) out[i] = tex2DLod<T>(texture, x, y, 2 * w);
}

cudaTextureDesc reading(cudaTextureFilterMode filter,
                        cudaTextureAddressMode edges = cudaAddressModeClamp,
                        bool is_normalised = false,
                        cudaTextureReadMode read = cudaReadModeElementType) {
  cudaTextureDesc how{{edges, edges, edges}, filter, read};
  how.normalizedCoords = is_normalised;
  return how;
}

template <class T = float4>
void run(const std::string& name, const cudaResourceDesc& resource, const cudaTextureDesc& how,
         Fetch fetch) {
  const DeviceArray<float> points(made<float>(4 * kSamples, [&](size_t i) {
    const float at = how.normalizedCoords != 0 ? random_float(-1, 2) : random_float(-2, 11);
    return i < kSamples ? static_cast<int>(at * 8) / 8.0F : at;
  }));
  const DeviceArray<T> out(kSamples);
  cudaTextureObject_t texture = 0;
  const cudaError_t status = cudaCreateTextureObject(&texture, &resource, &how, nullptr);
  if (status != cudaSuccess)
    return static_cast<void>(std::printf("%s: error %d\n", name.c_str(), status));
  sample<<<kSamples / 64, 64>>>(texture, fetch, reinterpret_cast<const float4*>(points.get()),
                                out.get());
  show(name, out);
  cudaDestroyTextureObject(texture);
}

std::vector<u32> random_texels(const cudaChannelFormatDesc& format, size_t words) {
  return made<u32>(words, [&](size_t) {
    if (format.f != cudaChannelFormatKindFloat) return random_word();
    const float value = random_float(-8, 8);
    const __half_raw half = __float2half(value);
    u32 bits = half.x | (half.x ^ 0x0955) << 16;
    if (format.x == 32) std::memcpy(&bits, &value, sizeof bits);
    return bits;
  });
}

void fill(cudaArray_t array) {
  cudaChannelFormatDesc format;
  cudaExtent extent;
  cudaArrayGetInfo(&format, &extent, nullptr, array);
  const size_t row = extent.width * (format.x + format.y + format.z + format.w) / 8;
  extent.height += extent.height == 0 ? 1 : 0;
  extent.depth += extent.depth == 0 ? 1 : 0;
  std::vector<u32> texels = random_texels(format, row * extent.height * extent.depth / 4 + 1);
  cudaMemcpy3DParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(texels.data(), row, extent.width, extent.height);
  copy.dstArray = array;
  copy.extent = extent;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
}

struct Array {
  Array(const cudaChannelFormatDesc& format, cudaExtent extent, unsigned flags = 0) {
    cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags);
    fill(resource.res.array.array);
  }
  Array(const Array&) = delete;
  ~Array() { cudaFreeArray(resource.res.array.array); }
  cudaResourceDesc resource{cudaResourceTypeArray};
};

constexpr auto kPoint = cudaFilterModePoint, kLinear = cudaFilterModeLinear;

void run_modes(const std::string& name, const Array& array, Fetch fetch) {
  for (int mode = 0; mode < 16; ++mode) {
    cudaTextureDesc how = reading(mode % 2 == 0 ? kPoint : kLinear,
                                  static_cast<cudaTextureAddressMode>(mode / 2 % 4), mode >= 8);
    how.borderColor[1] = 2.5F;
    run(name + " mode " + std::to_string(mode), array.resource, how, fetch);
  }
}

template <class Integers>
void run_integers(const std::string& name, const cudaChannelFormatDesc& format) {
  const Array array(format, {9, 7, 0});
  run<Integers>(name, array.resource, reading(kPoint, cudaAddressModeBorder), Fetch::D2);
  if (format.x == 32) return;
  for (const auto filter : {kPoint, kLinear}) {
    run(name + " as fractions " + std::to_string(filter), array.resource,
        reading(filter, cudaAddressModeClamp, false, cudaReadModeNormalizedFloat), Fetch::D2);
  }
}

void run_plain_memory() {
  const DeviceArray<u32> memory(random_texels(cudaCreateChannelDesc<float>(), 1024));
  cudaResourceDesc resource{cudaResourceTypeLinear};
  resource.res.linear = {memory, cudaCreateChannelDesc<float2>(), 400 * sizeof(float2)};
  run("linear", resource, reading(kPoint), Fetch::Linear);
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {memory, cudaCreateChannelDesc<float>(), 9, 7, 64};
  run("pitched point", resource, reading(kPoint), Fetch::D2);
  run("pitched linear", resource, reading(kLinear, cudaAddressModeWrap, true), Fetch::D2);
}

void run_levels() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource{cudaResourceTypeMipmappedArray};
  cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, {16, 8, 0}, 4);
  for (int level = 0; level < 4; ++level) {
    cudaArray_t array = nullptr;
    cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level);
    fill(array);
  }
  for (int mode = 0; mode < 4; ++mode) {
    cudaTextureDesc how = reading(mode % 2 == 0 ? kPoint : kLinear, cudaAddressModeClamp, true);
    how.mipmapFilterMode = mode / 2 == 0 ? kPoint : kLinear;
    how.maxMipmapLevelClamp = 3;
    run("levels mode " + std::to_string(mode), resource, how, Fetch::Level);
  }
  cudaFreeMipmappedArray(resource.res.mipmap.mipmap);
}

int main() {
  const cudaChannelFormatDesc floats = cudaCreateChannelDesc<float2>();
  run_modes("1D", Array(floats, {9, 0, 0}), Fetch::D1);
  run_modes("2D", Array(floats, {9, 7, 0}), Fetch::D2);
  run_modes("3D", Array(floats, {9, 7, 5}), Fetch::D3);
  for (const auto filter : {kPoint, kLinear}) {
    const std::string suffix = " " + std::to_string(filter);
    const cudaTextureDesc plain = reading(filter),
                          scaled = reading(filter, cudaAddressModeClamp, true);
    run("1D layers" + suffix, Array(floats, {9, 0, 4}, cudaArrayLayered).resource, plain,
        Fetch::Layered1);
    run("2D layers" + suffix, Array(floats, {9, 7, 4}, cudaArrayLayered).resource, plain,
        Fetch::Layered2);
    run("cube" + suffix, Array(floats, {8, 8, 6}, cudaArrayCubemap).resource, scaled, Fetch::Cube);
    run("cube layers" + suffix,
        Array(floats, {8, 8, 12}, cudaArrayCubemap | cudaArrayLayered).resource, scaled,
        Fetch::LayeredCube);
    run("gather" + suffix, Array(floats, {9, 7, 0}, cudaArrayTextureGather).resource, plain,
        Fetch::Gather);
    run("halves" + suffix, Array(cudaCreateChannelDescHalf2(), {9, 7, 0}).resource, plain,
        Fetch::D2);
  }
  run_integers<uint4>("u8", cudaCreateChannelDesc<uchar4>());
  run_integers<int4>("s8", cudaCreateChannelDesc<signed char>());
  run_integers<uint4>("u16", cudaCreateChannelDesc<ushort2>());
  run_integers<int4>("s16", cudaCreateChannelDesc<short4>());
  run_integers<int4>("s32", cudaCreateChannelDesc<int2>());
  run_plain_memory();
  run_levels();
}
