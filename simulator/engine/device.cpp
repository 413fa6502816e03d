#include "simulator/engine/device.h"

#include "simulator/checkers/races/access_record.h"
#include "simulator/checkers/races/race_replay.h"
#include "simulator/checkers/races/undo_log.h"
#include "simulator/checkers/registry.h"
#include "simulator/counters/counter.h"
#include "simulator/decode/program.h"
#include "simulator/exec/run.h"
#include "simulator/ptx/parser.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

// Runs the kernel again from the same memory, with its racing reads losing and then winning.
bool races_are_harmless(const Launch::Setting& setting, const LaunchResult& first,
                        RaceReplay& replay, UndoLog& undo, CheckHistory& history) {
  const UndoLog outcome = undo.present_state();
  const auto agrees = [&](RaceReplay::Reads reads) {
    undo.restore();
    replay.start(reads);
    Launch again(setting);
    again.observers.add(undo);
    again.observers.add(replay);
    again.load_override = &replay;
    Checkers checkers(again, history);
    const LaunchResult result = run(again);
    return result.end == LaunchEnd::Finished && replay.is_conclusive() &&
           checkers.findings().errors_may_be_harmless() && result.output == first.output &&
           undo.pages() == outcome.pages() && outcome.matches_memory();
  };
  const bool are_harmless = agrees(RaceReplay::Reads::Early) && agrees(RaceReplay::Reads::Late);
  undo.restore();
  outcome.restore();
  return are_harmless;
}

}  // namespace

Device::Device(DeviceOptions options, Report& report)
    : options_(std::move(options)),
      report_(report),
      taint_sources_(std::make_unique<TaintSources>()),
      history_(std::make_unique<CheckHistory>()),
      program_(std::make_unique<Program>(options_.model, memory_)) {}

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
                            std::span<Observer* const> observers) {
  // A record has room for only so many epochs.
  if (history_->epoch > AccessRecord::kEpochs / 4) {
    for (auto& [base, array] : memory_.allocations()) array.shadow.reset();
    history_->epoch = 0;
  }
  const Executable& executable = program_->executable_of(kernel);
  const Launch::Setting setting{kernel,  executable,      config,   options_,
                                memory_, *taint_sources_, arguments};
  Launch launch(setting);
  const std::unique_ptr<Counter> counter = make_counter(launch);
  launch.observers.add(*counter);
  for (Observer* observer : observers) launch.observers.add(*observer);
  UndoLog undo;
  const bool may_replay = can_replay(executable);
  if (may_replay) launch.observers.add(undo);
  Checkers checkers(launch, *history_);

  LaunchResult result = run(launch);

  LaunchFindings& findings = checkers.findings();
  if (may_replay && result.end == LaunchEnd::Finished && findings.has_errors() &&
      findings.errors_may_be_harmless() &&
      races_are_harmless(setting, result, checkers.replay(), undo, *history_)) {
    findings.for_each_error(soften_to_harmless);
  }
  result.depends_on_schedule |= findings.has(Kind::Race);
  result.lines = counter->by_line();
  for (const LineCounters& line : result.lines) result.counters += line.counters;
  launch.observers.tell(&Observer::on_launch_end, launch, result);
  findings.hand_over(report_);
  return result;
}

std::optional<Finding> Device::explain_unwritten(ByteState state) const {
  const TaintSources::Source* source = taint_sources_->find(state);
  if (source == nullptr || source->may_be_padding || source->in_library) return std::nullopt;
  return history_->taint_findings.at(state);
}

}  // namespace warplab::sim
