#include "simulator/libraries/mpi/client/rank.h"

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <mutex>
#include <numeric>

#include "simulator/libraries/mpi/client/transfer.h"

namespace warplab::sim::libraries::mpi {
namespace {

enum class Stage { NotStarted, Running, Finalized };

Stage stage = Stage::NotStarted;
bool errors_return = false;
int thread_level = MPI_THREAD_SINGLE;
thread_local const char* function_in_hand = "";

[[noreturn]] void end_job(int code) {
  std::fflush(nullptr);
  if (stage == Stage::Running) Call(protocol::kRankRequest, Act::Abort).send();
  _exit(code);
}

int attempt(const char* function, const std::function<void()>& body) {
  static std::recursive_mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  function_in_hand = function;
  try {
    body();
    return MPI_SUCCESS;
  } catch (const Failed& failed) {
    if (!errors_return) end_job(1);
    return failed.code;
  }
}

void start() {
  if (stage != Stage::NotStarted) fail(MPI_ERR_OTHER, "is called twice", "Call it once only.");
  Call join(protocol::kRankRequest, Act::Join);
  join.send();
  const int rank = join.value<int>(0);
  std::vector<int> everyone(join.value<int>(1));
  std::iota(everyone.begin(), everyone.end(), 0);
  communicators().add({0, everyone, rank});
  communicators().add({1, {rank}, 0});
  // As under mpirun, only the first rank reads the input.
  if (rank != 0 && std::freopen("/dev/null", "r", stdin) == nullptr) std::clearerr(stdin);
  stage = Stage::Running;
}

int give_words(const char* function, std::string_view words, char* out, int* length) {
  return attempt(function, [&] {
    result_at(out);
    out[result_at(length) = static_cast<int>(words.copy(out, words.size()))] = 0;
  });
}

template <class T>
int give(const char* function, T* out, T value) {
  return attempt(function, [&] { result_at(out) = value; });
}

}  // namespace

int guarded(const char* function, const std::function<void()>& body) {
  return attempt(function, [&] {
    if (stage == Stage::Running) return body();
    fail(MPI_ERR_OTHER,
         stage == Stage::NotStarted ? "is called before MPI_Init" : "is called after MPI_Finalize",
         "Make every MPI call between MPI_Init and MPI_Finalize.");
  });
}

const char* current_function() { return function_in_hand; }

void fail(int code, const std::string& problem, const std::string& advice) {
  report(Kind::InvalidCall, errors_return ? Gravity::ErrorUnlessChecked : Gravity::Error,
         text(function_in_hand, ' ', problem),
         errors_return ? "The call fails." : "The call fails, and that ends every rank.", advice);
  throw Failed{code};
}

void require_count(int count) {
  if (count >= 0) return;
  fail(MPI_ERR_COUNT, text("is given a count of ", count), "A count cannot be negative.");
}

extern "C" {

int MPI_Init(int*, char***) { return attempt(__func__, start); }

// A rank that waits holds up all of its threads' calls, so they may not call MPI at one time.
int MPI_Init_thread(int*, char***, int required, int* provided) {
  return attempt(__func__, [&] {
    start();
    result_at(provided) = thread_level = std::min<int>(required, MPI_THREAD_SERIALIZED);
  });
}

int MPI_Finalize() {
  return guarded(__func__, [] {
    Communicator world = communicators()[MPI_COMM_WORLD];
    world.context = kFinalContext;
    finish(Collective(world).start());
    stage = Stage::Finalized;
  });
}

int MPI_Abort(MPI_Comm, int code) {
  std::fflush(nullptr);
  const int rank = stage == Stage::NotStarted ? 0 : communicators()[MPI_COMM_WORLD].rank;
  std::fprintf(stderr, "Rank %d called MPI_Abort with code %d, which ends every rank.\n", rank,
               code);
  end_job(code);
}

int MPI_Query_thread(int* provided) { return give(__func__, provided, thread_level); }
int MPI_Initialized(int* flag) { return give(__func__, flag, stage != Stage::NotStarted ? 1 : 0); }
int MPI_Finalized(int* flag) { return give(__func__, flag, stage == Stage::Finalized ? 1 : 0); }
int MPI_Error_class(int code, int* error_class) { return give(__func__, error_class, code); }
int MPIX_Query_cuda_support() { return 1; }

// Hints change nothing.
int MPI_Info_create(MPI_Info* info) { return give<int>(__func__, info, MPI_INFO_NULL - 1); }
int MPI_Info_set(MPI_Info, const char*, const char*) { return MPI_SUCCESS; }
int MPI_Info_free(MPI_Info* info) { return give<int>(__func__, info, MPI_INFO_NULL); }

double MPI_Wtick() { return 1e-9; }
double MPI_Wtime() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

int MPI_Get_version(int* version, int* subversion) {
  return give(__func__, version, MPI_VERSION) | give(__func__, subversion, MPI_SUBVERSION);
}

int MPI_Get_processor_name(char* name, int* length) {
  return give_words(__func__, "warplab", name, length);
}

int MPI_Get_library_version(char* version, int* length) {
  return give_words(__func__, "Warplab's simulated MPI", version, length);
}

int MPI_Error_string(int code, char* words, int* length) {
  constexpr std::string_view kMeanings[] = {
      "no error",          "invalid buffer",       "invalid count",     "invalid datatype",
      "invalid tag",       "invalid communicator", "invalid rank",      "invalid request",
      "invalid root",      "invalid group",        "invalid operation", "invalid topology",
      "invalid dimension", "invalid argument",     "unknown error",     "message truncated",
      "other error"};
  const bool is_known = code >= 0 && code <= MPI_ERR_OTHER;
  return give_words(__func__, kMeanings[is_known ? code : MPI_ERR_UNKNOWN], words, length);
}

// One setting serves all of a rank's communicators.
int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler) {
  return guarded(__func__, [&] {
    communicators()[comm];
    errors_return = handler == MPI_ERRORS_RETURN;
  });
}

}  // extern "C"
}  // namespace warplab::sim::libraries::mpi
