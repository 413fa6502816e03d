// Everything that a session knows. The handlers in calls/ and the checks in checks/ work on it.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "simulator/engine/device.h"
#include "simulator/runtime/activity/journal.h"
#include "simulator/runtime/queue/pending_work.h"
#include "simulator/runtime/state/arrays.h"
#include "simulator/runtime/state/cuda_arrays.h"
#include "simulator/runtime/state/options.h"

namespace warplab::sim::runtime {

// Thrown by a handler to fail its call.
struct CallFailed {
  ErrorCode error;
  Finding finding;
};

// Thrown to end the program, when going on would mean running it wrongly.
struct Stop {
  Finding finding;
};

// Gives the next thing that the program must do for the current call, until there is nothing left.
// The argument says whether the last one succeeded.
using HostRequests = std::function<std::optional<protocol::HostRequest>(bool)>;

// The call being served.
struct CurrentCall {
  protocol::Request request;
  std::string payload;
  CallRecord record;
  bool traced = false;
  double began_at = 0;  // in estimated seconds
  protocol::Reply reply;
  std::deque<HostRequests> host_requests;

  std::uint64_t argument(int index) const { return request.arguments.at(index); }
  // Bytes that the payload lacks are zero.
  template <class T>
  T payload_as() const {
    T value{};
    payload.copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  bool is_async() const { return record.name.ends_with("Async"); }
};

struct RegisteredKernel {
  const Kernel* kernel = nullptr;
  int registers = 0;
  std::uint64_t max_dynamic_shared_bytes = 0;
  int spill_bytes = 0;
  Dim3 required_cluster{0, 0, 0};  // from cudaFuncSetAttribute
  bool allows_large_clusters = false;

  // The shape that every launch of it has.
  std::optional<Dim3> fixed_cluster() const {
    return required_cluster.volume() != 0 ? required_cluster : kernel->cluster;
  }

  std::optional<Dim3> cluster_of(const protocol::KernelLaunch& launch) const {
    return launch.cluster != Dim3{0, 0, 0} ? launch.cluster : fixed_cluster();
  }

  std::uint32_t most_blocks_in_cluster() const { return allows_large_clusters ? 16 : 8; }
};

// What kernels have printed, which the host sees when it next waits.
struct KernelOutput {
  std::string standard, error;
  Site site = kUnknownSite;  // of the first launch that printed any of it
};

struct QueuedCall {
  Ticket ticket;
  Site site = kUnknownSite;
};

struct State {
  explicit State(SessionOptions given)
      : options(std::move(given)),
        executable(options.executable),
        sites(executable, options.device.library_dirs),
        device(options.device, device_report),
        arrays(device.memory(), link, sites),
        pending(streams, link) {}

  SessionOptions options;
  ProgramLink link;
  HostBinary executable;
  Sites sites;
  Report device_report;  // moved to the journal after each launch
  Device device;
  Arrays arrays;
  CudaArrays cuda_arrays;
  Streams streams;
  PendingWork pending;
  Journal journal;
  CurrentCall call;

  int toolkit = 13000;
  std::string module_text;  // of the module being received
  std::uint64_t module_bytes = 0;
  std::vector<ModuleId> modules;
  std::map<Address, RegisteredKernel> kernels;  // by the host's stub
  std::map<Address, Address> symbols;           // from the host's stand-in to the variable

  std::vector<Observer*> observers;
  BlockOrder block_order = BlockOrder::Ascending;
  Schedule schedule = options.schedule;
  std::uint64_t schedule_seed = 0;
  bool skips_kernels = false;
  std::optional<int> calls_before_failure;
  std::uint64_t device_flags = 0, cache_config = 0;
  std::map<std::uint64_t, std::uint64_t> limits;  // those that the program has set

  std::optional<QueuedCall> last_queued;     // of kernels and asynchronous copies
  std::set<std::uint64_t> found_unfinished;  // streams and events, by their latest query

  KernelOutput output;
  ErrorCode sticky_error = kSuccess;
  std::optional<Kind> stopped;
  bool crash_reported = false;
  bool closed = false;
  bool dismissed = false;  // the program is to exit, though nothing is wrong with it
  int launches_run = 0;
  std::uint64_t calls_made = 0;
  std::uint64_t steps_taken = 0;  // by the host, over harmless bytes of protected pages

  const DeviceModel& model() const { return options.device.model; }
  Memory& memory() { return device.memory(); }

  // The user's line of the current call.
  SourceLocation here() { return sites.line_of(call.record.site); }

  void collect_device_findings() {
    for (Finding& finding : device_report.findings()) journal.add(std::move(finding));
    device_report.clear();
  }
};

}  // namespace warplab::sim::runtime
