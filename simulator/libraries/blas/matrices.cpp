// The rest of level 3: sums, and products with symmetric, triangular and diagonal matrices.
#include "simulator/libraries/blas/routine.h"

namespace warplab::sim::libraries::blas {
namespace {

Operand sized(Routine& r, const Strided& given, int m, int n) {
  r.require_size("m", m);
  r.require_size("n", n);
  return r.matrix(given, m, n);
}

bool is_left(Routine& r, int side) {
  r.require_choice("side", side, 2, "CUBLAS_SIDE_");
  return side == 0;
}

void multiply_on_side(Routine& r, int side, const Operand& special, const Operand& general) {
  r[kA] = is_left(r, side) ? special : general;
  r[kB] = is_left(r, side) ? general : special;
  r.run(Operation::Multiply);
}

void geam(Routine& r, int transa, int transb, int m, int n, const void* alpha, const void* a,
          int lda, const void* beta, const void* b, int ldb, void* c, int ldc) {
  r[kOut] = sized(r, {"C", c, ldc}, m, n);
  r[kA] = r.matrix({"A", a, lda}, m, n, transa);
  r[kC] = r.matrix({"B", b, ldb}, m, n, transb);
  if ((a == c && (transa != 0 || lda != ldc)) || (b == c && (transb != 0 || ldb != ldc))) {
    r.reject("is asked to rearrange a matrix in place", "Give the result an array of its own.");
  }
  r[kAlpha] = r.scalar("alpha", alpha);
  r[kBeta] = r.scalar("beta", beta);
  r.run(Operation::Add);
}

void dgmm(Routine& r, int side, int m, int n, const void* a, int lda, const void* x, int incx,
          void* c, int ldc) {
  r[kOut] = sized(r, {"C", c, ldc}, m, n);
  Operand diagonal = r.vector({"x", x, incx}, is_left(r, side) ? m : n);
  diagonal.shape = Shape::Diagonal;
  multiply_on_side(r, side, diagonal, r.matrix({"A", a, lda}, m, n));
}

template <Shape Mirror>
void symm(Routine& r, int side, int uplo, int m, int n, const void* alpha, const void* a, int lda,
          const void* b, int ldb, const void* beta, void* c, int ldc) {
  r.update(sized(r, {"C", c, ldc}, m, n));
  r[kAlpha] = r.scalar("alpha", alpha);
  r[kBeta] = r.scalar("beta", beta);
  multiply_on_side(r, side, r.half({"A", a, lda}, is_left(r, side) ? m : n, uplo, Mirror),
                   r.matrix({"B", b, ldb}, m, n));
}

void describe_rank_update(Routine& r, Shape mirror, int uplo, int trans, int n, int k,
                          const Strided& a, const Strided& b, const void* beta, const Strided& c) {
  const bool is_hermitian = mirror == Shape::Hermitian;
  r.require_size("n", n);
  r.require_size("k", k);
  r[kA] = r.matrix(a, n, k, trans);
  r[kB] = transposed(r.matrix(b, n, k, trans), is_hermitian);
  r.update(r.half(c, n, uplo, mirror));
  r[kBeta] = r.scalar("beta", beta, is_hermitian ? r.real_element() : r.element());
}

template <Shape Mirror>
void syrk(Routine& r, int uplo, int trans, int n, int k, const void* alpha, const void* a, int lda,
          const void* beta, void* c, int ldc) {
  describe_rank_update(r, Mirror, uplo, trans, n, k, {"A", a, lda}, {"A", a, lda}, beta,
                       {"C", c, ldc});
  r[kAlpha] = r.scalar("alpha", alpha, r[kBeta].element);
  r.run(Operation::Multiply);
}

template <Shape Mirror, Operation What>
void syr2k(Routine& r, int uplo, int trans, int n, int k, const void* alpha, const void* a, int lda,
           const void* b, int ldb, const void* beta, void* c, int ldc) {
  describe_rank_update(r, Mirror, uplo, trans, n, k, {"A", a, lda}, {"B", b, ldb}, beta,
                       {"C", c, ldc});
  r[kAlpha] = r.scalar("alpha", alpha);
  r.run(What);
}

void trmm(Routine& r, int side, int uplo, int trans, int diag, int m, int n, const void* alpha,
          const void* a, int lda, const void* b, int ldb, void* c, int ldc) {
  r[kOut] = sized(r, {"C", c, ldc}, m, n);
  r[kAlpha] = r.scalar("alpha", alpha);
  multiply_on_side(r, side, r.triangle({"A", a, lda}, is_left(r, side) ? m : n, uplo, trans, diag),
                   r.matrix({"B", b, ldb}, m, n));
}

template <Operand::Place Where>
void solve(Routine& r, int side, int uplo, int trans, int diag, int m, int n, const void* alpha,
           const void* a, int lda, void* b, int ldb, int count) {
  r.require_size("batchCount", count);
  r.call().batches = count;
  r[kB] = r[kOut] = sized(r, {"B", b, ldb}, m, n);
  r[kA] = r.triangle({"A", a, lda}, is_left(r, side) ? m : n, uplo, trans, diag);
  r[kAlpha] = r.scalar("alpha", alpha);
  for (const auto role : {kA, kB, kOut}) r[role].place = Where;
  r.run(is_left(r, side) ? Operation::SolveLeft : Operation::SolveRight);
}

void trsm(Routine& r, int side, int uplo, int trans, int diag, int m, int n, const void* alpha,
          const void* a, int lda, void* b, int ldb) {
  solve<Operand::Place::Device>(r, side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb, 1);
}

}  // namespace

WARPLAB_BLAS_ALL(geam, geam);
WARPLAB_BLAS_ALL(dgmm, dgmm);
WARPLAB_BLAS_ALL(symm_v2, symm<Shape::Symmetric>);
WARPLAB_BLAS_COMPLEX(hemm_v2, symm<Shape::Hermitian>);
WARPLAB_BLAS_ALL(syrk_v2, syrk<Shape::Symmetric>);
WARPLAB_BLAS_COMPLEX(herk_v2, syrk<Shape::Hermitian>);
WARPLAB_BLAS_ALL(syrkx, (syr2k<Shape::Symmetric, Operation::Multiply>));
WARPLAB_BLAS_COMPLEX(herkx, (syr2k<Shape::Hermitian, Operation::Multiply>));
WARPLAB_BLAS_ALL(syr2k_v2, (syr2k<Shape::Symmetric, Operation::MultiplyMirrored>));
WARPLAB_BLAS_COMPLEX(her2k_v2, (syr2k<Shape::Hermitian, Operation::MultiplyMirrored>));
WARPLAB_BLAS_ALL(trmm_v2, trmm);
WARPLAB_BLAS_ALL(trsm_v2, trsm);
WARPLAB_BLAS_ALL(trsmBatched, solve<Operand::Place::Pointers>);

}  // namespace warplab::sim::libraries::blas
