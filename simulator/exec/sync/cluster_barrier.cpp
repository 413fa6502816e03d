#include "simulator/exec/sync/cluster_barrier.h"

namespace warplab::sim {

namespace {

Meeting meeting_of(const Cluster& cluster) {
  return {.home = cluster.blocks[0].get(), .phase = cluster.phase};
}

void end_phase_if_complete(Launch& launch, Cluster& cluster) {
  for (const std::unique_ptr<Block>& block : cluster.blocks) {
    for (const Warp& warp : block->warps) {
      if ((warp.live & ~warp.at_cluster_barrier) != 0) return;
    }
  }
  launch.observers.tell(&Observer::on_phase_end, meeting_of(cluster));
  ++cluster.phase;
  ++launch.changes;
  for (const std::unique_ptr<Block>& block : cluster.blocks) {
    for (Warp& warp : block->warps) warp.at_cluster_barrier = 0;
  }
}

}  // namespace

void arrive_at_cluster_barrier(const Step& step) {
  step.tell(&Observer::on_arrival, meeting_of(*step.warp.block->cluster));
  step.warp.at_cluster_barrier |= step.lanes;
}

bool leave_cluster_barrier(const Step& step) {
  Cluster& cluster = *step.warp.block->cluster;
  if ((step.lanes & step.warp.at_cluster_barrier) != 0) end_phase_if_complete(step.launch, cluster);
  if ((step.lanes & step.warp.at_cluster_barrier) != 0) return false;
  Meeting ended = meeting_of(cluster);
  if (ended.phase-- != 0) step.tell(&Observer::on_departure, ended);
  return true;
}

}  // namespace warplab::sim
