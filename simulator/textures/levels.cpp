#include "simulator/textures/levels.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace warplab::sim {
namespace {

// A level counts in 256ths.
int fixed_level(float level) {
  if (std::isnan(level)) return 0;
  return static_cast<int>(std::floor(std::clamp(level, -64.0F, 64.0F) * Taps::kWhole));
}

// The level at which the longest gradient, along an axis or a diagonal, is one texel long.
float level_of_gradients(const Texture& texture, const Fetch& fetch) {
  const Image& image = texture.levels.front();
  const std::uint32_t sizes[] = {image.width, image.height, image.depth};
  const auto length_of = [&](const std::array<float, 3>& gradient) {
    float sum = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const float texels = gradient[axis] * static_cast<float>(sizes[axis]);
      sum += texels * texels;
    }
    return std::sqrt(sum);
  };
  const auto diagonal = [&](float sign) {
    std::array<float, 3> sum{};
    for (int axis = 0; axis < 3; ++axis)
      sum[axis] = fetch.along_x[axis] + sign * fetch.along_y[axis];
    return length_of(sum) / std::numbers::sqrt2_v<float>;
  };
  return std::log2(
      std::max({length_of(fetch.along_x), length_of(fetch.along_y), diagonal(1), diagonal(-1)}));
}

}  // namespace

LevelChoice choose_levels(const Texture& texture, const Fetch& fetch) {
  if (texture.levels.size() == 1) return {};
  const Sampler& sampler = texture.sampler;
  const int last = static_cast<int>(texture.levels.size() - 1) * Taps::kWhole;
  const std::optional<float> wanted =
      fetch.has_gradients ? level_of_gradients(texture, fetch) : fetch.level;
  int level = wanted ? fixed_level(*wanted) + fixed_level(sampler.level_bias) : 0;
  level = std::min(level, fixed_level(sampler.most_level));
  level = std::clamp(std::max(level, fixed_level(sampler.least_level)), 0, last);
  if (!sampler.blends_levels) return {(level + Taps::kWhole / 2) / Taps::kWhole};
  return {level / Taps::kWhole, level % Taps::kWhole};
}

}  // namespace warplab::sim
