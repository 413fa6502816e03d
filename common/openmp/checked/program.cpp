// Runs a whole program's `main` under the checked runtime. It is linked with --wrap=main.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "common/gpu/driver.h"
#include "common/openmp/checked/races.h"
#include "common/openmp/checked/team.h"

namespace warplab::openmp {
namespace {

void append(const void* bytes, std::size_t size) {
  if (write(kProgramFile, bytes, size) < 0) std::perror("warplab: cannot save the findings");
}

void report(Summary summary) {
  static bool has_reported = false;
  if (std::exchange(has_reported, true)) return;
  stop_watching();
  const std::vector<Race> races = take_races();
  summary.races = races.size();
  append(&summary, sizeof summary);
  append(races.data(), races.size() * sizeof(Race));
}

}  // namespace

extern "C" int __real_main(int count, char** arguments, char** environment);

extern "C" int __wrap_main(int count, char** arguments, char** environment) {
  Setup setup;
  if (pread(kProgramFile, &setup, sizeof setup, 0) != sizeof setup) return EXIT_FAILURE;
  member().settings = {.cores = setup.threads, .threads = setup.threads};
  std::atexit([] { report({}); });
  std::signal(SIGABRT, [](int) { end_call(Ending::Aborted); });

  int status = EXIT_FAILURE;
  const Summary summary = supervise(setup, [&] {
    try {
      status = __real_main(count, arguments, environment);
    } catch (const gpu::DriverError&) {
      end_call(Ending::Unsupported, "room for this many threads on this machine");
    }
  });
  report(summary);
  if (summary.ending == Ending::Returned) return status;
  // Its threads stopped halfway, so its destructors must not run.
  fflush_unlocked(stdout);
  _exit(status);
}

}  // namespace warplab::openmp
