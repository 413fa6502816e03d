// Random operands for the tensor cores. Block n of a launch gets numbers of range n % kRanges.
#pragma once

#include "transcript.cuh"

constexpr int kRanges = 5;

struct Format {
  int bits;
  int fraction_bits = 0;  // 0 for integers
};

// Few digits, which add up exactly; like sizes; unlike sizes; tiny ones; and any bits at all.
inline u64 random_element(Format format, int range) {
  const u64 high = random_word();
  const u64 bits = (high << 32 | random_word()) >> (64 - format.bits);
  if (format.fraction_bits == 0)
    return format.bits == 32 && range == 2 ? bits >> 16 ^ 0x7fff8000 ^ -(bits & 1) : bits;
  if (range == 4) return bits;
  const int bias = (1 << (format.bits - format.fraction_bits - 2)) - 1;
  const int spreads[] = {2, 3, bias > 7 ? 12 : 6, 2};
  const int middle = range == 3 && random_word() % 4 != 0 ? 1 : bias;
  const int exponent =
      middle - spreads[range] + static_cast<int>(random_word() % (2 * spreads[range]));
  const int dropped = range == 0 ? format.fraction_bits - 1 : 0;
  const u64 fraction = (bits & ((1ULL << format.fraction_bits) - 1)) >> dropped << dropped;
  const u64 sign = bits >> (format.bits - 1) << (format.bits - 1);
  if (random_word() % 16 == 0) return sign;
  return sign | static_cast<u64>(exponent < 0 ? 0 : exponent) << format.fraction_bits | fraction;
}

inline std::vector<u64> random_operands(Format format, int blocks, size_t bytes_per_block) {
  return made<u64>(blocks * bytes_per_block / 8, [&](size_t index) {
    u64 word = 0;
    for (int at = 0; at < 64; at += format.bits) {
      word |= random_element(format, static_cast<int>(index * 8 / bytes_per_block % kRanges)) << at;
    }
    return word;
  });
}

// Says which half of the elements a sparse operand holds: two of four, or for tf32 one of two.
inline std::vector<u32> random_metadata(size_t count, bool is_tf32) {
  return made<u32>(count, [&](size_t) {
    constexpr u32 kChoices[] = {0x4, 0xe, 0x8, 0x9, 0xc, 0xd};
    u32 word = 0;
    for (int at = 0; at < 32; at += 4) word |= kChoices[random_word() % (is_tf32 ? 2 : 6)] << at;
    return word;
  });
}

// Each block has `sizes` bytes of A, B and C. D starts as C.
using Multiply = void (*)(const u64* a, const u64* b, u64* d, const u32* metadata);
struct Operand {
  Format format;
  size_t bytes;
};

inline void multiply(const char* name, Multiply kernel, int threads, Operand a, Operand b,
                     Operand c) {
  constexpr int kBlocks = 2 * kRanges;
  const DeviceArray<u64> left(random_operands(a.format, kBlocks, a.bytes));
  const DeviceArray<u64> right(random_operands(b.format, kBlocks, b.bytes));
  const DeviceArray<u64> sums(random_operands(c.format, kBlocks, c.bytes));
  const DeviceArray<u32> metadata(random_metadata(kBlocks * threads, a.format.bits == 32));
  kernel<<<kBlocks, threads>>>(left, right, sums, metadata);
  const std::vector<u64> results = sums.read();
  for (int block = 0; block < kBlocks; block += kRanges) {
    const auto first = results.begin() + block * c.bytes / 8;
    show(name, std::vector<u64>(first, first + kRanges * c.bytes / 8));
  }
}
