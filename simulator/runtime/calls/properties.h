// The modelled device, as cudaGetDeviceProperties and cudaDeviceGetAttribute describe it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "simulator/device/device_model.h"

namespace warplab::sim::runtime {

// The bytes of a cudaDeviceProp, as far as toolkits 12 and 13 both declare it.
std::string device_properties(const DeviceModel& device, int number, bool for_cuda_12);

// Nothing when there is no such cudaDeviceAttr.
std::optional<int> device_attribute(const DeviceModel& device, int number, std::uint64_t attribute);

}  // namespace warplab::sim::runtime
