// The limits and sizes that are the same on every card that CUDA supports.
#pragma once

#include <cstdint>

#include "simulator/device/lanes.h"

namespace warplab::sim {

constexpr int kMaxThreadsPerBlock = 1024;
constexpr int kMaxWarpsPerBlock = kMaxThreadsPerBlock / kWarpSize;
constexpr int kWarpgroupThreads = 4 * kWarpSize;
constexpr int kNamedBarriers = 16;
constexpr Dim3 kMaxBlock{1024, 1024, 64};
constexpr Dim3 kMaxGrid{0x7fffffff, 65535, 65535};

constexpr int kSharedBytesPerBlock = 48 << 10;  // a kernel may ask for more
constexpr int kConstantBytes = 64 << 10;
constexpr std::uint64_t kPitchAlignment = 512;

constexpr std::uint32_t kSectorBytes = 32;
constexpr std::uint32_t kLineBytes = 128;
constexpr std::uint32_t kBanks = 32;

}  // namespace warplab::sim
