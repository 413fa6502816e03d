// The gemm family: products of general matrices, alone or in batches, of one type or of several.
#include "simulator/libraries/blas/routine.h"

namespace warplab::sim::libraries::blas {
namespace {

struct Product {
  int transa, transb, m, n, k;
  const void* alpha;
  Strided a, b;
  const void* beta;
  Strided c;
  int batches = 1;
  bool has_pointers = false;
};

struct Types {
  Element in, out, scale;
};

void multiply(Routine& r, const Product& given, std::optional<Types> mixed = {}) {
  const Types types = mixed.value_or(Types{r.element(), r.element(), r.element()});
  r.require_size("m", given.m);
  r.require_size("n", given.n);
  r.require_size("k", given.k);
  r.require_size("batchCount", given.batches);
  r.call().batches = given.batches;
  r[kA] = r.matrix(given.a, given.m, given.k, given.transa);
  r[kB] = r.matrix(given.b, given.k, given.n, given.transb);
  r.update(r.matrix(given.c, given.m, given.n));
  r[kAlpha] = r.scalar("alpha", given.alpha, types.scale);
  r[kBeta] = r.scalar("beta", given.beta, types.scale);
  for (const auto role : {kA, kB, kC, kOut}) {
    r[role].element = role < kC ? types.in : types.out;
    if (given.has_pointers) r[role].place = Operand::Place::Pointers;
  }
  r.run(Operation::Multiply);
}

// The type of the scalars. Old programs pass a cudaDataType for the cublasComputeType_t.
std::optional<Element> scale_of(int compute_type) {
  if (compute_type < 64) return element_of(compute_type);
  if (compute_type <= 65) return Element::Half;
  if (compute_type == 70 || compute_type == 71 || compute_type == 79) return Element::Double;
  if (compute_type == 72 || compute_type == 73) return Element::Int;
  if (compute_type >= 68 && compute_type <= 78) return Element::Float;
  return std::nullopt;
}

Types types_of(Routine& r, int a_type, int b_type, int c_type, int compute_type) {
  using enum Element;
  constexpr Types kAllowed[] = {{Half, Half, Half},
                                {Byte, Int, Int},
                                {Half, Half, Float},
                                {Bfloat, Bfloat, Float},
                                {Byte, Float, Float},
                                {Half, Float, Float},
                                {Bfloat, Float, Float},
                                {Float, Float, Float},
                                {Double, Double, Double},
                                {Complex, Complex, Float},
                                {DoubleComplex, DoubleComplex, Double}};
  constexpr int kFirstFastType = 74;
  if (compute_type >= kFirstFastType) r.call().allows_tf32 = 1;
  for (const Types& types : kAllowed) {
    if (a_type == b_type && element_of(a_type) == types.in && element_of(c_type) == types.out &&
        scale_of(compute_type) == types.scale) {
      return {types.in, types.out, is_complex(types.in) ? types.in : types.scale};
    }
  }
  r.reject("is given types that do not go together",
           "A and B must have one type. With halves, C is half or float under CUBLAS_COMPUTE_32F, "
           "and half under CUBLAS_COMPUTE_16F.",
           kNotSupported);
}

void gemm(Routine& r, int transa, int transb, int m, int n, int k, const void* alpha, const void* a,
          int lda, const void* b, int ldb, const void* beta, void* c, int ldc) {
  multiply(r, {transa, transb, m, n, k, alpha, {"A", a, lda}, {"B", b, ldb}, beta, {"C", c, ldc}});
}

void gemm_batched(Routine& r, int transa, int transb, int m, int n, int k, const void* alpha,
                  const void* a, int lda, const void* b, int ldb, const void* beta, void* c,
                  int ldc, int count) {
  const Strided left{"A", a, lda}, right{"B", b, ldb}, sum{"C", c, ldc};
  multiply(r, {transa, transb, m, n, k, alpha, left, right, beta, sum, count, true});
}

void gemm_strided(Routine& r, int transa, int transb, int m, int n, int k, const void* alpha,
                  const void* a, int lda, long long stride_a, const void* b, int ldb,
                  long long stride_b, const void* beta, void* c, int ldc, long long stride_c,
                  int count) {
  const Strided left{"A", a, lda, stride_a}, right{"B", b, ldb, stride_b};
  multiply(r, {transa, transb, m, n, k, alpha, left, right, beta, {"C", c, ldc, stride_c}, count});
}

void gemm_strided_ex(Routine& r, int transa, int transb, int m, int n, int k, const void* alpha,
                     const void* a, int a_type, int lda, long long stride_a, const void* b,
                     int b_type, int ldb, long long stride_b, const void* beta, void* c, int c_type,
                     int ldc, long long stride_c, int count, int compute_type, int /*algorithm*/) {
  const Strided left{"A", a, lda, stride_a}, right{"B", b, ldb, stride_b};
  multiply(r, {transa, transb, m, n, k, alpha, left, right, beta, {"C", c, ldc, stride_c}, count},
           types_of(r, a_type, b_type, c_type, compute_type));
}

void gemm_ex(Routine& r, int transa, int transb, int m, int n, int k, const void* alpha,
             const void* a, int a_type, int lda, const void* b, int b_type, int ldb,
             const void* beta, void* c, int c_type, int ldc, int compute_type, int algorithm) {
  gemm_strided_ex(r, transa, transb, m, n, k, alpha, a, a_type, lda, 0, b, b_type, ldb, 0, beta, c,
                  c_type, ldc, 0, 1, compute_type, algorithm);
}

void gemm_in_floats(Routine& r, int transa, int transb, int m, int n, int k, const void* alpha,
                    const void* a, int a_type, int lda, const void* b, int b_type, int ldb,
                    const void* beta, void* c, int c_type, int ldc) {
  constexpr int kCompute32F = 68;
  gemm_ex(r, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc,
          kCompute32F, 0);
}

void gemm_batched_ex(Routine& r, int transa, int transb, int m, int n, int k, const void* alpha,
                     const void* a, int a_type, int lda, const void* b, int b_type, int ldb,
                     const void* beta, void* c, int c_type, int ldc, int count, int compute_type,
                     int /*algorithm*/) {
  const Strided left{"A", a, lda}, right{"B", b, ldb}, sum{"C", c, ldc};
  multiply(r, {transa, transb, m, n, k, alpha, left, right, beta, sum, count, true},
           types_of(r, a_type, b_type, c_type, compute_type));
}

}  // namespace

WARPLAB_BLAS_ALL(gemm_v2, gemm);
WARPLAB_BLAS_ALL(gemmBatched, gemm_batched);
WARPLAB_BLAS_ALL(gemmStridedBatched, gemm_strided);
WARPLAB_BLAS_COMPLEX(gemm3m, gemm);
WARPLAB_BLAS(cublasCgemm3mBatched, Complex, gemm_batched);
WARPLAB_BLAS(cublasCgemm3mStridedBatched, Complex, gemm_strided);
WARPLAB_BLAS(cublasHgemm, Half, gemm);
WARPLAB_BLAS(cublasHgemmBatched, Half, gemm_batched);
WARPLAB_BLAS(cublasHgemmStridedBatched, Half, gemm_strided);
WARPLAB_BLAS(cublasSgemmEx, Float, gemm_in_floats);
WARPLAB_BLAS(cublasCgemmEx, Complex, gemm_in_floats);
WARPLAB_BLAS(cublasGemmEx, Float, gemm_ex);
WARPLAB_BLAS(cublasGemmBatchedEx, Float, gemm_batched_ex);
WARPLAB_BLAS(cublasGemmStridedBatchedEx, Float, gemm_strided_ex);

}  // namespace warplab::sim::libraries::blas
