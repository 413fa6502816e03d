// warplab-sim JOB.json: runs one program on the simulator. See docs/judge-protocol.md.
#include <poll.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "simulator/runtime/activity/write_maps.h"
#include "simulator/runtime/json.h"
#include "simulator/runtime/recording_json.h"

namespace warplab::sim::runtime {
namespace {

auto progress_printer() {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds kQuiet{3};
  return [kQuiet, last = Clock::now()](const LaunchProgress& at) mutable {
    if (Clock::now() - last < kQuiet) return;
    last = Clock::now();
    std::cerr << "Simulating " << at.kernel << ": " << at.finished_blocks << " of " << at.blocks
              << " blocks done\n";
  };
}

void serve_until_exit(Session& session, ChildProcess& program) {
  pollfd watched[] = {{session.socket(), POLLIN}, {program.exit_descriptor(), POLLIN}};
  while (watched[1].revents == 0) {
    poll(watched, 2, -1);
    if (watched[0].revents != 0 && session.serve_one() == Served::Closed) return program.kill();
  }
}

void run_job(const nlohmann::json& job) {
  SessionOptions options = session_options_from(job.at("simulator"));
  if (job.value("progress", false)) options.device.on_progress = progress_printer();
  WriteMaps writes;
  std::optional<debug::Recorder> recorder;
  Session session(std::move(options));
  if (job.value("pictures", false)) session.set_observers({&writes});
  if (job.contains("record")) {
    session.set_observers({&recorder.emplace(debug::recording_request_from(job["record"]))});
  }
  ChildProcess program({.command = job.at("command").get<std::vector<std::string>>(),
                        .descriptors = {session.program_socket()}});
  serve_until_exit(session, program);
  const ExitStatus status = program.wait();
  session.program_ended(status);

  const Activity activity = session.take_activity();
  nlohmann::json result;
  result["exit_code"] = status.code;
  result["findings"] = activity.findings;
  result["launches"] = activity.launches;
  result["maps"] = writes.maps();
  result["copies"] = activity.copies;
  result["timeline"] = activity.timeline;
  if (!activity.code.empty()) result["code"] = activity.code;
  if (!activity.listed_calls.empty()) result["calls"] = activity.listed_calls;
  if (recorder) result["recordings"] = recorder->take();
  result["modelled_time"] = activity.modelled_time;
  result["depends_on_schedule"] = activity.depends_on_schedule;
  write_json(job.at("result"), result);
}

}  // namespace
}  // namespace warplab::sim::runtime

int main(int count, char** arguments) try {
  if (count != 2) {
    std::cerr << "usage: warplab-sim JOB.json\n";
    return 2;
  }
  warplab::sim::runtime::run_job(nlohmann::json::parse(std::ifstream(arguments[1])));
  return 0;
} catch (const std::exception& error) {
  std::cerr << "warplab-sim: " << error.what() << '\n';
  return 3;
}
