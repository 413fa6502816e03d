// One program of a job, from its start to its part of the result. See docs/judge-protocol.md.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "simulator/debug/recorder.h"
#include "simulator/runtime/activity/write_maps.h"
#include "simulator/runtime/session.h"

namespace warplab::sim::runtime {

class ProgramRun {
 public:
  // Starts the program.
  explicit ProgramRun(const nlohmann::json& job);

  // Answers its calls until it has ended, or until `pauses` says so after a call. True if it ended.
  bool serve(const std::function<bool()>& pauses = {});

  // Ends the program, which is then no crash of its own.
  void kill();

  Session& session() { return session_; }
  int exit_code() { return program_.wait().code; }
  nlohmann::json take_result();

 private:
  WriteMaps writes_;
  std::optional<debug::Recorder> recorder_;
  Session session_;
  ChildProcess program_;
  bool tells_launches_;  // a profile must not offer itself
};

// A supervisor's `main`: reads the job that the command line names, and writes what `run` returns.
int run_job(int count, char** arguments, nlohmann::json (*run)(const nlohmann::json& job));

}  // namespace warplab::sim::runtime
