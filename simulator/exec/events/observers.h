// The observers of one launch. Each event goes to them in the order in which they were added.
#pragma once

#include <algorithm>
#include <vector>

#include "simulator/exec/events/observer.h"

namespace warplab::sim {

class Observers {
 public:
  void add(Observer& observer) {
    all_.push_back(&observer);
    using Accesses = Observer::Accesses;
    const Accesses accesses = observer.accesses();
    if (accesses == Accesses::All) of_loads_.push_back(&observer);
    if (accesses == Accesses::All || accesses == Accesses::Writes) of_writes_.push_back(&observer);
    if (accesses == Accesses::OfFollowedBlocks) of_followed_.push_back(&observer);
    if (observer.watches_steps()) of_steps_.push_back(&observer);
  }

  void remove(Observer& observer) {
    for (auto* list : {&all_, &of_loads_, &of_writes_, &of_followed_, &of_steps_})
      std::erase(*list, &observer);
  }

  // As in `tell(&Observer::on_fence, step)`.
  template <class... Parameters>
  void tell(void (Observer::*event)(Parameters...),
            std::type_identity_t<Parameters>... arguments) const {
    for (Observer* observer : all_) (observer->*event)(arguments...);
  }

  // As in `any(&Observer::follows, block)`.
  template <class Question, class... Arguments>
  bool any(Question question, const Arguments&... arguments) const {
    return std::ranges::any_of(
        all_, [&](const Observer* each) { return (each->*question)(arguments...); });
  }

  void tell_access(const StepView& step, const WarpAccess& access, bool is_followed) const {
    if (is_followed) {
      for (Observer* observer : of_followed_) observer->on_access(step, access);
    }
    for (Observer* observer : access.kind == AccessKind::Load ? of_loads_ : of_writes_) {
      observer->on_access(step, access);
    }
  }

  void tell_reads(const StepView& step, const WarpAccess& first, const ReadSeries& series) const {
    for (Observer* observer : of_loads_) observer->on_reads(step, first, series);
  }

  void tell_step(const StepView& step, LaneMask present) const {
    for (Observer* observer : of_steps_) observer->on_step(step, present);
  }

  void tell_step_done(const StepView& step) const {
    for (Observer* observer : of_steps_) observer->on_step_done(step);
  }

 private:
  std::vector<Observer*> all_;
  std::vector<Observer*> of_loads_;
  std::vector<Observer*> of_writes_;
  std::vector<Observer*> of_followed_;
  std::vector<Observer*> of_steps_;
};

}  // namespace warplab::sim
