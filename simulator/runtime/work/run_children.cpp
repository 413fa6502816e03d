// Runs the work that a kernel's threads have queued, once the kernel itself has ended.
//
// All of it takes turns in the stream of the host's launch, which is one of the orders that CUDA
// allows. What CUDA does not promise is found by comparing the bytes that the children touch.
#include <algorithm>
#include <deque>

#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/work/definitions.h"
#include "simulator/runtime/work/run_kernel.h"

namespace warplab::sim::runtime {
namespace {

constexpr std::size_t kDeepestNesting = 10'000;
constexpr std::uint64_t kMostChildren = 500'000;
constexpr std::size_t kMostChildUses = 128;  // of one array. Forgetting can only hide a mistake

// A launch whose children are running.
class Family {
 public:
  explicit Family(KernelOutcome parent) : number_(parent.number), work_(std::move(parent.nested)) {
    std::stable_partition(work_.begin(), work_.end(), [](const NestedWork& each) {
      return each.stream != NestedWork::kTailStream;
    });
    for (ArrayUse& own : parent.uses) remember(std::move(own));
  }

  int number() const { return number_; }

  // Null when there is no more.
  NestedWork* start_next() {
    if (started_ == work_.size()) return nullptr;
    NestedWork& next = work_[started_++];
    const StreamId stream = stream_of(next);
    ticket_ = {stream, started_};
    Streams::Clock& clock = clocks_[stream];
    clock[stream] = started_;
    if (next.kind == NestedWork::Kind::RecordEvent) events_[next.value] = clock;
    if (next.kind != NestedWork::Kind::WaitForEvent) return &next;
    for (const auto& [other, last] : events_[next.value])
      clock[other] = std::max(clock[other], last);
    return &next;
  }

  // With all that the child last started, and its descendants, have touched.
  void finish_child(State& state, std::vector<ArrayUse> uses) {
    const bool is_tail = work_[started_ - 1].stream == NestedWork::kTailStream;
    for (const ArrayUse& each : uses) {
      if (is_tail || report_collision(state, each)) break;
    }
    for (ArrayUse& each : uses) {
      each.use.ticket = ticket_;
      remember(std::move(each));
    }
  }

  std::vector<ArrayUse> take_uses() {
    std::vector<ArrayUse> all;
    for (auto& [array, uses] : uses_) {
      for (Use& use : uses) all.push_back({array, std::move(use)});
    }
    return all;
  }

 private:
  StreamId stream_of(const NestedWork& work) {
    const Dim3 &block = work.thread.block, &thread = work.thread.thread;
    std::array<std::uint64_t, 7> key{work.stream};
    if (work.stream == NestedWork::kFireAndForget) key[1] = started_;
    if (work.stream == NestedWork::kBlockStream) key = {work.stream, block.x, block.y, block.z};
    if (work.stream == NestedWork::kThreadStream)
      key = {work.stream, block.x, block.y, block.z, thread.x, thread.y, thread.z};
    return streams_.try_emplace(key, streams_.size() + 1).first->second;
  }

  // The parent's own uses have no ticket, and come before all.
  bool precedes(Ticket earlier) {
    const Streams::Clock& clock = clocks_[ticket_.stream];
    const auto reached = clock.find(earlier.stream);
    return earlier.number <= (reached != clock.end() ? reached->second : 0);
  }

  bool report_collision(State& state, const ArrayUse& later) {
    const Allocation* array = state.memory().find(later.array);
    if (array == nullptr) return false;
    for (const Use& earlier : uses_[later.array]) {
      const bool writes = earlier.kind == AccessKind::Store || later.use.kind == AccessKind::Store;
      if (!writes || precedes(earlier.ticket)) continue;
      const auto offset = earlier.bytes.first_shared_with(later.use.bytes);
      if (!offset) continue;
      checks::report_unordered_children(state, *array, later.use, {earlier, *offset});
      return true;
    }
    return false;
  }

  void remember(ArrayUse each) {
    std::deque<Use>& uses = uses_[each.array];
    if (uses.size() == kMostChildUses) uses.pop_front();
    uses.push_back(std::move(each.use));
  }

  int number_;
  std::vector<NestedWork> work_;
  std::size_t started_ = 0;
  Ticket ticket_;  // of the last that started
  std::map<std::array<std::uint64_t, 7>, StreamId> streams_;
  std::map<std::uint64_t, Streams::Clock> clocks_, events_;
  std::map<Address, std::deque<Use>> uses_;
};

// Nothing, with a finding, unless all of it is in one array that the device holds.
std::optional<Region> region_on_device(State& state, Address address, std::uint64_t bytes) {
  const Region region{{address, bytes}, {bytes}, state.memory().find(address)};
  if (!region.in_program() && region.array->contains(address, bytes)) return region;
  Finding finding =
      checks::invalid_call(state, kInvalidValue, "is given a range that is not all device memory",
                           "In a kernel it takes global memory only. Check the size, in bytes.")
          .finding;
  finding.kind = Kind::InvalidCopy;
  state.journal.add(std::move(finding));
  return std::nullopt;
}

std::vector<ArrayUse> move_bytes(State& state, StreamId stream, const NestedWork& given) {
  if (given.bytes == 0) return {};
  const CallRecord& call = state.call.record;
  const auto use_of = [&](const Region& region, AccessKind kind) {
    return ArrayUse{region.array->base, {{}, kind, region.bytes(), call.site, call.name}};
  };
  const std::optional<Region> to = region_on_device(state, given.to, given.bytes);
  if (!to) return {};
  if (given.kind == NestedWork::Kind::Fill) {
    run(state, {stream, call.site, FillWork{*to, static_cast<std::uint8_t>(given.value)}});
    return {use_of(*to, AccessKind::Store)};
  }
  const std::optional<Region> from = region_on_device(state, given.from, given.bytes);
  if (!from) return {};
  run(state,
      {stream, call.site, CopyWork{*to, *from, Direction::OnDevice, HostMemory::None, true}});
  return {use_of(*to, AccessKind::Store), use_of(*from, AccessKind::Load)};
}

KernelOutcome launch_child(State& state, StreamId stream, NestedWork& given, int parent) {
  const RegisteredKernel kernel = registration_of(state, state.device.kernel_at(given.kernel));
  const protocol::KernelLaunch shape{given.kernel, given.grid, given.block, given.shared_bytes};
  state.call.record.kernel = state.keep(kernel.kernel->name);
  state.call.payload = std::move(given.arguments);
  state.call.payload.resize(kernel.kernel->parameter_bytes);
  if (!checks::check_child_launch(state, kernel, shape)) return {};
  const Work work{stream, state.call.record.site, KernelWork{&kernel, shape, state.call.payload}};
  return simulate(state, work, std::get<KernelWork>(work.what), parent);
}

std::string_view function_for(NestedWork::Kind kind) {
  if (kind == NestedWork::Kind::Copy) return "cudaMemcpyAsync";
  return kind == NestedWork::Kind::Fill ? "cudaMemsetAsync" : "cudaLaunchDevice";
}

}  // namespace

void run_children(State& state, StreamId stream, KernelOutcome launch) {
  if (launch.nested.empty()) return;
  const int device = state.call.record.device;
  const std::uint64_t most = std::min(kMostChildren, state.options.max_calls);
  std::uint64_t children = launch.nested.size();
  std::deque<Family> families;  // not recursion, which could overflow our own stack
  families.emplace_back(std::move(launch));
  while (!state.is_halted()) {
    NestedWork* next = families.back().start_next();
    if (next == nullptr) {
      if (families.size() == 1) return;
      std::vector<ArrayUse> uses = families.back().take_uses();
      families.pop_back();
      families.back().finish_child(state, std::move(uses));
      continue;
    }
    state.call.act_as({.name = function_for(next->kind),
                       .site = state.sites.intern_line(next->where),
                       .device = device,
                       .stream = stream});
    if (next->kind == NestedWork::Kind::Copy || next->kind == NestedWork::Kind::Fill) {
      families.back().finish_child(state, move_bytes(state, stream, *next));
    } else if (next->kind == NestedWork::Kind::Launch) {
      // With so many, a chain this long is no balanced tree.
      constexpr std::size_t kDeeperThanAnyTree = 100;
      if (families.size() > (children > most ? kDeeperThanAnyTree : kDeepestNesting))
        throw Stop{checks::endless_nesting(state, families.size())};
      if (children > most) throw Stop{checks::too_many_children(state, most)};
      KernelOutcome child = launch_child(state, stream, *next, families.back().number());
      children += child.nested.size();
      families.emplace_back(std::move(child));
    }
  }
}

}  // namespace warplab::sim::runtime
