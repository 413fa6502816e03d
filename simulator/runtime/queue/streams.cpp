#include "simulator/runtime/queue/streams.h"

#include <algorithm>

#include "simulator/runtime/queue/durations.h"

namespace warplab::sim::runtime {
namespace {

// With more streams busy than this, all count as finished: that can hide a mistake, never invent
// one, and it keeps every clock small.
constexpr std::size_t kMaxBusyStreams = 256;

bool has_reached(const Streams::Clock& clock, Ticket work) {
  const auto entry = clock.find(work.stream);
  return entry != clock.end() && entry->second >= work.number;
}

void raise_to(double& seconds, double other) { seconds = std::max(seconds, other); }

}  // namespace

StreamId Streams::create_stream(Stream stream) {
  streams_[++last_stream_] = stream;
  return last_stream_;
}

EventId Streams::create_event(bool timed) {
  events_[++last_event_].timed = timed;
  return last_event_;
}

const Streams::Stream* Streams::find_stream(StreamId id) const {
  const auto found = streams_.find(id);
  return found == streams_.end() ? nullptr : &found->second;
}

Streams::Event* Streams::find_event(EventId id) {
  const auto found = events_.find(id);
  return found == events_.end() ? nullptr : &found->second;
}

Ticket Streams::enqueue(StreamId id, Engine engine, double seconds, double share) {
  Clock& clock = take_turn(id);
  clock[id] = ++last_number_;
  Stream& stream = streams_.at(id);
  double& engine_idle_at = engine_idle_at_[engine];
  const double start = std::max(stream.idle_at, engine_idle_at);
  engine_idle_at = start + share * seconds;
  stream.idle_at = start + seconds;
  if (stream.blocking) raise_to(blocking_idle_at_, stream.idle_at);
  raise_to(device_idle_at_, stream.idle_at);
  return {id, last_number_};
}

void Streams::record(Event& event, StreamId id) {
  event.after = take_turn(id);
  event.recorded = true;
  event.seconds = streams_.at(id).idle_at += kEventSeconds;
}

void Streams::wait(StreamId id, const Event& event) {
  join(take_turn(id), event.after);
  raise_to(streams_.at(id).idle_at, event.seconds);
}

void Streams::synchronize() {
  queues_.clear();
  host_reaches({}, device_idle_at_);
}

void Streams::synchronize(StreamId id) {
  if (id == kDefaultStream) take_turn(id);
  const Clock clock = std::move(queues_[id].clock);
  std::erase_if(queues_, [&](const auto& queue) {
    return queue.first == id || (id == kDefaultStream && queue.second.blocking);
  });
  host_reaches(clock, streams_.at(id).idle_at);
}

void Streams::synchronize(const Event& event) { host_reaches(event.after, event.seconds); }

bool Streams::finished(Ticket work) const {
  return work.number <= finished_through_ || has_reached(host_, work);
}

bool Streams::finished(const Event& event) const { return finished(event.after); }

bool Streams::finished(StreamId id) const {
  const auto queue = queues_.find(id);
  return queue == queues_.end() || finished(queue->second.clock);
}

bool Streams::finished(const Clock& clock) const {
  return std::ranges::all_of(clock, [&](const auto& last) {
    return finished(Ticket{last.first, last.second});
  });
}

bool Streams::all_finished() const {
  for (const auto& [id, queue] : queues_) {
    const auto last = queue.clock.find(id);
    if (last != queue.clock.end() && !finished(Ticket{id, last->second})) return false;
  }
  return true;
}

bool Streams::precedes(Ticket earlier, StreamId id) const {
  if (earlier.stream == id || finished(earlier)) return true;
  const auto queue = queues_.find(id);
  return queue != queues_.end() && has_reached(queue->second.clock, earlier);
}

void Streams::reset() {
  synchronize();
  streams_ = {{kDefaultStream, {}}};
  events_.clear();
}

// The default stream waits for every blocking stream, and each of those waits for it.
Streams::Clock& Streams::take_turn(StreamId id) {
  if (queues_.size() + host_.size() > kMaxBusyStreams) synchronize();
  Stream& stream = streams_.at(id);
  Queue& own = queues_[id];
  own.blocking = stream.blocking;
  raise_to(stream.idle_at, host_seconds_);
  if (id == kDefaultStream) {
    for (const auto& [other, queue] : queues_) {
      if (other != id && queue.blocking) join(own.clock, queue.clock);
    }
    raise_to(stream.idle_at, blocking_idle_at_);
  } else if (stream.blocking) {
    const auto shared = queues_.find(kDefaultStream);
    if (shared != queues_.end()) join(own.clock, shared->second.clock);
    raise_to(stream.idle_at, streams_.at(kDefaultStream).idle_at);
  }
  return own.clock;
}

void Streams::join(Clock& clock, const Clock& other) const {
  for (const auto& [id, number] : other) {
    if (!finished(Ticket{id, number})) clock[id] = std::max(clock[id], number);
  }
}

void Streams::host_reaches(const Clock& clock, double seconds) {
  ++waits_;
  join(host_, clock);
  raise_to(host_seconds_, seconds);
  if (!all_finished()) return;
  finished_through_ = last_number_;
  queues_.clear();
  host_.clear();
}

}  // namespace warplab::sim::runtime
