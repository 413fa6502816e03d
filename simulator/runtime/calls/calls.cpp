#include "simulator/runtime/calls/calls.h"

#include <algorithm>
#include <unordered_map>

#include "simulator/runtime/checks/checks.h"
#include "simulator/runtime/work/capture.h"

namespace warplab::sim::runtime {

const std::vector<Handler>& all_handlers() {
  static const auto handlers = [] {
    std::vector<Handler> all;
    for (const auto table :
         {program_handlers(), device_handlers(), memory_handlers(), copy_handlers(),
          kernel_handlers(), stream_handlers(), pool_handlers(), capture_handlers(),
          graph_handlers(), graph_node_handlers(), graph_exec_handlers(), range_handlers(),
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

void queue(State& state, decltype(Work::what) what) {
  const NodeType type = node_type_of(what);
  if (type == NodeType::Kernel) checks::require_own_stream(state);
  Work work{state.call.record.stream, state.call.record.site, std::move(what)};
  if (!is_for_graph(state)) return run(state, work);
  hold(state, {.type = type, .work = std::move(work)});
}

void name_call(State& state, std::string_view name) {
  constexpr std::size_t kMostNames = 1 << 18, kLongestName = 63;
  name = name.substr(0, std::min(name.find('\0'), kLongestName));
  if (state.names.size() < kMostNames) state.call.record.name = state.keep(name);
}

HostThread& thread_of_call(State& state) {
  constexpr std::size_t kMostThreads = 1 << 16;
  // The oldest have ended long ago.
  if (state.threads.size() > kMostThreads) state.threads.erase(std::next(state.threads.begin()));
  return state.threads[state.call.request.thread];
}

void reply_with_bytes(State& state, std::span<const std::byte> bytes) {
  bytes = bytes.first(std::min<std::size_t>(bytes.size(), protocol::kStagingBytes));
  std::ranges::copy(bytes, state.link.staging().begin());
  state.call.reply.payload_bytes = bytes.size();
}

}  // namespace warplab::sim::runtime
