// Makes one result of those of all the ranks.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "simulator/report/finding.h"

namespace warplab::sim::libraries::mpi {

// `shared` are the findings that belong to no one rank.
nlohmann::json merged(const std::vector<nlohmann::json>& results,
                      const std::vector<Finding>& shared, int exit_code);

}  // namespace warplab::sim::libraries::mpi
