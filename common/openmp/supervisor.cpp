// warplab-openmp JOB.json: runs one program under the checked OpenMP runtime, and writes what it
// found as warplab-sim does. See docs/judge-protocol.md.
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "common/openmp/findings.h"
#include "simulator/report/text.h"
#include "simulator/runtime/json.h"

namespace warplab::openmp {
namespace {

using sim::runtime::checked;

constexpr std::uint64_t kProgramSteps = 2'000'000'000;

// A whole program has no known size, so running out of steps may be no mistake.
sim::Finding out_of_steps(sim::Finding endless, std::uint64_t steps) {
  endless.kind = sim::Kind::TooLarge;
  endless.message = sim::text("the program takes more than ", steps, " steps");
  endless.explanation = "Either a loop never ends, or this is a lot of work for the checker.";
  endless.advice = "Check a smaller input, or allow more with --max-steps.";
  return endless;
}

std::vector<sim::Finding> findings_in(int file, const Setup& setup, judge::OpenMpFindings words) {
  Summary summary;
  if (pread(file, &summary, sizeof summary, sizeof setup) != sizeof summary) return {};
  std::vector<Race> races(std::min(summary.races, kMostRaces));
  checked(pread(file, races.data(), races.size() * sizeof(Race), sizeof setup + sizeof summary),
          "pread");
  std::vector<sim::Finding> findings = words.of_races(races);
  if (summary.ending == Ending::OutOfSteps) {
    findings.push_back(out_of_steps(words.of_ending(summary), setup.max_steps));
  } else if (summary.ending != Ending::Returned) {
    findings.push_back(words.of_ending(summary));
  }
  return findings;
}

void run_job(const nlohmann::json& job) {
  const nlohmann::json& options = job.at("simulator");
  const sim::runtime::SessionOptions session = sim::runtime::session_options_from(options);
  const Setup setup{.threads = job.at("threads"),
                    .max_steps = options.value("max_steps", kProgramSteps),
                    .schedule = session.schedule};
  const sim::runtime::Descriptor file(checked(memfd_create("findings", MFD_CLOEXEC), "memfd"));
  checked(write(file.get(), &setup, sizeof setup), "write");
  sim::runtime::ChildProcess program({.command = job.at("command").get<std::vector<std::string>>(),
                                      .descriptors = {{file.get(), kProgramFile}}});
  nlohmann::json result;
  result["exit_code"] = program.wait().code;
  result["findings"] = findings_in(file.get(), setup, judge::OpenMpFindings(session));
  result["launches"] = nlohmann::json::array();
  sim::runtime::write_json(job.at("result"), result);
}

}  // namespace
}  // namespace warplab::openmp

int main(int count, char** arguments) try {
  if (count != 2) {
    std::cerr << "usage: warplab-openmp JOB.json\n";
    return 2;
  }
  warplab::openmp::run_job(nlohmann::json::parse(std::ifstream(arguments[1])));
  return 0;
} catch (const std::exception& error) {
  std::cerr << "warplab-openmp: " << error.what() << '\n';
  return 3;
}
