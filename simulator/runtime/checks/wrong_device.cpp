// Memory, streams and events that are used on another device than their own.
#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {
namespace {

constexpr const char* kSetDeviceFirst =
    "It belongs to the device that was current when it was made. Call cudaSetDevice before you "
    "make it, and again before you use it. Each host thread starts on device 0.";

Finding out_of_reach(State& state, int device, const Allocation& array, std::string_view verb) {
  const CallRecord& call = state.call.record;
  const int home = state.arrays.home_of(array).value_or(0);
  const ProgramArray* facts = state.arrays.facts_of(array);
  const std::string sharing = facts != nullptr && facts->pool
                                  ? "open its pool with cudaMemPoolSetAccess"
                                  : text("call cudaDeviceEnablePeerAccess(", home,
                                         ", 0) while device ", device, " is current");
  Finding finding{
      .kind = Kind::WrongDevice,
      .where = state.here(),
      .message = text(call.kernel.empty() ? std::string(call.name) : text('`', call.kernel, '`'),
                      " on device ", device, ' ', verb, ' ', name_of(array),
                      ", which is on device ", home),
      .label = text("runs on device ", device),
      .explanation =
          "A device can use only its own memory, unless it is given access to another's.",
      .advice = text("Call cudaSetDevice(", home, ") first, copy the data with cudaMemcpyPeer, or ",
                     sharing, '.'),
      .kernel = std::string(call.kernel),
      .launch = call.launch};
  point_to(finding, array);
  return finding;
}

CallFailed foreign_handle(State& state, const std::string& problem, std::string rule) {
  CallFailed failure =
      invalid_call(state, kInvalidResourceHandle, problem, kSetDeviceFirst, std::move(rule));
  failure.finding.kind = Kind::WrongDevice;
  failure.finding.explains_errors = true;
  return failure;
}

// Names that one file takes from another are linked to the first device's copy.
bool is_reached_by_linking(State& state, const Allocation& array) {
  const std::string_view address(reinterpret_cast<const char*>(&array.base), sizeof array.base);
  return array.kind != MemoryKind::Device && state.gpu().modules.size() > 1 &&
         state.call.payload.find(address) == std::string::npos;
}

}  // namespace

int device_argument(State& state, std::uint64_t word) {
  const auto device = static_cast<int>(word);
  const int count = state.options.devices;
  if (device >= 0 && device < count) return device;
  throw invalid_call(state, kInvalidDevice, "names a device that does not exist",
                     count == 1
                         ? "The simulator has one device, number 0. `--gpus N` gives it more."
                         : text("The devices are numbered from 0 to ", count - 1, '.'));
}

bool can_reach(State& state, int device, const Allocation& array) {
  const int home = state.arrays.home_of(array).value_or(device);
  if (home == device) return true;
  const ProgramArray* facts = state.arrays.facts_of(array);
  if (facts != nullptr && facts->pool && state.pools[*facts->pool].guests[device]) return true;
  return state.gpus.at(device).peers[home] && (facts == nullptr || !facts->pool);
}

void check_reach(State& state, int device, const Allocation& array, AccessKind kind) {
  if (is_reached_by_linking(state, array) && state.arrays.home_of(array) != device) {
    throw Stop{unsupported(state, "a variable that files share with -rdc, on a second device")};
  }
  if (can_reach(state, device, array)) return;
  Finding finding =
      out_of_reach(state, device, array, kind == AccessKind::Load ? "reads" : "writes");
  finding.explanation += " The kernel stops with cudaErrorIllegalAddress.";
  state.journal.add(std::move(finding));
  state.sticky_error = kIllegalAddress;
  state.streams.synchronize();
}

void require_reach(State& state, int device, const Allocation& array) {
  if (can_reach(state, device, array)) return;
  CallFailed failure{kInvalidValue, out_of_reach(state, device, array, "sets")};
  failure.finding.explains_errors = true;
  throw CallFailed(std::move(failure));
}

void require_own_stream(State& state) {
  const CallRecord& call = state.call.record;
  const int device = state.streams.device_of(call.stream);
  if (device == call.device) return;
  CallFailed failure = foreign_handle(
      state,
      text("is given a stream of device ", device, " while device ", call.device, " is current"),
      "A kernel can be launched only in a stream of the current device, so it never runs.");
  if (!call.kernel.empty()) {
    failure.finding.message = text('`', call.kernel, "` is launched on device ", call.device,
                                   " in a stream of device ", device);
    failure.finding.kernel = call.kernel;
  }
  throw CallFailed(std::move(failure));
}

void require_same_device(State& state, std::string_view one, int device, std::string_view other,
                         int other_device) {
  if (device == other_device) return;
  throw foreign_handle(
      state,
      text("is given ", one, " of device ", device, " and ", other, " of device ", other_device),
      "Both must be of one device. Only waiting for an event works across devices.");
}

void check_named_device(State& state, const Region& side, int named) {
  const int home =
      side.array != nullptr ? state.arrays.home_of(*side.array).value_or(named) : named;
  if (home == named) return;
  Finding finding{.kind = Kind::WrongDevice,
                  .severity = Severity::Warning,
                  .where = state.here(),
                  .message = text(state.call.record.name, " says that ", name_of(*side.array),
                                  " is on device ", named, ", but it is on device ", home),
                  .explanation = "The simulator copies anyway, but CUDA does not promise to.",
                  .advice = "The order is destination, its device, source, its device."};
  point_to(finding, *side.array);
  state.journal.add(std::move(finding));
}

}  // namespace warplab::sim::runtime::checks
