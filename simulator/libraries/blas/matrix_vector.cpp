// Level 2 of cuBLAS: the routines on a matrix and vectors.
#include "simulator/libraries/blas/routine.h"

namespace warplab::sim::libraries::blas {
namespace {

Operand stepped(Routine& r, const Strided& given, int count) {
  r.require_size("n", count);
  r.require_step(given);
  return r.vector(given, count);
}

void times_vector(Routine& r, const void* alpha, const Operand& a, const Strided& x,
                  const void* beta, const Strided& y) {
  r[kA] = a;
  r[kB] = stepped(r, x, static_cast<int>(a.is_transposed != 0 ? a.rows : a.columns));
  r.update(stepped(r, y, static_cast<int>(a.is_transposed != 0 ? a.columns : a.rows)));
  r[kAlpha] = r.scalar("alpha", alpha);
  r[kBeta] = r.scalar("beta", beta);
}

// Unlike gemm, these are given the sizes of the matrix as it is stored.
Operand stored_matrix(Routine& r, int trans, int m, int n, const Strided& a) {
  r.require_size("m", m);
  r.require_size("n", n);
  return trans == 0 ? r.matrix(a, m, n) : r.matrix(a, n, m, trans);
}

void gemv_strided(Routine& r, int trans, int m, int n, const void* alpha, const void* a, int lda,
                  long long stride_a, const void* x, int incx, long long stride_x, const void* beta,
                  void* y, int incy, long long stride_y, int count) {
  r.require_size("batchCount", count);
  r.call().batches = count;
  times_vector(r, alpha, stored_matrix(r, trans, m, n, {"A", a, lda, stride_a}),
               {"x", x, incx, stride_x}, beta, {"y", y, incy, stride_y});
  if (m > 0 && n > 0) r.run(Operation::Multiply);
}

void gemv(Routine& r, int trans, int m, int n, const void* alpha, const void* a, int lda,
          const void* x, int incx, const void* beta, void* y, int incy) {
  gemv_strided(r, trans, m, n, alpha, a, lda, 0, x, incx, 0, beta, y, incy, 0, 1);
}

void gemv_batched(Routine& r, int trans, int m, int n, const void* alpha, const void* a, int lda,
                  const void* x, int incx, const void* beta, void* y, int incy, int count) {
  r.require_size("batchCount", count);
  r.call().batches = count;
  times_vector(r, alpha, stored_matrix(r, trans, m, n, {"A", a, lda}), {"x", x, incx}, beta,
               {"y", y, incy});
  for (const auto role : {kA, kB, kC, kOut}) r[role].place = Operand::Place::Pointers;
  if (m > 0 && n > 0) r.run(Operation::Multiply);
}

template <Shape Mirror>
void symv(Routine& r, int uplo, int n, const void* alpha, const void* a, int lda, const void* x,
          int incx, const void* beta, void* y, int incy) {
  times_vector(r, alpha, r.half({"A", a, lda}, n, uplo, Mirror), {"x", x, incx}, beta,
               {"y", y, incy});
  r.run(Operation::Multiply);
}

template <bool Conjugates>
void ger(Routine& r, int m, int n, const void* alpha, const void* x, int incx, const void* y,
         int incy, void* a, int lda) {
  r.update(stored_matrix(r, 0, m, n, {"A", a, lda}));
  r[kA] = stepped(r, {"x", x, incx}, m);
  r[kB] = transposed(stepped(r, {"y", y, incy}, n), Conjugates);
  r[kAlpha] = r.scalar("alpha", alpha);
  r.run(Operation::Multiply);
}

template <Shape Mirror>
void syr(Routine& r, int uplo, int n, const void* alpha, const void* x, int incx, void* a,
         int lda) {
  constexpr bool kIsHermitian = Mirror == Shape::Hermitian;
  r[kA] = stepped(r, {"x", x, incx}, n);
  r[kB] = transposed(r[kA], kIsHermitian);
  r.update(r.half({"A", a, lda}, n, uplo, Mirror));
  r[kAlpha] = r.scalar("alpha", alpha, kIsHermitian ? r.real_element() : r.element());
  r.run(Operation::Multiply);
}

template <Shape Mirror>
void syr2(Routine& r, int uplo, int n, const void* alpha, const void* x, int incx, const void* y,
          int incy, void* a, int lda) {
  r[kA] = stepped(r, {"x", x, incx}, n);
  r[kB] = transposed(stepped(r, {"y", y, incy}, n), Mirror == Shape::Hermitian);
  r.update(r.half({"A", a, lda}, n, uplo, Mirror));
  r[kAlpha] = r.scalar("alpha", alpha);
  r.run(Operation::MultiplyMirrored);
}

template <Operation What>
void by_triangle(Routine& r, int uplo, int trans, int diag, int n, const void* a, int lda, void* x,
                 int incx) {
  r[kB] = r[kOut] = stepped(r, {"x", x, incx}, n);
  r[kA] = r.triangle({"A", a, lda}, n, uplo, trans, diag);
  r.run(What);
}

}  // namespace

WARPLAB_BLAS_ALL(gemv_v2, gemv);
WARPLAB_BLAS_ALL(gemvBatched, gemv_batched);
WARPLAB_BLAS_ALL(gemvStridedBatched, gemv_strided);
WARPLAB_BLAS_ALL(symv_v2, symv<Shape::Symmetric>);
WARPLAB_BLAS_COMPLEX(hemv_v2, symv<Shape::Hermitian>);
WARPLAB_BLAS_REAL(ger_v2, ger<false>);
WARPLAB_BLAS_COMPLEX(geru_v2, ger<false>);
WARPLAB_BLAS_COMPLEX(gerc_v2, ger<true>);
WARPLAB_BLAS_ALL(syr_v2, syr<Shape::Symmetric>);
WARPLAB_BLAS_COMPLEX(her_v2, syr<Shape::Hermitian>);
WARPLAB_BLAS_ALL(syr2_v2, syr2<Shape::Symmetric>);
WARPLAB_BLAS_COMPLEX(her2_v2, syr2<Shape::Hermitian>);
WARPLAB_BLAS_ALL(trmv_v2, by_triangle<Operation::Multiply>);
WARPLAB_BLAS_ALL(trsv_v2, by_triangle<Operation::SolveLeft>);

}  // namespace warplab::sim::libraries::blas
