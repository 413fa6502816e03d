// CUDA arrays that cannot be made, handles that name none, and copies that do not fit one.
#include "simulator/report/text.h"
#include "simulator/runtime/checks/textures.h"

namespace warplab::sim::runtime::checks {
namespace {

using protocol::ArraySides;

std::string texels_in(const protocol::Extent& extent) {
  return text(extent.width, " x ", extent.height, " x ", extent.depth);
}

protocol::Extent largest_extent(const protocol::ArrayShape& shape) {
  if ((shape.flags & (protocol::kLayered | protocol::kCubeMap | protocol::kForGather)) != 0) {
    return {32768, 32768, 2048};
  }
  if (shape.extent.depth == 0) return {131072, 65536, 0};
  const bool is_deep = shape.extent.depth > 16384;
  return is_deep ? protocol::Extent{8192, 8192, 32768} : protocol::Extent{16384, 16384, 16384};
}

// Empty if the extent suits the flags.
std::string_view rule_broken_by(const protocol::ArrayShape& shape) {
  const auto [width, height, depth] = shape.extent;
  const bool is_layered = (shape.flags & protocol::kLayered) != 0;
  if (width == 0) return "An array is at least one texel wide.";
  if ((shape.flags & protocol::kCubeMap) != 0 &&
      (width != height || depth == 0 || depth % 6 != 0 || (depth != 6 && !is_layered))) {
    return "A cube map has square faces, and its depth is 6 for each cube.";
  }
  if (is_layered && depth == 0) return "A layered array's depth is its number of layers.";
  if (!is_layered && height == 0 && depth != 0) return "Only a layered array may skip its height.";
  if ((shape.flags & protocol::kForGather) != 0 && (height == 0 || depth != 0)) {
    return "Only a 2D array can be gathered from.";
  }
  return {};
}

CallFailed array_failure(State& state, Kind kind, ErrorCode error, const CudaArray& array,
                         std::string_view problem, std::string detail, std::string advice) {
  CallFailed failure = invalid_call(state, error, problem, std::move(advice), std::move(detail));
  failure.finding.kind = kind;
  point_to(failure.finding, *array.memory);
  return failure;
}

const CudaArray& known_array(State& state, std::uint64_t handle, Kind kind) {
  const auto found = state.cuda_arrays.by_handle.find(handle);
  if (found != state.cuda_arrays.by_handle.end()) return found->second;
  const Allocation* memory = state.memory().find(handle);
  CallFailed failure = invalid_call(
      state, kInvalidResourceHandle, "is given something that is not a CUDA array",
      "Pass the handle that cudaMallocArray or cudaMalloc3DArray set, and check that it succeeded.",
      memory != nullptr ? text(name_of(*memory), " is ordinary memory.")
                        : text("No CUDA array has the handle ", hex(handle), '.'));
  failure.finding.kind = kind;
  throw CallFailed(std::move(failure));
}

// The copy succeeds, and fills only the left part of each row.
void check_width_unit(State& state, const CudaArray& array, const protocol::Extent& extent) {
  const Image& image = array.levels.front();
  if (array.texel_bytes() == 1 || extent.width != image.width || extent.height != image.height) {
    return;
  }
  Finding finding = array_failure(state, Kind::InvalidCopy, kSuccess, array,
                                  text("copies ", extent.width, " of the ", image.row_bytes,
                                       " bytes in each row of ", name_of(*array.memory)),
                                  text("Its width is in bytes, and ", extent.width,
                                       " is the array's width in texels."),
                                  text("To copy whole rows, multiply the width by ",
                                       array.texel_bytes(), ", the size of a texel."))
                        .finding;
  finding.severity = Severity::Warning;
  state.journal.add(std::move(finding));
}

}  // namespace

TexelFormat texel_format(State& state, const protocol::ChannelFormat& given) {
  constexpr int kNone = 3, kLastKind = 31;
  if (given.kind > kNone && given.kind <= kLastKind) {
    throw Stop{unsupported(state, "a compressed, planar or normalised channel format")};
  }
  const auto [x, y, z, w] = given.bits;
  const bool is_even = (y == 0 && z == 0 && w == 0) || (y == x && z == w && (z == 0 || z == x));
  const auto number = static_cast<Number>(given.kind);
  if (given.kind >= 0 && given.kind < kNone && is_even &&
      (x == 32 || x == 16 || (x == 8 && number != Number::Float))) {
    return {number, (x + y + z + w) / x, x};
  }
  throw invalid_call(
      state, kInvalidChannelDescriptor, "is given a format that no texel can have",
      "Use cudaCreateChannelDesc<T>(). Pad three channels to four, and store a double as an int2.",
      text("Its channels have ", x, ", ", y, ", ", z, " and ", w,
           " bits. A texel has 1, 2 or 4 equal channels: integers of 8, 16 or 32 bits, or floats "
           "of 16 or 32."));
}

void check_array_shape(State& state, const protocol::ArrayShape& shape) {
  constexpr std::uint32_t kColourAttachment = 0x20, kSparseOrDeferred = 0xc0;
  if ((shape.flags & kSparseOrDeferred) != 0) {
    throw Stop{unsupported(state, "a CUDA array that is sparse or mapped later")};
  }
  require_flags(state, shape.flags,
                protocol::kLayered | protocol::kForSurfaces | protocol::kCubeMap |
                    protocol::kForGather | kColourAttachment);
  const protocol::Extent& extent = shape.extent;
  if (const std::string_view rule = rule_broken_by(shape); !rule.empty()) {
    throw invalid_call(state, kInvalidValue, text("cannot make an array of ", texels_in(extent)),
                       "Check the extent against the flags. A dimension that is not used is 0.",
                       std::string(rule));
  }
  const protocol::Extent most = largest_extent(shape);
  if (extent.width > most.width || extent.height > most.height || extent.depth > most.depth) {
    throw invalid_call(state, kInvalidValue, "asks for a larger array than a texture can be",
                       "A CUDA array's width counts texels, not bytes. A long row of data can be "
                       "read from ordinary memory, with tex1Dfetch.",
                       text("It asks for ", texels_in(extent), ", and the most for this kind is ",
                            texels_in(most), '.'));
  }
}

const CudaArray& cuda_array_at(State& state, std::uint64_t handle, bool is_mipmap) {
  const CudaArray& array = known_array(state, handle, Kind::InvalidCall);
  if (array.memory->freed) {
    CallFailed failure = array_failure(state, Kind::UseAfterFree, kInvalidResourceHandle, array,
                                       text("uses ", name_of(*array.memory), " after it was freed"),
                                       "On a real GPU the program may crash here.",
                                       "Free an array only after its last use.");
    failure.finding.explains_errors = true;
    throw CallFailed(std::move(failure));
  }
  if ((array.role == CudaArray::Role::Mipmap) != is_mipmap) {
    throw array_failure(state, Kind::InvalidCall, kInvalidResourceHandle, array,
                        is_mipmap ? "is given an array where a mipmap belongs"
                                  : "is given a whole mipmap where an array belongs",
                        {}, "cudaGetMipmappedArrayLevel gives each level of a mipmap as an array.");
  }
  return array;
}

const CudaArray& cuda_array_to_free(State& state, bool is_mipmap) {
  const CudaArray& array = known_array(state, state.call.argument(0), Kind::InvalidFree);
  if (array.memory->freed) {
    throw array_failure(state, Kind::InvalidFree, kInvalidResourceHandle, array,
                        text("frees ", name_of(*array.memory), " a second time"),
                        "On a real GPU the program may crash here.", "Free each array once.");
  }
  if (array.role != (is_mipmap ? CudaArray::Role::Mipmap : CudaArray::Role::Plain)) {
    throw array_failure(
        state, Kind::InvalidFree, kInvalidValue, array,
        text("cannot free ", name_of(*array.memory)),
        "A mipmap is freed whole, by a function of its own. The memory stays allocated.",
        text("Use ", state.cuda_arrays.freeing_function(array.memory->base), '.'));
  }
  return array;
}

void check_within_array(State& state, const CudaArray& array, const protocol::ArrayPlace& place,
                        const protocol::Extent& extent, std::uint64_t shape) {
  const Image& image = array.levels.front();
  const std::uint64_t texel_bytes = array.texel_bytes();
  const auto refusal = [&](std::string_view problem, const std::string& detail) {
    return array_failure(state, Kind::InvalidCopy, kInvalidValue, array,
                         text(problem, name_of(*array.memory)), detail + " No byte is changed.",
                         shape == ArraySides::kVolume
                             ? "With a CUDA array, this call counts widths in texels, not bytes."
                             : "This call counts widths in bytes, and heights in rows.");
  };
  const std::uint64_t unit = shape == ArraySides::kVolume ? texel_bytes : 1;
  const std::uint64_t rows_left = image.height - std::min<std::uint64_t>(place.y, image.height);
  const std::uint64_t room = image.row_bytes * (shape == ArraySides::kRun ? rows_left : 1);
  if (place.x >= image.row_bytes || capped_sum(place.x, extent.width) > room ||
      extent.height > rows_left || capped_sum(place.z, extent.depth) > image.depth) {
    throw refusal(
        "runs past the edge of ",
        text("It covers ", texels_in({extent.width / unit, extent.height, extent.depth}), " from (",
             place.x / unit, ", ", place.y, ", ", place.z, "), but the array is ",
             texels_in({image.row_bytes / unit, image.height, image.depth}), ", with widths in ",
             unit == 1 ? "bytes." : "texels."));
  }
  if (shape != ArraySides::kVolume && place.x == 0) check_width_unit(state, array, extent);
}

void check_array_direction(State& state, const ArraySides& sides, std::uint64_t kind) {
  if (kind >= protocol::kInfer) return;
  const bool bad_to = sides.to.is_array != 0 && (kind & protocol::kHostToDevice) == 0;
  if (!bad_to && (sides.from.is_array == 0 || (kind & protocol::kDeviceToHost) != 0)) return;
  CallFailed failure =
      invalid_call(state, kInvalidMemcpyDirection,
                   text("says that its ", bad_to ? "destination" : "source", " is on the host"),
                   "Correct the direction, or pass cudaMemcpyDefault.",
                   "That is a CUDA array, which is always on the device. No byte is changed.");
  failure.finding.kind = Kind::InvalidCopy;
  throw CallFailed(std::move(failure));
}

}  // namespace warplab::sim::runtime::checks
