// Calls that allocate, free and describe CUDA arrays and mipmaps.
#include <bit>

#include "simulator/report/text.h"
#include "simulator/runtime/calls/textures.h"
#include "simulator/runtime/checks/textures.h"

namespace warplab::sim::runtime {
namespace {

bool depth_counts_layers(const protocol::ArrayShape& shape) {
  return (shape.flags & (protocol::kLayered | protocol::kCubeMap)) != 0;
}

// Each level is half the size of the one before, and has as many layers.
protocol::ArrayShape shape_of_level(protocol::ArrayShape shape, std::uint64_t level) {
  const auto shrink = [&](std::uint64_t& size) {
    if (size != 0) size = std::max<std::uint64_t>(size >> level, 1);
  };
  shrink(shape.extent.width);
  shrink(shape.extent.height);
  if (!depth_counts_layers(shape)) shrink(shape.extent.depth);
  shape.levels = 1;
  return shape;
}

Image image_of(const protocol::Extent& extent, std::uint64_t texel_bytes, Address start) {
  const auto size = [](std::uint64_t given) { return std::max<std::uint32_t>(given, 1); };
  Image image{start, size(extent.width), size(extent.height), size(extent.depth)};
  image.row_bytes = image.width * texel_bytes;
  image.slice_bytes = image.height * image.row_bytes;
  return image;
}

void allocate_in_role(State& state, CudaArray::Role role) {
  CudaArray array{role, state.call.request.as<protocol::ArrayShape>()};
  protocol::ArrayShape& shape = array.shape;
  array.format = checks::texel_format(state, shape.format);
  checks::check_array_shape(state, shape);
  const std::uint64_t longest = std::max({shape.extent.width, shape.extent.height,
                                          depth_counts_layers(shape) ? 0 : shape.extent.depth});
  shape.levels = std::clamp<std::uint64_t>(shape.levels, 1, std::bit_width(longest));

  std::uint64_t bytes = 0;
  for (std::uint64_t level = 0; level < shape.levels; ++level) {
    const Image image = image_of(shape_of_level(shape, level).extent, array.texel_bytes(), bytes);
    array.levels.push_back(image);
    bytes += image.depth * image.slice_bytes;
  }
  serve_as(state, "cudaMalloc", bytes);
  array.memory = state.memory().find(state.call.reply.values[0]);
  for (Image& image : array.levels) image.start += array.memory->base;

  CudaArrays& all = state.cuda_arrays;
  const std::uint64_t handle = CudaArrays::kFirstHandle + all.by_handle.size();
  state.call.reply.values[0] = all.handles[array.memory->base] = handle;
  all.by_handle[handle] = array;
  if (role != CudaArray::Role::Mipmap) return;
  for (std::uint64_t level = 0; level < shape.levels; ++level) {
    all.by_handle[handle + 1 + level] = {CudaArray::Role::Level,
                                         shape_of_level(shape, level),
                                         array.format,
                                         array.memory,
                                         {array.levels[level]}};
  }
}

void free_texels(State& state, bool is_mipmap) {
  if (state.call.argument(0) == 0) return;
  Allocation& memory = *checks::cuda_array_to_free(state, is_mipmap).memory;
  state.call.record.bytes = memory.size;
  wait_for_device(state);
  free_array(state, memory);
}

}  // namespace

void allocate_cuda_array(State& state) { allocate_in_role(state, CudaArray::Role::Plain); }
void allocate_mipmap(State& state) { allocate_in_role(state, CudaArray::Role::Mipmap); }
void free_cuda_array(State& state) { free_texels(state, false); }
void free_mipmap(State& state) { free_texels(state, true); }

void get_mipmap_level(State& state) {
  const std::uint64_t handle = state.call.argument(0);
  const std::uint64_t level = state.call.argument(1);
  const std::size_t levels = checks::cuda_array_at(state, handle, true).levels.size();
  if (level >= levels) {
    throw checks::invalid_call(state, kInvalidValue,
                               text("asks for level ", level, " of a mipmap that has ", levels),
                               "Levels count from 0, and end with the one that is a single texel.");
  }
  state.call.reply.values[0] = handle + 1 + level;
}

void describe_cuda_array(State& state) {
  const CudaArray& array = checks::cuda_array_at(state, state.call.argument(0));
  reply_with_bytes(state, std::as_bytes(std::span(&array.shape, 1)));
}

}  // namespace warplab::sim::runtime
