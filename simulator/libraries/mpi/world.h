// Runs the ranks of one job. Each is a process with a session of its own.
//
// Only one rank runs at a time, until it must wait for another, and they take turns in a fixed
// order. So a run repeats exactly, and when no rank can have a turn, that is a deadlock.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "simulator/libraries/mpi/exchange.h"
#include "simulator/runtime/job.h"

namespace warplab::sim::libraries::mpi {

class World {
 public:
  explicit World(const nlohmann::json& job);

  nlohmann::json run();

 private:
  struct Rank {
    std::unique_ptr<runtime::ProgramRun> program;  // null until its first turn
    runtime::State* state = nullptr;               // null until it has called MPI_Init
    Locate init;
    std::map<PostId, SharedPost> posts;  // that it has not taken
    bool is_finalized = false, has_ended = false;

    // What it last gave up its turn for.
    std::vector<SharedPost> awaited;
    bool only_polls = false;
    std::string function;
    Locate where;

    bool has_what_it_awaits() const;
  };

  std::optional<int> next_turn() const;
  void give_turn(int number);
  void note_end(Rank& rank);
  bool break_standstill();
  std::vector<Standstill> standstill() const;
  void report_leftovers();

  // The requests of the rank whose turn it is.
  void serve(runtime::State& state);
  void post(runtime::State& state, Rank& rank);
  void await(runtime::State& state, Rank& rank);
  void take(runtime::State& state, Rank& rank);

  const nlohmann::json& job_;
  std::vector<Rank> ranks_;
  Report report_;
  Exchange exchange_{report_};
  int turn_ = 0, first_in_line_ = 0;
  bool turn_is_over_ = false, is_stopped_ = false;
  int exit_code_ = 0;
  int launches_ = 0;  // they are numbered through all ranks
  PostId last_post_ = 0;
  int fruitless_polls_ = 0;
};

}  // namespace warplab::sim::libraries::mpi
