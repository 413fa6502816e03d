#include "simulator/exec/access/tile_run.h"

#include "simulator/exec/access/lane_moves.h"
#include "simulator/exec/access/repeat.h"

namespace warplab::sim {
namespace {

// Where the first load of a series reads.
struct TileSource {
  const WarpAccess* access;
  LanePattern::Shape shape;
  std::uint32_t first_half, second_half;  // the offsets of lanes 0 and 16
};

constexpr std::size_t kHalfRowBytes = kWarpSize / 2 * sizeof(std::uint32_t);

bool is_written(const ByteState* states, const TileSource& source) {
  using Shape = LanePattern::Shape;
  if (source.shape == Shape::Row || source.shape == Shape::TwoRows) {
    return lane_moves::are_all_written<kHalfRowBytes>(states + source.first_half) &&
           (source.first_half == source.second_half ||
            lane_moves::are_all_written<kHalfRowBytes>(states + source.second_half));
  }
  std::uint32_t written = read_as<std::uint32_t>(states + source.first_half) &
                          read_as<std::uint32_t>(states + source.second_half);
  if (source.shape == Shape::Scattered) {
    for (const std::uint32_t offset : source.access->offsets)
      written &= read_as<std::uint32_t>(states + offset);
  }
  return written == UINT32_MAX;
}

void copy_words(const std::byte* bytes, const TileSource& source, std::uint32_t* __restrict words) {
  using Shape = LanePattern::Shape;
  constexpr int kHalf = kWarpSize / 2;
  if (source.shape == Shape::Row || source.shape == Shape::TwoRows) {
    lane_moves::copy_chunks<kHalfRowBytes>(words, bytes + source.first_half);
    lane_moves::copy_chunks<kHalfRowBytes>(words + kHalf, bytes + source.second_half);
  } else if (source.shape == Shape::Scattered) {
    for (int lane = 0; lane < kWarpSize; ++lane)
      words[lane] = read_as<std::uint32_t>(bytes + source.access->offsets[lane]);
  } else {
    std::fill_n(words, kHalf, read_as<std::uint32_t>(bytes + source.first_half));
    std::fill_n(words + kHalf, kHalf, read_as<std::uint32_t>(bytes + source.second_half));
  }
}

Step first_step_of(const Step& step, const ReadSeries& series) {
  return step.part(static_cast<int>(series.reads[0].pc - step.pc()));
}

// True if every load of the series stays in its array, and finds only written words.
bool locate(const Step& step, const ReadSeries& series, TileSource& source) {
  AccessSites::Site& site = step.launch.sites.site(step.instruction);
  WarpAccess& access = site.latest;
  if (!repeat(step, site)) return false;
  const std::int64_t start = site.region.offset;
  if (std::int64_t{access.lowest} + series.lowest < start ||
      std::int64_t{access.highest} + series.highest + access.size > start + site.region.size)
    return false;
  access.may_change = true;
  source = {&access, access.pattern->shape, access.offsets[0], access.offsets[kWarpSize / 2]};
  const ByteState* const states = step.warp.block->shared_states.data();
  return std::ranges::all_of(series.reads, [&](const ReadSeries::Read& read) {
    return is_written(states + read.distance, source);
  });
}

bool run_tile(const Step& step, const TileRun& run) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): filled in as far as it is used
  std::array<TileSource, TileRun::kMostSeries> sources;
  for (std::size_t number = 0; number < run.series.size(); ++number) {
    const ReadSeries& series = run.series[number];
    if (!locate(first_step_of(step, series), series, sources[number])) return false;
  }
  for (std::size_t number = 0; number < run.series.size(); ++number) {
    const ReadSeries& series = run.series[number];
    step.launch.observers.tell_reads(first_step_of(step, series).view(), *sources[number].access,
                                     series);
  }

  const Frame& frame = step.frame;
  const std::byte* const bytes = step.warp.block->shared_bytes.data();
  LaneOperands operands;  // NOLINT(cppcoreguidelines-pro-type-member-init): the hottest path
  operands.active = kAllLanes;
  for (const PlainOperation& operation : run.operations) {
    if (operation.run != nullptr) {
      frame.perform(operation, operands);
    } else {
      copy_words(bytes + static_cast<std::int32_t>(operation.options),
                 sources[operation.sources[0].index],
                 frame.banks[0][operation.result].lanes.data());
    }
  }
  step.warp.note_shared_load(run.last_load_pc, kAllLanes);
  return true;
}

const auto kRunTile = vectorised<run_tile>();

}  // namespace

bool try_tile_run(const Step& step, const TileRun& run) {
  return step.lanes == kAllLanes && !step.frame.taints.any() && !step.warp.block->is_followed &&
         step.launch.load_override == nullptr && kRunTile(step, run);
}

void Observer::on_reads(const StepView& step, const WarpAccess& first, const ReadSeries& series) {
  WarpAccess access = first;
  for (const ReadSeries::Read& read : series.reads) {
    access.instruction = &step.launch.executable.code[read.pc];
    access.lowest = first.lowest + read.distance;
    access.highest = first.highest + read.distance;
    for (int lane = 0; lane < kWarpSize; ++lane)
      access.offsets[lane] = first.offsets[lane] + read.distance;
    on_access({step.launch, step.warp, step.frame, *access.instruction, step.lanes}, access);
  }
}

}  // namespace warplab::sim
