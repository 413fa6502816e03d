#include "simulator/runtime/work/waiting.h"

#include <utility>

namespace warplab::sim::runtime {

namespace {

HostRequests print(ProgramLink& link, protocol::Task task, std::string words) {
  return [&link, task, words = std::move(words),
          sent = std::size_t{0}](bool) mutable -> std::optional<protocol::HostRequest> {
    if (sent == words.size()) return std::nullopt;
    const std::size_t size =
        words.copy(reinterpret_cast<char*>(link.staging().data()), link.staging().size(), sent);
    sent += size;
    return protocol::HostRequest{.task = task, .width = size};
  };
}

}  // namespace

void wait_for_device(State& state) {
  state.streams.synchronize_device(state.call.record.device);
  deliver_output(state);
}

void wait_for_stream(State& state) {
  if (state.call.is_held) return;
  state.streams.synchronize(state.call.record.stream);
  deliver_output(state);
}

void deliver_output(State& state) {
  if (state.output.standard.empty() && state.output.error.empty()) return;
  KernelOutput output = std::exchange(state.output, {});
  state.call.host_requests.push_back(
      print(state.link, protocol::Task::Print, std::move(output.standard)));
  state.call.host_requests.push_back(
      print(state.link, protocol::Task::PrintError, std::move(output.error)));
}

}  // namespace warplab::sim::runtime
