// flags: -arch=sm_90 -lcublas
// cuBLAS on small whole numbers, whose sums are exact in any order.
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "transcript.cuh"

constexpr int kCount = 1024;
constexpr cublasOperation_t kN = CUBLAS_OP_N, kT = CUBLAS_OP_T;
constexpr cublasFillMode_t kUpper = CUBLAS_FILL_MODE_UPPER, kLower = CUBLAS_FILL_MODE_LOWER;

template <class T>
std::vector<T> small_numbers() {
  return made<T>(
      kCount, [](size_t) { return static_cast<float>(static_cast<int>(random_word() % 7) - 3); });
}

// The sign of a zero depends on the order of a sum.
template <class T>
void show_numbers(const char* name, int status, const DeviceArray<T>& array) {
  const std::vector<T> values = array.read();
  show(name + (" " + std::to_string(status)),
       made<float>(values.size(), [&](size_t i) { return static_cast<float>(values[i]) + 0.0F; }));
}

#define TRY(T, call)                                                                          \
  {                                                                                           \
    const DeviceArray<T> a(small_numbers<T>()), b(small_numbers<T>()), c(small_numbers<T>()); \
    [[maybe_unused]] const T alpha = 2, beta = -3, zero = 0;                                  \
    [[maybe_unused]] T result = 0;                                                            \
    [[maybe_unused]] int index = 0;                                                           \
    show_numbers(#call, call, c);                                                             \
    if (static_cast<float>(result) != 0 || index != 0)                                        \
      std::printf("  %.5g %d\n", static_cast<double>(result), index);                         \
  }

void level_1(cublasHandle_t h) {
  TRY(float, cublasSaxpy(h, 100, &alpha, a, 3, c, -2))
  TRY(double, cublasDaxpy(h, 0, &alpha, a, 1, c, 1))
  TRY(float, cublasSscal(h, 100, &beta, c, 2))
  TRY(double, cublasDcopy(h, 100, a, -1, c, 3))
  TRY(float, cublasSswap(h, 100, a, 2, c, 1))
  TRY(float, cublasSrot(h, 100, a, 1, c, 1, &alpha, &beta))
  TRY(double, cublasDdot(h, 100, a, 2, b, -1, &result))
  TRY(float, cublasSnrm2(h, 100, a, 2, &result))
  TRY(float, cublasSasum(h, 100, a, 3, &result))
  TRY(float, cublasIsamax(h, 100, a, 3, &index))
  TRY(double, cublasIdamin(h, 100, a, 1, &index))
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  TRY(float, cublasSdot(h, 100, a, 1, b, 1, c + 5))
  TRY(float, cublasSaxpy(h, 100, b + 3, a, 1, c, 1))
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
}

void level_2(cublasHandle_t h) {
  TRY(float, cublasSgemv(h, kN, 9, 7, &alpha, a, 11, b, 2, &beta, c, 3))
  TRY(double, cublasDgemv(h, kT, 9, 7, &alpha, a, 9, b, -1, &zero, c, 1))
  TRY(float, cublasSger(h, 9, 7, &alpha, a, 1, b, 2, c, 10))
  TRY(float, cublasSsymv(h, kUpper, 9, &alpha, a, 10, b, 1, &beta, c, 1))
  TRY(double, cublasDsyr(h, kLower, 9, &alpha, a, 2, c, 10))
  TRY(float, cublasStrmv(h, kLower, kT, CUBLAS_DIAG_NON_UNIT, 9, a, 10, c, 2))
  TRY(double, cublasDtrsv(h, kUpper, kN, CUBLAS_DIAG_UNIT, 7, a, 10, c, 1))
}

void level_3(cublasHandle_t h) {
  TRY(float, cublasSgemm(h, kN, kT, 9, 7, 5, &alpha, a, 10, b, 8, &beta, c, 11))
  TRY(double, cublasDgemm(h, kT, CUBLAS_OP_C, 9, 7, 5, &alpha, a, 5, b, 7, &zero, c, 9))
  TRY(float, cublasSgemm(h, kN, kN, 9, 7, 0, &alpha, a, 9, b, 1, &beta, c, 9))
  TRY(__half, cublasHgemm(h, kN, kN, 8, 8, 8, &alpha, a, 8, b, 8, &beta, c, 8))
  TRY(float,
      cublasSgemmStridedBatched(h, kT, kN, 4, 5, 6, &alpha, a, 6, 30, b, 6, 0, &beta, c, 4, 25, 3))
  TRY(float, cublasSgeam(h, kT, kN, 9, 7, &alpha, a, 7, &beta, b, 9, c, 10))
  TRY(double, cublasDgeam(h, kT, kN, 9, 7, &alpha, a, 7, &zero, nullptr, 9, c, 10))
  TRY(float, cublasSdgmm(h, CUBLAS_SIDE_LEFT, 9, 7, a, 9, b, 2, c, 10))
  TRY(float, cublasSsyrk(h, kUpper, kT, 9, 7, &alpha, a, 7, &beta, c, 10))
  TRY(double, cublasDsymm(h, CUBLAS_SIDE_RIGHT, kLower, 9, 7, &alpha, a, 7, b, 9, &beta, c, 10))
  TRY(double,
      cublasDtrsm(h, CUBLAS_SIDE_LEFT, kLower, kT, CUBLAS_DIAG_UNIT, 6, 4, &alpha, a, 7, c, 8))
  TRY(float,
      cublasStrsm(h, CUBLAS_SIDE_RIGHT, kUpper, kN, CUBLAS_DIAG_UNIT, 6, 4, &alpha, a, 7, c, 8))
}

template <class In, class Out, class Scale>
void mixed(cublasHandle_t h, cudaDataType in, cudaDataType out, cublasComputeType_t compute) {
  const DeviceArray<In> a(small_numbers<In>()), b(small_numbers<In>());
  const DeviceArray<Out> c(small_numbers<Out>());
  const Scale alpha = 2, beta = 1;
  show_numbers("cublasGemmEx",
               cublasGemmEx(h, kT, kN, 8, 12, 16, &alpha, a, in, 16, b, in, 16, &beta, c, out, 8,
                            compute, CUBLAS_GEMM_DEFAULT),
               c);
  show_numbers(
      "cublasGemmStridedBatchedEx",
      cublasGemmStridedBatchedEx(h, kT, kN, 8, 4, 8, &alpha, a, in, 8, 64, b, in, 8, 32, &beta, c,
                                 out, 8, 32, 3, compute, CUBLAS_GEMM_DEFAULT_TENSOR_OP),
      c);
}

void batches(cublasHandle_t h) {
  const DeviceArray<float> a(small_numbers<float>()), c(small_numbers<float>());
  const DeviceArray<float*> left({a + 200, a + 16}), right({a + 40, a + 400}),
      sums({c + 100, c + 4});
  const float one = 1;
  show_numbers("cublasSgemmBatched",
               cublasSgemmBatched(h, kN, kT, 4, 5, 6, &one, left, 4, right, 5, &one, sums, 4, 2),
               c);
  const DeviceArray<cuComplex> z(made<cuComplex>(128, [](size_t i) {
    return cuComplex{1.0F + i % 5, 0.5F + i % 3};
  }));
  const cuComplex alpha{1, 2}, beta{0.125, 1};
  SHOW_STATUS(cublasCgemm(h, CUBLAS_OP_C, kT, 4, 5, 6, &alpha, z, 6, z + 32, 5, &beta, z + 64, 4));
  show("cublasCgemm", z);
}

void copies(cublasHandle_t h) {
  std::vector<float> host = small_numbers<float>();
  const DeviceArray<float> c(kCount);
  show_numbers("cublasSetVector", cublasSetVector(50, 4, host.data(), 2, c, 3), c);
  show_numbers("cublasSetMatrix", cublasSetMatrix(5, 6, 4, host.data(), 7, c, 9), c);
  SHOW_STATUS(cublasGetMatrix(4, 6, 4, c, 8, host.data(), 5));
  show("cublasGetMatrix", host);
  cudaStream_t stream = nullptr, kept = nullptr;
  cudaStreamCreate(&stream);
  SHOW_STATUS(cublasSetStream(h, stream));
  cublasGetStream(h, &kept);
  SHOW_NUMBER(kept == stream);
  SHOW_STATUS(cublasSetMathMode(h, CUBLAS_TF32_TENSOR_OP_MATH));
  TRY(float, cublasSgemm(h, kN, kN, 8, 8, 8, &alpha, a, 8, b, 8, &beta, c, 8))
  cudaStreamDestroy(stream);
  for (const int status : {0, 1, 3, 7, 8, 11, 13, 14, 15, 16, 99}) {
    const auto code = static_cast<cublasStatus_t>(status);
    std::printf("%s: %s\n", cublasGetStatusName(code), cublasGetStatusString(code));
  }
}

int main() {
  cublasHandle_t handle = nullptr;
  SHOW_STATUS(cublasCreate(&handle));
  level_1(handle);
  level_2(handle);
  level_3(handle);
  mixed<__half, float, float>(handle, CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
  mixed<__half, __half, __half>(handle, CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
  mixed<__nv_bfloat16, __nv_bfloat16, float>(handle, CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
  mixed<float, float, float>(handle, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32);
  mixed<signed char, int, int>(handle, CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
  batches(handle);
  copies(handle);
  SHOW_STATUS(cublasDestroy(handle));
}
