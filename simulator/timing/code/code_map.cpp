#include "simulator/timing/code/code_map.h"

#include <algorithm>
#include <queue>

#include "simulator/timing/code/marks.h"

namespace warplab::sim::timing {
namespace {

constexpr std::uint32_t kUnreached = UINT32_MAX;

// A helper is for rare cases, such as a subnormal divisor. A path avoids it where it can.
constexpr std::uint32_t kHelperCost = 1000;

}  // namespace

// Shortest paths that end at the first marked block that they meet.
struct CodeMap::Search {
  std::vector<std::uint32_t> cost;
  std::vector<std::uint32_t> previous;

  std::vector<std::uint32_t> path_to(std::uint32_t block) const {
    std::vector<std::uint32_t> path;
    for (; block != kNowhere; block = previous[block]) path.push_back(block);
    std::ranges::reverse(path);
    return path;
  }

  // The path to the nearest block that passes the test, or none.
  std::vector<std::uint32_t> path_to_nearest(auto is_wanted) const {
    std::uint32_t best = kNowhere;
    for (std::uint32_t block = 0; block < cost.size(); ++block) {
      if (cost[block] == kUnreached || !is_wanted(block)) continue;
      if (best == kNowhere || cost[block] < cost[best]) best = block;
    }
    return path_to(best);
  }
};

CodeMap::CodeMap(const Executable& executable, MachineCode code)
    : code_(std::move(code)),
      segments_(executable),
      marked_blocks_(segments_.all().size()),
      merging_atomics_(executable.code.size()) {
  find_blocks();
  link_blocks();
  find_merging_atomics();
  for (const auto& [block, marks] : find_marks(executable, segments_, code_, block_at_)) {
    blocks_[block].marks = marks;
    for (const Mark& mark : marks) marked_blocks_[mark.segment].push_back(block);
  }
  for (MachineBlock& block : blocks_) {
    const MachineInstruction& call = code_.instructions[block.end - 1];
    if (!call.is_helper_call || call.target == kNowhere) continue;
    block.helper = search_from({block_at_[call.target]}).path_to_nearest([&](std::uint32_t last) {
      return code_.instructions[blocks_[last].end - 1].role == Role::Return;
    });
  }
}

bool CodeMap::covers(std::uint32_t begin, std::uint32_t end) const {
  const auto first = marked_blocks_.begin() + segments_.number_at(begin);
  const auto last = marked_blocks_.begin() + segments_.number_at(end - 1);
  return std::any_of(first, last + 1, [](const auto& blocks) { return !blocks.empty(); });
}

void CodeMap::find_blocks() {
  const std::vector<MachineInstruction>& instructions = code_.instructions;
  std::vector<bool> starts(instructions.size() + 1);
  starts[0] = true;
  for (std::uint32_t index = 0; index < instructions.size(); ++index) {
    if (instructions[index].ends_block()) starts[index + 1] = true;
    if (instructions[index].target != kNowhere) starts[instructions[index].target] = true;
  }
  for (std::uint32_t index = 0; index < instructions.size(); ++index) {
    if (starts[index]) blocks_.push_back({.begin = index});
    blocks_.back().end = index + 1;
    if (instructions[index].accesses_memory()) blocks_.back().accesses.push_back(index);
    block_at_.push_back(blocks_.size() - 1);
  }
}

// Returns and indexed branches get no links: the next mark shows where they led.
void CodeMap::link_blocks() {
  for (std::uint32_t number = 0; number < blocks_.size(); ++number) {
    const MachineInstruction& last = code_.instructions[blocks_[number].end - 1];
    const bool jumps = last.target != kNowhere && !last.is_helper_call;
    const bool goes_on =
        !last.ends_block() || last.is_conditional || (last.role == Role::Call && !jumps);
    std::vector<std::uint32_t>& successors = blocks_[number].successors;
    if (goes_on && number + 1 < blocks_.size()) successors.push_back(number + 1);
    if (jumps) successors.push_back(block_at_[last.target]);
  }
}

// To do so, the compiler has the warp vote on which lane goes for all.
void CodeMap::find_merging_atomics() {
  for (std::uint32_t index = 0; index < code_.instructions.size(); ++index) {
    const std::uint32_t origin = code_.instructions[index].origin;
    if (origin != kNowhere && code_.opcode_of(index).starts_with("VOTE"))
      merging_atomics_[origin] = true;
  }
}

CodeMap::Search CodeMap::search_from(const std::vector<std::uint32_t>& starts) const {
  Search search{std::vector(blocks_.size(), kUnreached), std::vector(blocks_.size(), kNowhere)};
  using Reached = std::pair<std::uint32_t, std::uint32_t>;  // a cost and a block
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> queue;
  for (const std::uint32_t start : starts) queue.emplace(search.cost[start] = 0, start);
  while (!queue.empty()) {
    const auto [cost, number] = queue.top();
    queue.pop();
    const MachineBlock& block = blocks_[number];
    if (cost > search.cost[number] || !block.marks.empty()) continue;
    const bool calls = code_.instructions[block.end - 1].is_helper_call;
    const std::uint32_t after = cost + block.end - block.begin + (calls ? kHelperCost : 0);
    for (const std::uint32_t next : block.successors) {
      if (after >= search.cost[next]) continue;
      search.previous[next] = number;
      queue.emplace(search.cost[next] = after, next);
    }
  }
  return search;
}

CodeMap::Search CodeMap::search_after(std::uint32_t from) const {
  return search_from(from == kNowhere ? std::vector<std::uint32_t>{0} : blocks_[from].successors);
}

// A warp that has run one side of a branch goes to the other side by no link. It then takes the
// path to that block from the nearest marked one before it.
std::vector<std::uint32_t> CodeMap::lead_in_to(std::uint32_t block) const {
  constexpr int kMostTries = 8;
  int tries = 0;
  for (std::uint32_t from = block; from-- > 0 && tries < kMostTries;) {
    if (blocks_[from].marks.empty()) continue;
    ++tries;
    const Search search = search_after(from);
    if (search.cost[block] != kUnreached) return search.path_to(block);
  }
  return {block};
}

const std::vector<Route>& CodeMap::routes(std::uint32_t from, std::uint32_t segment) {
  const auto [entry, is_new] = routes_.try_emplace(std::uint64_t{from} << 32 | segment);
  std::vector<Route>& routes = entry->second;
  if (!is_new || marked_blocks_[segment].empty()) return routes;

  const Search search = search_after(from);
  std::vector<std::uint32_t> ends = marked_blocks_[segment];
  std::ranges::stable_sort(ends, {}, [&](std::uint32_t end) { return search.cost[end]; });
  const bool any_is_linked = search.cost[ends[0]] != kUnreached;
  for (const std::uint32_t end : ends) {
    if (any_is_linked && search.cost[end] == kUnreached) break;
    const std::uint32_t copies =
        std::ranges::find(blocks_[end].marks, segment, &Mark::segment)->copies;
    if (std::ranges::count(routes, copies, &Route::copies) != 0) continue;
    routes.push_back({any_is_linked ? search.path_to(end) : lead_in_to(end), copies});
  }
  std::ranges::sort(routes, std::greater(), &Route::copies);
  return routes;
}

const Route& CodeMap::route_to_exit(std::uint32_t from) {
  const auto [entry, is_new] = routes_to_exit_.try_emplace(from);
  const auto exits = [&](std::uint32_t block) {
    return code_.instructions[blocks_[block].end - 1].role == Role::Exit;
  };
  if (is_new && !blocks_.empty() && (from == kNowhere || !exits(from))) {
    entry->second.blocks = search_after(from).path_to_nearest(
        [&](std::uint32_t block) { return exits(block) && blocks_[block].marks.empty(); });
  }
  return entry->second;
}

}  // namespace warplab::sim::timing
