// The runner's part when a submission is linked with the checked runtime.
#include "common/openmp/call.h"
#include "common/openmp/checked/races.h"
#include "common/openmp/checked/team.h"

namespace warplab::openmp {
namespace {

Summary latest_summary;
std::vector<Race> latest_races;

void call(runner::Slot* arguments, runner::Slot& result) {
  const auto setup = unpack<Setup>(arguments[0]);
  member().settings = {.cores = setup.threads, .threads = setup.threads};
  latest_summary = supervise(setup, [&] { call_function(arguments, result); });
  latest_races = take_races();
  latest_summary.races = latest_races.size();
}

void tell_summary(runner::Slot*, runner::Slot& result) { pack(latest_summary, result); }

void tell_race(runner::Slot* arguments, runner::Slot& result) {
  pack(latest_races.at(unpack<std::uint32_t>(arguments[0])), result);
}

[[gnu::constructor]] void add_entries() {
  runner::add_entry({.name = kCallEntry, .call = call});
  runner::add_entry({.name = kSummaryEntry, .call = tell_summary});
  runner::add_entry({.name = kRaceEntry, .call = tell_race});
}

}  // namespace
}  // namespace warplab::openmp
