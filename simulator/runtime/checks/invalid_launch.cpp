// Launches that the device would refuse.
#include <algorithm>

#include "simulator/device/limits.h"
#include "simulator/device/occupancy.h"
#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {
namespace {

bool exceeds(const Dim3& shape, const Dim3& limit) {
  return shape.x > limit.x || shape.y > limit.y || shape.z > limit.z;
}

bool is_empty(const Dim3& shape) { return shape.x == 0 || shape.y == 0 || shape.z == 0; }

class LaunchCheck {
 public:
  LaunchCheck(State& state, const RegisteredKernel& registered, const protocol::KernelLaunch& given)
      : state_(state), registered_(registered), kernel_(*registered.kernel), given_(given) {}

  bool check_not_empty() const {
    if (!is_empty(given_.grid) && !is_empty(given_.block)) return true;
    const bool has_no_work = has_zero_argument();
    CallFailed failed =
        failure(bad_shape(), is_empty(given_.grid) ? "an empty grid" : "empty blocks",
                "Every dimension must be at least 1.",
                has_no_work ? "When there is nothing to do, skip the launch."
                            : "Round up when you divide: (n + threads - 1) / threads. If the "
                              "input can be empty, skip the launch.");
    if (has_no_work) failed.finding.severity = Severity::Warning;
    if (!has_no_work || !state_.options.is_marked) throw CallFailed(std::move(failed));
    failed.finding.explanation += " On a GPU the next error check fails.";
    failed.finding.explains_errors = failed.finding.is_slip = true;
    state_.journal.add(std::move(failed.finding));
    return false;
  }

  void check_shape() const {
    if (exceeds(given_.block, kMaxBlock) || threads() > kMaxThreadsPerBlock) {
      throw failure(bad_shape(), "too large a block",
                    text("A block may have ", kMaxThreadsPerBlock, " threads in all, and at most ",
                         kMaxBlock, " along each axis. This one has ", threads(), '.'),
                    "Use smaller blocks, and more of them. The order is <<<blocks, threads>>>.");
    }
    if (exceeds(given_.grid, kMaxGrid)) {
      throw failure(bad_shape(), "too large a grid", text("A grid may be at most ", kMaxGrid, '.'),
                    "Put the long axis in x, or let each block loop over several pieces. A "
                    "negative size becomes a huge one.");
    }
  }

  void check_resources() const {
    if (kernel_.max_threads && threads() > *kernel_.max_threads) {
      throw failure(
          kInvalidValue, "more threads than its __launch_bounds__",
          text("It was compiled for blocks of at most ", *kernel_.max_threads, " threads."),
          "Use smaller blocks, or raise the bound.");
    }
    if (given_.shared_bytes > registered_.max_dynamic_shared_bytes) {
      throw failure(
          kInvalidValue, "too much shared memory",
          text("It asks for ", given_.shared_bytes, " dynamic bytes for each block, and may have ",
               registered_.max_dynamic_shared_bytes, " beside its ", kernel_.static_shared_bytes,
               " static ones."),
          "The third launch argument is bytes for one block, not for the whole array. Use a "
          "smaller tile.");
    }
    if (resident_blocks() == 0) {
      throw failure(
          kLaunchOutOfResources, "more registers or shared memory than a block can have",
          text("Each thread needs ", registered_.registers, " registers, which allows blocks of ",
               max_threads_with(state_.model(), registered_.registers), " threads."),
          "Use smaller blocks, or give the kernel __launch_bounds__.");
    }
    if (given_.cooperative != 0 && given_.grid.volume() > resident_blocks()) {
      throw failure(kCooperativeLaunchTooLarge, "more blocks than can run at once",
                    text("A cooperative grid must be on the device all together, and ",
                         resident_blocks(), " of these blocks fit."),
                    "Size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor.");
    }
  }

  void check_cluster() const {
    const std::optional<Dim3> cluster = registered_.cluster_of(given_);
    if (!cluster && !kernel_.needs_cluster) return;
    if (!has_clusters(state_.model())) {
      if (state_.options.is_marked) throw Stop{unsupported(state_, "clusters on this card")};
      throw failure(kInvalidClusterSize, "clusters, which this card does not have",
                    "Clusters need compute capability 9.0.", "Compile with -arch=sm_90.");
    }
    if (!cluster || is_empty(*cluster)) {
      throw failure(kInvalidClusterSize, "no shape for its clusters",
                    "Every dimension of a cluster must be at least 1.",
                    "Set x, y and z of cudaLaunchAttributeClusterDimension, or give the kernel "
                    "__cluster_dims__(x, y, z).");
    }
    if (const auto fixed = registered_.fixed_cluster(); fixed && *fixed != *cluster) {
      throw failure(kInvalidClusterSize, "other clusters than it requires",
                    text("It requires clusters of ", *fixed, ", and is given ", *cluster, '.'),
                    "Name the shape in one place: on the kernel, or in the launch.");
    }
    const std::uint64_t blocks = volume_of({cluster->x, cluster->y, cluster->z});
    if (blocks > registered_.most_blocks_in_cluster()) {
      throw failure(kInvalidClusterSize, "too large a cluster",
                    text("A cluster may have ", registered_.most_blocks_in_cluster(),
                         " blocks. This one has ", blocks, '.'),
                    "Use smaller clusters. Their size counts blocks, not threads. "
                    "cudaFuncAttributeNonPortableClusterSizeAllowed raises the limit to 16.");
    }
    const Dim3& grid = given_.grid;
    if (grid.x % cluster->x != 0 || grid.y % cluster->y != 0 || grid.z % cluster->z != 0) {
      throw failure(kInvalidClusterSize, "a grid that is not made of whole clusters",
                    text("Along each axis, the grid must be a multiple of the cluster, which is ",
                         *cluster, '.'),
                    "Round the grid up to whole clusters. It counts blocks, not clusters.");
    }
  }

 private:
  std::uint64_t threads() const {
    return volume_of({given_.block.x, given_.block.y, given_.block.z});
  }

  std::uint64_t resident_blocks() const {
    const Occupancy occupancy =
        occupancy_of(state_.model(), static_cast<int>(threads()), registered_.registers,
                     kernel_.static_shared_bytes + given_.shared_bytes);
    return occupancy.blocks_per_sm * state_.model().multiprocessors;
  }

  ErrorCode bad_shape() const {
    return state_.toolkit < 13000 ? kInvalidConfiguration : kInvalidValue;
  }

  // A size of zero, or the null pointer of an empty array: the sign that there is nothing to do.
  bool has_zero_argument() const {
    return std::ranges::any_of(kernel_.parameters, [&](const Kernel::Parameter& parameter) {
      const auto bytes =
          std::string_view(state_.call.payload).substr(parameter.offset, parameter.size);
      return bytes.size() >= sizeof(int) && bytes.find_first_not_of('\0') == bytes.npos;
    });
  }

  CallFailed failure(ErrorCode error, std::string_view problem, const std::string& rule,
                     std::string advice) const {
    return {
        error,
        {.kind = Kind::InvalidLaunch,
         .where = state_.here(),
         .message = text('`', kernel_.name, "` is launched with ", problem),
         .label = text("grid ", given_.grid, ", block ", given_.block),
         .explanation = rule + " The kernel never runs, so its output keeps what it held before.",
         .advice = std::move(advice),
         .kernel = kernel_.name}};
  }

  State& state_;
  const RegisteredKernel& registered_;
  const Kernel& kernel_;
  const protocol::KernelLaunch& given_;
};

}  // namespace

RegisteredKernel& kernel_at(State& state, Address function) {
  const auto found = state.gpu().kernels.find(function);
  if (found != state.gpu().kernels.end()) return found->second;
  CallFailed failure =
      invalid_call(state, state.toolkit < 13000 ? kInvalidDeviceFunction : kInvalidResourceHandle,
                   "is given a function that is not a kernel", "Pass a __global__ function.");
  if (state.call.is_draft || state.call.record.name.starts_with("cudaLaunch"))
    failure.finding.kind = Kind::InvalidLaunch;
  throw CallFailed(std::move(failure));
}

bool check_child_launch(State& state, const RegisteredKernel& kernel,
                        const protocol::KernelLaunch& given) {
  try {
    return check_launch(state, kernel, given);
  } catch (CallFailed& failure) {
    // A thread with no work for a child often launches it anyway, and loses nothing.
    if (is_empty(given.grid)) failure.finding.severity = Severity::Warning;
    failure.finding.explains_errors = true;
    state.journal.add(std::move(failure.finding));
    return false;
  }
}

bool check_launch(State& state, const RegisteredKernel& kernel,
                  const protocol::KernelLaunch& given) {
  const LaunchCheck check(state, kernel, given);
  if (!check.check_not_empty()) return false;
  check.check_shape();
  check.check_resources();
  check.check_cluster();
  return true;
}

}  // namespace warplab::sim::runtime::checks
