// Requests about the program itself: its modules, kernels and variables, and its faults.
#include "simulator/runtime/calls/calls.h"
#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/work/definitions.h"

namespace warplab::sim::runtime {
namespace {

constexpr std::uint64_t kMaxModuleBytes = 128 << 20;  // in all
constexpr std::size_t kMaxNames = 1 << 17;            // of modules, kernels and variables

void greet(State& state) {
  state.executable.loaded_at(state.call.request.as<protocol::Image>());
  state.link.send_shared_file();
}

void require_few(State& state, std::size_t names) {
  if (names < kMaxNames && state.module_bytes <= kMaxModuleBytes) return;
  throw Stop{checks::unsupported(state, "a program with this much device code")};
}

// Other devices load it when they are next used.
void add_definition(State& state, Definition definition) {
  require_few(state, state.definitions.size());
  state.definitions.push_back(std::move(definition));
  state.call.record.device = 0;
  state.arrays.use_device(0);
  load_definitions(state);
}

void receive_module_text(State& state) {
  state.module_bytes += state.call.payload.size();
  require_few(state, 0);
  state.module_text += state.call.payload;
}

void load_module(State& state) {
  state.toolkit = static_cast<int>(state.call.argument(0));
  state.call.reply.values[0] = state.gpus[0].modules.size();
  add_definition(state, {.text = std::exchange(state.module_text, {})});
  require_room(state, 0);
}

ModuleId module_of_call(State& state) {
  const std::uint64_t index = state.call.argument(0);
  if (index < state.gpus[0].modules.size()) return state.gpus[0].modules[index];
  throw Stop{checks::unsupported(state, "device code that was never loaded")};
}

void add_name(State& state, Definition::Kind kind, Address on_host) {
  state.module_bytes += state.call.payload.size();
  add_definition(state, {kind, state.call.argument(0), on_host, state.call.payload});
}

void register_kernel(State& state) {
  const Kernel* kernel = state.device.find_kernel(module_of_call(state), state.call.payload);
  if (kernel == nullptr) return;
  add_name(state, Definition::Kind::Kernel, state.call.argument(1));
  reply_with_bytes(state, std::as_bytes(std::span(kernel->parameters)));
}

void register_variable(State& state) {
  module_of_call(state);
  add_name(state, Definition::Kind::Variable, state.call.argument(1));
}

void register_managed(State& state) {
  const Allocation* home = state.device.find_variable(module_of_call(state), state.call.payload);
  if (home == nullptr) return;
  if (home->kind != MemoryKind::Managed) {
    require_room(state, home->size);
    home = &state.arrays.allocate_variable(std::max<std::uint64_t>(home->size, 1));
  }
  add_name(state, Definition::Kind::ManagedVariable, home->base);
  state.call.reply.values[0] = home->base;
}

void refuse(State& state) {
  throw Stop{checks::unsupported(state, state.call.payload.substr(0, 200))};
}

void fail_null_result(State& state) {
  if (state.call.request.caller[0] == 0) name_call(state, state.call.payload);
  state.call.traced = true;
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
