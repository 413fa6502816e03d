// Requests about the program itself: its modules, kernels and variables, and its faults.
#include "simulator/device/limits.h"
#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime {
namespace {

constexpr std::uint64_t kMaxModuleBytes = 128 << 20;  // in all
constexpr std::size_t kMaxNames = 1 << 16;            // of modules, kernels or variables

void greet(State& state) {
  state.executable.loaded_at(state.call.request.as<protocol::Image>());
  state.link.send_shared_file();
}

void require_few(State& state, std::size_t names) {
  if (names < kMaxNames && state.module_bytes <= kMaxModuleBytes) return;
  throw Stop{checks::unsupported(state, "a program with this much device code")};
}

void receive_module_text(State& state) {
  state.module_bytes += state.call.payload.size();
  require_few(state, state.modules.size());
  state.module_text += state.call.payload;
}

void load_module(State& state) {
  require_few(state, state.modules.size());
  state.toolkit = static_cast<int>(state.call.argument(0));
  const std::optional<ModuleId> module = state.device.load(std::exchange(state.module_text, {}));
  state.collect_device_findings();
  if (!module) {
    state.stopped = Kind::Unsupported;
    return;
  }
  state.call.reply.values[0] = state.modules.size();
  state.modules.push_back(*module);
  require_room(state, 0);
}

ModuleId module_of_call(State& state) {
  const std::uint64_t index = state.call.argument(0);
  if (index < state.modules.size()) return state.modules[index];
  throw Stop{checks::unsupported(state, "device code that was never loaded")};
}

void register_kernel(State& state) {
  require_few(state, state.kernels.size());
  const Kernel* kernel = state.device.find_kernel(module_of_call(state), state.call.payload);
  if (kernel == nullptr) return;
  const auto known = state.options.kernels.find(kernel->symbol);
  const KernelFacts facts = known != state.options.kernels.end() ? known->second : KernelFacts{};
  const std::uint64_t room = kSharedBytesPerBlock;
  // A template's instance may be in several modules; any will do.
  state.kernels.try_emplace(
      state.call.argument(1),
      RegisteredKernel{kernel, facts.registers,
                       room - std::min<std::uint64_t>(room, kernel->static_shared_bytes),
                       facts.spill_bytes});
  reply_with_bytes(state, std::as_bytes(std::span(kernel->parameters)));
}

void register_variable(State& state) {
  require_few(state, state.symbols.size());
  const Allocation* variable =
      state.device.find_variable(module_of_call(state), state.call.payload);
  if (variable != nullptr) state.symbols.try_emplace(state.call.argument(1), variable->base);
}

void register_managed(State& state) {
  const ModuleId module = module_of_call(state);
  const std::string& symbol = state.call.payload;
  const Allocation* variable = state.device.find_variable(module, symbol);
  if (variable == nullptr) return;
  if (variable->kind != MemoryKind::Managed) {
    require_room(state, variable->size);
    Allocation& home = state.arrays.allocate_variable(std::max<std::uint64_t>(variable->size, 1));
    home.provenance = variable->provenance;
    state.device.rehome_variable(module, symbol, home);
    variable = &home;
  }
  state.call.reply.values[0] = state.symbols[variable->base] = variable->base;
}

void refuse(State& state) {
  throw Stop{checks::unsupported(state, state.call.payload.substr(0, 200))};
}

void fail_null_result(State& state) {
  if (const Handler* handler = find_handler(state.call.payload)) {
    state.call.record.name = handler->name;
    state.call.traced = true;
  }
  throw checks::invalid_call(state, kInvalidValue, "is given a null pointer for its result",
                             "Pass the address of your variable: `cudaMalloc(&d_in, bytes)`, not "
                             "`cudaMalloc(d_in, bytes)`.");
}

constexpr Handler kProgramHandlers[] = {
    {protocol::kHello, greet, false},
    {protocol::kModuleText, receive_module_text, false},
    {protocol::kLoadModule, load_module, false},
    {protocol::kRegisterKernel, register_kernel, false},
    {protocol::kRegisterVariable, register_variable, false},
    {protocol::kRegisterManaged, register_managed, false},
    {protocol::kRefuse, refuse, false},
    {protocol::kNullResult, fail_null_result, false},
    {protocol::kFault, checks::judge_fault, false},
    {protocol::kSystemCall, checks::check_system_call, false},
    {protocol::kClockRead, checks::check_clock_read, false},
};

}  // namespace

std::span<const Handler> program_handlers() { return kProgramHandlers; }

}  // namespace warplab::sim::runtime
