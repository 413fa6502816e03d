// Textures and surfaces whose descriptions the runtime rejects.
#include "simulator/device/limits.h"
#include "simulator/report/text.h"
#include "simulator/runtime/checks/textures.h"

namespace warplab::sim::runtime::checks {
namespace {

constexpr std::uint64_t kTextureRowAlignment = 32;
constexpr std::uint64_t kMostLinearTexels = 1 << 28;
constexpr std::uint64_t kWidestPitched = 131072, kTallestPitched = 65000, kLargestPitch = 2097120;

CallFailed bad_texture(State& state, std::string_view problem, std::string detail,
                       std::string advice, ErrorCode error = kInvalidValue) {
  return invalid_call(state, error, problem, std::move(advice), std::move(detail));
}

// Returns how many bytes the texture spans.
std::uint64_t check_texture_rows(State& state, const protocol::Resource& resource,
                                 std::uint64_t texel_bytes) {
  if (resource.width == 0 || resource.height == 0 || resource.width > kWidestPitched ||
      resource.height > kTallestPitched || resource.pitch > kLargestPitch) {
    throw bad_texture(state, "is given an image that is empty or too large",
                      text("It is ", resource.width, " x ", resource.height, ", with a pitch of ",
                           resource.pitch, ". The most is ", kWidestPitched, " x ", kTallestPitched,
                           ", and ", kLargestPitch, '.'),
                      "Set width, height and pitchInBytes.");
  }
  const std::uint64_t row_bytes = resource.width * texel_bytes;
  if (resource.pitch % kTextureRowAlignment != 0) {
    throw bad_texture(state, "is given a pitch that is not aligned",
                      text("Rows lie ", counted(resource.pitch, "byte"),
                           " apart, and a texture needs a multiple of ", kTextureRowAlignment, '.'),
                      "Allocate the image with cudaMallocPitch, and pass the pitch that it gives.");
  }
  if (resource.pitch < row_bytes) {
    throw bad_texture(state, "is given rows that overlap",
                      text("Rows of ", counted(resource.width, "texel"), " take ", row_bytes,
                           " bytes, but are said to lie ", resource.pitch, " apart."),
                      "The width is in texels, and the pitch in bytes.");
  }
  return (resource.height - 1) * resource.pitch + row_bytes;
}

void check_texture_length(State& state, std::uint64_t bytes, std::uint64_t texel_bytes) {
  if (bytes >= texel_bytes && bytes / texel_bytes <= kMostLinearTexels) return;
  throw bad_texture(state, "is given a size that no texture can have",
                    text(counted(bytes, "byte"), " hold ", counted(bytes / texel_bytes, "texel"),
                         ", and a texture has from 1 to ", kMostLinearTexels, '.'),
                    "Set sizeInBytes to the number of texels times the size of one.");
}

}  // namespace

void check_texture_memory(State& state, const protocol::Resource& resource,
                          std::uint64_t texel_bytes) {
  std::uint64_t span = resource.width;
  if (resource.type == protocol::Resource::kPitched) {
    span = check_texture_rows(state, resource, texel_bytes);
  } else {
    check_texture_length(state, span, texel_bytes);
  }
  const Allocation* memory = state.memory().nearest(resource.target);
  if (memory == nullptr) {
    throw bad_texture(state, "is given memory that is not on the device",
                      text(hex(resource.target), " did not come from cudaMalloc."),
                      "Set devPtr to the pointer that cudaMalloc or cudaMallocPitch set.");
  }
  const auto about_memory = [&](Kind kind, CallFailed failure) {
    failure.finding.kind = kind;
    point_to(failure.finding, *memory);
    return failure;
  };
  const auto start = static_cast<std::int64_t>(resource.target - memory->base);
  if (memory->freed) {
    throw about_memory(Kind::UseAfterFree,
                       bad_texture(state, text("uses ", name_of(*memory), " after it was freed"),
                                   {}, "Free an array only after its last use."));
  }
  if (resource.target % kPitchAlignment != 0) {
    throw about_memory(
        Kind::InvalidCall,
        bad_texture(state, "is given an address that is not aligned",
                    text("It is at byte ", start, " of ", name_of(*memory),
                         ", and a texture starts at a multiple of ", kPitchAlignment, '.'),
                    "Make the texture over the whole array, and add the offset to each fetch."));
  }
  if (!memory->contains(resource.target, span)) {
    throw about_memory(
        Kind::InvalidCall,
        bad_texture(state, text("runs past the end of ", name_of(*memory)),
                    text("The texture spans ", counted(span, "byte"), " from byte ", start,
                         ", but the array has ", memory->size, '.'),
                    "Describe the array with the sizes that it was allocated with."));
  }
}

void check_reading(State& state, const protocol::TextureReading& reading, const Texture& texture) {
  if (std::ranges::max(reading.address_modes) > static_cast<std::uint32_t>(Edge::Border) ||
      std::max({reading.filter, reading.level_filter, reading.read_mode}) > 1) {
    throw bad_texture(state, "is given a mode that does not exist",
                      "A member of the cudaTextureDesc holds none of its enum's values.",
                      "Start from zeros: `cudaTextureDesc how{};`.");
  }
  const TexelFormat& format = texture.format;
  const bool is_float = format.number == Number::Float;
  if (reading.read_mode != 0 && (is_float || format.channel_bits == 32)) {
    throw bad_texture(
        state, text("asks to read ", is_float ? "floats" : "32-bit integers", " as fractions"),
        "cudaReadModeNormalizedFloat is for integers of 8 or 16 bits.",
        "Use cudaReadModeElementType.", kInvalidNormSetting);
  }
  const bool blends =
      reading.filter != 0 || (reading.level_filter != 0 && texture.levels.size() > 1);
  if (blends && reading.read_mode == 0 && !is_float) {
    throw bad_texture(state, "asks for linear filtering of integers",
                      "A blend of texels is a float, but this texture is read as integers.",
                      format.channel_bits == 32 ? "Use cudaFilterModePoint, or store floats."
                                                : "Use cudaFilterModePoint, or set readMode to "
                                                  "cudaReadModeNormalizedFloat and fetch floats.",
                      kInvalidFilterSetting);
  }
}

void check_view(State& state, const protocol::ResourceView& view, const Texture& texture,
                const TexelFormat& format) {
  const Image& image = texture.levels.front();
  if (format.channels * format.channel_bits / 8 != static_cast<int>(texture.texel_bytes) ||
      view.extent.width != image.width ||
      std::max<std::uint64_t>(view.extent.height, 1) != image.height ||
      view.first_level > view.last_level || view.last_level >= texture.levels.size() ||
      view.first_layer > view.last_layer || view.last_layer >= image.depth) {
    throw bad_texture(state, "is given a view that does not fit its array",
                      "A view has its array's extent and size of texel, and only levels and layers "
                      "that the array has.",
                      "To read the array as it is, pass a null view.");
  }
}

const CudaArray& surface_array(State& state, const protocol::Resource& resource) {
  if (resource.type != protocol::Resource::kArray) {
    throw bad_texture(state, "is not given a CUDA array",
                      "A surface cannot be made of ordinary memory, or of a whole mipmap.",
                      "Set resType to cudaResourceTypeArray, and res.array.array to the array.");
  }
  // The manual asks for cudaArraySurfaceLoadStore, but the runtime does not.
  return cuda_array_at(state, resource.target);
}

std::uint64_t object_of_call(State& state, bool is_surface) {
  const std::uint64_t handle = state.call.argument(0);
  const Textures& objects = state.device.textures();
  const auto found = objects.find(handle);
  if (found != objects.end() && found->second.is_surface == is_surface) return handle;
  const std::string_view wanted = is_surface ? "surface" : "texture";
  const bool is_gone =
      found == objects.end() && handle != 0 && handle <= state.cuda_arrays.objects_made;
  throw invalid_call(state, kInvalidValue,
                     is_gone ? text("is given a ", wanted, " that was already destroyed")
                             : text("is given something that is not a ", wanted),
                     text("Pass a ", wanted, " that the program has made and not yet destroyed."));
}

}  // namespace warplab::sim::runtime::checks
