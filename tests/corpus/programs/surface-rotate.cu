// flags: -arch=sm_90
// One float surface is changed in place and then rotated by a quarter turn into another.
#include <cstdio>
#include <cstdlib>

#define CHECK(call) check((call), __LINE__)
static void check(cudaError_t err, int line) {
  if (err == cudaSuccess) return;
  printf("CUDA error at line %d: %s\n", line, cudaGetErrorString(err));
  exit(1);
}

static unsigned checksum(const float* values, int count) {
  unsigned h = 0;
  for (int i = 0; i < count; i++) h = h * 1000003u + (unsigned)(int)(values[i] * 64);
  return h;
}

constexpr int W = 21, H = 13;

__global__ void shade(cudaSurfaceObject_t image) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= W || y >= H) return;
  float value;
  surf2Dread(&value, image, x * sizeof(float), y);
  surf2Dwrite(value * 0.5f + y, image, x * sizeof(float), y);
}

__global__ void rotate(cudaSurfaceObject_t from, cudaSurfaceObject_t to) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < W && y < H)
    surf2Dwrite(surf2Dread<float>(from, x * sizeof(float), y), to, (H - 1 - y) * sizeof(float), x);
}

int main() {
  float image[H * W], turned[W * H];
  for (int i = 0; i < W * H; i++) image[i] = i * 43 % 277;
  const cudaChannelFormatDesc format =
      cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
  cudaArray_t arrays[2];
  cudaSurfaceObject_t surfaces[2];
  for (int s = 0; s < 2; s++) {
    CHECK(cudaMallocArray(&arrays[s], &format, s ? H : W, s ? W : H, cudaArraySurfaceLoadStore));
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = arrays[s];
    CHECK(cudaCreateSurfaceObject(&surfaces[s], &resource));
  }
  CHECK(cudaMemcpy2DToArray(arrays[0], 0, 0, image, W * sizeof(float), W * sizeof(float), H,
                            cudaMemcpyHostToDevice));
  shade<<<dim3(3, 2), dim3(8, 8)>>>(surfaces[0]);
  rotate<<<dim3(3, 2), dim3(8, 8)>>>(surfaces[0], surfaces[1]);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy2DFromArray(turned, H * sizeof(float), arrays[1], 0, 0, H * sizeof(float), W,
                              cudaMemcpyDeviceToHost));
  int wrong = 0;
  for (int i = 0; i < W * H; i++)
    wrong += turned[i % W * H + H - 1 - i / W] != image[i] * 0.5f + i / W;
  printf("wrong %d\nturned %08x samples %g %g\n", wrong, checksum(turned, W * H), turned[1],
         turned[H]);
  for (int s = 0; s < 2; s++) {
    CHECK(cudaDestroySurfaceObject(surfaces[s]));
    CHECK(cudaFreeArray(arrays[s]));
  }
  return 0;
}
