// flags: -lcublas --gpus 2
#include <cublas_v2.h>

#include <cstdio>
#include <vector>

#include "mistakes.h"

constexpr int kSide = 4, kCount = kSide * kSide;
constexpr size_t kBytes = kCount * sizeof(float);
constexpr cublasOperation_t kN = CUBLAS_OP_N;
const float kOne = 1, kZero = 0;

__global__ void fill(float* x) { x[threadIdx.x] = 1; }

// clang-format off
void multiply(cublasHandle_t h, float* a, float* c) {
  std::vector<float> host(kCount);
  cublasSgemm(h, kN, kN, 4, 4, 4, &kOne, a, 4, a, 4, makes("unset-sum") ? &kOne : &kZero, c, 4);  // <- unset-sum: uninitialized-read
  cublasSgemm(h, kN, kN, 4, 4, 4, &kOne, makes("host") ? host.data() : a, 4, a, 4, &kZero, c, 4);  // <- host: host-pointer-on-device
  cublasSgemm(h, kN, kN, 4, 4, 4, &kOne, a, makes("long-lda") ? 5 : 4, a, 4, &kZero, c, 4);  // <- long-lda: out-of-bounds
  cublasSgemm(h, kN, kN, 4, 4, 4, &kOne, a, makes("short-lda") ? 3 : 4, a, 4, &kZero, c, 4);  // <- short-lda: invalid-call
  cublasSgemm(h, kN, kN, 4, 4, 4, makes("device-alpha") ? a : &kOne, a, 4, a, 4, &kZero, c, 4);  // <- device-alpha: device-pointer-on-host
  cublasSgemmStridedBatched(h, kN, kN, 2, 2, 2, &kOne, a, 2, 4, a, 2, 4, &kZero, c, 2, 4, makes("batches") ? 5 : 4);  // <- batches: out-of-bounds
  cublasGemmEx(h, kN, kN, 4, 4, 4, &kOne, a, makes("types") ? CUDA_R_16F : CUDA_R_32F, 4, a, CUDA_R_32F, 4, &kZero, c, CUDA_R_32F, 4, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);  // <- types: invalid-call

  float *list[] = {a, c}, **d_list;
  cudaMalloc(&d_list, sizeof list);
  cudaMemcpy(d_list, list, sizeof list, cudaMemcpyHostToDevice);
  cudaDeviceSynchronize();
  cublasSgemmBatched(h, kN, kN, 4, 4, 4, &kOne, makes("host-list") ? list : d_list, 4, d_list, 4, &kZero, d_list + 1, 4, 1);  // <- host-list: host-pointer-on-device
  cudaFree(d_list);
}

void scale(cublasHandle_t h, float* a) {
  cublasSscal(h, makes("bytes") ? kBytes : kCount, &kOne, a, 1);  // <- bytes: out-of-bounds
  cublasSscal(h, 2, &kOne, reinterpret_cast<float*>(reinterpret_cast<char*>(a) + (makes("odd") ? 2 : 4)), 1);  // <- odd: misaligned
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasSscal(h, kCount, makes("host-alpha") ? &kOne : a, a, 1);  // <- host-alpha: host-pointer-on-device
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
}

void replay(cublasHandle_t h, cudaStream_t stream, float* a, float* c) {
  float sum = 0;
  cudaGraph_t graph;
  cudaGraphExec_t ready;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cublasSaxpy(h, kCount, &kOne, a, 1, c, 1);
  if (makes("captured-sum")) cublasSasum(h, kCount, c, 1, &sum);  // <- captured-sum: invalid-call
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&ready, graph, 0);
  for (int turn = 0; turn < 3; ++turn) cudaGraphLaunch(ready, stream);
  cudaGraphExecDestroy(ready);
  cudaGraphDestroy(graph);
}

void use_second_device(cublasHandle_t first, float* on_first) {
  float* x;
  cublasHandle_t h;
  cudaSetDevice(1);
  cudaMalloc(&x, kBytes);
  cudaMemset(x, 0, kBytes);
  cublasCreate(&h);
  cublasSscal(makes("other-handle") ? first : h, kCount, &kOne, makes("other-array") ? on_first : x, 1);  // <- other-handle: wrong-device  <- other-array: wrong-device
  cublasDestroy(h);
  cudaFree(x);
  cudaSetDevice(0);
}

int main(int count, char** arguments) {
  choose_mistake(count, arguments);
  float *a, *c, *managed, sum = 0;
  cudaMalloc(&a, kBytes);
  cudaMalloc(&c, kBytes);
  cudaMallocManaged(&managed, kBytes);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cublasHandle_t h;
  cublasCreate(&h);
  if (!makes("stream")) cublasSetStream(h, stream);
  fill<<<1, makes("unset") ? kCount - 1 : kCount, 0, stream>>>(a);
  cublasScopy(h, kCount, a, 1, managed, 1);  // <- stream: missing-sync  <- unset: uninitialized-read
  if (!makes("early")) cudaDeviceSynchronize();
  const float copied = managed[3];  // <- early: missing-sync
  multiply(h, a, c);
  scale(h, a);
  replay(h, stream, a, c);
  use_second_device(h, a);
  if (makes("freed")) cudaFree(c);
  if (makes("destroyed")) cublasDestroy(h);
  cublasSasum(h, kCount, c, 1, &sum);  // <- freed: use-after-free  <- destroyed: invalid-call
  if (makes("banded")) cublasStbmv(h, CUBLAS_FILL_MODE_LOWER, kN, CUBLAS_DIAG_UNIT, 2, 1, a, 2, c, 1);  // <- banded: unsupported
  cublasDestroy(h);
  cudaStreamDestroy(stream);
  cudaFree(a), cudaFree(c), cudaFree(managed);
  std::puts(copied == 1 && sum == kCount * (kSide + 3) ? "ok" : "wrong");
}
