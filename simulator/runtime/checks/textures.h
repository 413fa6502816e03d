// The checks on CUDA arrays, textures and surfaces. Each throws CallFailed, with CUDA's own error.
#pragma once

#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {

// ---- invalid_array.cpp

TexelFormat texel_format(State& state, const protocol::ChannelFormat& given);
void check_array_shape(State& state, const protocol::ArrayShape& shape);

// The live array with this handle. A level of a mipmap is no mipmap.
const CudaArray& cuda_array_at(State& state, std::uint64_t handle, bool is_mipmap = false);
const CudaArray& cuda_array_to_free(State& state, bool is_mipmap);

// `place.x` and the extent's width are in bytes.
void check_within_array(State& state, const CudaArray& array, const protocol::ArrayPlace& place,
                        const protocol::Extent& extent, std::uint64_t shape);
void check_array_direction(State& state, const protocol::ArraySides& sides, std::uint64_t kind);

// ---- invalid_texture.cpp

// Of a texture that reads linear or pitched memory.
void check_texture_memory(State& state, const protocol::Resource& resource,
                          std::uint64_t texel_bytes);
void check_reading(State& state, const protocol::TextureReading& reading, const Texture& texture);
void check_view(State& state, const protocol::ResourceView& view, const Texture& texture,
                const TexelFormat& format);
const CudaArray& surface_array(State& state, const protocol::Resource& resource);

// The live texture or surface that the current call names.
std::uint64_t object_of_call(State& state, bool is_surface);

}  // namespace warplab::sim::runtime::checks
