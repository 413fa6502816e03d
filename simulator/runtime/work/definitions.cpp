#include "simulator/runtime/work/definitions.h"

#include <algorithm>

#include "simulator/device/limits.h"

namespace warplab::sim::runtime {
namespace {

// Puts an array's values back as they were when this was made.
class KeptValues {
 public:
  explicit KeptValues(Allocation& array)
      : array_(array),
        bytes_(array.bytes.begin(), array.bytes.end()),
        states_(array.states.begin(), array.states.end()) {}
  KeptValues(const KeptValues&) = delete;

  ~KeptValues() {
    std::ranges::copy(bytes_, array_.bytes.begin());
    std::ranges::copy(states_, array_.states.begin());
  }

 private:
  Allocation& array_;
  std::vector<std::byte> bytes_;
  std::vector<ByteState> states_;
};

RegisteredKernel with_defaults(const State& state, const Kernel& kernel) {
  const auto known = state.options.kernels.find(kernel.symbol);
  const KernelFacts facts = known != state.options.kernels.end() ? known->second : KernelFacts{};
  const std::uint64_t room = kSharedBytesPerBlock;
  return {&kernel, facts.registers,
          room - std::min<std::uint64_t>(room, kernel.static_shared_bytes), facts.spill_bytes};
}

void load_ptx(State& state, const std::string& ptx) {
  const std::optional<ModuleId> module = state.device.load(ptx);
  state.collect_device_findings();
  if (!module) {
    state.stopped = Kind::Unsupported;
    return;
  }
  state.gpu().modules.push_back(*module);
  state.arrays.adopt_variables();
}

// All devices share the one home that the first has given it.
void load_managed(State& state, ModuleId module, const Definition& given) {
  Allocation* home = state.memory().find(given.on_host);
  if (home == nullptr) return;
  state.gpu().symbols[home->base] = home->base;
  if (state.device.find_variable(module, given.text) == home) return;
  std::optional<KeptValues> kept;
  if (state.call.record.device != 0) kept.emplace(*home);
  state.device.rehome_variable(module, given.text, *home);
}

void load_definition(State& state, const Definition& given) {
  if (given.kind == Definition::Kind::Module) return load_ptx(state, given.text);
  Gpu& gpu = state.gpu();
  const ModuleId module = gpu.modules.at(given.module);
  if (given.kind == Definition::Kind::ManagedVariable) return load_managed(state, module, given);
  // A template's instance may be in several modules; any will do.
  if (given.kind == Definition::Kind::Kernel) {
    if (const Kernel* kernel = state.device.find_kernel(module, given.text))
      gpu.kernels.try_emplace(given.on_host, with_defaults(state, *kernel));
  } else if (const Allocation* variable = state.device.find_variable(module, given.text)) {
    gpu.symbols.try_emplace(given.on_host, variable->base);
  }
}

}  // namespace

void load_definitions(State& state) {
  std::size_t& loaded = state.gpu().definitions_loaded;
  while (loaded < state.definitions.size() && !state.stopped) {
    load_definition(state, state.definitions[loaded++]);
  }
}

RegisteredKernel registration_of(State& state, const Kernel& kernel) {
  for (const auto& [stub, registered] : state.gpu().kernels) {
    if (registered.kernel == &kernel) return registered;
  }
  return with_defaults(state, kernel);
}

void reset_variables(State& state) {
  const int device = state.call.record.device;
  std::deque<KeptValues> kept;
  for (auto& [base, array] : state.memory().allocations()) {
    if (array.kind == MemoryKind::Variable || array.kind == MemoryKind::Constant) {
      if (state.arrays.home_of(array) != device) kept.emplace_back(array);
    }
  }
  state.device.reset_variables();
  state.device.link();
}

}  // namespace warplab::sim::runtime
