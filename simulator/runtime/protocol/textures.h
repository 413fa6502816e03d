// What the calls on CUDA arrays, textures and surfaces carry. Where a struct is named after one of
// CUDA's, it has the same layout, up to the reserved members at the end of that.
#pragma once

#include "simulator/runtime/protocol/protocol.h"

namespace warplab::sim::runtime::protocol {

// cudaChannelFormatDesc
struct ChannelFormat {
  std::array<std::int32_t, 4> bits{};
  std::int32_t kind = 0;
};

enum ArrayFlag : std::uint32_t { kLayered = 1, kForSurfaces = 2, kCubeMap = 4, kForGather = 8 };

// The extent is in texels, and has a 0 for each dimension that the array lacks.
struct ArrayShape {
  ChannelFormat format;
  std::uint32_t flags = 0;
  Extent extent;
  std::uint64_t levels = 1;
};

// cudaResourceDesc
struct Resource {
  enum Type : std::int32_t { kArray, kMipmap, kLinear, kPitched };
  std::int32_t type = kArray;
  std::uint64_t target = 0;  // an array's handle, or an address
  ChannelFormat format;
  std::uint64_t width = 0;  // in bytes if linear, and in texels if pitched
  std::uint64_t height = 0, pitch = 0;
};

// cudaTextureDesc
struct TextureReading {
  std::array<std::uint32_t, 3> address_modes{};
  std::uint32_t filter = 0, read_mode = 0, srgb = 0;
  std::array<std::uint32_t, 4> border{};
  std::uint32_t normalised = 0, anisotropy = 0, level_filter = 0;
  float level_bias = 0, least_level = 0, most_level = 0;
  std::uint32_t exact_trilinear = 0, seamless = 0;
};

// cudaResourceViewDesc
struct ResourceView {
  std::uint32_t format = 0;
  Extent extent{0, 0, 0};
  std::uint32_t first_level = 0, last_level = 0, first_layer = 0, last_layer = 0;
};

// The payload of a call that makes a texture or a surface, and of the replies that describe one.
struct TextureDescription {
  Resource resource;
  TextureReading reading;
  ResourceView view;
  std::uint64_t has_view = 0;
};

struct ArrayPlace {
  std::uint64_t is_array = 0;  // if not, the side is the one in the `Copy`
  std::uint64_t array = 0;
  std::uint64_t x = 0, y = 0, z = 0;
};

// The payload of a `Copy` that has a CUDA array on either side.
struct ArraySides {
  enum Shape : std::uint64_t {
    kRun,        // bytes that go on from the end of one row to the next
    kRectangle,  // widths are in bytes
    kVolume,     // widths are in texels
  };
  ArrayPlace to, from;
  std::uint64_t shape = kRectangle;
};

}  // namespace warplab::sim::runtime::protocol
