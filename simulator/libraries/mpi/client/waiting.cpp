// Requests: the transfers that a program starts in one call, and waits for in another.
#include "simulator/libraries/mpi/client/transfer.h"

namespace warplab::sim::libraries::mpi {
namespace {

struct Request {
  std::optional<Transfer> active;
  std::function<Transfer()> start;  // of a persistent one
};

Handles<Request>& requests() {
  static auto& all = *new Handles<Request>(MPI_REQUEST_NULL, MPI_ERR_REQUEST, "request");
  return all;
}

const Transfer* active(MPI_Request handle) {
  if (handle == MPI_REQUEST_NULL) return nullptr;
  const Request& request = requests()[handle];
  return request.active ? &*request.active : nullptr;
}

void wait_for(MPI_Request* handle, MPI_Status* status) {
  if (status != MPI_STATUS_IGNORE) *status = {MPI_ANY_SOURCE, MPI_ANY_TAG};
  if (active(result_at(handle)) == nullptr) return;
  Request& request = requests()[*handle];
  const Transfer transfer = *std::exchange(request.active, std::nullopt);
  if (!request.start) requests().free(handle);
  finish(transfer, status);
}

void wait_for_all(int count, MPI_Request* handles, MPI_Status* statuses) {
  require_count(count);
  for (int at = 0; at < count; ++at) {
    wait_for(&handles[at], statuses != MPI_STATUSES_IGNORE ? &statuses[at] : MPI_STATUS_IGNORE);
  }
}

// False if it only polls, and none is complete. The index is MPI_UNDEFINED if none is active.
bool wait_for_any(int count, MPI_Request* handles, bool only_polls, int& index,
                  MPI_Status* status) {
  std::vector<PostId> ids;
  std::vector<int> indices;
  for (int at = 0; at < count; ++at) {
    if (const Transfer* transfer = active(handles[at])) {
      ids.push_back(transfer->id);
      indices.push_back(at);
    }
  }
  index = MPI_UNDEFINED;
  if (ids.empty()) return true;
  const std::optional<std::size_t> complete = await_any(ids, only_polls);
  if (complete) wait_for(&handles[index = indices[*complete]], status);
  return complete.has_value();
}

void start_request(MPI_Request handle) {
  Request& request = requests()[handle];
  if (!request.start || request.active) {
    fail(MPI_ERR_REQUEST, "is given a request that has been started already",
         "Make it with MPI_Send_init or MPI_Recv_init, and wait for it before each new start.");
  }
  request.active = request.start();
}

}  // namespace

MPI_Request request_for(Transfer transfer) { return requests().add({std::move(transfer)}); }
MPI_Request request_for(std::function<Transfer()> start) {
  return requests().add({std::nullopt, std::move(start)});
}

extern "C" {

int MPI_Start(MPI_Request* request) {
  return guarded(__func__, [&] { start_request(result_at(request)); });
}

int MPI_Startall(int count, MPI_Request requests[]) {
  return guarded(__func__, [&] {
    for (int at = 0; at < count; ++at) start_request(requests[at]);
  });
}

int MPI_Wait(MPI_Request* request, MPI_Status* status) {
  return guarded(__func__, [&] { wait_for(request, status); });
}

int MPI_Waitall(int count, MPI_Request requests[], MPI_Status statuses[]) {
  return guarded(__func__, [&] { wait_for_all(count, requests, statuses); });
}

int MPI_Waitany(int count, MPI_Request requests[], int* index, MPI_Status* status) {
  return guarded(__func__, [&] { wait_for_any(count, requests, false, result_at(index), status); });
}

int MPI_Waitsome(int count, MPI_Request requests[], int* done, int indices[],
                 MPI_Status statuses[]) {
  return guarded(__func__, [&] {
    int index = 0;
    wait_for_any(count, requests, false, index, statuses);
    result_at(done) = index == MPI_UNDEFINED ? MPI_UNDEFINED : 1;
    if (index != MPI_UNDEFINED) result_at(indices) = index;
  });
}

int MPI_Test(MPI_Request* request, int* flag, MPI_Status* status) {
  return guarded(__func__, [&] {
    int index = 0;
    result_at(flag) = wait_for_any(1, &result_at(request), true, index, status) ? 1 : 0;
  });
}

int MPI_Testany(int count, MPI_Request requests[], int* index, int* flag, MPI_Status* status) {
  return guarded(__func__, [&] {
    result_at(flag) = wait_for_any(count, requests, true, result_at(index), status) ? 1 : 0;
  });
}

int MPI_Testall(int count, MPI_Request requests[], int* flag, MPI_Status statuses[]) {
  return guarded(__func__, [&] {
    result_at(flag) = 0;
    for (int at = 0; at < count; ++at) {
      const Transfer* transfer = active(requests[at]);
      if (transfer != nullptr && !await_any({transfer->id}, true)) return;
    }
    wait_for_all(count, requests, statuses);
    *flag = 1;
  });
}

int MPI_Request_free(MPI_Request* request) {
  return guarded(__func__, [&] {
    if (const Transfer* transfer = active(result_at(request))) {
      if (transfer->capacity != 0) refuse("MPI_Request_free on a receive that is under way");
      detach(transfer->id);
    }
    requests().free(request);
  });
}

}  // extern "C"
}  // namespace warplab::sim::libraries::mpi
