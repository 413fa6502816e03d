// Textures as programs use them, each checked against plain arithmetic on the host.
#include <cmath>
#include <cstdio>
#include <vector>

constexpr int kSide = 16, kPixels = kSide * kSide;
const dim3 kImage(kSide, kSide);

// Filtering reproduces a linear function, up to the 8 bits of its weights.
__host__ __device__ float ramp(float x, float y, float z = 0) { return x + 2 * y + 3 * z; }

__device__ int pixel() { return threadIdx.y * kSide + threadIdx.x; }

__global__ void rotate(cudaTextureObject_t image, float* out) {
  const float u = (threadIdx.x - 8.0F) / 32, v = (threadIdx.y - 8.0F) / 32;
  const float x = 0.8F * u - 0.6F * v + 0.5F, y = 0.6F * u + 0.8F * v + 0.5F;
  out[pixel()] = tex2D<float>(image, x, y) - ramp(x * kSide - 0.5F, y * kSide - 0.5F);
}

__global__ void blur_rows(cudaTextureObject_t image, float* out) {
  for (int step = -2; step <= 2; ++step) {
    const int x = threadIdx.x + step;
    const float wanted = ramp(min(max(x, 0), kSide - 1), threadIdx.y);
    out[pixel()] += tex2D<float>(image, x + 0.5F, threadIdx.y + 0.5F) - wanted;
  }
}

// A cubic B-spline along x, from two linear fetches.
__global__ void spline(cudaTextureObject_t image, float* out) {
  const float t = threadIdx.x / 16.0F, s = 1 - t, y = threadIdx.y + 0.5F;
  const float w0 = s * s * s / 6, w1 = 2 / 3.0F - t * t * (2 - t) / 2, w3 = t * t * t / 6;
  const float left = w0 + w1, right = 1 - left;
  out[pixel()] = left * tex2D<float>(image, 4.5F + w1 / left, y) +
                 right * tex2D<float>(image, 6.5F + w3 / right, y) - ramp(5 + t, threadIdx.y);
}

__global__ void march(cudaTextureObject_t volume, float* out) {
  for (float z = 0; z < 3; z += 0.375F) {
    out[pixel()] += tex3D<float>(volume, threadIdx.x + 0.5F, threadIdx.y + 0.5F, z + 0.5F) -
                    ramp(threadIdx.x, threadIdx.y, z);
  }
}

__global__ void read_layer(cudaTextureObject_t layers, float* out) {
  out[pixel()] =
      tex2DLayered<float>(layers, threadIdx.x, threadIdx.y, 2) - ramp(threadIdx.x, threadIdx.y, 2);
}

__global__ void look_up(cudaTextureObject_t sky, float* out) {
  const float x = (threadIdx.x + 0.5F) / 8 - 1, z = (threadIdx.y + 0.5F) / 8 - 1;
  out[pixel()] = texCubemap<float>(sky, x, 1, z) - ramp(threadIdx.x, threadIdx.y, 2);
}

__global__ void halve(cudaTextureObject_t image, cudaSurfaceObject_t smaller) {
  const float mean = tex2D<float>(image, 2 * threadIdx.x + 1, 2 * threadIdx.y + 1);
  surf2Dwrite(mean, smaller, threadIdx.x * sizeof(float), threadIdx.y);
}

__global__ void read_between_levels(cudaTextureObject_t pyramid, float* out) {
  const float x = 4 + threadIdx.x / 2.0F, y = 4 + threadIdx.y / 2.0F;
  const float by_level = tex2DLod<float>(pyramid, x / kSide, y / kSide, 0.5F);
  const float by_slope = tex2DGrad<float>(pyramid, x / kSide, y / kSide, {0.125F, 0}, {0, 0.125F});
  out[pixel()] = by_level + by_slope - 2 * ramp(x - 0.5F, y - 0.5F);
}

float* errors;
cudaStream_t stream;
const cudaChannelFormatDesc kFloat = cudaCreateChannelDesc<float>();

void fill(cudaArray_t array, size_t slices) {
  std::vector<float> texels(kPixels * slices);
  for (size_t i = 0; i < texels.size(); ++i)
    texels[i] = ramp(i % kSide, i / kSide % kSide, i / kPixels);
  cudaMemcpy3DParms copy{};
  copy.srcPtr = {texels.data(), kSide * sizeof(float), kSide, kSide};
  copy.dstArray = array;
  copy.extent = {kSide, kSide, slices};
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3DAsync(&copy, stream);
  cudaStreamSynchronize(stream);
}

cudaTextureObject_t texture_of(const cudaResourceDesc& resource, cudaTextureFilterMode filter,
                               bool is_normalised) {
  cudaTextureDesc how{{cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp}, filter};
  how.normalizedCoords = is_normalised;
  how.mipmapFilterMode = filter;
  how.maxMipmapLevelClamp = 1;
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &how, nullptr);
  return texture;
}

using Kernel = void (*)(cudaTextureObject_t, float*);

void check(const char* name, Kernel kernel, cudaTextureObject_t texture) {
  float found[kPixels];
  cudaMemsetAsync(errors, 0, sizeof found, stream);
  kernel<<<1, kImage, 0, stream>>>(texture, errors);
  cudaMemcpy(found, errors, sizeof found, cudaMemcpyDeviceToHost);
  cudaDestroyTextureObject(texture);
  for (const float error : found) {
    if (!(std::abs(error) < 0.05F)) return static_cast<void>(printf("%s: %g\n", name, error));
  }
}

void check_array(const char* name, Kernel kernel, size_t depth, unsigned flags,
                 cudaTextureFilterMode filter, bool is_normalised = false) {
  cudaResourceDesc resource{cudaResourceTypeArray};
  cudaMalloc3DArray(&resource.res.array.array, &kFloat, {kSide, kSide, depth}, flags);
  fill(resource.res.array.array, depth == 0 ? 1 : depth);
  check(name, kernel, texture_of(resource, filter, is_normalised));
  cudaFreeArray(resource.res.array.array);
}

void check_mipmap() {
  cudaResourceDesc pyramid{cudaResourceTypeMipmappedArray}, levels[2]{};
  cudaMipmappedArray_t& mipmap = pyramid.res.mipmap.mipmap;
  cudaMallocMipmappedArray(&mipmap, &kFloat, {kSide, kSide, 0}, 2, cudaArraySurfaceLoadStore);
  for (int i = 0; i < 2; ++i) cudaGetMipmappedArrayLevel(&levels[i].res.array.array, mipmap, i);
  fill(levels[0].res.array.array, 1);
  const cudaTextureObject_t larger = texture_of(levels[0], cudaFilterModeLinear, false);
  cudaSurfaceObject_t smaller = 0;
  cudaCreateSurfaceObject(&smaller, &levels[1]);
  halve<<<1, dim3(kSide / 2, kSide / 2), 0, stream>>>(larger, smaller);
  check("mipmap", read_between_levels, texture_of(pyramid, cudaFilterModeLinear, true));
  cudaDestroySurfaceObject(smaller);
  cudaDestroyTextureObject(larger);
  cudaFreeMipmappedArray(mipmap);
}

// A graph copies an image into the array each time that it is launched.
void check_graph() {
  float* pinned;
  cudaMallocHost(&pinned, kPixels * sizeof(float));
  cudaResourceDesc resource{cudaResourceTypeArray};
  cudaArray_t& array = resource.res.array.array;
  cudaMallocArray(&array, &kFloat, kSide, kSide);
  constexpr size_t kRow = kSide * sizeof(float);
  cudaGraph_t graph;
  cudaGraphExec_t upload;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemcpy2DToArrayAsync(array, 0, 0, pinned, kRow, kRow, kSide, cudaMemcpyDefault, stream);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&upload, graph);
  for (int i = 0; i < kPixels; ++i) pinned[i] = ramp(i % kSide, i / kSide);
  cudaGraphLaunch(upload, stream);
  check("graph", blur_rows, texture_of(resource, cudaFilterModePoint, false));
  cudaGraphExecDestroy(upload);
  cudaGraphDestroy(graph);
  cudaFreeArray(array);
  cudaFreeHost(pinned);
}

int main() {
  cudaMalloc(&errors, kPixels * sizeof(float));
  cudaStreamCreate(&stream);
  check_array("rotation", rotate, 0, 0, cudaFilterModeLinear, true);
  check_array("convolution", blur_rows, 0, 0, cudaFilterModePoint);
  check_array("spline", spline, 0, 0, cudaFilterModeLinear);
  check_array("volume", march, 4, 0, cudaFilterModeLinear);
  check_array("layers", read_layer, 3, cudaArrayLayered, cudaFilterModePoint);
  check_array("cube", look_up, 6, cudaArrayCubemap, cudaFilterModeLinear, true);
  check_mipmap();
  check_graph();
  cudaStreamDestroy(stream);
  cudaFree(errors);
  puts("ok");
}
