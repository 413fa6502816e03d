// flags: -arch=sm_90 -lcublas
// cuBLAS on complex numbers, where conjugates and Hermitian halves matter, and its rarer forms.
#include <cublas_v2.h>

#include "transcript.cuh"

constexpr int kFloats = 1024;
constexpr cublasOperation_t kN = CUBLAS_OP_N, kT = CUBLAS_OP_T, kC = CUBLAS_OP_C;
constexpr cublasFillMode_t kUpper = CUBLAS_FILL_MODE_UPPER, kLower = CUBLAS_FILL_MODE_LOWER;
constexpr cublasSideMode_t kLeft = CUBLAS_SIDE_LEFT, kRight = CUBLAS_SIDE_RIGHT;
constexpr cublasDiagType_t kUnit = CUBLAS_DIAG_UNIT, kStored = CUBLAS_DIAG_NON_UNIT;
constexpr cudaDataType kFloat = CUDA_R_32F;

// Small whole numbers, whose sums are exact in any order.
template <class Real>
struct Numbers : DeviceArray<Real> {
  Numbers()
      : DeviceArray<Real>(made<Real>(kFloats, [](size_t) { return random_word() % 5 - 2.0; })) {}
};

#define TRY(Real, T, call)                                                                   \
  {                                                                                          \
    const Numbers<Real> first, second, third;                                                \
    [[maybe_unused]] T *a = reinterpret_cast<T*>(first.get()),                               \
                       *b = reinterpret_cast<T*>(second.get()),                              \
                       *c = reinterpret_cast<T*>(third.get());                               \
    [[maybe_unused]] Real scalars[] = {2, -1, -3, 1}, real[] = {0, 0};                       \
    alignas(16) Real aligned[] = {2, -1, -3, 1, 0, 0};                                       \
    [[maybe_unused]] T *alpha = reinterpret_cast<T*>(aligned),                               \
                       *beta = reinterpret_cast<T*>(aligned + 2),                            \
                       *result = reinterpret_cast<T*>(aligned + 4);                          \
    [[maybe_unused]] int index = 0;                                                          \
    const int status = call;                                                                 \
    const std::vector<Real> values = third.read();                                           \
    show(#call, made<float>(kFloats, [&](size_t i) { return values[i] + 0.0F; }));           \
    std::printf("  %d %g %g %.5g %d\n", status, aligned[4] + 0.0, aligned[5] + 0.0, real[0], \
                index);                                                                      \
  }
#define TRY_S(call) TRY(float, float, call)
#define TRY_C(call) TRY(float, cuComplex, call)
#define TRY_Z(call) TRY(double, cuDoubleComplex, call)

void vectors(cublasHandle_t h) {
  TRY_C(cublasCaxpy(h, 50, alpha, a, 2, c, -1))
  TRY_Z(cublasZdscal(h, 50, scalars, c, 3))
  TRY_C(cublasCdotc(h, 50, a, 1, b, 2, result))
  TRY_Z(cublasZdotu(h, 50, a, -2, b, 1, result))
  TRY_C(cublasScnrm2(h, 50, a, 2, real))
  TRY_Z(cublasDzasum(h, 50, a, 1, real))
  TRY_C(cublasIcamax(h, 50, a, 1, &index))
  TRY_C(cublasCrot(h, 50, c, 1, a, 1, scalars, beta))
  TRY_C(cublasCrot(h, 50, a, 1, c, 1, scalars, beta))
  TRY_S(cublasSaxpy(h, 50, alpha, a, 0, c, 1))
  TRY_S(cublasScopy(h, 50, a, 0, c, 2))
  TRY_S(cublasAxpyEx(h, 50, alpha, kFloat, a, kFloat, 1, c, kFloat, 2, kFloat))
  TRY_S(cublasDotEx(h, 50, a, kFloat, 1, b, kFloat, 2, result, kFloat, kFloat))
}

void matrices_and_vectors(cublasHandle_t h) {
  TRY_C(cublasCgemv(h, kC, 6, 5, alpha, a, 7, b, 1, beta, c, -2))
  TRY_S(cublasSgemv(h, kN, 6, 0, alpha, a, 7, b, 1, beta, c, 1))
  TRY_S(cublasSgemvStridedBatched(h, kT, 6, 5, alpha, a, 6, 40, b, 1, 8, beta, c, 2, 12, 3))
  TRY_Z(cublasZhemv(h, kLower, 6, alpha, a, 7, b, 1, beta, c, 1))
  TRY_C(cublasCsymv(h, kUpper, 6, alpha, a, 7, b, 1, beta, c, 1))
  TRY_C(cublasCgerc(h, 6, 5, alpha, a, 1, b, -2, c, 7))
  TRY_Z(cublasZher(h, kUpper, 6, scalars, a, 1, c, 7))
  TRY_C(cublasCher2(h, kLower, 6, alpha, a, 1, b, 2, c, 7))
  TRY_S(cublasSsyr2(h, kUpper, 6, alpha, a, 1, b, 2, c, 7))
  TRY_C(cublasCtrmv(h, kUpper, kC, kUnit, 6, a, 7, c, 1))
  TRY_Z(cublasZtrsv(h, kLower, kC, kUnit, 6, a, 7, c, -1))
}

void matrices(cublasHandle_t h) {
  TRY_Z(cublasZgemm(h, kN, kC, 6, 5, 4, alpha, a, 7, b, 5, beta, c, 6))
  TRY_C(cublasCgeam(h, kC, kT, 6, 5, alpha, a, 5, beta, b, 6, c, 7))
  TRY_C(cublasCdgmm(h, kRight, 6, 5, a, 6, b, -2, c, 7))
  TRY_C(cublasChemm(h, kLeft, kUpper, 6, 5, alpha, a, 7, b, 6, beta, c, 7))
  TRY_Z(cublasZherk(h, kLower, kC, 6, 4, scalars, a, 5, scalars + 2, c, 7))
  TRY_C(cublasCsyrk(h, kUpper, kN, 6, 4, alpha, a, 6, beta, c, 7))
  TRY_C(cublasCher2k(h, kUpper, kN, 6, 4, alpha, a, 6, b, 7, scalars, c, 7))
  TRY_Z(cublasZher2k(h, kLower, kC, 6, 4, alpha, a, 6, b, 7, scalars, c, 7))
  TRY_S(cublasSsyr2k(h, kLower, kT, 6, 4, alpha, a, 4, b, 5, beta, c, 7))
  TRY_S(cublasSsyrkx(h, kUpper, kN, 6, 4, alpha, a, 6, b, 7, beta, c, 7))
  TRY_C(cublasCtrmm(h, kRight, kLower, kC, kStored, 6, 5, alpha, a, 5, b, 6, c, 7))
  TRY_Z(cublasZtrsm(h, kRight, kLower, kC, kUnit, 6, 5, alpha, a, 5, c, 7))
  TRY_Z(cublasZtrsm(h, kLeft, kUpper, kN, kUnit, 6, 5, alpha, a, 6, c, 7))
  TRY_S(cublasSgemmEx(h, kN, kT, 6, 5, 4, alpha, a, kFloat, 6, b, kFloat, 5, beta, c, kFloat, 7))
}

int main() {
  cublasHandle_t handle = nullptr;
  cublasCreate(&handle);
  vectors(handle);
  matrices_and_vectors(handle);
  matrices(handle);
  cublasDestroy(handle);
}
