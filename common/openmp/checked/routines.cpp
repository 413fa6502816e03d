// The routines of omp.h that ask about the team or choose its settings.
#include <sched.h>
#include <unistd.h>

#include <chrono>

#include "common/openmp/checked/team.h"

namespace warplab::openmp {
namespace {

// How many of the regions around this thread have at least that many members.
int regions_with(int members) {
  int regions = 0;
  for (const Member* part = &member(); part->outer != nullptr; part = part->outer) {
    if (part->team.size >= members) ++regions;
  }
  return regions;
}

}  // namespace

extern "C" {

int omp_get_thread_num() { return member().number; }
int omp_get_num_threads() { return member().team.size; }
int omp_get_max_threads() { return member().settings.threads; }
int omp_get_num_procs() { return member().settings.cores; }
int omp_get_thread_limit() { return kMostThreads; }
int omp_get_level() { return regions_with(1); }
int omp_get_active_level() { return regions_with(2); }
int omp_in_parallel() { return regions_with(2) > 0 ? 1 : 0; }
int omp_in_final() { return member().task->is_final ? 1 : 0; }

void omp_set_num_threads(int threads) { member().settings.threads = std::max(threads, 1); }

void omp_set_schedule(unsigned kind, int chunk) {
  member().settings.schedule = static_cast<Schedule>(std::clamp(kind & 0xff, 1U, 4U));
  member().settings.chunk = std::max(chunk, 0);
}

void omp_get_schedule(unsigned* kind, int* chunk) {
  *kind = static_cast<unsigned>(member().settings.schedule);
  *chunk = member().settings.chunk;
}

// A runtime may do without shrinking teams, nested teams and cancellation.
void omp_set_dynamic(int) {}
void omp_set_nested(int) {}
void omp_set_max_active_levels(int) {}
int omp_get_dynamic() { return 0; }
int omp_get_nested() { return 0; }
int omp_get_max_active_levels() { return 1; }
int omp_get_cancellation() { return 0; }

// The grader renames the submission's calls of `NAME` to `warplab_NAME`. Every way to ask for the
// number of cores gets one answer, so that no mark depends on the machine.
int warplab_get_nprocs() { return omp_get_num_procs(); }
[[gnu::alias("warplab_get_nprocs")]] int warplab_get_nprocs_conf();
[[gnu::alias("warplab_get_nprocs")]] int warplab__ZNSt6thread20hardware_concurrencyEv();

long warplab_sysconf(int name) {
  const bool counts_cores = name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF;
  return counts_cores ? omp_get_num_procs() : sysconf(name);
}

int warplab_sched_getaffinity(pid_t, std::size_t size, cpu_set_t* cores) {
  CPU_ZERO_S(size, cores);
  for (int core = 0; core < omp_get_num_procs(); ++core) CPU_SET_S(core, size, cores);
  return 0;
}

double omp_get_wtick() { return 1e-9; }

double omp_get_wtime() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // extern "C"
}  // namespace warplab::openmp
