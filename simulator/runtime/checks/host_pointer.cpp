// The device finds a kernel's use of a host pointer. The host knows how the pointer got there.
#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {
namespace {

bool is_host_address(State& state, Address address) {
  constexpr Address kHostRangeEnd = Address{1} << 48;
  if (state.memory().find(address) != nullptr) return false;
  return state.executable.contains(address) ||
         (address >= kDeviceRangeEnd && address < kHostRangeEnd);
}

void trace_to_argument(State& state, const Kernel& kernel, Finding& finding) {
  for (std::size_t index = 0; index < kernel.parameters.size(); ++index) {
    const Kernel::Parameter& parameter = kernel.parameters[index];
    Address address = 0;
    if (parameter.size != sizeof address) continue;
    std::memcpy(&address, &state.call.payload[parameter.offset], sizeof address);
    if (!is_host_address(state, address)) continue;

    std::string what = "a host address";
    if (const Allocation* variable = variable_behind(state, address)) {
      what = text("the host's name for ", name_of(*variable), ", not its address on the device");
      finding.advice =
          "Let the kernel use the variable by name, or pass the address that cudaGetSymbolAddress "
          "gives.";
    } else if (const auto object = state.executable.object_at(address)) {
      what = text("the host's `", object->name, '`');
    }
    std::erase_if(finding.related,
                  [&](const RelatedPlace& place) { return place.where == state.here(); });
    finding.related.push_back({state.here(), text("argument ", index + 1, " is ", what)});
    return;
  }
}

}  // namespace

void collect_kernel_findings(State& state, const Kernel& kernel) {
  for (Finding& finding : state.device_report.findings()) {
    if (finding.kind == Kind::HostPointerOnDevice) trace_to_argument(state, kernel, finding);
    finding.launch = state.launches_run;
    state.journal.add(std::move(finding));
  }
  state.device_report.clear();
}

}  // namespace warplab::sim::runtime::checks
