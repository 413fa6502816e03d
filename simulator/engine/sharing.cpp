#include "simulator/engine/sharing.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <deque>
#include <system_error>
#include <thread>

#include "simulator/exec/scheduler.h"

namespace warplab::sim {

namespace {

// Starting a thread takes as long as a few thousand steps.
constexpr double kLeastStepsInAShare = 50'000;

// Blocks differ in cost, so each core gets several shares.
constexpr std::uint64_t kSharesPerCore = 16;

constexpr std::uint64_t kMostBlocks = std::uint64_t{1} << 36;

// A share, with all that it must not have in common with the others.
struct RunningShare {
  RunningShare(const LaunchSetting& whole, Share blocks, Claims& claims)
      : share(std::move(blocks)),
        config(whole.config),
        options(whole.options),
        taint_sources(whole.taint_sources),
        launch({whole.kernel, whole.executable, config, options, whole.memory, whole.textures,
                taint_sources, whole.arguments}),
        claimant(launch, claims) {
    config.site = []() -> SourceLocation { throw NeedsOneCore{}; };
    launch.share = &share;
    launch.observers.add(claimant);
  }

  Share share;
  LaunchConfig config;
  DeviceOptions options;
  TaintSources taint_sources;
  Launch launch;
  Claimant claimant;
  std::vector<std::unique_ptr<Observer>> forks;
  std::uint64_t reported_blocks = 0;
  bool is_done = false;
};

void apply(const Share::Update& update) {
  const auto as = [&]<class T>(T) {
    const auto value =
        static_cast<T>(update.operation->apply(read_as<T>(update.cell), update.operand, 0));
    std::memcpy(update.cell, &value, sizeof value);
  };
  const int size = size_of(update.operation->type);
  if (size == 4) return as(std::uint32_t{});
  size == 8 ? as(std::uint64_t{}) : as(std::uint16_t{});
}

class Crew {
 public:
  Crew(const Launch& whole, std::deque<RunningShare>& shares)
      : whole_(whole),
        shares_(shares),
        finished_blocks_(whole.blocks_started),
        steps_(whole.steps) {}

  // False if the bet is lost.
  bool run() {
    {
      std::vector<std::jthread> threads;
      try {
        while (threads.size() + 1 < std::min<std::size_t>(whole_.options.cores, shares_.size()))
          threads.emplace_back([this] { work(false); });
      } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do
      }
      work(true);
    }
    return !has_failed_;
  }

 private:
  void work(bool reports) {
    for (std::size_t number = next_++; number < shares_.size() && !has_failed_; number = next_++) {
      RunningShare& share = shares_[number];
      share.options.on_progress = [&](const LaunchProgress& progress) {
        note_progress(share, progress.finished_blocks, reports);
      };
      try {
        run_share(share);
        note_progress(share, share.launch.blocks_started, reports);
        apply_updates(share);
      } catch (...) {  // one core meets the same, and deals with it
        has_failed_ = true;
      }
    }
  }

  // One core gives up on a launch that it finds too large, so the shares must stay well short of
  // that.
  void run_share(RunningShare& share) {
    CheckHistory history;
    const Checkers checkers(share.launch, history);
    run_grid(share.launch);
    const double projected =
        1.0 * share.launch.steps / share.launch.blocks_started * whole_.config.grid.volume();
    if (std::max<double>(projected, steps_ += share.launch.steps) > whole_.options.max_steps)
      throw NeedsOneCore{};
  }

  void note_progress(RunningShare& share, std::uint64_t blocks, bool reports) {
    if (has_failed_) throw NeedsOneCore{};
    const std::uint64_t all = finished_blocks_ +=
        blocks - std::exchange(share.reported_blocks, blocks);
    if (reports && whole_.options.on_progress) {
      whole_.options.on_progress(
          {whole_.kernel.name, whole_.config.number, all, whole_.config.grid.volume()});
    }
  }

  // In the order of the blocks, since a sum of floats depends on it.
  void apply_updates(RunningShare& share) {
    const std::scoped_lock lock(mutex_);
    share.is_done = true;
    for (; applied_ < shares_.size() && shares_[applied_].is_done; ++applied_) {
      std::ranges::for_each(std::exchange(shares_[applied_].share.updates, {}), apply);
    }
  }

  const Launch& whole_;
  std::deque<RunningShare>& shares_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> has_failed_ = false;
  std::atomic<std::uint64_t> finished_blocks_, steps_;
  std::mutex mutex_;
  std::size_t applied_ = 0;
};

}  // namespace

// A clock counts the steps of all blocks, and an array of over 4 GiB is split as it is first used.
bool Sharing::is_worth_trying(const LaunchSetting& setting, const SharingHistory& history) {
  const LaunchConfig& config = setting.config;
  const std::uint64_t blocks = config.grid.volume();
  const bool is_plain = !config.sampling && !config.cooperative &&
                        config.schedule == Schedule::InOrder &&
                        config.order == BlockOrder::Ascending;
  const bool may_be_large =
      !history.steps_per_block || *history.steps_per_block * blocks >= 2 * kLeastStepsInAShare;
  return setting.options.cores > 1 && is_plain && may_be_large && !history.has_failed &&
         config.clusters().volume() > 2 && blocks < kMostBlocks &&
         !setting.executable.has(Action::ReadClock) &&
         std::ranges::none_of(setting.memory.allocations(), [](const auto& entry) {
           return entry.second.bytes.size() > UINT32_MAX;
         });
}

Sharing::Sharing(Launch& launch, const LaunchSetting& setting, std::vector<Observer*> observers,
                 SharingHistory& history)
    : launch_(launch), setting_(setting), observers_(std::move(observers)), history_(history) {
  launch.observers.add(claimant_);
  launch.sharing = this;
}

bool Sharing::take_over(std::uint64_t next_cluster) {
  launch_.observers.remove(claimant_);
  const std::uint64_t clusters = launch_.config.clusters().volume() - next_cluster;
  const double steps_left = 1.0 * launch_.steps / next_cluster * clusters;
  const std::uint64_t count =
      std::min({clusters, kSharesPerCore * launch_.options.cores,
                static_cast<std::uint64_t>(steps_left / kLeastStepsInAShare)});
  if (count < 2 || steps_left > launch_.options.max_steps || claimant_.has_objected() ||
      !findings_->empty())
    return false;

  std::deque<RunningShare> shares;
  for (std::uint64_t number = 0; number < count; ++number) {
    const auto start_of = [&](std::uint64_t share) {
      return next_cluster + clusters * share / count;
    };
    RunningShare& share =
        shares.emplace_back(setting_, Share{start_of(number), start_of(number + 1)}, claims_);
    share.launch.load_uses = launch_.load_uses;
    for (Observer* observer : observers_) {
      if (!share.forks.emplace_back(observer->fork(share.launch))) return false;
      share.launch.observers.add(*share.forks.back());
    }
  }

  claims_.expect_dense();
  history_.has_failed = !Crew(launch_, shares).run() || claims_.has_missed_reads();
  for (RunningShare& share : shares) {
    if (history_.has_failed) {
      share.claimant.undo();
      continue;
    }
    launch_.join(share.launch);
    for (std::size_t at = 0; at < observers_.size(); ++at) observers_[at]->join(*share.forks[at]);
  }
  return !history_.has_failed;
}

}  // namespace warplab::sim
