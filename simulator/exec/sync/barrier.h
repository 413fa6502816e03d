// A block's barriers. As on GPUs since Volta, a barrier does not wait for threads that have exited.
#pragma once

namespace warplab::sim {

class Launch;
struct Block;
struct Step;

// Unless they only signal, the step's lanes get a group that waits.
void arrive_at_barrier(const Step& step);
void release_barriers_after_exit(Launch& launch, Block& block);

}  // namespace warplab::sim
