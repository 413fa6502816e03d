#include "simulator/matrix/arithmetic.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "simulator/device/vectorise.h"
#include "simulator/ops/floats.h"

namespace warplab::sim {

namespace {

using ops::s32;
using ops::u32;
using ops::u64;

constexpr int kMostColumns = 256;
constexpr int kMostFactors = 64 * kMostColumns;
constexpr s32 kExponentOfZero = -1000;
constexpr s32 kLeastAlignment = -133;

struct FloatFormat {
  int bits;  // from the sign down
  int fraction_bits;
  int ignored_bits = 0;  // below those

  s32 bias() const { return (1 << (bits - fraction_bits - 2)) - 1; }
};

FloatFormat float_format_of(Element element) {
  if (element == Element::F16) return {16, 10};
  if (element == Element::BF16) return {16, 7};
  if (element == Element::TF32) return {19, 10, 13};
  if (element == Element::E4M3) return {8, 3};
  return element == Element::E5M2 ? FloatFormat{8, 2} : FloatFormat{32, 23};
}

float power_of_two(s32 exponent) { return std::bit_cast<float>((exponent + 127) << 23); }

// Numbers as significand x 2^exponent. An infinity or a NaN is its own significand.
template <int kSize>
struct Unpacked {
  alignas(64) std::array<float, kSize> significands;
  alignas(64) std::array<s32, kSize> exponents;

  void read(Element element, const u32* __restrict words, int count) {
    const FloatFormat format = float_format_of(element);
    const u32 magnitudes = (1U << (format.bits - 1)) - 1;
    const u32 fractions = (1U << format.fraction_bits) - 1;
    // E4M3 has no infinities, and one NaN of each sign.
    const u32 least_special = element == Element::E4M3 ? magnitudes : magnitudes & ~fractions;
    const s32 bias = format.bias();
    for (int at = 0; at < count; ++at) {
      const u32 word = words[at] >> format.ignored_bits;
      const u32 magnitude = word & magnitudes;
      const auto field = static_cast<s32>(magnitude >> format.fraction_bits);
      const u32 fraction = (word & fractions) << (23 - format.fraction_bits);
      const u32 leading = magnitude >= least_special ? 0x7f800000 : 0x3f800000;
      const float size = std::bit_cast<float>(leading | fraction) - (field == 0 ? 1.0F : 0.0F);
      significands[at] =
          std::bit_cast<float>(std::bit_cast<u32>(size) | word >> (format.bits - 1) << 31);
      exponents[at] = magnitude == 0 ? kExponentOfZero : std::max(field, 1) - bias;
    }
  }
};

s32 aligned(float significand, s32 exponent) {
  const float scaled = significand * power_of_two(std::max(exponent, -100));
  return static_cast<s32>(std::abs(scaled) < 0x1p30F ? scaled : 0);
}

u32 truncated(double total, int fraction_bits) {
  const u64 kept = ~u64{0} << (52 - fraction_bits);
  const double normal = std::bit_cast<double>(std::bit_cast<u64>(total) & kept);
  const double tiny = std::trunc(total * 0x1p149) * 0x1p-149;
  return std::bit_cast<u32>(static_cast<float>(std::abs(total) < 0x1p-126 ? tiny : normal) + 0.0F);
}

class FloatProduct {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): `read` fills what is used
  FloatProduct(const Arithmetic& arithmetic, MatrixValues<u32>& values)
      : arithmetic_(arithmetic), values_(values), columns_(arithmetic.shape.n) {
    a_.read(arithmetic.a, values.a.data(), static_cast<int>(values.a.size()));
    b_.read(arithmetic.b, values.b.data(), static_cast<int>(values.b.size()));
  }

  void run() {
    const Shape shape = arithmetic_.shape;
    const int batch = std::min(arithmetic_.summation.batch, shape.k);
    for (int row = 0; row < shape.m; ++row) {
      u32* const sums = &values_.sums[static_cast<std::size_t>(row) * columns_];
      if (arithmetic_.summation.adds_sum_last) {
        add_interleaved(row, sums);
        continue;
      }
      for (int first = 0; first < shape.k; first += batch) {
        add_batch(first == 0 ? arithmetic_.c : arithmetic_.d, sums, batch,
                  [&](int term) { return row * shape.k + first + term; });
      }
    }
  }

 private:
  // The card turns each register of four bytes into two of halves, and multiplies twice.
  void add_interleaved(int row, u32* sums) {
    const int depth = arithmetic_.shape.k;
    std::array<u32, kMostColumns> totals{};
    for (int first = 0; first < 2; ++first) {
      add_batch(arithmetic_.d, totals.data(), depth / 2,
                [&](int term) { return row * depth + term / 2 * 4 + term % 2 + 2 * first; });
    }
    for (int n = 0; n < columns_; ++n) {
      const float sum = std::bit_cast<float>(sums[n]) + std::bit_cast<float>(totals[n]);
      sums[n] = arithmetic_.d == Element::F16
                    ? ops::to_half(double{ops::from_half(sums[n])} + ops::from_half(totals[n]))
                    : std::bit_cast<u32>(ops::with_gpu_nan(sum));
    }
  }

  // `factor_of(term)` is an element of A.
  void add_batch(Element sum_element, u32* sums, int terms, auto factor_of) {
    constexpr int kWidth = 8;
    Unpacked<kMostColumns> old;
    old.read(sum_element, sums, columns_);
    const s32 kept = arithmetic_.summation.fraction_bits;
    const float sign = arithmetic_.negates ? -1 : 1;
    for (int left = 0; left < columns_; left += kWidth) {
      std::array<s32, kWidth> top;
      for (int n = 0; n < kWidth; ++n) top[n] = std::max(old.exponents[left + n], kLeastAlignment);
      for (int term = 0; term < terms; ++term) {
        const int at = factor_of(term);
        const s32* exponents = &b_.exponents[values_.partners[at] * columns_ + left];
#pragma GCC unroll 1
        for (int n = 0; n < kWidth; ++n) top[n] = std::max(top[n], a_.exponents[at] + exponents[n]);
      }

      // The products alone fill 32 bits. `rough` shows only whether the total is finite.
      std::array<s32, kWidth> products{};
      std::array<float, kWidth> rough{};
      for (int term = 0; term < terms; ++term) {
        const int at = factor_of(term);
        const int first = values_.partners[at] * columns_ + left;
        const float factor = sign * a_.significands[at];
        const s32 exponent = a_.exponents[at] + kept;
#pragma GCC unroll 1
        for (int n = 0; n < kWidth; ++n) {
          const float product = factor * b_.significands[first + n];
          products[n] += aligned(product, exponent + b_.exponents[first + n] - top[n]);
          rough[n] += product;
        }
      }

      std::array<double, kWidth> totals;
#pragma GCC unroll 1
      for (int n = 0; n < kWidth; ++n) {
        const float before = old.significands[left + n];
        const double units =
            1.0 * products[n] + aligned(before, old.exponents[left + n] + kept - top[n]);
        const double unit = std::bit_cast<double>(static_cast<u64>(top[n] - kept + 1023) << 52);
        totals[n] = std::abs(rough[n] + before) < 0x1p20F ? units * unit : rough[n] + before;
      }
      round(totals, sums + left);
    }
  }

  template <std::size_t kWidth>
  void round(const std::array<double, kWidth>& totals, u32* __restrict sums) const {
    const int fraction_bits = arithmetic_.summation.total_bits;
    if (arithmetic_.d == Element::F16) {
#pragma GCC unroll 1
      for (std::size_t n = 0; n < kWidth; ++n) {
        const u32 half = ops::to_half(totals[n]);
        sums[n] = half == 0x8000 ? 0 : half;
      }
      return;
    }
#pragma GCC unroll 1
    for (std::size_t n = 0; n < kWidth; ++n) {
      sums[n] = std::isnan(totals[n]) ? ops::kFloatNan : truncated(totals[n], fraction_bits);
    }
  }

  const Arithmetic& arithmetic_;
  MatrixValues<u32>& values_;
  const int columns_;
  Unpacked<1024> a_;
  Unpacked<kMostFactors> b_;
};

void accumulate_floats(const Arithmetic& arithmetic, MatrixValues<u32>& values) {
  FloatProduct(arithmetic, values).run();
}

void extend_all(Element element, std::vector<u32>& words) {
  const bool has_sign = element == Element::S8 || element == Element::S4;
  for (u32& word : words) word = ops::extend(word, bits_of(element), has_sign);
}

void accumulate_integers(const Arithmetic& arithmetic, MatrixValues<u32>& values) {
  const auto [rows, columns, depth] = arithmetic.shape;
  extend_all(arithmetic.a, values.a);
  extend_all(arithmetic.b, values.b);
  for (int row = 0; row < rows; ++row) {
    std::array<u32, kMostColumns> totals;
    std::fill_n(totals.begin(), columns, 0);
    for (int at = row * depth; at < (row + 1) * depth; ++at) {
      const u32 factor = values.a[at];
      const u32* others = &values.b[static_cast<std::size_t>(values.partners[at]) * columns];
      for (int n = 0; n < columns; ++n)
        totals[n] += arithmetic.counts_xor ? factor ^ others[n] : factor * others[n];
    }
    for (int n = 0; n < columns; ++n) {
      u32& sum = values.sums[row * columns + n];
      const ops::s64 exact = ops::s64{static_cast<s32>(sum)} + static_cast<s32>(totals[n]);
      sum = arithmetic.saturates ? std::clamp<ops::s64>(exact, INT32_MIN, INT32_MAX) : exact;
    }
  }
}

}  // namespace

// Hopper's were measured here. The older cards' are from Khattak and Mikaitis, "Accurate Models of
// NVIDIA Tensor Cores" (2025).
Summation summation_on(int arch, Element input, bool is_warpgroup) {
  const bool is_hopper = arch >= 90;
  if (bits_of(input) != 8) return {(is_hopper ? 256 : 128) / bits_of(input), is_hopper ? 25 : 24};
  if (is_hopper && !is_warpgroup) return {.adds_sum_last = true};
  return {is_hopper ? 32 : 16, 13, 13};
}

void accumulate(const Arithmetic& arithmetic, MatrixValues<u32>& values) {
  static const auto kFloats = vectorised<accumulate_floats>();
  static const auto kIntegers = vectorised<accumulate_integers>();
  (is_integer(arithmetic.a) ? kIntegers : kFloats)(arithmetic, values);
}

void accumulate(const Arithmetic& arithmetic, MatrixValues<u64>& doubles) {
  const auto [rows, columns, depth] = arithmetic.shape;
  for (int at = 0; at < rows * columns; ++at) {
    auto sum = std::bit_cast<double>(doubles.sums[at]);
    for (int k = 0; k < depth; ++k) {
      const auto a = std::bit_cast<double>(doubles.a[at / columns * depth + k]);
      const auto b = std::bit_cast<double>(doubles.b[k * columns + at % columns]);
      sum = ops::with_gpu_nan(std::fma(a, b, sum), b, sum, a);
    }
    doubles.sums[at] = std::bit_cast<u64>(sum);
  }
}

}  // namespace warplab::sim
