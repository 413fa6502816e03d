// Calls that launch kernels or ask about them.
#include "simulator/device_model.h"
#include "simulator/report/text.h"
#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/calls/region.h"
#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/occupancy.h"
#include "simulator/runtime/timing.h"
#include "simulator/runtime/touched_bytes.h"

namespace warplab::sim::runtime {
namespace {

// Past this much, printed text is handed over without waiting for the host to ask.
constexpr std::size_t kMaxHeldOutput = 1 << 20;

constexpr std::uint64_t kMostSharedBytesOfAnyCard = 227 << 10;

// Registered memory that a kernel may reach, as far as can be told beforehand.
std::vector<Allocation*> registered_in_reach(State& state) {
  std::vector<Allocation*> arrays;
  for (const auto& [base, registration] : state.arrays.registered()) {
    Allocation* array = state.memory().find(base);
    bool reached = registration.mapped;
    const std::string& arguments = state.call.payload;
    for (std::size_t at = 0; at + sizeof(Address) <= arguments.size(); at += sizeof(Address)) {
      Address word = 0;
      std::memcpy(&word, &arguments[at], sizeof word);
      reached |= array->contains(word, 0);
    }
    if (reached) arrays.push_back(array);
  }
  return arrays;
}

void track_footprints(State& state, const LaunchResult& result, const TouchedBytes& touched) {
  const Ticket ticket = state.streams.enqueue(state.call.record.stream, Engine::Kernels,
                                              timing::kernel_seconds(result.counters));
  state.last_queued = {ticket, state.call.record.site};
  for (const Footprint& footprint : result.footprints) {
    Allocation* array = state.memory().find(footprint.array);
    if (array == nullptr) continue;
    for (const AccessKind kind : {AccessKind::Store, AccessKind::Atomic, AccessKind::Load}) {
      checks::track_use(state, *array, ticket, kind, touched.bytes(array->base, kind));
    }
    if (is_registered(*array) && !(footprint.written.empty() && footprint.updated.empty())) {
      const std::uint64_t begin = std::min(footprint.written.begin, footprint.updated.begin);
      const std::uint64_t size = std::max(footprint.written.end, footprint.updated.end) - begin;
      transfer_from_mirror(state, {{array->base + begin, size}, {size}, array});
    }
  }
}

void keep_output(State& state, const LaunchResult& result) {
  if (state.output.standard.empty()) state.output.site = state.call.record.site;
  state.output.standard += result.output;
  state.output.error += result.error_output;
  if (state.output.standard.size() > kMaxHeldOutput) deliver_output(state);
}

// The launch call itself succeeds, as it returns before a real kernel starts.
void note_end(State& state, LaunchEnd end) {
  switch (end) {
    case LaunchEnd::Finished:
      return;
    case LaunchEnd::IllegalAddress:
      state.sticky_error = kIllegalAddress;
      break;
    case LaunchEnd::MisalignedAddress:
      state.sticky_error = kMisalignedAddress;
      break;
    case LaunchEnd::AssertionFailed:
      state.sticky_error = kAssert;
      break;
    case LaunchEnd::Trapped:
      state.sticky_error = kLaunchFailure;
      break;
    case LaunchEnd::Hung:
      state.stopped = Kind::EndlessLoop;
      break;
    case LaunchEnd::Unsupported:
      state.stopped = Kind::Unsupported;
      break;
    case LaunchEnd::TooLarge:
      state.stopped = Kind::TooLarge;
      break;
  }
  state.streams.synchronize();  // no later call will wait, and that is not a second mistake
}

void run_kernel(State& state, const RegisteredKernel& registered,
                const protocol::KernelLaunch& given) {
  const Kernel& kernel = *registered.kernel;
  const auto shared_bytes =
      static_cast<std::uint32_t>(kernel.static_shared_bytes + given.shared_bytes);
  const Occupancy occupancy =
      occupancy_of(static_cast<int>(given.block.volume()), registered.registers, shared_bytes);
  // NVIDIA's libraries count on the order in which NVIDIA's GPUs start blocks.
  const bool is_free = !kernel.from_library;
  const LaunchConfig config{.grid = state.skips_kernels ? Dim3{0} : given.grid,
                            .block = given.block,
                            .dynamic_shared_bytes = static_cast<std::uint32_t>(given.shared_bytes),
                            .cooperative = given.cooperative != 0,
                            .resident_blocks = occupancy.blocks_per_sm * model::kMultiprocessors,
                            .order = is_free ? state.block_order : BlockOrder::Ascending,
                            .schedule = is_free ? state.schedule : Schedule::InOrder,
                            .seed = state.schedule_seed++,
                            .site = [&state] { return state.here(); }};

  // With one stream, only the host can collide with a kernel.
  const bool one_stream = state.streams.only_default_so_far();
  TouchedBytes touched(one_stream);
  std::vector<Checker*> observers = state.observers;
  if (!one_stream || state.arrays.any_host_visible()) observers.push_back(&touched);

  LaunchResult result =
      state.device.launch(kernel, config, std::as_bytes(std::span(state.call.payload)), observers);
  track_footprints(state, result, touched);  // first: a missing wait explains what the kernel met
  checks::collect_kernel_findings(state, kernel);
  keep_output(state, result);
  note_end(state, result.end);
  if (is_free && result.depends_on_schedule) state.journal.note_dependence_on_schedule();
  state.journal.add(LaunchRecord{kernel.name, state.here(), kernel.from_library, given.grid,
                                 given.block, shared_bytes, registered.registers, occupancy,
                                 result.counters, std::move(result.lines)});
}

void launch(State& state) {
  const auto given = state.call.request.as<protocol::KernelLaunch>();
  const RegisteredKernel& registered = checks::kernel_at(state, given.function);
  state.call.record.kernel = registered.kernel->name;
  state.call.payload.resize(registered.kernel->parameter_bytes);
  if (!checks::check_launch(state, registered, given)) return;
  for (Allocation* array : registered_in_reach(state)) transfer_to_mirror(state, whole(*array));
  state.call.errands.emplace_back([&state, &registered, given](bool) {
    run_kernel(state, registered, given);
    return std::nullopt;
  });
}

RegisteredKernel& kernel_argument(State& state) {
  return checks::kernel_at(state, state.call.argument(0));
}

void require_kernel(State& state) { kernel_argument(state); }

void get_attributes(State& state) {
  const RegisteredKernel& registered = kernel_argument(state);
  const Kernel& kernel = *registered.kernel;
  const std::uint32_t max_threads = max_threads_with(registered.registers);
  state.call.reply.values = {kernel.static_shared_bytes,
                             kernel.local_bytes,
                             std::min(max_threads, kernel.max_threads.value_or(max_threads)),
                             static_cast<std::uint64_t>(registered.registers),
                             state.options.compiled_arch,
                             registered.max_dynamic_shared_bytes};
}

void set_attribute(State& state) {
  constexpr std::uint64_t kMaxDynamicShared = 8, kCarveout = 9;
  RegisteredKernel& registered = kernel_argument(state);
  const std::uint64_t attribute = state.call.argument(1);
  const std::uint64_t bytes = state.call.argument(2);
  if (attribute == kCarveout) return;
  if (attribute != kMaxDynamicShared) throw Stop{checks::unsupported(state, "a cluster attribute")};
  const std::uint64_t wanted = capped_sum(bytes, registered.kernel->static_shared_bytes);
  if (wanted > model::kSharedBytesPerMultiprocessor) {
    if (state.options.is_marked && wanted <= kMostSharedBytesOfAnyCard) {
      throw Stop{checks::unsupported(state, "blocks with a newer card's shared memory")};
    }
    throw checks::invalid_call(state, kInvalidValue,
                               "asks for more shared memory than a block can have",
                               text("A block of this device has at most ",
                                    model::kSharedBytesPerMultiprocessor, " bytes."));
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
      occupancy_of(threads, registered.registers, shared_bytes).blocks_per_sm;
}

void get_spare_shared_bytes(State& state) {
  const RegisteredKernel& registered = kernel_argument(state);
  constexpr std::uint64_t kUnit = model::kSharedAllocationUnit;
  const std::uint64_t share =
      model::kSharedBytesPerMultiprocessor / positive_argument(state, 1) / kUnit * kUnit;
  const std::uint64_t spare =
      share - std::min<std::uint64_t>(share, registered.kernel->static_shared_bytes);
  state.call.reply.values[0] = std::min(spare, registered.max_dynamic_shared_bytes);
}

constexpr Handler kKernelHandlers[] = {
    {"cudaLaunchKernel", launch},
    {"cudaLaunchKernelExC", launch},
    {"cudaLaunchCooperativeKernel", launch},
    {"cudaFuncGetAttributes", get_attributes},
    {"cudaFuncSetAttribute", set_attribute},
    {"cudaFuncSetCacheConfig", require_kernel},
    {"cudaFuncSetSharedMemConfig", require_kernel},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", get_resident_blocks},
    {"cudaOccupancyAvailableDynamicSMemPerBlock", get_spare_shared_bytes},
};

}  // namespace

std::span<const Handler> kernel_handlers() { return kKernelHandlers; }

}  // namespace warplab::sim::runtime
