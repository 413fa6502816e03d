#include <doctest/doctest.h>

#include <bit>
#include <random>

#include "simulator/textures/texture.h"

namespace warplab::sim {
namespace {

constexpr Address kTexelsStart = 0x1000;

Texture any_texture(std::mt19937& random) {
  const auto flip = [&] { return random() % 2 == 0; };
  Texture texture;
  const std::uint32_t side = 1 + random() % 9;
  Image image{kTexelsStart, side, flip() ? side : 1, flip() ? 12U : 1U};
  image.row_bytes = std::uint64_t{texture.texel_bytes} * image.width;
  image.slice_bytes = image.row_bytes * image.height;
  texture.levels.assign(1 + random() % 3, image);
  Sampler& sampler = texture.sampler;
  for (Edge& edge : sampler.edges) edge = static_cast<Edge>(random() % 4);
  sampler.is_normalised = flip();
  sampler.blends_texels = flip();
  sampler.blends_levels = flip();
  sampler.is_seamless = flip();
  sampler.most_level = 8;
  return texture;
}

Fetch any_fetch(std::mt19937& random) {
  const auto number = [&]() -> std::uint32_t {
    constexpr std::uint32_t kAwkward[] = {0, 1, 0x80000000, 0x7f800000, 0xff800000, 0x7fc00000};
    if (random() % 4 == 0) return kAwkward[random() % std::size(kAwkward)];
    if (random() % 4 == 0) return random();
    return std::bit_cast<std::uint32_t>(static_cast<float>(random() % 4000) / 300 - 2);
  };
  Fetch fetch;
  fetch.geometry = static_cast<Geometry>(random() % 7);
  fetch.has_whole_coordinates = random() % 8 == 0;
  fetch.coordinates = {number(), number(), number()};
  fetch.layer = number();
  fetch.level = std::bit_cast<float>(number());
  fetch.has_gradients = random() % 4 == 0;
  fetch.along_x[0] = std::bit_cast<float>(number());
  return fetch;
}

TEST_CASE("any fetch stays within its texture, and gives a plain texture's one value") {
  std::mt19937 random(1);
  constexpr float kValue = 2.75F;
  std::array<Texel, Taps::kMost> texels{};
  for (Texel& texel : texels) std::memcpy(texel.data(), &kValue, sizeof kValue);
  int strays = 0, wrong_values = 0;
  for (int round = 0; round < 100'000; ++round) {
    Texture texture = any_texture(random);
    texture.sampler.border[0] = std::bit_cast<std::uint32_t>(kValue);
    const Fetch fetch = any_fetch(random);
    texture.geometry = fetch.geometry;
    const Taps taps = taps_of(texture, fetch);
    const Image& image = texture.levels.front();
    for (const Address texel : std::span(taps.texels).first(taps.count)) {
      if (texel != 0 && texel - image.start >= image.depth * image.slice_bytes) ++strays;
    }
    if (std::bit_cast<float>(blend(texture, fetch, taps, texels)[0]) != kValue) ++wrong_values;
  }
  CHECK(strays == 0);
  CHECK(wrong_values == 0);
}

TEST_CASE("a 2D fetch from a volume gives zeros, as on an H200") {
  const Texture volume{.levels = {{kTexelsStart}}, .geometry = Geometry::D3};
  const Fetch fetch{.geometry = Geometry::D2};
  std::array<Texel, Taps::kMost> texels{};
  texels[0].fill(std::byte{1});
  CHECK(blend(volume, fetch, taps_of(volume, fetch), texels)[0] == 0);
}

}  // namespace
}  // namespace warplab::sim
