#include "simulator/timing/memory/memory_system.h"

#include <bit>
#include <cmath>
#include <numbers>

#include "simulator/device/limits.h"
#include "simulator/timing/trace/accesses.h"

namespace warplab::sim::timing {
namespace {

// These are much the same on every card.
constexpr double kQueueCycles = 32;        // of work that may wait for the banks
constexpr double kBacklogCycles = 4000;    // of work that may wait beyond L1
constexpr double kShuffleCycles = 2;       // beyond a load from shared memory
constexpr double kSharedAtomicCycles = 8;  // likewise
constexpr int kSwapPasses = 2;
constexpr double kReadPortSectors = 2;  // that reach a multiprocessor in a cycle; one leaves
constexpr std::uint64_t kConstantCacheBytes = 2048;
constexpr double kConstantLatency = 26;
constexpr double kCyclesPerConstant = 2;
constexpr double kCyclesPerConstantMiss = 18;
constexpr double kConstantMissLatency = 80;

// Most trips to DRAM take about the same time, but a few meet a shut row or a refresh. A warp waits
// for the slowest of its lines, and a block for its slowest warp.
constexpr double kMeanDelay = 0.09;  // as a share of the latency

// Shared memory takes its room in steps.
std::uint64_t l1_lines(const MemoryOutlook& outlook) {
  constexpr std::uint64_t kStep = 32 << 10;
  const DeviceModel& device = outlook.workload.device;
  const std::uint64_t shared = outlook.workload.residency.room *
                               (outlook.shared_bytes_per_block + device.reserved_shared_bytes);
  const std::uint64_t taken = std::clamp<std::uint64_t>((shared + kStep - 1) / kStep * kStep, kStep,
                                                        device.shared_bytes_per_multiprocessor);
  return (device.l1_bytes - taken) / kLineBytes;
}

// This cache tells only whether a block finds what it has itself touched before.
std::uint64_t l2_lines(const MemoryOutlook& outlook) {
  const double lines = 1.0 * outlook.workload.device.l2_bytes / kLineBytes;
  return static_cast<std::uint64_t>(
      outlook.l2.holds_a_wave ? lines : lines / outlook.workload.residency.multiprocessors);
}

// DRAM loses time whenever it turns from reading to writing. This is 1 where it does so most.
double mixing_of(const MemoryOutlook& outlook) {
  return 4 * outlook.l2.write_share * (1 - outlook.l2.write_share);
}

double dram_bytes_per_cycle(const MemoryOutlook& outlook) {
  const DeviceModel& device = outlook.workload.device;
  return std::lerp(device.speeds.dram_bytes_per_second, device.speeds.dram_mixed_bytes_per_second,
                   mixing_of(outlook)) /
         device.cycles_per_second();
}

}  // namespace

MemorySystem::MemorySystem(const MemoryOutlook& outlook, std::uint64_t touches, Usage& usage)
    : outlook_(outlook),
      speeds_(outlook.workload.device.speeds),
      sharers_(outlook.workload.residency.multiprocessors),
      dram_cycles_per_byte_(sharers_ / dram_bytes_per_cycle(outlook)),
      usage_(usage),
      l1_(std::min(l1_lines(outlook), 4 * touches)),
      l2_(std::min(l2_lines(outlook), 4 * touches)),
      constants_(kConstantCacheBytes / kConstantLineBytes),
      misses_due_(outlook.flows.size(), 0.5) {}

double MemorySystem::accepts_at() const {
  return std::max(banks_.free_at - kQueueCycles, idle_at() - kBacklogCycles);
}

double MemorySystem::accepts_constants_at() const { return constant_unit_.free_at - kQueueCycles; }

double MemorySystem::idle_at() const {
  return std::max({banks_.free_at, l2_port_.free_at, atomic_unit_.free_at, dram_.free_at});
}

double MemorySystem::serve(const Request& request, double now) {
  const MachineInstruction& instruction = request.instruction;
  dispatched_at_ = now;
  if (instruction.role == Role::Shuffle)
    return pass(Unit::Shared, 1, request, now) + speeds_.shared_latency + kShuffleCycles;
  if (instruction.role == Role::Meet)
    return pass(Unit::Shared, 1, request, now) + speeds_.shared_latency;
  if (request.access == nullptr) return use_unknown(request, now);
  const Space space = request.access->space;
  if (space == Space::Shared) return use_shared(request, now);
  if (space == Space::Constant || space == Space::Parameter) return load_constant(request, now);

  // Registers are filled a word for each lane at a time, even if all the lanes want the same.
  now = pass(Unit::L1, std::max<int>(request.access->passes, instruction.bytes / 4), request, now);
  double ready = now + speeds_.l1_latency;
  for (const Touch& touch : request.touches) {
    const bool copies = instruction.role == Role::Copy;
    const bool loads = copies ? outlook_.flows[touch.flow].kind == AccessKind::Load
                              : instruction.role == Role::Load;
    if (loads) ready = std::max(ready, load(request, touch, now));
    if (!loads && (copies || instruction.role == Role::Store)) store(request, touch, now);
    if (instruction.role == Role::Atomic) ready = std::max(ready, update(request, touch, now));
  }
  return ready;
}

// L1 and shared memory are one set of banks. Returns when the last pass begins.
double MemorySystem::pass(Unit unit, double passes, const Request& request, double now) {
  const double cycles = passes * speeds_.wavefront_cycles;
  usage_.busy_cycles[unit] += request.weight * cycles;
  return dispatched_at_ = banks_.serve(now, cycles) - speeds_.wavefront_cycles;
}

double MemorySystem::use_shared(const Request& request, double now) {
  const MachineInstruction& instruction = request.instruction;
  const Access& access = *request.access;
  // The compiler may have joined several narrow accesses into this one.
  int passes = std::max<int>(access.passes, instruction.bytes / 8);
  if (instruction.role != Role::Atomic)
    return pass(Unit::Shared, passes, request, now) + speeds_.shared_latency;
  if (!instruction.merges_lanes) passes = instruction.retries ? kSwapPasses : access.serial_passes;
  return pass(Unit::Shared, passes, request, now) + speeds_.shared_latency + kSharedAtomicCycles;
}

double MemorySystem::load_constant(const Request& request, double now) {
  double cycles = kCyclesPerConstant * std::max<std::size_t>(request.touches.size(), 1);
  double latency = kConstantLatency;
  for (const Touch& touch : request.touches) {
    if (std::exchange(constants_.use(touch.line).sectors, 1) != 0) continue;
    cycles += kCyclesPerConstantMiss;
    latency = kConstantMissLatency;
  }
  usage_.busy_cycles[Unit::Constant] += request.weight * cycles;
  return constant_unit_.serve(now, cycles) + latency;
}

// An argument, a spilled register, or an access that no lane took part in.
double MemorySystem::use_unknown(const Request& request, double now) {
  const MachineInstruction& instruction = request.instruction;
  if (instruction.role == Role::ConstantLoad) return now + kConstantLatency;
  if (instruction.is_conditional)
    return pass(instruction.is_shared ? Unit::Shared : Unit::L1, 1, request,
                now);  // it queues all the same
  const int words = std::max(instruction.bytes / 4, 1);
  now = pass(Unit::L1, words, request, now);
  if (instruction.is_local && instruction.role == Role::Store) {
    for (int word = 0; word < words; ++word)
      write_to_l2(kLineBytes / kSectorBytes, false, request.weight, now);
  }
  return now + speeds_.l1_latency;
}

std::uint64_t MemorySystem::tag_of(const Request& request, const Touch& touch) const {
  constexpr int kLineBits = 42;
  if (request.access->space == Space::Local)
    return touch.line | std::uint64_t{request.warp_slot} << kLineBits;
  const FlowFate& fate = outlook_.l2.flows[touch.flow];
  if (fate.drift != 0) return touch.line + std::llround(fate.drift * request.block.displacement);
  return touch.line | std::uint64_t{fate.is_common ? 0 : request.block.copy} << kLineBits;
}

double MemorySystem::load(const Request& request, const Touch& touch, double now) {
  Cache::Line uncached;
  Cache::Line& line = request.access->skips_l1 ? uncached : l1_.use(tag_of(request, touch));
  const std::uint8_t missing = touch.sectors & ~line.sectors;
  const int sectors = std::popcount(missing);
  usage_.l1_sectors += request.weight * std::popcount(touch.sectors);
  usage_.l1_misses += request.weight * sectors;
  if (missing == 0) return line.ready_at;

  const double card_cycles =
      std::max(1 / speeds_.l2_reads_per_cycle, sectors / speeds_.l2_read_sectors_per_cycle);
  const double sent =
      use_l2(card_cycles, std::max(sectors / kReadPortSectors, 1.0), request.weight, now);
  line.sectors |= missing;
  if (!request.access->skips_l1) fill_l1(request, now);
  return line.ready_at = std::max(
             {line.ready_at, sent + speeds_.l2_latency, use_dram(request, touch, missing, now)});
}

// A line that arrives takes a pass over the banks too.
void MemorySystem::fill_l1(const Request& request, double now) {
  usage_.busy_cycles[Unit::L1] += request.weight * speeds_.wavefront_cycles;
  banks_.serve(now, speeds_.wavefront_cycles);
}

// Every store goes through to L2. L1 keeps a copy of the sectors that it fills.
void MemorySystem::store(const Request& request, const Touch& touch, double now) {
  const int sectors = std::popcount(touch.sectors);
  const bool is_partial = touch.bytes < sectors * kSectorBytes;
  if (!is_partial) l1_.use(tag_of(request, touch)).sectors |= touch.sectors;
  use_dram(request, touch, touch.sectors, now);
  write_to_l2(sectors, is_partial, request.weight, now);
}

double MemorySystem::update(const Request& request, const Touch& touch, double now) {
  const double cycles = touch.rounds * outlook_.cycles_per_atomic_round * sharers_;
  usage_.busy_cycles[Unit::Atomics] += request.weight * cycles;
  const double sent = use_l2(0, 1 + touch.rounds, request.weight, now);
  const double done = std::max(sent, atomic_unit_.serve(now, cycles)) + speeds_.l2_latency;
  return std::max(done, use_dram(request, touch, touch.sectors, now));
}

// The slower of two things sets the pace: L2, which all multiprocessors share, or the way there.
double MemorySystem::use_l2(double card_cycles, double port_cycles, double weight, double now) {
  const double cycles = std::max(card_cycles * sharers_, port_cycles);
  usage_.busy_cycles[Unit::L2] += weight * cycles;
  return l2_port_.serve(now, cycles) - cycles;
}

void MemorySystem::write_to_l2(int sectors, bool is_partial, double weight, double now) {
  const double rate =
      is_partial ? speeds_.l2_partial_packets_per_cycle : speeds_.l2_write_packets_per_cycle;
  use_l2((1 + sectors) / rate, std::max(sectors, 2), weight, now);
}

// Returns when the sectors are back, if they had to be fetched.
double MemorySystem::use_dram(const Request& request, const Touch& touch, std::uint8_t sectors,
                              double now) {
  const AccessKind kind = outlook_.flows[touch.flow].kind;
  usage_.l2_sectors += request.weight * std::popcount(sectors);
  std::uint8_t fresh = sectors;
  double ready_at = 0;
  Cache::Line* line = nullptr;
  if (request.access->space != Space::Local) {
    line = &l2_.use(tag_of(request, touch));
    std::uint8_t& held = kind == AccessKind::Load ? line->sectors : line->written;
    fresh = sectors_moved(sectors, kind) & ~held;
    held |= fresh;
    line->sectors |= fresh;
    ready_at = line->ready_at;
  }
  const FlowFate& fate = outlook_.l2.flows[touch.flow];
  if (fresh == 0 || (misses_due_[touch.flow] += fate.miss_rate) < 1) return ready_at;
  --misses_due_[touch.flow];

  const double cycles =
      std::max(std::popcount(fresh) * fate.cost_per_miss, fate.least_cost) * dram_cycles_per_byte_;
  usage_.busy_cycles[Unit::Dram] += request.weight * cycles;
  usage_.dram_bytes += request.weight * std::popcount(fresh) * fate.bytes_per_miss;
  if (kind != AccessKind::Store)
    usage_.l2_misses += request.weight * std::popcount<std::uint8_t>(fresh & sectors);
  ready_at = std::max(dram_.serve(now, cycles), now + dram_latency(cycles, now));
  if (line != nullptr && kind != AccessKind::Store) line->ready_at = ready_at;
  return ready_at;
}

// A queue that is busy a share `u` of the time adds `queue * u / (1 - u)` to the latency. By
// Little's law, `u` is the work in flight over the latency. Together they give a quadratic.
double MemorySystem::dram_latency(double cycles, double now) {
  for (; !in_flight_.empty() && in_flight_.front().until <= now; in_flight_.pop_front()) {
    cycles_in_flight_ -= in_flight_.front().cycles;
  }
  const double work = cycles_in_flight_ += cycles;
  const double idle = speeds_.dram_latency;
  const double queue = std::lerp(speeds_.dram_read_queue_cycles, speeds_.dram_mixed_queue_cycles,
                                 mixing_of(outlook_));
  const double latency =
      (idle + work + std::sqrt((idle - work) * (idle - work) + 4 * queue * std::max(work, 0.0))) /
      2;
  in_flight_.push_back({now + latency, cycles});
  // Each further step of delay is half as likely.
  const double steps = std::countr_zero(random_()) + 1.0 * random_() / std::minstd_rand::max();
  return latency + (steps - 1.5) * std::numbers::ln2 * kMeanDelay * idle;
}

}  // namespace warplab::sim::timing
