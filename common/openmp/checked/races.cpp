#include "common/openmp/checked/races.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "common/openmp/checked/heap.h"
#include "common/openmp/checked/scheduler.h"

namespace warplab::openmp {
namespace {

constexpr std::uintptr_t kWordBytes = 8;
constexpr std::size_t kMostWords = 1 << 24;

constexpr std::uintptr_t kCacheLineBytes = 64;
constexpr std::uint32_t kFewestContendedWrites = 64;
constexpr std::uint64_t kStepsToMoveALine = 16;  // a rough figure: tens of nanoseconds

struct Access {
  Site site;
  std::uint32_t thread = 0;
  std::uint32_t epoch = 0;
  std::uint32_t repeats = 1;  // of a write, by its thread
  std::uint8_t bytes = 0;     // a bit for each byte of the word
  bool writes = false;
  bool is_atomic = false;

  bool conflicts_with(const Access& other) const {
    return (bytes & other.bytes) != 0 && (writes || other.writes) &&
           !(is_atomic && other.is_atomic);
  }

  // Whether all that conflicts with `other` conflicts with this too.
  bool covers(const Access& other) const {
    return (other.bytes & ~bytes) == 0 && writes >= other.writes && is_atomic <= other.is_atomic;
  }
};

struct FoundRace {
  Access earlier;
  Access later;
  std::uintptr_t address = 0;
  std::uint64_t count = 1;
  bool is_false_sharing = false;
};

// For each word, the accesses that a later one could still race with. `free` consults it, so it
// must outlive every destructor, and is off limits while it is being changed.
auto& history = *new std::unordered_map<std::uintptr_t, std::vector<Access>>;
bool is_watching = false;

std::vector<FoundRace> found_races;

struct LookingAway {
  LookingAway() { is_watching = false; }
  ~LookingAway() { is_watching = true; }
};

void note_race(const Access& earlier, const Access& later, std::uintptr_t word) {
  for (FoundRace& race : found_races) {
    if (race.earlier.site != earlier.site || race.later.site != later.site) continue;
    ++race.count;
    return;
  }
  const std::uintptr_t address = word * kWordBytes + __builtin_ctz(earlier.bytes & later.bytes);
  if (found_races.size() < kMostRaces) found_races.push_back({earlier, later, address});
}

void check_word(std::uintptr_t word, Access access, const VectorClock& clock) {
  if (history.size() > kMostWords) end_call(Ending::Unsupported, "room to watch over 128 MiB");
  std::vector<Access>& accesses = history[word];
  std::erase_if(accesses, [&](const Access& earlier) {
    const bool is_ordered = earlier.epoch <= clock.of(earlier.thread);
    if (!is_ordered && earlier.conflicts_with(access)) note_race(earlier, access, word);
    const bool is_replaced = is_ordered && access.covers(earlier);
    if (is_replaced && earlier.writes && earlier.thread == access.thread) {
      access.repeats += earlier.repeats;
    }
    return is_replaced;
  });
  accesses.push_back(access);
}

// The places that one thread has written again and again, by address.
std::map<std::uintptr_t, Access> hot_writes() {
  std::map<std::uintptr_t, Access> hot;
  for (const auto& [word, accesses] : history) {
    for (const Access& access : accesses) {
      if (access.repeats < kFewestContendedWrites) continue;
      hot.emplace(word * kWordBytes + __builtin_ctz(access.bytes), access);
    }
  }
  return hot;
}

// Two threads' shares of an array must meet somewhere, which is harmless if the shares are long.
bool is_in_long_share(const std::map<std::uintptr_t, Access>& hot, std::uintptr_t address) {
  const auto is_its_own = [&](std::uintptr_t place) {
    return hot.contains(place) && hot.at(place).thread == hot.at(address).thread;
  };
  return is_its_own(address - kCacheLineBytes) || is_its_own(address + kCacheLineBytes);
}

RacingAccess describe(const Access& access) {
  return {frames_of(access.site), access.thread, access.writes, access.is_atomic};
}

}  // namespace

void start_watching() { is_watching = true; }

void stop_watching() {
  is_watching = false;
  std::decay_t<decltype(history)>().swap(history);
}

void check_access(const volatile void* start, std::size_t size, Use use, const void* caller) {
  Thread& thread = self();
  thread.site.return_address = caller;
  check_heap_bounds(start, size);
  if (!is_watching) return;
  const LookingAway looking_away;

  Access access{.site = thread.site,
                .thread = thread.id,
                .epoch = thread.clock.of(thread.id),
                .writes = use == Use::Write || use == Use::AtomicWrite,
                .is_atomic = use == Use::AtomicRead || use == Use::AtomicWrite};
  auto at = reinterpret_cast<std::uintptr_t>(start);
  for (const std::uintptr_t end = at + std::min(size, kMostWords * kWordBytes); at < end;) {
    const std::uintptr_t length = std::min(end - at, kWordBytes - at % kWordBytes);
    access.bytes = ((1U << length) - 1) << at % kWordBytes;
    check_word(at / kWordBytes, access, thread.clock);
    at += length;
  }
}

// Where lines begin differs from run to run, so two places count if they are near enough to share
// one.
std::uint64_t note_false_sharing() {
  const LookingAway looking_away;
  const std::map<std::uintptr_t, Access> hot = hot_writes();
  std::array<std::uint64_t, kMostThreads> contended{};
  for (const auto& [address, write] : hot) {
    const auto end = hot.lower_bound(address + kCacheLineBytes);
    const auto rival = std::find_if(
        hot.upper_bound(address - kCacheLineBytes), end,
        [thread = write.thread](const auto& other) { return other.second.thread != thread; });
    if (rival == end || is_in_long_share(hot, address)) continue;
    contended[write.thread] += write.repeats;
    counts().falsely_shared += write.repeats;
    if (std::ranges::none_of(found_races, &FoundRace::is_false_sharing) &&
        found_races.size() < kMostRaces) {
      found_races.push_back({rival->second, write, address, 1, true});
    }
  }
  return std::ranges::max(contended) * kStepsToMoveALine;
}

void forget_accesses(const void* start, std::size_t size) {
  if (!is_watching) return;
  const LookingAway looking_away;

  const std::uintptr_t first = reinterpret_cast<std::uintptr_t>(start) / kWordBytes;
  const std::uintptr_t words = size / kWordBytes;
  if (words > history.size()) {
    std::erase_if(history, [&](const auto& entry) { return entry.first - first < words; });
  } else {
    for (std::uintptr_t word = first; word < first + words; ++word) history.erase(word);
  }
}

std::vector<Race> take_races() {
  std::vector<Race> races;
  for (const FoundRace& race : std::exchange(found_races, {})) {
    races.push_back({describe(race.earlier), describe(race.later), race.address, race.count,
                     race.is_false_sharing});
  }
  return races;
}

}  // namespace warplab::openmp
