// The arithmetic of cuBLAS, by Eigen. The simulator loads this only for a program that uses cuBLAS.
//
// Everything is worked out in double precision and rounded once. So the result of a routine on
// floats or halves hardly depends on the order of its sums, and Eigen is compiled only twice.
#include <Eigen/Core>
#include <atomic>
#include <complex>
#include <cstring>
#include <future>
#include <optional>

#include "simulator/runtime/work/library_work.h"

namespace warplab::sim::libraries::blas {
namespace {

using namespace runtime::protocol;
using Complex = std::complex<double>;
using Part = Operand::Part;
using Shape = Operand::Shape;

template <class Visit>
void with_type(Element element, Visit visit) {
  switch (element) {
    case Element::Float:
      return visit(float{});
    case Element::Double:
      return visit(double{});
    case Element::Complex:
      return visit(std::complex<float>{});
    case Element::DoubleComplex:
      return visit(Complex{});
    case Element::Half:
      return visit(Eigen::half{});
    case Element::Bfloat:
      return visit(Eigen::bfloat16{});
    case Element::Byte:
      return visit(std::int8_t{});
    case Element::Int:
      return visit(std::int32_t{});
  }
}

template <class To, class From>
To converted(From value) {
  constexpr bool kToComplex = Eigen::NumTraits<To>::IsComplex;
  constexpr bool kFromComplex = Eigen::NumTraits<From>::IsComplex;
  if constexpr (kFromComplex) {
    if constexpr (kToComplex) return To(value);
    if constexpr (!kToComplex) return converted<To>(value.real());
  } else if constexpr (std::is_integral_v<To>) {
    return static_cast<To>(std::llrint(value));  // it wraps round, as the card's sums do
  } else if constexpr (std::is_class_v<From>) {
    return To(static_cast<float>(value));
  } else {
    return To(value);
  }
}

template <class Number>
class Computation {
  using Matrix = Eigen::Matrix<Number, Eigen::Dynamic, Eigen::Dynamic>;

 public:
  Computation(const LibraryCall& call, const runtime::OperandBytes& bytes, int cores)
      : call_(call), bytes_(bytes), cores_(cores) {}

  bool run() {
    if (call_.operation <= Operation::SolveRight) return sum_of_terms();
    if (bytes_[kA] == nullptr) return false;
    const Matrix x = load(kA);
    if (call_.operation >= Operation::Norm) return store(kOut, Matrix::Constant(1, 1, reduced(x)));
    if (bytes_[kB] == nullptr) return false;
    const Matrix y = load(kB);
    if (!is_like(x, y)) return false;
    if (call_.operation == Operation::Swap) return store(kOut, y) && store(kSecondOut, x);
    const Number cosine = scalar(kAlpha), sine = scalar(kBeta);
    return store(kOut, cosine * x + sine * y) &&
           store(kSecondOut, cosine * y - Eigen::numext::conj(sine) * x);
  }

 private:
  static bool is_like(const Matrix& a, const Matrix& b) {
    return a.rows() == b.rows() && a.cols() == b.cols();
  }

  template <class Visit>
  void for_each_element(Role role, Visit visit) const {
    const Operand& operand = call_.operands[role];
    with_type(operand.element, [&](auto type) {
      for (std::int64_t column = 0; column < operand.columns; ++column) {
        const auto [begin, end] = operand.stored_rows(column);
        for (std::int64_t row = begin; row < end; ++row) {
          visit(type, row, column, bytes_[role] + operand.index_of(row, column) * sizeof type);
        }
      }
    });
  }

  // The matrix that an operand stands for, with the triangle that is not stored filled in.
  Matrix load(Role role) const {
    const Operand& operand = call_.operands[role];
    Matrix matrix = Matrix::Zero(operand.rows, operand.columns);
    const bool is_hermitian = operand.shape == Shape::Hermitian;
    const bool mirrors =
        (is_hermitian || operand.shape == Shape::Symmetric) && operand.part != Part::Whole;
    for_each_element(role, [&](auto stored, auto row, auto column, const std::byte* at) {
      std::memcpy(static_cast<void*>(&stored), at, sizeof stored);
      auto value = converted<Number>(stored);
      if (is_hermitian && row == column) value = std::real(value);
      if (mirrors) matrix(column, row) = is_hermitian ? Eigen::numext::conj(value) : value;
      matrix(row, column) = value;
    });
    if (operand.shape == Shape::UnitTriangular) matrix.diagonal().setOnes();
    if (operand.is_conjugated != 0) matrix = matrix.conjugate();
    if (operand.is_transposed != 0) matrix.transposeInPlace();
    return matrix;
  }

  Number scalar(Role role) const { return bytes_[role] != nullptr ? load(role)(0, 0) : Number(1); }

  bool store(Role role, const Matrix& matrix) const {
    const Operand& operand = call_.operands[role];
    if (bytes_[role] == nullptr) return false;
    if (matrix.rows() != operand.rows || matrix.cols() != operand.columns) return false;
    for_each_element(role, [&](auto type, auto row, auto column, std::byte* at) {
      Number value = matrix(row, column);
      if (operand.shape == Shape::Hermitian && row == column) value = std::real(value);
      const auto stored = converted<decltype(type)>(value);
      std::memcpy(at, &stored, sizeof stored);
    });
    return true;
  }

  bool sum_of_terms() const {
    const Operand& out = call_.operands[kOut];
    std::optional<Matrix> sum =
        bytes_[kA] != nullptr ? first_term() : Matrix(Matrix::Zero(out.rows, out.columns));
    if (!sum) return false;
    if (bytes_[kC] != nullptr) {
      const Matrix c = load(kC);
      if (!is_like(*sum, c)) return false;
      *sum += scalar(kBeta) * c;
    }
    return store(kOut, *sum);
  }

  std::optional<Matrix> first_term() const {
    std::optional<Matrix> term = load(kA);
    if (call_.operation != Operation::Add) {
      if (bytes_[kB] == nullptr) return std::nullopt;
      const bool solves = call_.operation >= Operation::SolveLeft;
      term = solves ? solved(std::move(*term), load(kB)) : product(*term, load(kB));
    }
    if (!term) return std::nullopt;
    *term *= scalar(kAlpha);
    if (call_.operation != Operation::MultiplyMirrored) return term;
    if (term->rows() != term->cols()) return std::nullopt;
    if (call_.operands[kOut].shape == Shape::Hermitian) return *term + term->adjoint();
    return *term + term->transpose();
  }

  std::optional<Matrix> product(const Matrix& a, const Matrix& b) const {
    if (call_.operands[kA].shape == Shape::Diagonal) {
      if (a.cols() != 1 || a.rows() != b.rows()) return std::nullopt;
      return a.col(0).asDiagonal() * b;
    }
    if (call_.operands[kB].shape == Shape::Diagonal) {
      if (b.cols() != 1 || b.rows() != a.cols()) return std::nullopt;
      return a * b.col(0).asDiagonal();
    }
    const Operand& out = call_.operands[kOut];
    if (a.cols() != b.rows() || a.rows() != out.rows || b.cols() != out.columns)
      return std::nullopt;
    return dense_product(a, b);
  }

  // The strips are the same however many cores share them, and so are the sums.
  Matrix dense_product(const Matrix& a, const Matrix& b) const {
    constexpr Eigen::Index kStrip = 256;
    Matrix result(a.rows(), b.cols());
    std::atomic<Eigen::Index> next = 0;
    const auto work = [&] {
      for (Eigen::Index first = 0; (first = next.fetch_add(kStrip)) < b.cols();) {
        const Eigen::Index width = std::min(kStrip, b.cols() - first);
        result.middleCols(first, width).noalias() = a * b.middleCols(first, width);
      }
    };
    std::vector<std::future<void>> helpers;
    for (int core = 1; core < cores_ && core * kStrip < b.cols(); ++core) {
      helpers.push_back(std::async(std::launch::async | std::launch::deferred, work));
    }
    work();
    for (std::future<void>& helper : helpers) helper.get();
    return result;
  }

  // Every case is turned into a lower triangle on the left, so that Eigen's solver compiles once.
  std::optional<Matrix> solved(Matrix a, Matrix b) const {
    const Operand& triangle = call_.operands[kA];
    const bool is_on_right = call_.operation == Operation::SolveRight;
    const bool is_upper =
        ((triangle.part == Part::Upper) != (triangle.is_transposed != 0)) != is_on_right;
    if (is_on_right) a.transposeInPlace(), b.transposeInPlace();
    if (a.rows() != a.cols() || a.cols() != b.rows()) return std::nullopt;
    if (is_upper) a.reverseInPlace(), b.reverseInPlace();
    a.template triangularView<Eigen::Lower>().solveInPlace(b);
    if (is_upper) b.reverseInPlace();
    if (is_on_right) b.transposeInPlace();
    return b;
  }

  double reduced(const Matrix& x) const {
    if (call_.operation == Operation::Norm) return x.reshaped().hypotNorm();
    // BLAS takes a complex number's size to be |re| + |im|.
    const Eigen::ArrayXd sizes = (x.real().cwiseAbs() + x.imag().cwiseAbs()).reshaped();
    if (call_.operation == Operation::SumOfSizes) return sizes.sum();
    const auto found = call_.operation == Operation::Largest
                           ? std::max_element(sizes.begin(), sizes.end())
                           : std::min_element(sizes.begin(), sizes.end());
    return static_cast<double>(found - sizes.begin() + 1);
  }

  const LibraryCall& call_;
  const runtime::OperandBytes& bytes_;
  int cores_;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] bool warplab_compute(const LibraryCall& call,
                                                               const runtime::OperandBytes& bytes,
                                                               int cores) {
  // The order of Eigen's sums follows the sizes of the caches, and must not vary with the machine.
  Eigen::setCpuCacheSizes(32 << 10, 512 << 10, 8 << 20);
  if (is_complex(call.operands[kA].element)) return Computation<Complex>(call, bytes, cores).run();
  return Computation<double>(call, bytes, cores).run();
}

}  // namespace warplab::sim::libraries::blas
