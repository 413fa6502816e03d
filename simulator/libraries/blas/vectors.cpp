// Level 1 of cuBLAS: the routines on vectors alone. With no elements, they do nothing.
#include "simulator/libraries/blas/routine.h"

namespace warplab::sim::libraries::blas {
namespace {

void axpy(Routine& r, int n, const void* alpha, const void* x, int incx, void* y, int incy) {
  if (n <= 0) return;
  r[kAlpha] = r.scalar("alpha", alpha);
  r[kA] = r.vector({"x", x, incx}, n);
  r.update(r.vector({"y", y, incy}, n));
  r.run(Operation::Add);
}

template <bool ByReal>
void scal(Routine& r, int n, const void* alpha, void* x, int incx) {
  if (n <= 0 || incx <= 0) return;
  r[kAlpha] = r.scalar("alpha", alpha, ByReal ? r.real_element() : r.element());
  r[kA] = r[kOut] = r.vector({"x", x, incx}, n);
  r.run(Operation::Add);
}

void copy(Routine& r, int n, const void* x, int incx, void* y, int incy) {
  r[kA] = r.vector({"x", x, incx}, n);
  r[kOut] = r.vector({"y", y, incy}, n);
  r.run(Operation::Add);
}

void change_both(Routine& r, Operation operation, int n, const Strided& x, const Strided& y) {
  r[kA] = r[kOut] = r.vector(x, n);
  r[kB] = r[kSecondOut] = r.vector(y, n);
  r.run(operation);
}

void swap_vectors(Routine& r, int n, void* x, int incx, void* y, int incy) {
  change_both(r, Operation::Swap, n, {"x", x, incx}, {"y", y, incy});
}

template <bool ByReal>
void rot(Routine& r, int n, void* x, int incx, void* y, int incy, const void* c, const void* s) {
  r[kAlpha] = r.scalar("c", c, r.real_element());
  r[kBeta] = r.scalar("s", s, ByReal ? r.real_element() : r.element());
  change_both(r, Operation::Rotate, n, {"x", x, incx}, {"y", y, incy});
}

template <bool Conjugates>
void dot(Routine& r, int n, const void* x, int incx, const void* y, int incy, void* result) {
  r[kA] = transposed(r.vector({"x", x, incx}, n), Conjugates);
  r[kB] = r.vector({"y", y, incy}, n);
  r.reduce(Operation::Multiply, result, r.element(), n > 0);
}

template <Operation Reduction>
void reduce(Routine& r, int n, const void* x, int incx, void* result) {
  r[kA] = r.vector({"x", x, incx}, n);
  r.reduce(Reduction, result, Reduction >= Operation::Largest ? Element::Int : r.real_element(),
           n > 0 && incx > 0);
}

// The forms that end in Ex name the type of each argument.
Element floating(Routine& r, int data_type) {
  const std::optional<Element> element = element_of(data_type);
  if (element && *element < Element::Byte) return *element;
  r.reject("is given a data type that it does not take", "Its manual lists those that it does.",
           kNotSupported);
}

Operand typed(Routine& r, const Strided& given, int count, int data_type) {
  Operand operand = r.vector(given, count);
  operand.element = floating(r, data_type);
  return operand;
}

void axpy_ex(Routine& r, int n, const void* alpha, int alpha_type, const void* x, int x_type,
             int incx, void* y, int y_type, int incy, int /*working_type*/) {
  r[kAlpha] = r.scalar("alpha", alpha, floating(r, alpha_type));
  r[kA] = typed(r, {"x", x, incx}, n, x_type);
  r.update(typed(r, {"y", y, incy}, n, y_type));
  r.run(Operation::Add);
}

void scal_ex(Routine& r, int n, const void* alpha, int alpha_type, void* x, int x_type, int incx,
             int /*working_type*/) {
  r[kAlpha] = r.scalar("alpha", alpha, floating(r, alpha_type));
  r[kA] = r[kOut] = typed(r, {"x", x, incx}, incx > 0 ? n : 0, x_type);
  r.run(Operation::Add);
}

template <bool Conjugates>
void dot_ex(Routine& r, int n, const void* x, int x_type, int incx, const void* y, int y_type,
            int incy, void* result, int result_type, int /*working_type*/) {
  r[kA] = transposed(typed(r, {"x", x, incx}, n, x_type), Conjugates);
  r[kB] = typed(r, {"y", y, incy}, n, y_type);
  r.reduce(Operation::Multiply, result, floating(r, result_type), n > 0);
}

void nrm2_ex(Routine& r, int n, const void* x, int x_type, int incx, void* result, int result_type,
             int /*working_type*/) {
  r[kA] = typed(r, {"x", x, incx}, n, x_type);
  r.reduce(Operation::Norm, result, floating(r, result_type), n > 0 && incx > 0);
}

}  // namespace

WARPLAB_BLAS_ALL(axpy_v2, axpy);
WARPLAB_BLAS_ALL(scal_v2, scal<false>);
WARPLAB_BLAS(cublasCsscal_v2, Complex, scal<true>);
WARPLAB_BLAS(cublasZdscal_v2, DoubleComplex, scal<true>);
WARPLAB_BLAS_ALL(copy_v2, copy);
WARPLAB_BLAS_ALL(swap_v2, swap_vectors);
WARPLAB_BLAS_ALL(rot_v2, rot<false>);
WARPLAB_BLAS(cublasCsrot_v2, Complex, rot<true>);
WARPLAB_BLAS(cublasZdrot_v2, DoubleComplex, rot<true>);
WARPLAB_BLAS_REAL(dot_v2, dot<false>);
WARPLAB_BLAS_COMPLEX(dotu_v2, dot<false>);
WARPLAB_BLAS_COMPLEX(dotc_v2, dot<true>);
WARPLAB_BLAS_REAL(nrm2_v2, reduce<Operation::Norm>);
WARPLAB_BLAS(cublasScnrm2_v2, Complex, reduce<Operation::Norm>);
WARPLAB_BLAS(cublasDznrm2_v2, DoubleComplex, reduce<Operation::Norm>);
WARPLAB_BLAS_REAL(asum_v2, reduce<Operation::SumOfSizes>);
WARPLAB_BLAS(cublasScasum_v2, Complex, reduce<Operation::SumOfSizes>);
WARPLAB_BLAS(cublasDzasum_v2, DoubleComplex, reduce<Operation::SumOfSizes>);
WARPLAB_BLAS(cublasIsamax_v2, Float, reduce<Operation::Largest>);
WARPLAB_BLAS(cublasIdamax_v2, Double, reduce<Operation::Largest>);
WARPLAB_BLAS(cublasIcamax_v2, Complex, reduce<Operation::Largest>);
WARPLAB_BLAS(cublasIzamax_v2, DoubleComplex, reduce<Operation::Largest>);
WARPLAB_BLAS(cublasIsamin_v2, Float, reduce<Operation::Smallest>);
WARPLAB_BLAS(cublasIdamin_v2, Double, reduce<Operation::Smallest>);
WARPLAB_BLAS(cublasIcamin_v2, Complex, reduce<Operation::Smallest>);
WARPLAB_BLAS(cublasIzamin_v2, DoubleComplex, reduce<Operation::Smallest>);
WARPLAB_BLAS(cublasAxpyEx, Float, axpy_ex);
WARPLAB_BLAS(cublasScalEx, Float, scal_ex);
WARPLAB_BLAS(cublasDotEx, Float, dot_ex<false>);
WARPLAB_BLAS(cublasDotcEx, Float, dot_ex<true>);
WARPLAB_BLAS(cublasNrm2Ex, Float, nrm2_ex);

}  // namespace warplab::sim::libraries::blas
