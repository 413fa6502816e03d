#include "simulator/libraries/mpi/merging.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "simulator/libraries/mpi/wording.h"
#include "simulator/runtime/json.h"

namespace warplab::sim::libraries::mpi {
namespace {

using Json = nlohmann::json;

// The ranks run one program, so most of them make the same mistakes.
Json folded_findings(const std::vector<Json>& results, const std::vector<Finding>& shared,
                     bool names_ranks) {
  std::vector<Json> all;
  for (std::size_t rank = 0; rank < results.size(); ++rank) {
    for (const Json& finding : results[rank]["findings"]) {
      auto same = std::ranges::find_if(all, [&](const Json& other) {
        const auto agree = [&](const char* key) { return other[key] == finding[key]; };
        return agree("kind") && agree("file") && agree("line") && agree("message");
      });
      if (same == all.end()) {
        same = all.insert(same, finding);
      } else {
        (*same)["count"] = (*same)["count"].get<std::uint64_t>() + finding.value("count", 1ULL);
      }
      (*same)["ranks"].push_back(rank);
    }
  }
  for (Json& finding : all) {
    if (!names_ranks) break;
    const std::string said = finding["explanation"];
    finding["explanation"] =
        said + (said.empty() ? "" : " ") + "This happens in " + named_ranks(finding["ranks"]) + '.';
  }
  all.insert(all.end(), shared.begin(), shared.end());
  std::stable_partition(all.begin(), all.end(),
                        [](const Json& each) { return each["severity"] == "error"; });
  return all;
}

Json joined(const std::vector<Json>& results, const char* key) {
  Json all = Json::array();
  for (std::size_t rank = 0; rank < results.size(); ++rank) {
    for (Json item : results[rank].value(key, Json::array())) {
      item["rank"] = rank;
      all.push_back(std::move(item));
    }
  }
  return all;
}

}  // namespace

Json merged(const std::vector<Json>& results, const std::vector<Finding>& shared, int exit_code) {
  Json all = results.front();  // whose timeline stands for them all
  all["exit_code"] = exit_code;
  all["findings"] = folded_findings(results, shared, results.size() > 1);
  for (const char* key : {"launches", "maps", "calls", "recordings"}) {
    if (Json items = joined(results, key); !items.empty()) all[key] = std::move(items);
  }
  std::ranges::stable_sort(all["launches"].get_ref<Json::array_t&>(), {},
                           [](const Json& launch) { return launch.value("number", 0); });
  all["ranks"] = Json::array();
  for (const Json& result : results) {
    all["ranks"].push_back({{"exit_code", result["exit_code"]}, {"timeline", result["timeline"]}});
    if (&result == &results.front()) continue;
    if (result.contains("code")) all["code"].update(result["code"]);
    for (const auto& [name, bytes] : result["copies"].items()) {
      all["copies"][name] = all["copies"][name].get<std::uint64_t>() + bytes.get<std::uint64_t>();
    }
    for (const char* key : {"modelled_time", "depends_on_schedule"}) {
      all[key] = all[key].get<bool>() || result[key].get<bool>();
    }
  }
  return all;
}

}  // namespace warplab::sim::libraries::mpi
