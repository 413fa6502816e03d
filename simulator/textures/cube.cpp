#include "simulator/textures/cube.h"

#include <algorithm>
#include <cmath>

namespace warplab::sim {
namespace {

struct FaceAxis {
  int axis;
  float sign;
};

constexpr FaceAxis kAcross[kCubeFaces] = {{2, -1}, {2, 1}, {0, 1}, {0, 1}, {0, 1}, {0, -1}};
constexpr FaceAxis kDownward[kCubeFaces] = {{1, -1}, {1, -1}, {2, 1}, {2, -1}, {1, -1}, {1, -1}};

}  // namespace

FacePoint face_point(const std::array<float, 3>& direction) {
  int major = 2;
  for (const int axis : {1, 0}) {
    if (std::abs(direction[axis]) > std::abs(direction[major])) major = axis;
  }
  const int face = 2 * major + (direction[major] < 0 ? 1 : 0);
  const float scale = 1 / std::abs(direction[major]);
  const auto along = [&](FaceAxis way) { return way.sign * direction[way.axis] * scale; };
  return {face, along(kAcross[face]), along(kDownward[face])};
}

FaceTexel across_edge(FaceTexel texel, int size) {
  const auto width = static_cast<float>(size);
  const auto centre_of = [&](int index) { return static_cast<float>(2 * index + 1) - width; };
  std::array<float, 3> direction{};
  direction[texel.face / 2] = texel.face % 2 == 0 ? width : -width;
  direction[kAcross[texel.face].axis] = kAcross[texel.face].sign * centre_of(texel.x);
  direction[kDownward[texel.face].axis] = kDownward[texel.face].sign * centre_of(texel.y);
  const FacePoint point = face_point(direction);
  const auto index_at = [&](float place) {
    return std::clamp(static_cast<int>((place + 1) * width / 2), 0, size - 1);
  };
  return {point.face, index_at(point.across), index_at(point.down)};
}

}  // namespace warplab::sim
