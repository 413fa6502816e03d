// Textures and surfaces: which texels a fetch reads, and how it blends them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "simulator/memory/allocation.h"

namespace warplab::sim {

// As an instruction names it. Layers of a cube map count whole cubes.
enum class Geometry : std::uint8_t { D1, D2, D3, Layered1, Layered2, Cube, LayeredCube };

// Texels in rows and slices. A layer, or a face of a cube, is a slice.
struct Image {
  Address start = 0;
  std::uint32_t width = 1, height = 1, depth = 1;
  std::uint64_t row_bytes = 0, slice_bytes = 0;
};

enum class Number : std::uint8_t { Signed, Unsigned, Float };

struct TexelFormat {
  Number number = Number::Float;
  int channels = 1;
  int channel_bits = 32;
};

// What lies beyond an edge, in the order of cudaTextureAddressMode.
enum class Edge : std::uint8_t { Wrap, Clamp, Mirror, Border };

// How a texture is read: a cudaTextureDesc, less what the hardware ignores.
struct Sampler {
  std::array<Edge, 3> edges{Edge::Clamp, Edge::Clamp, Edge::Clamp};
  bool is_normalised = false;  // coordinates run from 0 to 1
  bool blends_texels = false, blends_levels = false;
  bool reads_fractions = false;  // integers become floats, of which the largest is 1
  bool is_srgb = false;
  bool is_seamless = false;  // a cube map blends across the edges of its faces
  float level_bias = 0, least_level = 0, most_level = 0;
  std::array<std::uint32_t, 4> border{};
};

// A texture object or a surface object.
struct Texture {
  std::vector<Image> levels;
  std::uint32_t texel_bytes = 4;
  bool is_surface = false;
  Geometry geometry = Geometry::D1;  // of what it was made from
  bool is_linear_memory = false;     // which only tex1Dfetch can read
  TexelFormat format;
  Sampler sampler;
};

// By handle.
using Textures = std::map<std::uint64_t, Texture>;

// One lane's tex or tld4.
struct Fetch {
  Geometry geometry = Geometry::D1;
  bool has_whole_coordinates = false;  // as in tex1Dfetch; otherwise they are floats
  std::array<std::uint32_t, 3> coordinates{};
  std::uint32_t layer = 0;
  std::optional<float> level;
  bool has_gradients = false;  // which then decide the level
  std::array<float, 3> along_x{}, along_y{};
  int gathered_channel = -1;  // of a tld4
};

struct Taps {
  static constexpr int kMost = 16;
  static constexpr int kWhole = 256;
  int count = 0;
  std::array<Address, kMost> texels{};         // 0 for one beyond the border
  std::array<std::uint32_t, kMost> weights{};  // out of kWhole
  // The hardware blends a square of 2 x 2 texels at a time. This is the number of each tap's.
  std::array<std::uint8_t, kMost> squares{};
};

using Texel = std::array<std::byte, 16>;

// A texel whose weight is 0 is left out, since its value does not matter.
Taps taps_of(const Texture& texture, const Fetch& fetch);

// The four registers that the fetch gives, from the bytes of each tap's texel.
std::array<std::uint32_t, 4> blend(const Texture& texture, const Fetch& fetch, const Taps& taps,
                                   std::span<const Texel> texels);

}  // namespace warplab::sim
