// Which texels a fetch reads, and their weights. Each rounding here is the one that an H100 makes.
#include <algorithm>
#include <bit>
#include <cmath>

#include "simulator/textures/cube.h"
#include "simulator/textures/levels.h"
#include "simulator/textures/texture.h"

namespace warplab::sim {
namespace {

constexpr int kBeyondBorder = -1;

// The two texels along one axis that a coordinate lies between.
struct Neighbours {
  std::array<int, 2> index{};
  int second_weight = 0;
};

int share_of(int weight, int share) { return (weight * share + Taps::kWhole / 2) / Taps::kWhole; }

int index_within(std::int64_t index, std::int64_t size, Edge edge) {
  if (index >= 0 && index < size) return static_cast<int>(index);
  if (edge == Edge::Border) return kBeyondBorder;
  if (edge == Edge::Clamp) return index < 0 ? 0 : static_cast<int>(size - 1);
  const std::int64_t period = edge == Edge::Wrap ? size : 2 * size;
  const std::int64_t place = (index % period + period) % period;
  return static_cast<int>(place < size ? place : period - 1 - place);
}

// A normalised coordinate keeps 21 bits of its fraction, or as many as a large image needs.
double in_texels(float coordinate, std::uint32_t size, bool is_normalised) {
  constexpr float kFar = 0x1p24F;  // even, so that it wraps and mirrors as all larger floats do
  const double near =
      std::isnormal(coordinate) || std::isinf(coordinate) ? std::clamp(coordinate, -kFar, kFar) : 0;
  if (!is_normalised) return near;
  const auto steps = static_cast<double>(
      std::max(std::uint64_t{1} << 21, std::bit_ceil(std::uint64_t{size}) << 8));
  return std::floor(near * steps) / steps * size;
}

// From the centre of the first texel, in 256ths of a texel.
std::int64_t from_first_centre(double texels) {
  return static_cast<std::int64_t>(std::floor((texels - 0.5) * Taps::kWhole + 0.5));
}

class TapFinder {
 public:
  TapFinder(const Texture& texture, const Fetch& fetch)
      : texture_(texture),
        fetch_(fetch),
        gathers_(fetch.gathered_channel >= 0),
        blends_(gathers_ || (texture.sampler.blends_texels && !fetch.has_whole_coordinates)) {}

  Taps find() {
    const LevelChoice choice = choose_levels(texture_, fetch_);
    if (gathers_) {
      add_level(texture_.levels.front(), Taps::kWhole);
    } else {
      add_level(texture_.levels[choice.level], Taps::kWhole - choice.next_weight);
      if (choice.next_weight != 0) add_level(texture_.levels[choice.level + 1], choice.next_weight);
    }
    return taps_;
  }

 private:
  float coordinate(int axis) const { return std::bit_cast<float>(fetch_.coordinates[axis]); }

  Neighbours neighbours_at(double texels, std::uint32_t size, Edge edge) const {
    if (!blends_)
      return {{index_within(static_cast<std::int64_t>(std::floor(texels)), size, edge)}};
    std::int64_t place = from_first_centre(texels);
    if (edge == Edge::Clamp && !gathers_) {
      place = std::clamp<std::int64_t>(place, 0, std::int64_t{size - 1} * Taps::kWhole);
    }
    const std::int64_t first = place >> 8;
    return {{index_within(first, size, edge), index_within(first + 1, size, edge)},
            static_cast<int>(place & 255)};
  }

  Neighbours along(int axis, std::uint32_t size) const {
    const Sampler& sampler = texture_.sampler;
    const Edge edge = sampler.edges[axis];
    if (fetch_.has_whole_coordinates) {
      return {{index_within(static_cast<std::int32_t>(fetch_.coordinates[axis]), size, edge)}};
    }
    return neighbours_at(in_texels(coordinate(axis), size, sampler.is_normalised), size, edge);
  }

  Address address_of(const Image& image, int x, int y, int slice) const {
    if (x == kBeyondBorder || y == kBeyondBorder || slice == kBeyondBorder) return 0;
    return image.start + slice * image.slice_bytes + y * image.row_bytes +
           std::uint64_t{texture_.texel_bytes} * x;
  }

  void add(Address texel, int weight) {
    if (weight == 0 && !gathers_) return;
    taps_.texels[taps_.count] = texel;
    taps_.weights[taps_.count] = gathers_ ? Taps::kWhole : weight;
    taps_.squares[taps_.count++] = squares_;
  }

  // Shares `weight` out between the columns, and then within each.
  template <class Locate>
  void add_square(int right_weight, int lower_weight, int weight, Locate texel_at) {
    const int right = share_of(weight, right_weight);
    const int lower_right = share_of(right, lower_weight);
    const int upper_left = share_of(weight - right, Taps::kWhole - lower_weight);
    // This is the order in which tld4 gives them.
    add(texel_at(0, 1), weight - right - upper_left);
    add(texel_at(1, 1), lower_right);
    add(texel_at(1, 0), right - lower_right);
    add(texel_at(0, 0), upper_left);
    ++squares_;
  }

  void add_slice(const Image& image, Neighbours x, Neighbours y, int slice, int weight) {
    if (!blends_) return add(address_of(image, x.index[0], y.index[0], slice), weight);
    add_square(x.second_weight, y.second_weight, weight, [&](int column, int row) {
      return address_of(image, x.index[column], y.index[row], slice);
    });
  }

  void add_cube(const Image& image, int weight) {
    const std::uint32_t size = image.width;
    const int first_face =
        kCubeFaces * static_cast<int>(std::min(fetch_.layer, image.depth / kCubeFaces - 1));
    const FacePoint point = face_point({coordinate(0), coordinate(1), coordinate(2)});
    const double across = in_texels((point.across + 1) / 2, size, true);
    const double down = in_texels((point.down + 1) / 2, size, true);
    const Sampler& sampler = texture_.sampler;
    if (!sampler.is_seamless || !blends_) {
      const auto edge = [&](int axis) {
        return sampler.is_seamless ? Edge::Clamp : sampler.edges[axis];
      };
      return add_slice(image, neighbours_at(across, size, edge(0)),
                       neighbours_at(down, size, edge(1)), first_face + point.face, weight);
    }
    const auto x = static_cast<int>(from_first_centre(across));
    const auto y = static_cast<int>(from_first_centre(down));
    add_square(x & 255, y & 255, weight, [&](int column, int row) {
      const FaceTexel texel =
          across_edge({point.face, (x >> 8) + column, (y >> 8) + row}, static_cast<int>(size));
      return address_of(image, texel.x, texel.y, first_face + texel.face);
    });
  }

  void add_level(const Image& image, int weight) {
    using enum Geometry;
    const Geometry geometry = fetch_.geometry;
    if ((geometry == Cube || geometry == LayeredCube) && image.depth >= kCubeFaces &&
        image.width == image.height) {
      return add_cube(image, weight);
    }
    const Neighbours x = along(0, image.width);
    // A 1D fetch is a 2D one at y = 0, so a border along y is blended into it.
    const Neighbours y = along(1, image.height);
    if (geometry != D3) {
      const auto layer = static_cast<int>(std::min(fetch_.layer, image.depth - 1));
      return add_slice(image, x, y, layer, weight);
    }
    const Neighbours z = along(2, image.depth);
    const int behind = share_of(weight, z.second_weight);
    add_slice(image, x, y, z.index[0], weight - behind);
    if (behind != 0) add_slice(image, x, y, z.index[1], behind);
  }

  const Texture& texture_;
  const Fetch& fetch_;
  bool gathers_, blends_;
  Taps taps_;
  std::uint8_t squares_ = 0;
};

}  // namespace

Taps taps_of(const Texture& texture, const Fetch& fetch) {
  return TapFinder(texture, fetch).find();
}

}  // namespace warplab::sim
