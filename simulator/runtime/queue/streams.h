// Streams and events, and the order that they promise.
//
// Work runs as soon as it is queued, so nothing here delays anything. It records what a real device
// would be sure to have finished first, and what the host is sure has finished, as vector clocks.
#pragma once

#include <map>

#include "simulator/runtime/activity/records.h"

namespace warplab::sim::runtime {

// One piece of queued work. Numbers rise across all streams.
struct Ticket {
  StreamId stream = kDefaultStream;
  std::uint64_t number = 0;
};

// What does the work. Work on different engines and streams overlaps in modelled time.
enum class Engine { Kernels, Upload, Download };

class Streams {
 public:
  // For each stream, the number of the last work that comes first.
  using Clock = std::map<StreamId, std::uint64_t>;

  struct Stream {
    bool blocking = true;  // takes turns with the default stream
    int priority = 0;
    double idle_at = 0;
  };

  struct Event {
    bool timed = true;
    bool recorded = false;
    Site site = kUnknownSite;  // of its last recording
    double seconds = 0;
    Clock after;
  };

  StreamId create_stream(Stream stream);
  EventId create_event(bool timed);
  void destroy_stream(StreamId id) { streams_.erase(id); }
  void destroy_event(EventId id) { events_.erase(id); }
  std::size_t handle_count() const { return streams_.size() + events_.size(); }

  // Null when there is none. The functions below take only streams that exist.
  const Stream* find_stream(StreamId id) const;
  Event* find_event(EventId id);

  bool only_default_so_far() const { return last_stream_ == kDefaultStream; }

  // The work takes `share` of its engine, and work in other streams can use the rest meanwhile.
  Ticket enqueue(StreamId id, Engine engine, double seconds, double share = 1);
  void record(Event& event, StreamId id);
  void wait(StreamId id, const Event& event);

  // The host waits.
  void synchronize();
  void synchronize(StreamId id);
  void synchronize(const Event& event);

  // Whether the host has waited for it.
  bool finished(Ticket work) const;
  bool finished(const Event& event) const;
  bool finished(StreamId id) const;
  bool all_finished() const;

  // Whether `earlier` is sure to end before the work last queued in a stream begins.
  bool precedes(Ticket earlier, StreamId id) const;

  // In estimated time.
  double host_seconds() const { return host_seconds_; }
  bool any_event_made() const { return last_event_ != 0; }

  // Rises whenever the host has waited.
  std::uint64_t waits() const { return waits_; }

  void reset();

 private:
  struct Queue {
    bool blocking = true;
    Clock clock;
  };

  bool finished(const Clock& clock) const;
  Clock& take_turn(StreamId id);
  void join(Clock& clock, const Clock& other) const;
  void host_reaches(const Clock& clock, double seconds);

  std::map<StreamId, Stream> streams_{{kDefaultStream, {}}};
  std::map<EventId, Event> events_;
  StreamId last_stream_ = kDefaultStream;
  EventId last_event_ = 0;

  std::map<StreamId, Queue> queues_;  // of streams with work that the host has not waited for
  Clock host_;
  std::uint64_t last_number_ = 0;
  std::uint64_t finished_through_ = 0;  // in every stream
  std::uint64_t waits_ = 0;

  double host_seconds_ = 0;
  double blocking_idle_at_ = 0;  // every blocking stream
  double device_idle_at_ = 0;
  std::map<Engine, double> engine_idle_at_;
};

}  // namespace warplab::sim::runtime
