// Turns the texels that a fetch has read into its result, rounding as an H100 does.
#include <algorithm>
#include <bit>
#include <cmath>

#include "simulator/ops/floats.h"
#include "simulator/textures/texture.h"

namespace warplab::sim {
namespace {

// One channel of each tap. A half is widened to a float, and an integer to 32 bits.
using TapValues = std::array<std::uint32_t, Taps::kMost>;

// Those of a float's bits that a half keeps.
constexpr std::uint32_t kBitsOfHalf = 0xffffe000;

std::uint32_t word_of_float(float value) { return std::bit_cast<std::uint32_t>(value); }

// The integer that stands for 1.
int full_scale(const TexelFormat& format) {
  return (1 << (format.channel_bits - (format.number == Number::Signed ? 1 : 0))) - 1;
}

std::uint32_t border_channel(const Texture& texture, int channel) {
  const TexelFormat& format = texture.format;
  const std::uint32_t given = texture.sampler.border[channel];
  const auto value = std::bit_cast<float>(given);
  if (format.number == Number::Float) {
    return format.channel_bits == 16 ? word_of_float(ops::from_half(
                                           ops::to_half(std::bit_cast<float>(given & kBitsOfHalf))))
                                     : given;
  }
  if (!texture.sampler.reads_fractions)
    return ops::extend(given, format.channel_bits, format.number == Number::Signed);
  const float least = format.number == Number::Signed ? -1 : 0;
  const float fraction = std::isnan(value) ? 0 : std::clamp(value, least, 1.0F);
  return static_cast<std::uint32_t>(std::lround(fraction * static_cast<float>(full_scale(format))));
}

std::uint32_t texel_channel(const TexelFormat& format, const Texel& texel, int channel) {
  const auto word = read_as<std::uint32_t>(&texel[channel * format.channel_bits / 8]);
  if (format.channel_bits == 32) return word;
  if (format.number == Number::Float) return word_of_float(ops::from_half(word));
  return ops::extend(word, format.channel_bits, format.number == Number::Signed);
}

float from_srgb(std::uint32_t byte) {
  const double value = byte / 255.0;
  return static_cast<float>(value <= 0.04045 ? value / 12.92
                                             : std::pow((value + 0.055) / 1.055, 2.4));
}

// Integers are blended exactly, and the result is rounded to a fraction of 16 bits.
float blend_fractions(const TexelFormat& format, std::int64_t sum) {
  const bool is_byte = format.channel_bits == 8;
  if (format.number == Number::Unsigned) {
    return static_cast<float>((sum * (is_byte ? 257 : 1) + 128) >> 8) / 65535;
  }
  const std::int64_t scaled =
      is_byte ? sum + ((sum + 16 * (sum >> 12) + 64) >> 7) : (sum + 128) >> 8;
  return static_cast<float>(std::max<std::int64_t>(scaled, -32767)) / 32767;
}

float one_fraction(const TexelFormat& format, std::uint32_t value) {
  const auto whole = static_cast<float>(static_cast<std::int32_t>(value));
  return std::max(whole / static_cast<float>(full_scale(format)), -1.0F);
}

int exponent_field(std::uint32_t word) { return static_cast<int>(word >> 23 & 0xff); }

double two_to_the(int power) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(power + 1023) << 52);
}

// To nearest, with ties away from zero.
std::uint32_t round_blend(double sum, bool is_half) {
  const int bits = is_half ? 11 : 24;
  const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(sum) >> 52 & 0x7ff) - 1023;
  const int unit = std::max(exponent, is_half ? -14 : -126) + 1 - bits;
  const double units = std::floor(std::abs(sum) * two_to_the(-unit) + 0.5);
  const auto result = static_cast<float>(std::copysign(units * two_to_the(unit), sum));
  return word_of_float(ops::flushed(result));
}

// Each square is summed in fixed point, with four bits below the last of its largest texel. The
// squares' sums are then lined up by an exponent that moves in steps of four.
std::uint32_t blend_floats(const Taps& taps, const TapValues& values, bool is_half) {
  std::array<int, 4> largest{};
  float special = 0;
  std::uint32_t shared_sign = 0x80000000;
  for (int tap = 0; tap < taps.count; ++tap) {
    const int exponent = exponent_field(values[tap]);
    if (exponent == 0xff) special += std::bit_cast<float>(values[tap]);
    largest[taps.squares[tap]] = std::max(largest[taps.squares[tap]], exponent);
    shared_sign &= values[tap];
  }
  if (special != 0)
    return word_of_float(ops::with_gpu_nan(special)) & (is_half ? kBitsOfHalf : ~0U);

  const int dropped = is_half ? 13 : 0;
  std::array<std::int64_t, 4> sums{};
  for (int tap = 0; tap < taps.count; ++tap) {
    const std::uint32_t word = values[tap];
    if (exponent_field(word) == 0) continue;
    const int shift = std::min(largest[taps.squares[tap]] - exponent_field(word) + dropped, 63);
    const std::int64_t magnitude = std::int64_t{(word & 0x7fffff) | 0x800000} << 4 >> shift;
    sums[taps.squares[tap]] += (word >> 31 != 0 ? -magnitude : magnitude) * taps.weights[tap];
  }
  const int common = (std::ranges::max(largest) + 4) / 4 * 4 - 1;
  std::int64_t total = 0;
  for (int square = 0; square < 4; ++square) {
    total += sums[square] * 8 >> std::min(common - largest[square], 63);
  }
  if (total == 0) return shared_sign;
  return round_blend(static_cast<double>(total) * two_to_the(common - 165 + dropped), is_half);
}

class Blender {
 public:
  Blender(const Texture& texture, const Taps& taps, std::span<const Texel> texels)
      : texture_(texture), format_(texture.format), taps_(taps), texels_(texels) {}

  // What one tap would give alone.
  std::uint32_t unblended(int tap, int channel) const {
    if (channel >= format_.channels) return 0;
    const std::uint32_t value = value_of(tap, channel);
    if (is_srgb(channel)) return word_of_float(from_srgb(value));
    return texture_.sampler.reads_fractions ? word_of_float(one_fraction(format_, value)) : value;
  }

  std::uint32_t gathered(int tap, int channel) const {
    if (!texture_.sampler.reads_fractions || is_srgb(channel) || channel >= format_.channels)
      return unblended(tap, channel);
    const std::int64_t value = static_cast<std::int32_t>(value_of(tap, channel));
    return word_of_float(blend_fractions(format_, value * Taps::kWhole));
  }

  std::uint32_t blended(int channel) const {
    if (channel >= format_.channels) return 0;
    TapValues values{};
    if (format_.number == Number::Float || is_srgb(channel)) {
      for (int tap = 0; tap < taps_.count; ++tap) values[tap] = unblended(tap, channel);
      return blend_floats(taps_, values, format_.channel_bits == 16);
    }
    std::int64_t sum = 0;
    for (int tap = 0; tap < taps_.count; ++tap) {
      sum += std::int64_t{static_cast<std::int32_t>(value_of(tap, channel))} * taps_.weights[tap];
    }
    return word_of_float(blend_fractions(format_, sum));
  }

 private:
  std::uint32_t value_of(int tap, int channel) const {
    return taps_.texels[tap] == 0 ? border_channel(texture_, channel)
                                  : texel_channel(format_, texels_[tap], channel);
  }

  // The last of several channels is alpha.
  bool is_srgb(int channel) const {
    return texture_.sampler.is_srgb && channel < std::max(format_.channels - 1, 1);
  }

  const Texture& texture_;
  const TexelFormat& format_;
  const Taps& taps_;
  std::span<const Texel> texels_;
};

}  // namespace

std::array<std::uint32_t, 4> blend(const Texture& texture, const Fetch& fetch, const Taps& taps,
                                   std::span<const Texel> texels) {
  if ((fetch.geometry == Geometry::D3) != (texture.geometry == Geometry::D3)) return {};
  const Blender blender(texture, taps, texels);
  const bool filters =
      taps.count > 1 || (texture.sampler.blends_texels && !fetch.has_whole_coordinates);
  std::array<std::uint32_t, 4> result{};
  for (int i = 0; i < 4; ++i) {
    if (fetch.gathered_channel >= 0) {
      result[i] = blender.gathered(i, fetch.gathered_channel);
    } else {
      result[i] = filters ? blender.blended(i) : blender.unblended(0, i);
    }
  }
  return result;
}

}  // namespace warplab::sim
