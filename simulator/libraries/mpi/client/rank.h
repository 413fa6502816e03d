// MPI inside one rank's process: what every function of it does first and last, and its handles.
#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "simulator/libraries/calling.h"
#include "simulator/libraries/include/mpi.h"
#include "simulator/libraries/mpi/messages.h"
#include "simulator/report/text.h"

namespace warplab::sim::libraries::mpi {

// Runs the body of an MPI function, and returns its error code. Normally an error ends the job.
int guarded(const char* function, const std::function<void()>& body);
const char* current_function();

// Thrown to end the current function, once its finding has been reported.
struct Failed {
  int code;
};

// `problem` follows the function's name.
[[noreturn]] void fail(int code, const std::string& problem, const std::string& advice);
void require_count(int count);

template <class T>
T& result_at(T* pointer) {
  if (pointer != nullptr) return *pointer;
  fail(MPI_ERR_ARG, "is given a null pointer", "Pass the address of a variable.");
}

// The objects of one kind. No number is used twice, so a freed one is known as such.
template <class T>
class Handles {
 public:
  Handles(int null, int error, const char* noun) : null_(null), error_(error), noun_(noun) {}

  int add(T object) {
    objects_.emplace(null_ + ++made_, std::move(object));
    return null_ + made_;
  }

  T& operator[](int handle) {
    if (const auto found = objects_.find(handle); found != objects_.end()) return found->second;
    const bool was_freed = handle > null_ && handle <= null_ + made_;
    if (handle == null_ || was_freed) {
      fail(error_, text("is given a ", was_freed ? "freed " : "null ", noun_),
           "Use it only between its making and its freeing, in the ranks that it was made for.");
    }
    fail(error_, text("is given something else where its ", noun_, " belongs"),
         "Check the order of the arguments, and that each has been set.");
  }

  void free(int* handle) {
    (*this)[result_at(handle)];
    objects_.erase(std::exchange(*handle, null_));
  }

 private:
  int null_, error_, made_ = 0;
  const char* noun_;
  std::map<int, T> objects_;
};

struct Communicator {
  int context = 0;
  std::vector<int> members;  // their ranks in the world
  int rank = 0;
  bool is_grid = false;
  std::vector<int> sizes, periodic;  // of the grid

  int size() const { return static_cast<int>(members.size()); }
  // Fails unless there is such a rank. `role` is its place among the arguments: "root".
  int world_rank(int rank, const char* role) const;
};

Handles<Communicator>& communicators();

// Collective. The ranks that give one colour get one communicator, in the order of their keys.
MPI_Comm split(const Communicator& from, int colour, int key);

}  // namespace warplab::sim::libraries::mpi
