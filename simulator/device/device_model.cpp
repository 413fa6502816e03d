#include "simulator/device/device_model.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace warplab::sim {
namespace {

constexpr DeviceModel kDevices[] = {
#include "simulator/device/device_rows.inc"
};

}  // namespace

const DeviceModel& default_device() { return kDevices[0]; }

const DeviceModel& device_named(std::string_view id) {
  const auto* const found = std::ranges::find(kDevices, id, &DeviceModel::id);
  if (found != std::end(kDevices)) return *found;
  throw std::invalid_argument("no device is called " + std::string(id));
}

}  // namespace warplab::sim
