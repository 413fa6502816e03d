// flags: -arch=sm_90
// A 2D float texture sampled at every quarter texel, inside and outside, with each filter and
// address mode.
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

constexpr int W = 7, H = 5, OUT_W = 4 * (W + 3), OUT_H = 4 * (H + 3);

__global__ void sample(cudaTextureObject_t image, float* out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  out[y * OUT_W + x] = tex2D<float>(image, 0.25f * x - 1.5f, 0.25f * y - 1.5f);
}

int main() {
  float image[H][W], out[OUT_H * OUT_W], *d_out;
  for (int i = 0; i < W * H; i++) image[i / W][i % W] = i * 23 % 37 + 1;
  cudaArray_t array;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  CHECK(cudaMallocArray(&array, &format, W, H));
  CHECK(cudaMemcpy2DToArray(array, 0, 0, image, sizeof image[0], sizeof image[0], H,
                            cudaMemcpyHostToDevice));
  CHECK(cudaMalloc(&d_out, sizeof out));
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  for (int mode = 0; mode < 4; mode++) {
    const bool border = mode % 2, linear = mode / 2;
    cudaTextureDesc how = {};
    how.addressMode[0] = how.addressMode[1] = border ? cudaAddressModeBorder : cudaAddressModeClamp;
    how.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
    how.readMode = cudaReadModeElementType;
    cudaTextureObject_t texture;
    CHECK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    sample<<<dim3(OUT_W / 8, OUT_H / 8), dim3(8, 8)>>>(texture, d_out);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
    printf("%s %s: %08x outside %g edge %g inside %g\n", linear ? "linear" : "point",
           border ? "border" : "clamp", checksum(out, OUT_H * OUT_W), out[13 * OUT_W],
           out[13 * OUT_W + 7], out[13 * OUT_W + 19]);
    CHECK(cudaDestroyTextureObject(texture));
  }
  CHECK(cudaFreeArray(array));
  CHECK(cudaFree(d_out));
  return 0;
}
