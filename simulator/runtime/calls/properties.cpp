#include "simulator/runtime/calls/properties.h"

#include <vector>

#include "simulator/device/limits.h"

namespace warplab::sim::runtime {
namespace {

enum class Layout { Int, Size, IntInCuda12 };

struct Property {
  int attribute;  // its cudaDeviceAttr, or 0
  std::int64_t value;
  Layout layout = Layout::Int;
  int repeats = 1;
};

constexpr Layout kSize = Layout::Size;
constexpr Layout kDropped = Layout::IntInCuda12;

// In the order of cudaDeviceProp's members, after the name and the identifiers.
std::vector<Property> properties_of(const DeviceModel& device, int number) {
  return {
      {0, static_cast<std::int64_t>(device.memory_bytes), kSize},
      {8, kSharedBytesPerBlock, kSize},
      {12, device.registers_per_multiprocessor},  // regsPerBlock
      {10, kWarpSize},
      {11, INT32_MAX, kSize},  // memPitch
      {1, kMaxThreadsPerBlock},
      {2, kMaxBlock.x},
      {3, kMaxBlock.y},
      {4, kMaxBlock.z},
      {5, kMaxGrid.x},
      {6, kMaxGrid.y},
      {7, kMaxGrid.z},
      {13, device.clock_kilohertz, kDropped},
      {9, kConstantBytes, kSize},
      {75, device.arch / 10},
      {76, device.arch % 10},
      {14, kPitchAlignment, kSize},  // textureAlignment
      {51, 32, kSize},               // texturePitchAlignment
      {15, 1, kDropped},             // deviceOverlap
      {16, device.multiprocessors},
      {17, 0, kDropped},  // kernelExecTimeoutEnabled
      {18, 0},            // integrated
      {19, 1},            // canMapHostMemory
      {20, 0, kDropped},  // computeMode
      // The largest textures and surfaces.
      // clang-format off
      {21, 131072}, {77, 32768}, {69, 1 << 28, kDropped}, {22, 131072}, {23, 65536},
      {73, 32768}, {74, 32768}, {70, 131072}, {71, 65000}, {72, 2097120},
      {45, 32768}, {46, 32768}, {24, 16384}, {25, 16384}, {26, 16384},
      {47, 8192}, {48, 8192}, {49, 32768}, {52, 32768}, {42, 32768},
      {43, 2048}, {27, 32768}, {28, 32768}, {29, 2048}, {53, 32768},
      {54, 2046}, {55, 32768}, {56, 131072}, {57, 65536}, {58, 16384},
      {59, 16384}, {60, 16384}, {61, 32768}, {62, 2048}, {63, 32768},
      {64, 32768}, {65, 2048}, {66, 32768}, {67, 32768}, {68, 2046},
      // clang-format on
      {30, kPitchAlignment, kSize},  // surfaceAlignment
      {31, 1},                       // concurrentKernels
      {32, 1},                       // ECCEnabled
      {33, number + 1},              // pciBusID
      {0, 0, Layout::Int, 3},        // the other PCI identifiers, tccDriver
      {40, device.copy_engines},
      {41, 1},  // unifiedAddressing
      {36, device.memory_clock_kilohertz, kDropped},
      {37, device.memory_bus_bits},
      {38, device.l2_bytes},
      {108, 0},  // persistingL2CacheMaxSize
      {39, device.threads_per_multiprocessor},
      {78, 1},  // streamPrioritiesSupported
      {79, 1},  // globalL1CacheSupported
      {80, 1},  // localL1CacheSupported
      {81, device.shared_bytes_per_multiprocessor, kSize},
      {82, device.registers_per_multiprocessor},
      {83, 1},                 // managedMemory
      {0, 0, Layout::Int, 3},  // multi-GPU boards, hostNativeAtomicSupported
      {87, device.floats_per_double, kDropped},
      {88, 0},                                            // pageableMemoryAccess
      {89, 1},                                            // concurrentManagedAccess
      {90, 1},                                            // computePreemptionSupported
      {91, 1},                                            // canUseHostPointerForRegisteredMem
      {95, 1},                                            // cooperativeLaunch
      {96, 0, kDropped},                                  // cooperativeMultiDeviceLaunch
      {97, device.most_shared_bytes_per_block(), kSize},  // sharedMemPerBlockOptin
      {0, 0, Layout::Int, 2},                             // host page tables, direct managed access
      {106, device.blocks_per_multiprocessor},
      {109, 0},  // accessPolicyMaxWindowSize
      {111, device.reserved_shared_bytes, kSize},
      {99, 1},                   // hostRegisterSupported
      {0, 0, Layout::Int, 3},    // sparse arrays, read-only registration, semaphores
      {115, 1},                  // memoryPoolsSupported
      {0, 0, Layout::Int, 6},    // RDMA, sharing pools, deferred mapping and IPC
      {120, device.arch >= 90},  // clusterLaunch
      {0, 0, Layout::Int, 57},   // NUMA and reserved members
  };
}

template <class T>
void append_member(std::string& bytes, std::uint64_t value) {
  const auto member = static_cast<T>(value);
  bytes.resize((bytes.size() + sizeof(T) - 1) / sizeof(T) * sizeof(T));
  bytes.append(reinterpret_cast<const char*>(&member), sizeof member);
}

}  // namespace

std::string device_properties(const DeviceModel& device, int number, bool for_cuda_12) {
  constexpr std::size_t kNameAndIdentifiers = 256 + 16 + 8 + 4;
  std::string bytes(device.reported_name);
  bytes.resize(kNameAndIdentifiers);
  bytes[256] = static_cast<char>(number + 1);  // so that the UUIDs differ
  for (const Property& property : properties_of(device, number)) {
    if (property.layout == kSize) {
      append_member<std::size_t>(bytes, property.value);
    } else if (property.layout == Layout::Int || for_cuda_12) {
      for (int copy = 0; copy < property.repeats; ++copy) append_member<int>(bytes, property.value);
    }
  }
  return bytes;
}

std::optional<int> device_attribute(const DeviceModel& device, int number,
                                    std::uint64_t attribute) {
  constexpr std::uint64_t kPastLastAttribute = 160;
  if (attribute == 0 || attribute >= kPastLastAttribute) return std::nullopt;
  for (const Property& property : properties_of(device, number)) {
    if (property.attribute == static_cast<int>(attribute)) return static_cast<int>(property.value);
  }
  return 0;
}

}  // namespace warplab::sim::runtime
