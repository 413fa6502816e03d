// What the checkers find during one launch. A mistake that a million threads make is worded once.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "simulator/exec/state/share.h"
#include "simulator/report/report.h"

namespace warplab::sim {

class LaunchFindings {
 public:
  // Occurrences with the same key are one finding.
  struct Key {
    Kind kind = Kind::Unsupported;
    std::uint32_t pc = 0;
    std::uint64_t variant = 0;

    auto operator<=>(const Key&) const = default;
  };

  struct Entry {
    Finding finding;
    std::function<bool()> stands = [] { return true; };  // asked when the launch has ended
    bool may_be_harmless = false;  // a race that a `RaceReplay` can put to the test
    bool is_trusted = true;

    bool holds() const { return is_trusted && stands(); }
    bool is_error() const { return finding.severity == Severity::Error && holds(); }
  };

  // Only a launch on one core finds things in the right order, so a share must find nothing.
  LaunchFindings(std::string kernel, bool is_share)
      : kernel_(std::move(kernel)), is_share_(is_share) {}

  // Calls `describe` on a blank finding, the first time only.
  template <class Describe>
  Entry& add(Key key, Describe describe, std::uint64_t count = 1) {
    if (is_share_) throw NeedsOneCore{};
    if (const auto known = places_.find(key); known != places_.end()) {
      entries_[known->second].finding.count += count;
      return entries_[known->second];
    }
    Finding finding;
    finding.kind = key.kind;
    finding.kernel = kernel_;
    finding.count = count;
    describe(finding);
    places_[key] = entries_.size();
    return entries_.emplace_back(
        Entry{.finding = std::move(finding), .is_trusted = trusts(key.kind)});
  }

  // What a sample leaves out can cause findings that a whole run would not have.
  enum class Trust : std::uint8_t { Nothing, Overruns, All };

  // Applies to what is found from now on.
  void lower_trust(Trust trust) { trust_ = std::min(trust_, trust); }
  bool trusts(Kind kind) const {
    return trust_ == Trust::All || is_ours(kind) ||
           (trust_ == Trust::Overruns && kind == Kind::OutOfBounds);
  }
  bool empty() const { return entries_.empty(); }
  bool trusts_all() const { return trust_ == Trust::All; }

  // These are for when the launch has ended.
  bool has(Kind kind) const {
    return std::ranges::any_of(
        entries_, [&](const Entry& entry) { return entry.finding.kind == kind && entry.holds(); });
  }
  bool has_errors() const { return std::ranges::any_of(entries_, &Entry::is_error); }
  bool errors_may_be_harmless() const {
    return std::ranges::all_of(
        entries_, [](const Entry& entry) { return entry.may_be_harmless || !entry.is_error(); });
  }
  void for_each_error(void (*change)(Finding&)) {
    for (Entry& entry : entries_) {
      if (entry.is_error()) change(entry.finding);
    }
  }

  // Causes go before their effects.
  void hand_over(Report& report);

 private:
  std::string kernel_;
  bool is_share_;
  Trust trust_ = Trust::All;
  std::map<Key, std::size_t> places_;
  std::vector<Entry> entries_;
};

}  // namespace warplab::sim
