// The CUDA arrays, textures and surfaces that a program has made.
#pragma once

#include <map>
#include <vector>

#include "simulator/runtime/protocol/textures.h"
#include "simulator/textures/texture.h"

namespace warplab::sim::runtime {

// Its texels lie row after row in an ordinary allocation, whose address the program never sees.
struct CudaArray {
  enum class Role { Plain, Mipmap, Level };

  Role role = Role::Plain;
  protocol::ArrayShape shape;
  TexelFormat format;
  Allocation* memory = nullptr;  // a mipmap's levels share it
  std::vector<Image> levels;

  std::uint64_t texel_bytes() const { return format.channels * format.channel_bits / 8; }
};

struct CudaArrays {
  // Handles are no addresses of memory, and are never reused. A mipmap's levels have those after
  // it.
  static constexpr std::uint64_t kFirstHandle = 0x00a7'0000'0000'0000;

  std::map<std::uint64_t, CudaArray> by_handle;  // freed ones too
  std::map<Address, std::uint64_t> handles;      // by the base of their memory

  // Of live textures and surfaces, by handle.
  std::map<std::uint64_t, protocol::TextureDescription> descriptions;
  std::uint64_t objects_made = 0;

  // Null unless the memory is a CUDA array's.
  const char* freeing_function(Address base) const {
    const auto found = handles.find(base);
    if (found == handles.end()) return nullptr;
    const bool is_mipmap = by_handle.at(found->second).role == CudaArray::Role::Mipmap;
    return is_mipmap ? "cudaFreeMipmappedArray" : "cudaFreeArray";
  }
};

}  // namespace warplab::sim::runtime
