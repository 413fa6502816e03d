// Calls that make, destroy and describe textures and surfaces.
#include "simulator/runtime/calls/textures.h"

#include "simulator/report/text.h"
#include "simulator/runtime/checks/textures.h"

namespace warplab::sim::runtime {
namespace {

using protocol::Resource;
using protocol::TextureDescription;

constexpr std::size_t kMostTextures = 1 << 20;

Geometry geometry_of(const protocol::ArrayShape& shape) {
  using enum Geometry;
  const bool is_layered = (shape.flags & protocol::kLayered) != 0;
  if ((shape.flags & protocol::kCubeMap) != 0) return is_layered ? LayeredCube : Cube;
  if (shape.extent.height == 0) return is_layered ? Layered1 : D1;
  if (is_layered) return Layered2;
  return shape.extent.depth == 0 ? D2 : D3;
}

Texture over_array(const CudaArray& array) {
  return {.levels = array.levels,
          .texel_bytes = static_cast<std::uint32_t>(array.texel_bytes()),
          .geometry = geometry_of(array.shape),
          .format = array.format};
}

Texture over_memory(State& state, const Resource& resource) {
  const TexelFormat format = checks::texel_format(state, resource.format);
  const std::uint32_t texel_bytes = format.channels * format.channel_bits / 8;
  checks::check_texture_memory(state, resource, texel_bytes);
  const bool is_linear = resource.type == Resource::kLinear;
  Image image{resource.target};
  image.width = is_linear ? resource.width / texel_bytes : resource.width;
  image.height = is_linear ? 1 : resource.height;
  image.row_bytes = is_linear ? resource.width : resource.pitch;
  image.slice_bytes = image.height * image.row_bytes;
  return {.levels = {image},
          .texel_bytes = texel_bytes,
          .geometry = is_linear ? Geometry::D1 : Geometry::D2,
          .is_linear_memory = is_linear,
          .format = format};
}

Texture over_resource(State& state, const Resource& resource) {
  switch (resource.type) {
    case Resource::kArray:
    case Resource::kMipmap:
      return over_array(
          checks::cuda_array_at(state, resource.target, resource.type == Resource::kMipmap));
    case Resource::kLinear:
    case Resource::kPitched:
      return over_memory(state, resource);
    default:
      throw checks::invalid_call(state, kInvalidValue, "is given an unknown kind of resource",
                                 "Set resType, to a value such as cudaResourceTypeArray.");
  }
}

// cudaResourceViewFormat lists each of these with 1, 2 and 4 channels.
constexpr TexelFormat kViewFormats[] = {{Number::Unsigned, 1, 8},  {Number::Signed, 1, 8},
                                        {Number::Unsigned, 1, 16}, {Number::Signed, 1, 16},
                                        {Number::Unsigned, 1, 32}, {Number::Signed, 1, 32},
                                        {Number::Float, 1, 16},    {Number::Float, 1, 32}};

void narrow_to_view(State& state, const protocol::ResourceView& view, Texture& texture) {
  if (view.format > 3 * std::size(kViewFormats)) {
    throw Stop{checks::unsupported(state, "a compressed view of a texture")};
  }
  if (view.format != 0) {
    texture.format = kViewFormats[(view.format - 1) / 3];
    texture.format.channels = 1 << (view.format - 1) % 3;
  }
  checks::check_view(state, view, texture, texture.format);
  auto& levels = texture.levels;
  levels.resize(view.last_level + 1);
  levels.erase(levels.begin(), levels.begin() + view.first_level);
  if (texture.geometry != Geometry::Layered1 && texture.geometry != Geometry::Layered2) return;
  for (Image& image : levels) {
    image.start += view.first_layer * image.slice_bytes;
    image.depth = view.last_layer - view.first_layer + 1;
  }
}

void add_object(State& state, Texture texture, const TextureDescription& description) {
  CudaArrays& all = state.cuda_arrays;
  if (all.descriptions.size() >= kMostTextures) {
    throw Stop{checks::unsupported(state, text("keeping over ", kMostTextures, " textures"))};
  }
  const std::uint64_t handle = state.call.reply.values[0] = ++all.objects_made;
  all.descriptions[handle] = description;
  state.device.textures()[handle] = std::move(texture);
}

Sampler sampler_for(const protocol::TextureReading& reading, const Texture& texture) {
  const TexelFormat& format = texture.format;
  Sampler sampler;
  sampler.reads_fractions = reading.read_mode != 0 && format.number != Number::Float;
  sampler.is_srgb = reading.srgb != 0 && sampler.reads_fractions &&
                    format.number == Number::Unsigned && format.channel_bits == 8;
  if (texture.is_linear_memory) {
    sampler.edges.fill(Edge::Border);
    return sampler;
  }
  sampler.is_normalised = reading.normalised != 0 || texture.levels.size() > 1;
  for (std::size_t axis = 0; axis < sampler.edges.size(); ++axis) {
    // Only normalised coordinates can wrap or mirror.
    const auto edge = static_cast<Edge>(reading.address_modes[axis]);
    sampler.edges[axis] = sampler.is_normalised || edge == Edge::Border ? edge : Edge::Clamp;
  }
  sampler.blends_texels = reading.filter != 0;
  sampler.blends_levels = reading.level_filter != 0;
  sampler.is_seamless = reading.seamless != 0;
  sampler.level_bias = reading.level_bias;
  sampler.least_level = reading.least_level;
  sampler.most_level = reading.most_level;
  sampler.border = reading.border;
  return sampler;
}

void create_texture(State& state) {
  const auto description = state.call.payload_as<TextureDescription>();
  Texture texture = over_resource(state, description.resource);
  if (description.has_view != 0) narrow_to_view(state, description.view, texture);
  checks::check_reading(state, description.reading, texture);
  texture.sampler = sampler_for(description.reading, texture);
  add_object(state, std::move(texture), description);
}

void create_surface(State& state) {
  const auto description = state.call.payload_as<TextureDescription>();
  Texture surface = over_array(checks::surface_array(state, description.resource));
  surface.is_surface = true;
  add_object(state, std::move(surface), description);
}

template <bool IsSurface>
void destroy_object(State& state) {
  if (state.call.argument(0) == 0) return;
  const std::uint64_t handle = checks::object_of_call(state, IsSurface);
  state.cuda_arrays.descriptions.erase(handle);
  state.device.textures().erase(handle);
}

template <bool IsSurface>
void describe_object(State& state) {
  const TextureDescription& description =
      state.cuda_arrays.descriptions.at(checks::object_of_call(state, IsSurface));
  reply_with_bytes(state, std::as_bytes(std::span(&description, 1)));
}

constexpr Handler kTextureHandlers[] = {
    {"cudaMallocArray", allocate_cuda_array},
    {"cudaMalloc3DArray", allocate_cuda_array},
    {"cudaMallocMipmappedArray", allocate_mipmap},
    {"cudaGetMipmappedArrayLevel", get_mipmap_level},
    {"cudaArrayGetInfo", describe_cuda_array},
    {"cudaGetChannelDesc", describe_cuda_array},
    {"cudaFreeArray", free_cuda_array},
    {"cudaFreeMipmappedArray", free_mipmap},
    {"cudaMemcpy3D", copy_with_arrays},
    {"cudaMemcpy3DAsync", copy_with_arrays},
    {"cudaMemcpy2DToArray", copy_with_arrays},
    {"cudaMemcpy2DToArrayAsync", copy_with_arrays},
    {"cudaMemcpy2DFromArray", copy_with_arrays},
    {"cudaMemcpy2DFromArrayAsync", copy_with_arrays},
    {"cudaMemcpy2DArrayToArray", copy_with_arrays},
    {"cudaMemcpyToArray", copy_with_arrays},
    {"cudaMemcpyToArrayAsync", copy_with_arrays},
    {"cudaMemcpyFromArray", copy_with_arrays},
    {"cudaMemcpyFromArrayAsync", copy_with_arrays},
    {"cudaMemcpyArrayToArray", copy_with_arrays},
    {"cudaCreateTextureObject", create_texture},
    {"cudaDestroyTextureObject", destroy_object<false>},
    {"cudaGetTextureObjectResourceDesc", describe_object<false>},
    {"cudaGetTextureObjectTextureDesc", describe_object<false>},
    {"cudaGetTextureObjectResourceViewDesc", describe_object<false>},
    {"cudaCreateSurfaceObject", create_surface},
    {"cudaDestroySurfaceObject", destroy_object<true>},
    {"cudaGetSurfaceObjectResourceDesc", describe_object<true>},
};

}  // namespace

std::span<const Handler> texture_handlers() { return kTextureHandlers; }

}  // namespace warplab::sim::runtime
