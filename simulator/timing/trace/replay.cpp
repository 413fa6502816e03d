#include "simulator/timing/trace/replay.h"

#include <algorithm>
#include <cmath>

namespace warplab::sim::timing {
namespace {

class Walker {
 public:
  Walker(const Executable& executable, CodeMap& map, std::size_t warps)
      : executable_(executable),
        map_(map),
        warps_(warps),
        sites_(executable.site_pcs.size()),
        paid_runs_(map.segments().all().size()) {}

  WarpReplay walk(const WarpTrace& trace) {
    start(trace);
    for (std::size_t at = 0; at < trace.visits.size(); ++at) {
      const Visit& visit = trace.visits[at];
      if (!is_paid_for(visit)) go_on_to(std::span(trace.visits).subspan(at));
      seen_ = trace.accesses.data() + visit.accesses_end;
    }
    issue_route();
    route_ = &map_.route_to_exit(block_);
    weight_ = route_weight_ = trace.visits.empty() ? 1 : trace.visits.back().weight;
    issue_route();
    return std::move(replay_);
  }

 private:
  // The accesses that one PTX instruction made.
  struct Site {
    std::vector<const Access*> accesses;
    std::size_t next = 0;
  };

  void start(const WarpTrace& trace) {
    replay_ = {.trace = &trace};
    route_ = nullptr;
    block_ = kNowhere;
    std::ranges::fill(paid_runs_, 0);
    weight_ = 1;
    for (Site& site : sites_) {
      site.accesses.clear();
      site.next = 0;
    }
    for (const Access& access : trace.accesses)
      sites_[executable_.code[access.pc].memory.site].accesses.push_back(&access);
  }

  // Whether a block that the warp has been through already held this run of the segment.
  bool is_paid_for(const Visit& visit) {
    if (paid_runs_[visit.segment] == 0) return false;
    --paid_runs_[visit.segment];
    weight_ = std::max(weight_, visit.weight);
    return true;
  }

  // Takes the most unrolled version that the loop has enough turns left for.
  void go_on_to(std::span<const Visit> visits) {
    const std::vector<Route>& routes = map_.routes(block_, visits[0].segment);
    if (routes.empty()) return;
    issue_route();
    const std::uint32_t turns = routes.size() > 1 ? turns_ahead(visits, routes[0].copies) : 0;
    route_ = &*std::find_if(routes.begin(), routes.end() - 1,
                            [&](const Route& route) { return route.copies <= turns; });
    block_ = route_->blocks.back();
    for (const Mark& mark : map_.block(block_).marks) paid_runs_[mark.segment] = mark.copies;
    route_weight_ = std::min(std::exchange(weight_, 0), visits[0].weight);
    is_paid_for(visits[0]);
  }

  std::uint32_t turns_ahead(std::span<const Visit> visits, std::uint32_t most) const {
    const Segments& segments = map_.segments();
    std::uint32_t turns = 0;
    for (const Visit& visit : visits) {
      if (turns == most || !segments[visits[0].segment].shares_loop_with(segments[visit.segment]))
        break;
      turns += visit.segment == visits[0].segment ? 1 : 0;
    }
    return turns;
  }

  // This waits until the warp leaves the route's last block, when all of its accesses are known.
  void issue_route() {
    if (route_ == nullptr) return;
    for (const std::uint32_t number : route_->blocks) {
      const float weight = number == block_ ? weight_ : route_weight_;
      issue(map_.block(number), weight);
      for (const std::uint32_t inner : map_.block(number).helper) issue(map_.block(inner), weight);
    }
  }

  void issue(const MachineBlock& block, float weight) {
    const std::size_t first_access = replay_.accesses.size();
    std::uint32_t tries = 1;
    for (const std::uint32_t index : block.accesses) {
      const MachineInstruction& instruction = map_.code().instructions[index];
      const Access* access = replay_.accesses.emplace_back(access_of(instruction));
      if (instruction.retries && access != nullptr) tries = tries_for(*access);
    }
    replay_.stretches.push_back({block.begin, block.end, weight});
    for (; tries > 1; --tries) {
      replay_.stretches.push_back({block.begin, block.end, weight});
      for (std::size_t at = 0; at < block.accesses.size(); ++at)
        replay_.accesses.push_back(replay_.accesses[first_access + at]);
    }
  }

  // Of the lanes that swap a value into one bank, one succeeds each time round. An address that
  // many of a warp's lanes want is likely to be wanted by the block's other warps too.
  std::uint32_t tries_for(const Access& access) const {
    constexpr double kByChance = 4, kByDesign = 8;
    const double popularity =
        std::clamp((access.rivals - kByChance) / (kByDesign - kByChance), 0.0, 1.0);
    return std::lround(access.serial_passes * (1 + popularity * (warps_ - 1) / 2));
  }

  const Access* access_of(const MachineInstruction& instruction) {
    if (instruction.origin == kNowhere) return nullptr;
    const Instruction& ptx = executable_.code[instruction.origin];
    const bool has_site =
        ptx.action == Action::Copy || ptx.action == Action::Fetch || ptx.action == Action::Mbarrier;
    if (!ptx.touches_memory() && !has_site) return nullptr;
    Site& site = sites_[ptx.memory.site];
    if (site.accesses.empty()) return nullptr;
    const Access* access = site.accesses[std::min(site.next, site.accesses.size() - 1)];

    // A spill, or the load of a pointer argument, may bear the line of the access that needs it.
    const bool is_constant = access->space == Space::Constant || access->space == Space::Parameter;
    if ((instruction.role == Role::ConstantLoad && !is_constant) ||
        (instruction.is_local && access->space != Space::Local))
      return nullptr;
    if (ptx.action == Action::Atomic && instruction.role != Role::Atomic) return access;

    const bool has_run = site.next < site.accesses.size() && access < seen_;
    if (has_run) ++site.next;
    return has_run || !instruction.is_conditional ? access : nullptr;
  }

  const Executable& executable_;
  CodeMap& map_;
  const std::size_t warps_;  // in a block
  std::vector<Site> sites_;
  std::vector<std::uint32_t> paid_runs_;  // by segment

  WarpReplay replay_;
  const Access* seen_ = nullptr;  // the accesses of the visits so far end here
  const Route* route_ = nullptr;
  std::uint32_t block_ = kNowhere;  // where that route ends
  float weight_ = 1;
  float route_weight_ = 1;  // of the blocks before its last
};

}  // namespace

BlockReplay replay_of(const BlockTrace& trace, const Executable& executable, CodeMap& map) {
  BlockReplay block{.steps = trace.steps, .index = trace.index};
  Walker walker(executable, map, trace.warps.size());
  for (const WarpTrace& warp : trace.warps) {
    block.warps.push_back(walker.walk(warp));
    for (const Stretch& stretch : block.warps.back().stretches)
      block.instructions += stretch.end - stretch.begin;
    block.instructions += warp.touches.size() / 2;
    for (const Access* access : block.warps.back().accesses) {
      if (access == nullptr || access->meeting == 0) continue;
      if (access->meeting >= block.arrivals.size()) block.arrivals.resize(access->meeting + 1);
      block.arrivals[access->meeting] += access->waits ? 0 : 1;
    }
  }
  return block;
}

}  // namespace warplab::sim::timing
