// The requests of the stand-ins for cuBLAS, cuRAND and MPI.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace warplab::sim::runtime::protocol {

constexpr const char* kLibraryCall = "library-call";  // the payload is a LibraryCall
// A Kind and a Gravity. The payload has a message, an explanation and advice, each ended by a zero.
constexpr const char* kLibraryFinding = "library-finding";
constexpr const char* kLibraryCopy = "library-copy";  // DeviceBuffer; the payload names the call
constexpr const char* kRankRequest = "rank-request";  // see simulator/libraries/mpi/

enum class Gravity : std::uint64_t { Error, Warning, ErrorUnlessChecked };

// Equal runs of device memory that a library on the host reads or writes, in no stream.
struct DeviceBuffer {
  std::uint64_t address = 0, width = 0, rows = 1, pitch = 0;
  std::uint64_t packed = 0;  // where the program has the same bytes, end to end
  std::uint64_t writes = 0;
};

enum class Element : std::uint32_t {
  Float,
  Double,
  Complex,
  DoubleComplex,
  Half,
  Bfloat,
  Byte,
  Int
};

constexpr std::uint64_t size_of(Element element) {
  constexpr std::array<std::uint64_t, 8> kSizes = {4, 8, 8, 16, 2, 2, 1, 4};
  return kSizes[static_cast<std::size_t>(element)];
}

constexpr bool is_complex(Element element) {
  return element == Element::Complex || element == Element::DoubleComplex;
}

using ScalarBytes = std::array<std::byte, 16>;

// A matrix, stored by columns. A vector has one column, and a scalar one element.
struct Operand {
  enum class Place : std::uint32_t {
    Absent,
    Device,
    Pointers,  // `address` is a device array, with a pointer for each matrix of the batch
    Host,      // a scalar: an input is in `value`, and a result comes back in the reply
  };
  enum class Part : std::uint32_t { Whole, Upper, Lower };  // that is stored
  enum class Shape : std::uint32_t { General, Symmetric, Hermitian, UnitTriangular, Diagonal };

  std::array<char, 12> name{}, step_name{};  // as the library's manual has them: "A", "lda"
  Place place = Place::Absent;
  Element element = Element::Float;
  Part part = Part::Whole;
  Shape shape = Shape::General;
  std::uint32_t is_transposed = 0, is_conjugated = 0;
  std::uint64_t address = 0;
  std::int64_t rows = 1, columns = 1;
  // In elements. As in BLAS, a vector with a negative step starts at its far end.
  std::int64_t row_step = 1, column_step = 0, batch_step = 0;
  ScalarBytes value{};

  struct Rows {
    std::int64_t begin, end;
  };

  Rows stored_rows(std::int64_t column) const {
    const int skipped = shape == Shape::UnitTriangular ? 1 : 0;
    if (part == Part::Upper) return {0, column + 1 - skipped};
    return {part == Part::Lower ? column + skipped : 0, rows};
  }

  std::int64_t index_of(std::int64_t row, std::int64_t column) const {
    return (row_step < 0 ? row - rows + 1 : row) * row_step + column * column_step;
  }
};

enum Role : std::uint32_t { kAlpha, kBeta, kA, kB, kC, kOut, kSecondOut, kRoles };

// An absent scalar is 1. In the first five, a term whose scalar is 0 is not read.
enum class Operation : std::uint32_t {
  Add,               // alpha A + beta C
  Multiply,          // alpha A B + beta C
  MultiplyMirrored,  // likewise, with the product's mirror image added
  SolveLeft,         // alpha A⁻¹ B
  SolveRight,        // alpha B A⁻¹
  Rotate,            // A and B, by the cosine alpha and the sine beta
  Swap,
  Norm,
  SumOfSizes,
  Largest,  // its index, from 1
  Smallest,
  Generate,  // random numbers, which the program has made at A's address
};

struct LibraryCall {
  std::array<char, 48> name{};
  Operation operation = Operation::Add;
  std::uint32_t allows_tf32 = 0;
  std::int64_t batches = 1;
  std::array<Operand, kRoles> operands;
};

}  // namespace warplab::sim::runtime::protocol
