#include "simulator/debug/writers.h"

#include <algorithm>
#include <cstring>

#include "simulator/report/text.h"

namespace warplab::sim::debug {
namespace {

constexpr int kThreadBits = 10;
constexpr int kBlockBits = 34;
constexpr int kLaunchBits = 63 - kBlockBits - kThreadBits;
constexpr std::uint64_t kMostStamps = 1 << 25;  // of one array
constexpr std::uint32_t kLargestUnit = 4;

}  // namespace

std::uint64_t Stamp::of(int launch, std::uint64_t block, int thread) {
  if (launch >> kLaunchBits != 0 || block >> kBlockBits != 0) return kUnknown;
  return ((static_cast<std::uint64_t>(launch) << kBlockBits | block) << kThreadBits) + thread;
}

bool Stamp::is_of_block(std::uint64_t stamp, int launch, std::uint64_t block) {
  return stamp >> kThreadBits == of(launch, block, 0) >> kThreadBits;
}

int Stamp::thread_of(std::uint64_t stamp) { return static_cast<int>(stamp % (1 << kThreadBits)); }

std::string Stamp::show(std::uint64_t stamp) {
  if (stamp == 0 || stamp == kUnknown) return stamp == 0 ? "" : "?";
  const std::uint64_t block = (stamp >> kThreadBits) % (std::uint64_t{1} << kBlockBits);
  return text('@', stamp >> (kBlockBits + kThreadBits), '.', block, '.', thread_of(stamp));
}

void Writers::Table::set(std::uint64_t offset, std::uint64_t size, std::uint64_t stamp) const {
  const std::uint64_t end = std::min((offset + size + unit - 1) / unit, count);
  for (std::uint64_t at = offset / unit; at < end; ++at) stamps.data<std::uint64_t>()[at] = stamp;
}

void Writers::note_store(const StepView& step, const WarpAccess& access) {
  const Allocation& array = access.array->whole();
  const auto [entry, is_new] = tables_.try_emplace(array.base);
  Table& table = entry->second;
  if (is_new) {
    table.unit = std::min(access.size, kLargestUnit);
    table.count = array.size / table.unit < kMostStamps ? array.size / table.unit + 1 : 0;
    table.stamps = ZeroedBuffer((table.count + 1) * sizeof(std::uint64_t), Density::Sparse);
  }
  for (const int lane : lanes_of(access.lanes)) {
    table.set(access.offsets[lane], access.size,
              Stamp::of(step.launch.config.number, step.warp.block->index, step.warp.thread(lane)));
  }
}

void Writers::note_overwrite(const Overwrite& row) {
  const auto table = row.to != nullptr ? tables_.find(row.to->base) : tables_.end();
  if (table != tables_.end()) table->second.set(row.to_offset, row.size, 0);
}

void Writers::start_launch(Memory& memory) {
  std::erase_if(tables_, [&](const auto& entry) {
    const Allocation* array = memory.find(entry.first);
    return array == nullptr || array->freed;
  });
  for (const auto& [base, table] : tables_) {
    const std::span<const std::byte> now = memory.find(base)->bytes.first(table.as_left.size());
    if (now.empty() || std::memcmp(now.data(), table.as_left.data(), now.size()) == 0) continue;
    for (std::size_t at = 0; at < now.size(); ++at) {
      if (now[at] != table.as_left[at]) table.set(at, 1, 0);
    }
  }
}

void Writers::end_launch(Memory& memory) {
  for (auto& [base, table] : tables_) {
    const Allocation* array = memory.find(base);
    if (array != nullptr && array->hides_host_writes && table.count > 0)
      table.as_left.assign(array->bytes.begin(), array->bytes.end());
  }
}

std::uint64_t Writers::stamp_at(Address array, std::uint64_t offset) const {
  const auto found = tables_.find(array);
  if (found == tables_.end()) return 0;
  const Table& table = found->second;
  const std::uint64_t at = offset / table.unit;
  return at < table.count ? table.stamps.data<std::uint64_t>()[at] : Stamp::kUnknown;
}

}  // namespace warplab::sim::debug
