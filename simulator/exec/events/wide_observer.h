// Makes an observer whose `on_access` is compiled for the widest vectors that this CPU has.
#pragma once

#include <memory>

#include "simulator/device/vectorise.h"
#include "simulator/exec/events/observer.h"

namespace warplab::sim {

template <class Base>
class WideObserver final : public Base {
 public:
  using Base::Base;

  WARPLAB_WIDE_BUILD void on_access(const StepView& step, const WarpAccess& access) override {
    Base::on_access(step, access);
  }
};

// Call this in the file that defines `Base::on_access`, so that it can be inlined.
template <class Base>
std::unique_ptr<Base> make_vectorised(const auto& argument) {
  if (has_wide_vectors()) return std::make_unique<WideObserver<Base>>(argument);
  return std::make_unique<Base>(argument);
}

}  // namespace warplab::sim
