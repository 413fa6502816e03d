// What each of a session's devices has of its own, apart from its arrays and streams.
#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "simulator/decode/kernel.h"
#include "simulator/memory/allocation.h"
#include "simulator/runtime/activity/records.h"
#include "simulator/runtime/protocol/protocol.h"

namespace warplab::sim::runtime {

using DeviceSet = std::bitset<kMostDevices>;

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

// One thing that the program registered as it started. Each device loads them all when it is first
// used, which gives it variables of its own.
struct Definition {
  enum class Kind { Module, Kernel, Variable, ManagedVariable };

  Kind kind = Kind::Module;
  std::uint64_t module = 0;
  Address on_host = 0;  // the stub or the stand-in
  std::string text;     // the PTX, or the symbol
};

struct Gpu {
  std::size_t definitions_loaded = 0;
  std::vector<ModuleId> modules;
  std::map<Address, RegisteredKernel> kernels;  // by the host's stub
  std::map<Address, Address> symbols;           // from the host's stand-in to the variable
  DeviceSet peers;                              // whose memory its kernels may use
  std::optional<std::size_t> pool;              // if not its default one
};

// Of cudaMallocAsync. The first ones are the devices' defaults.
struct MemoryPool {
  int device = 0;
  bool is_destroyed = false;
  DeviceSet guests;
  std::array<std::uint64_t, 4> settings{1, 1, 1, 0};  // three kinds of reuse, release threshold
  std::uint64_t used_bytes = 0, most_used_bytes = 0;
};

}  // namespace warplab::sim::runtime
