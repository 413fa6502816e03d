#include "simulator/device.h"

#include "simulator/checkers/race_replay.h"
#include "simulator/checkers/undo_log.h"
#include "simulator/decode/program.h"
#include "simulator/exec/launch.h"
#include "simulator/ptx/parser.h"
#include "simulator/report/text.h"

namespace warplab::sim {

Device::Device(DeviceOptions options, Report& report)
    : options_(std::move(options)), report_(report), program_(std::make_unique<Program>(memory_)) {}

Device::~Device() = default;

std::optional<ModuleId> Device::load(std::string_view ptx) {
  try {
    return program_->load(ptx, options_.library_dirs);
  } catch (const ptx::ParseError& error) {
    Finding finding;
    finding.kind = Kind::Unsupported;
    finding.message = text("the simulator cannot read the program's PTX: ", error.what());
    finding.explanation = "This is a limit of the simulator, not a mistake in the program.";
    report_.add(std::move(finding));
    return std::nullopt;
  }
}

const Kernel* Device::find_kernel(ModuleId module, std::string_view symbol) {
  return program_->find_kernel(module, symbol);
}

Allocation* Device::find_variable(ModuleId module, std::string_view symbol) {
  return program_->find_array(program_->module(module), symbol);
}

void Device::rehome_variable(ModuleId module, std::string_view symbol, Allocation& home) {
  program_->rehome(module, symbol, home);
}

void Device::link() { program_->link(); }
void Device::reset_variables() { program_->reset_variables(); }

LaunchResult Device::launch(const Kernel& kernel, const LaunchConfig& config,
                            std::span<const std::byte> arguments,
                            std::span<Checker* const> observers) {
  // A record has room for only so many epochs.
  if (epoch_ > AccessRecord::kEpochs / 4) {
    for (auto& [base, array] : memory_.allocations()) array.shadow.reset();
    epoch_ = 0;
  }
  const Executable& executable = program_->executable_of(kernel);
  const bool may_replay = can_replay(executable);
  UndoLog undo;
  std::vector<Checker*> watchers(observers.begin(), observers.end());
  if (may_replay) watchers.push_back(&undo);

  Launch launch({kernel, executable, config, options_, memory_, unwritten_sources_, epoch_ + 1,
                 arguments, watchers});
  const LaunchEnd end = launch.run();
  epoch_ = launch.ordering.now();
  if (may_replay && end == LaunchEnd::Finished && launch.findings.has_errors() &&
      launch.findings.errors_may_be_harmless() && races_are_harmless(launch, undo)) {
    launch.findings.for_each_error(soften_to_harmless);
  }
  return launch.finish(end, report_);
}

// Runs the kernel again from the same memory, with its racing reads losing and then winning.
bool Device::races_are_harmless(Launch& launch, UndoLog& undo) {
  const UndoLog outcome = undo.present_state();
  RaceReplay& replay = launch.races.findings().replay();
  const std::array<Checker*, 1> watchers{&undo};
  const auto agrees = [&](RaceReplay::Reads reads) {
    undo.restore();
    replay.start(reads);
    Launch again({launch.kernel, launch.executable, launch.config, options_, memory_,
                  unwritten_sources_, epoch_ + 1, launch.arguments, watchers, &replay});
    const LaunchEnd end = again.run();
    epoch_ = again.ordering.now();
    return end == LaunchEnd::Finished && replay.is_conclusive() &&
           again.findings.errors_may_be_harmless() && again.output == launch.output &&
           undo.pages() == outcome.pages() && outcome.matches_memory();
  };
  const bool are_harmless = agrees(RaceReplay::Reads::Early) && agrees(RaceReplay::Reads::Late);
  undo.restore();
  outcome.restore();
  return are_harmless;
}

std::optional<Finding> Device::explain_unwritten(ByteState state) const {
  const UnwrittenSources::Source* source = unwritten_sources_.find(state);
  if (source == nullptr || source->may_be_padding || source->in_library) return std::nullopt;
  return source->finding;
}

}  // namespace warplab::sim
