// warplab-sim JOB.json: runs one program on the simulator. See docs/judge-protocol.md.
#include <nlohmann/json.hpp>

#include "simulator/runtime/job.h"

int main(int count, char** arguments) {
  return warplab::sim::runtime::run_job(count, arguments, [](const nlohmann::json& job) {
    warplab::sim::runtime::ProgramRun program(job);
    program.serve();
    return program.take_result();
  });
}
