// flags: -arch=sm_90
// __nv_bfloat16 and __nv_bfloat162: rounding modes, arithmetic that rounds once, comparisons and
// atomics.
#include <cuda_bf16.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call) check((call), __LINE__)
static void check(cudaError_t err, int line) {
  if (err == cudaSuccess) return;
  printf("CUDA error at line %d: %s\n", line, cudaGetErrorString(err));
  exit(1);
}

template <class T>
static T* upload(const T* host, size_t count) {
  T* device;
  CHECK(cudaMalloc(&device, count * sizeof(T)));
  CHECK(cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

constexpr int COUNT = 256, CASES = 9;

__global__ void arithmetic(const float* in, __nv_bfloat162 (*out)[COUNT]) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float x = in[i], y = in[COUNT - 1 - i];
  const __nv_bfloat16 a = __float2bfloat16(x), b = __float2bfloat16(y);
  const __nv_bfloat162 ab = __floats2bfloat162_rn(x, y), ba = __lowhigh2highlow(ab);
  out[0][i] = ab;
  out[1][i] = __halves2bfloat162(__float2bfloat16_rz(x), __float2bfloat16_ru(x));
  out[2][i] = __halves2bfloat162(__hadd(a, b), __hmul(a, b));
  out[3][i] = __hsub2(ab, __floats2bfloat162_rn(0.375f, -100.0f));
  out[4][i] = __hfma2(ab, ba, __hneg2(ab));
  out[5][i] = __hmax2(__habs2(ab), ba);
  out[6][i] = __hgt2(ab, ba);
  out[7][i] =
      __halves2bfloat162(__hlt(a, b) ? a : __hneg(b), __int2bfloat16_rn(__bfloat162int_rd(a) * 37));
  atomicAdd(&out[8][i % 8], __floats2bfloat162_rn(i % 5, i % 3 * -0.5f));
}

int main() {
  const char* names[CASES] = {"nearest", "directed", "add mul",  "sub2",  "fma2",
                              "abs max", "compare",  "integers", "atomic"};
  float in[COUNT];
  for (int i = 0; i < COUNT; i++) in[i] = (2 * (i * 53 % 1201) - 1199) / 16.0f;
  static __nv_bfloat162 out[CASES][COUNT];
  __nv_bfloat162(*d_out)[COUNT];
  float* d_in = upload(in, COUNT);
  CHECK(cudaMalloc(&d_out, sizeof out));
  CHECK(cudaMemset(d_out, 0, sizeof out));
  arithmetic<<<COUNT / 128, 128>>>(d_in, d_out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
  for (int c = 0; c < CASES; c++) {
    unsigned h = 0;
    for (const __nv_bfloat162_raw raw : out[c]) h = (h * 1000003u + raw.x) * 1000003u + raw.y;
    printf("%s: %08x sample %g %g\n", names[c], h, __bfloat162float(out[c][3].x),
           __bfloat162float(out[c][3].y));
  }
  cudaFree(d_in);
  cudaFree(d_out);
  return 0;
}
