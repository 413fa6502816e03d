#include "simulator/runtime/calls/calls.h"

#include <algorithm>
#include <unordered_map>

namespace warplab::sim::runtime {

const std::vector<Handler>& all_handlers() {
  static const auto handlers = [] {
    std::vector<Handler> all;
    for (const auto table : {program_handlers(), device_handlers(), memory_handlers(),
                             copy_handlers(), kernel_handlers(), stream_handlers(),
                             tensor_map_handlers(), texture_handlers(), library_handlers()}) {
      all.insert(all.end(), table.begin(), table.end());
    }
    return all;
  }();
  return handlers;
}

const Handler* find_handler(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Handler*> all;
    for (const Handler& handler : all_handlers()) all[handler.name] = &handler;
    return all;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

void reply_with_bytes(State& state, std::span<const std::byte> bytes) {
  bytes = bytes.first(std::min<std::size_t>(bytes.size(), protocol::kStagingBytes));
  std::ranges::copy(bytes, state.link.staging().begin());
  state.call.reply.payload_bytes = bytes.size();
}

}  // namespace warplab::sim::runtime
