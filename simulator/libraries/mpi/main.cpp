// warplab-mpi JOB.json: as warplab-sim, for a program that runs as several ranks.
#include <nlohmann/json.hpp>

#include "simulator/libraries/mpi/world.h"

int main(int count, char** arguments) {
  return warplab::sim::runtime::run_job(count, arguments, [](const nlohmann::json& job) {
    return warplab::sim::libraries::mpi::World(job).run();
  });
}
