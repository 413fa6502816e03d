#include "simulator/exec/access/texture_access.h"

#include <algorithm>
#include <bit>

#include "simulator/exec/access/pieces.h"
#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {

namespace {

constexpr std::size_t kLayer = 1, kCoordinates = 2, kLevel = 5;  // among the sources

const Texture& texture_of(const Step& step, int lane, bool is_surface) {
  const auto found =
      step.launch.textures.find(step.frame.value(step.instruction.source_list()[0], lane));
  const bool is_query = step.instruction.action == Action::Measure;
  if (found != step.launch.textures.end() && (is_query || found->second.is_surface == is_surface))
    return found->second;
  step.stop(Misuse{is_surface ? Misuse::Rule::SurfaceIsValid : Misuse::Rule::TextureIsValid, lane},
            LaunchEnd::IllegalAddress);
}

Fetch fetch_of(const Step& step, int lane) {
  const std::span<const Register> sources = step.instruction.source_list();
  const TextureDetails& details = step.instruction.texture;
  const auto word = [&](std::size_t source) {
    return static_cast<std::uint32_t>(step.frame.value(sources[source], lane));
  };
  Fetch fetch;
  fetch.geometry = details.geometry;
  fetch.has_whole_coordinates = details.has_whole_coordinates;
  fetch.gathered_channel = details.gathered_channel;  // NOLINT(bugprone-signed-char-misuse)
  fetch.layer = word(kLayer);
  fetch.has_gradients = sources.size() > kLevel + 1;
  if (sources.size() == kLevel + 1) fetch.level = std::bit_cast<float>(word(kLevel));
  for (std::size_t axis = 0; axis < 3; ++axis) {
    fetch.coordinates[axis] = word(kCoordinates + axis);
    if (!fetch.has_gradients) continue;
    fetch.along_x[axis] = std::bit_cast<float>(word(kLevel + axis));
    fetch.along_y[axis] = std::bit_cast<float>(word(kLevel + 3 + axis));
  }
  return fetch;
}

// The step's lanes all use this texture.
void fetch_from(const Step& step, const Texture& texture) {
  PerLane<Fetch> fetches;
  PerLane<Taps> taps;
  int most_taps = 0;
  for (const int lane : lanes_of(step.lanes)) {
    fetches[lane] = fetch_of(step, lane);
    taps[lane] = taps_of(texture, fetches[lane]);
    most_taps = std::max(most_taps, taps[lane].count);
  }

  PerLane<std::array<Texel, Taps::kMost>> texels;
  std::vector<WarpAccess> accesses;
  step.frame.taints.clear_results(step.instruction, step.lanes);
  for (int tap = 0; tap < most_taps; ++tap) {
    Pieces pieces{texture.texel_bytes};
    for (const int lane : lanes_of(step.lanes)) {
      if (tap < taps[lane].count && taps[lane].texels[tap] != 0)
        pieces.add(lane, taps[lane].texels[tap]);
    }
    Payload payload = blank_payload();
    read_pieces(step.part(1), pieces, 0, payload, accesses);
    for (const int lane : lanes_of(step.lanes)) {
      texels[lane][tap] = payload.bytes[lane];
      const bool counts = taps[lane].weights[tap] != 0 || taps[lane].count == 1;
      const std::optional<TaintOrigin> origin =
          counts ? origin_in(payload, lane, step.part(1)) : std::nullopt;
      if (!origin) continue;
      for (const Register result : step.instruction.result_list())
        step.frame.taints.set(result, lane, {UINT32_MAX, *origin});
    }
  }
  for (const int lane : lanes_of(step.lanes)) {
    const auto channels =
        blend(texture, fetches[lane], taps[lane], std::span(texels[lane]).first(taps[lane].count));
    for (std::size_t at = 0; at < channels.size(); ++at)
      step.frame[step.instruction.results[at]]->lanes[lane] = channels[at];
  }
}

// Nothing if it is outside the surface. x counts bytes.
std::optional<Address> locate_texel(const Step& step, int lane) {
  const Instruction& instruction = step.instruction;
  const Texture& surface = texture_of(step, lane, true);
  const Image& image = surface.levels[0];
  const std::int64_t size = instruction.memory.size;
  const Geometry geometry = instruction.texture.geometry;
  const auto coordinate = [&](std::size_t source) -> std::int64_t {
    return static_cast<std::int32_t>(step.frame.value(instruction.sources[source], lane));
  };
  std::array at{coordinate(kCoordinates), coordinate(kCoordinates + 1),
                coordinate(geometry == Geometry::D3 ? kCoordinates + 2 : kLayer)};
  if (at[0] % size != 0)
    step.stop(Misuse{Misuse::Rule::SurfaceAlignment, lane, at[0], size},
              LaunchEnd::MisalignedAddress);

  const std::array<std::int64_t, 3> extents{std::int64_t{image.width} * surface.texel_bytes,
                                            image.height, image.depth};
  for (std::size_t axis = 0; axis < at.size(); ++axis) {
    const std::int64_t last = extents[axis] - (axis == 0 ? size : 1);
    if (at[axis] >= 0 && at[axis] <= last) continue;
    if (instruction.texture.edges == TextureDetails::Edges::Trap) {
      step.stop(Misuse{Misuse::Rule::InsideSurface, lane, at[axis], extents[axis]},
                LaunchEnd::IllegalAddress);
    }
    if (instruction.texture.edges == TextureDetails::Edges::Zero || last < 0) return std::nullopt;
    at[axis] = at[axis] < 0 ? 0 : last;
  }
  return image.start + at[0] + at[1] * image.row_bytes + at[2] * image.slice_bytes;
}

void depend_on_place(const Step& step) {
  for (const Register source : step.instruction.source_list())
    depend_on(step, source, ValueUse::Address);
}

}  // namespace

void fetch_texels(const Step& step) {
  depend_on_place(step);
  step.tell(&Observer::on_parts_start, nullptr);
  const Register handle = step.instruction.source_list()[0];
  for (LaneMask rest = step.lanes; rest != 0;) {
    Step alike{step.launch, step.warp, step.frame, step.instruction, 0};
    for (const int lane : lanes_of(rest)) {
      if (step.frame.value(handle, lane) == step.frame.value(handle, first_lane(rest)))
        alike.lanes |= lane_bit(lane);
    }
    fetch_from(alike, texture_of(step, first_lane(rest), false));
    rest &= ~alike.lanes;
  }
}

void locate_texels(const Step& step) {
  depend_on_place(step);
  for (const int lane : lanes_of(step.lanes)) {
    const std::optional<Address> address = locate_texel(step, lane);
    set_lane(step.frame[step.instruction.results[0]], true, lane, address.value_or(0));
    set_lane(step.frame[step.instruction.results[1]], false, lane, address ? 1 : 0);
  }
  step.frame.taints.clear_results(step.instruction, step.lanes);
}

void measure_texture(const Step& step) {
  depend_on_place(step);
  for (const int lane : lanes_of(step.lanes)) {
    const Image& image = texture_of(step, lane, false).levels[0];
    step.frame[step.instruction.results[0]]->lanes[lane] =
        Dim3{image.width, image.height, image.depth}[static_cast<int>(step.instruction.target)];
  }
  step.frame.taints.clear_results(step.instruction, step.lanes);
}

}  // namespace warplab::sim
