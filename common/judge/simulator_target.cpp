// A submission whose device is the simulator, which lives in the judge's process.
#include <algorithm>
#include <cstring>

#include "common/judge/prefetch_observer.h"
#include "common/judge/target.h"
#include "common/judge/write_observer.h"

namespace warplab::judge {
namespace {

using sim::runtime::Activity;
using sim::runtime::Session;

// Steps are warp instructions. One block may take as many as a single thread would need to do all
// the work clumsily. A launch may take as many as a whole block for each element would.
constexpr std::uint64_t kBlockSteps = 8'000'000;
constexpr std::uint64_t kBlockStepsPerWork = 100;
constexpr std::uint64_t kLaunchSteps = 100'000'000;
constexpr std::uint64_t kLaunchStepsPerWork = 2'000;

// A rule may name any of these in any case, so they are reported even when they are 0.
constexpr const char* kMeasures[] = {
    "launches",          "library_launches", "blocks",
    "threads",           "runtime_calls",    "bytes_to_device",
    "bytes_to_host",     "bytes_on_device",  "bytes_to_mapped",
    "bytes_from_mapped", "outputs",          "outputs_by_kernels",
    "writing_threads",   "copies",           "global_load_bytes_ahead"};

// Keeps the result small when a submission launches in a loop. Measures count every launch.
constexpr std::size_t kLaunchesKept = 200;

class SimulatedStorage : public Storage {
 public:
  SimulatedStorage(sim::Device& device, WriteObserver& observer, const std::string& name,
                   const Layout& layout)
      : device_(device),
        observer_(observer),
        array_(device.memory().allocate(layout.total_bytes(), sim::MemoryKind::Device)),
        log_(layout) {
    array_.provenance = [name] { return sim::Provenance{.name = name}; };
    observer_.watch(array_, log_);
  }

  ~SimulatedStorage() override {
    observer_.forget(array_);
    device_.memory().release(array_);
  }

  std::uint64_t address() const override { return array_.base; }

  void write(std::span<const std::byte> bytes) override { array_.write(0, bytes); }
  void read(std::span<std::byte> bytes) override { std::ranges::copy(array_.bytes, bytes.begin()); }

  void poison() override {
    for (std::size_t i = 0; i < array_.size; ++i) array_.bytes[i] = poison_at(i);
    std::ranges::fill(array_.states, sim::kNeverWritten);
  }

  WriteLog* log() override { return &log_; }
  std::span<const sim::ByteState> states() const override { return array_.states; }
  std::optional<sim::Finding> explain_unwritten(sim::ByteState state) const override {
    return device_.explain_unwritten(state);
  }

 private:
  sim::Device& device_;
  WriteObserver& observer_;
  sim::Allocation& array_;
  WriteLog log_;
};

void add_measures(const Activity& activity, const MappedTraffic& mapped,
                  std::map<std::string, double>& measures) {
  for (const char* name : kMeasures) measures.try_emplace(name);
  sim::Counters counters;
  for (const LaunchRecord& launch : activity.launches) {
    const double blocks = static_cast<double>(launch.count) * launch.grid.volume();
    counters += launch.counters;
    measures["launches"] += launch.count;
    measures["library_launches"] += launch.from_library ? launch.count : 0;
    measures["blocks"] += blocks;
    measures["threads"] += blocks * launch.block.volume();
  }
  for (const sim::CounterField& field : sim::kCounterFields) {
    measures[std::string(field.name)] += counters.*field.member;
  }
  measures["runtime_calls"] += activity.calls.size();
  measures["copies"] += std::ranges::count_if(
      activity.calls, [](const CallRecord& call) { return call.name.starts_with("cudaMemcpy"); });
  measures["bytes_to_device"] += activity.copies.bytes_to_device;
  measures["bytes_to_host"] += activity.copies.bytes_to_host;
  measures["bytes_on_device"] += activity.copies.bytes_on_device;
  measures["bytes_to_mapped"] += mapped.bytes_written;
  measures["bytes_from_mapped"] += mapped.bytes_read;
}

class SimulatorTarget : public Target {
 public:
  using Target::Target;
  ~SimulatorTarget() override { stop_runner(); }

  std::unique_ptr<Storage> allocate_device(const std::string& name, const Layout& layout) override {
    return std::make_unique<SimulatedStorage>(session()->device(), observer_, name, layout);
  }

  Returned call(const Call& call, const CallSettings& settings, CaseResult& result) override {
    apply(settings, call.launch ? call.launch->grid.volume() * call.launch->block.volume() : 0);
    const Returned returned = Target::call(call, settings, result);
    const bool pending = session_->has_pending_work();
    keep_output(session_->synchronize(), result);
    keep_trace(gather(result), pending);
    if (session_->has_sticky_error())
      throw Failure{.message = "a fault stopped one of your kernels"};
    return returned;
  }

  ProgramRun run_program(const std::vector<std::string>& arguments, const CallSettings& settings,
                         CaseResult& result) override {
    end_session();
    apply(settings, 0);
    spent_ = true;
    ProgramRun run = Target::run_program(arguments, settings, result);
    keep_trace(gather(result), false);
    return run;
  }

  void end_trial(CaseResult& result) override {
    Target::end_trial(result);
    trace_ = {};
    observer_.forget_scratch();
    if (!session_) return add_measures({}, {}, result.measures);
    if (is_lost()) {
      keep_output(session_->synchronize(), result);
    } else if (!result.failure && !spent_) {
      session_->report_leaks();
    }
    gather(result);
    // As on a real GPU, only a new process gets over a kernel's fault.
    if (std::exchange(spent_, false) || session_->has_sticky_error()) end_session();
  }

  const Trace* trace() const override { return &trace_; }

 private:
  Session* session() override {
    if (!session_) {
      session_ = std::make_unique<Session>(job().simulator);
      session_->set_observers({&observer_, &prefetches_});
    }
    return session_.get();
  }

  void end_session() {
    stop_runner();
    observer_.forget_scratch();
    session_.reset();
  }

  void apply(const CallSettings& settings, Index threads) {
    const std::uint64_t work = std::max(settings.work, threads);
    const sim::DeviceOptions& most = job().simulator.device;
    sim::DeviceOptions& options = session()->device().options();
    options.max_block_steps =
        std::min(most.max_block_steps, kBlockSteps + kBlockStepsPerWork * work);
    options.max_steps = std::min(most.max_steps, kLaunchSteps + kLaunchStepsPerWork * work);
    session_->set_block_order(settings.block_order);
    session_->set_planned_failure(settings.planned_failure);
    failures_ = settings.failures;
  }

  // Moves what has happened since the last time into the case's result.
  Activity gather(CaseResult& result) {
    Activity activity = session_->take_activity(failures_);
    add_measures(activity, observer_.take_mapped_traffic(), result.measures);
    result.measures["global_load_bytes_ahead"] += prefetches_.take_bytes_ahead();
    result.findings.insert(result.findings.end(), activity.findings.begin(),
                           activity.findings.end());
    for (const LaunchRecord& launch : activity.launches) {
      if (result.launches.size() < kLaunchesKept) result.launches.push_back(launch);
    }
    return activity;
  }

  void keep_trace(Activity activity, bool left_work_pending) {
    trace_ = {std::move(activity.calls), std::move(activity.launches), left_work_pending,
              [this](sim::runtime::Site site) { return session_->line_of(site); }};
  }

  WriteObserver observer_;
  PrefetchObserver prefetches_;
  std::unique_ptr<Session> session_;
  bool spent_ = false;  // the session has served a whole program
  sim::runtime::Failures failures_ = sim::runtime::Failures::ErrorUnlessCollected;
  Trace trace_;
};

}  // namespace

std::unique_ptr<Target> make_simulator_target(const Job& job, std::vector<std::string> command) {
  return std::make_unique<SimulatorTarget>(job, std::move(command));
}

}  // namespace warplab::judge
