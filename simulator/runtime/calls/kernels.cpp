// Calls that launch kernels or ask about them.
#include "simulator/device/limits.h"
#include "simulator/device/occupancy.h"
#include "simulator/report/text.h"
#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/state/region.h"

namespace warplab::sim::runtime {
namespace {

constexpr std::uint64_t kMostSharedBytesOfAnyCard = 227 << 10;

void launch(State& state) {
  const auto given = state.call.request.as<protocol::KernelLaunch>();
  const RegisteredKernel& registered = checks::kernel_at(state, given.function);
  state.call.record.kernel = state.keep(registered.kernel->name);
  state.call.payload.resize(registered.kernel->parameter_bytes);
  if (!checks::check_launch(state, registered, given)) return;
  queue(state, KernelWork{&registered, given, state.call.payload});
}

RegisteredKernel& kernel_argument(State& state) {
  return checks::kernel_at(state, state.call.argument(0));
}

void require_kernel(State& state) { kernel_argument(state); }

void get_attributes(State& state) {
  const RegisteredKernel& registered = kernel_argument(state);
  const Kernel& kernel = *registered.kernel;
  const std::uint32_t max_threads = max_threads_with(state.model(), registered.registers);
  const Dim3 cluster = registered.fixed_cluster().value_or(Dim3{0, 0, 0});
  const std::uint32_t about_clusters[] = {
      kernel.needs_cluster, cluster.x, cluster.y, cluster.z, 0, registered.allows_large_clusters};
  reply_with_bytes(state, std::as_bytes(std::span(about_clusters)));
  state.call.reply.values = {
      kernel.static_shared_bytes,
      kernel.local_bytes,
      std::min(max_threads, kernel.max_threads.value_or(max_threads)),
      static_cast<std::uint64_t>(registered.registers),
      static_cast<std::uint64_t>(state.options.compiled_arch.value_or(state.model().arch)),
      registered.max_dynamic_shared_bytes};
}

void set_cluster_attribute(State& state, RegisteredKernel& registered, std::uint64_t attribute) {
  enum : std::uint64_t { kWidth = 11, kHeight, kDepth, kNonPortableSize, kSchedulingPolicy };
  const auto value = static_cast<std::uint32_t>(state.call.argument(2));
  if (attribute < kWidth || attribute > kSchedulingPolicy) {
    throw checks::invalid_call(state, kInvalidValue, "names an attribute that cannot be set",
                               "Pass one of the cudaFuncAttribute constants.");
  }
  if (attribute == kNonPortableSize) registered.allows_large_clusters = value != 0;
  if (attribute > kDepth) return;
  if (registered.kernel->cluster) {
    throw checks::invalid_call(state, kInvalidValue, "cannot change a kernel's __cluster_dims__",
                               "Name the shape in one place: on the kernel, or here.");
  }
  Dim3& shape = registered.required_cluster;
  (attribute == kWidth ? shape.x : attribute == kHeight ? shape.y : shape.z) = value;
}

void set_attribute(State& state) {
  constexpr std::uint64_t kMaxDynamicShared = 8, kCarveout = 9;
  RegisteredKernel& registered = kernel_argument(state);
  const std::uint64_t attribute = state.call.argument(1);
  const std::uint64_t bytes = state.call.argument(2);
  if (attribute == kCarveout) return;
  if (attribute != kMaxDynamicShared) return set_cluster_attribute(state, registered, attribute);
  const std::uint64_t wanted = capped_sum(bytes, registered.kernel->static_shared_bytes);
  if (wanted > state.model().most_shared_bytes_per_block()) {
    if (state.options.is_marked && wanted <= kMostSharedBytesOfAnyCard) {
      throw Stop{checks::unsupported(state, "blocks with a newer card's shared memory")};
    }
    throw checks::invalid_call(state, kInvalidValue,
                               "asks for more shared memory than a block can have",
                               text("A block of this device has at most ",
                                    state.model().most_shared_bytes_per_block(), " bytes."));
  }
  registered.max_dynamic_shared_bytes = bytes;
}

int positive_argument(State& state, int index) {
  const auto value = static_cast<int>(state.call.argument(index));
  if (value > 0) return value;
  throw checks::invalid_call(state, kInvalidValue, "is given no threads or blocks",
                             "Pass at least 1.");
}

void get_resident_blocks(State& state) {
  const RegisteredKernel& registered = kernel_argument(state);
  const int threads = positive_argument(state, 1);
  const std::uint64_t dynamic_bytes = state.call.argument(2);
  if (dynamic_bytes > registered.max_dynamic_shared_bytes) return;
  const std::uint64_t shared_bytes = registered.kernel->static_shared_bytes + dynamic_bytes;
  state.call.reply.values[0] =
      occupancy_of(state.model(), threads, registered.registers, shared_bytes).blocks_per_sm;
}

void get_spare_shared_bytes(State& state) {
  const RegisteredKernel& registered = kernel_argument(state);
  const std::uint64_t unit = state.model().shared_allocation_unit;
  const std::uint64_t share =
      state.model().shared_bytes_per_multiprocessor / positive_argument(state, 1) / unit * unit;
  const std::uint64_t taken =
      registered.kernel->static_shared_bytes + state.model().reserved_shared_bytes;
  const std::uint64_t spare = share - std::min(share, taken);
  state.call.reply.values[0] = std::min(spare, registered.max_dynamic_shared_bytes);
}

void get_largest_cluster(State& state) {
  const RegisteredKernel& registered = kernel_argument(state);
  if (!checks::has_clusters(state.model())) return;
  const std::optional<Dim3> fixed = registered.fixed_cluster();
  state.call.reply.values[0] = fixed ? fixed->volume() : registered.most_blocks_in_cluster();
}

// A real card fits a few less, since a cluster cannot span its groups of multiprocessors.
void get_resident_clusters(State& state) {
  auto given = state.call.request.as<protocol::KernelLaunch>();
  const RegisteredKernel& registered = checks::kernel_at(state, given.function);
  given.grid = given.cluster = registered.cluster_of(given).value_or(Dim3{});
  state.call.payload.assign(registered.kernel->parameter_bytes, 1);
  checks::check_launch(state, registered, given);
  const Occupancy occupancy =
      occupancy_of(state.model(), static_cast<int>(given.block.volume()), registered.registers,
                   registered.kernel->static_shared_bytes + given.shared_bytes);
  state.call.reply.values[0] =
      occupancy.blocks_per_sm * state.model().multiprocessors / given.cluster.volume();
}

void get_kernel_name(State& state) {
  reply_with_bytes(state, std::as_bytes(std::span(kernel_argument(state).kernel->symbol)));
}

void get_parameter(State& state) {
  const auto& parameters = kernel_argument(state).kernel->parameters;
  const std::uint64_t index = state.call.argument(1);
  if (index < parameters.size()) {
    state.call.reply.values = {parameters[index].offset, parameters[index].size};
  } else {
    state.call.reply.error = kInvalidValue;  // which is how a program counts them
  }
}

constexpr Handler kKernelHandlers[] = {
    {"cudaLaunchKernel", launch},
    {"cudaLaunchKernelExC", launch},
    {"cudaLaunchCooperativeKernel", launch},
    {"cudaFuncGetAttributes", get_attributes},
    {"cudaFuncGetName", get_kernel_name},
    {"cudaFuncGetParamInfo", get_parameter},
    {"cudaFuncSetAttribute", set_attribute},
    {"cudaFuncSetCacheConfig", require_kernel},
    {"cudaFuncSetSharedMemConfig", require_kernel},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", get_resident_blocks},
    {"cudaOccupancyMaxPotentialClusterSize", get_largest_cluster},
    {"cudaOccupancyMaxActiveClusters", get_resident_clusters},
    {"cudaOccupancyAvailableDynamicSMemPerBlock", get_spare_shared_bytes},
};

}  // namespace

std::span<const Handler> kernel_handlers() { return kKernelHandlers; }

}  // namespace warplab::sim::runtime
