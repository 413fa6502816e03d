// The tensor cores' arithmetic, bit for bit.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/matrix/fragment.h"

namespace warplab::sim {

// A tensor core does not round each product. It adds a batch of them to the sum in one go: it
// shifts all to the largest exponent, drops the bits that fall off, and truncates the total.
struct Summation {
  int batch = 16;
  int fraction_bits = 25;      // that are kept below the largest exponent
  int total_bits = 23;         // of the total's fraction
  bool adds_sum_last = false;  // to the products' total, with ordinary rounding
};

Summation summation_on(int arch, Element input, bool is_warpgroup);

struct Arithmetic {
  Shape shape;  // `k` counts the elements that A holds in a row
  Element a = Element::F16, b = Element::F16, c = Element::F32, d = Element::F32;
  Summation summation;
  bool negates = false;     // the products
  bool saturates = false;   // an integer sum
  bool counts_xor = false;  // of bits, and not their and
};

// Matrices by rows, as the bits of their elements.
template <class Word>
struct MatrixValues {
  std::vector<Word> a, b, sums;
  std::vector<std::uint8_t> partners;  // for each element of A, the row of B that it multiplies
};

// Adds the product of A and B to the sums.
void accumulate(const Arithmetic& arithmetic, MatrixValues<std::uint32_t>& values);
void accumulate(const Arithmetic& arithmetic, MatrixValues<std::uint64_t>& doubles);

}  // namespace warplab::sim
