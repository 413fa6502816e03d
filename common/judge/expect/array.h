// The arrays that a test hands to a submission.
#pragma once

#include <cstring>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "common/judge/cases/buffer.h"
#include "common/judge/data/show.h"

namespace warplab::judge {

// Reads the judge's copy of an array: `values(i)`, `values(row, col)`, `values(plane, row, col)`.
template <class T>
struct Values {
  const Layout& layout;
  const std::byte* image;

  T operator()(Index flat) const { return sim::read_as<T>(image + layout.offset_of(flat)); }
  T operator()(Index row, Index col) const { return (*this)(0, row, col); }
  T operator()(Index plane, Index row, Index col) const {
    return sim::read_as<T>(image + layout.offset_of(plane, row, col));
  }
};

// A handle: copies refer to one array. It must not outlive its case.
template <class T>
class Array {
  static_assert(std::is_trivially_copyable_v<T>, "elements cross between processes as bytes");

 public:
  Array(std::string name, Role role, Shape shape, Placement placement)
      : buffer_(add_buffer({std::move(name), role, shape, placement, sizeof(T),
                            [](const std::byte* value) { return show(sim::read_as<T>(value)); }})) {
  }

  // An element after the latest call, or before it. Both take one, two or three indices.
  T operator()(auto... indices) const {
    return Values<T>{buffer_->layout(), buffer_->values()}(indices...);
  }
  T before(auto... indices) const {
    return Values<T>{buffer_->layout(), buffer_->values_before()}(indices...);
  }

  Index size() const { return buffer_->layout().shape.size(); }
  std::size_t pitch() const { return buffer_->layout().pitch; }

  // For a member of a struct that is passed to the submission. The judge cannot read through it.
  T* pointer() const { return reinterpret_cast<T*>(buffer_->address()); }

  // New values at the same address. `make` takes a `Random&`, or an element's indices.
  template <class Make>
  void fill(const Make& make) const {
    buffer_->fill([&](const Element& element, Random& random, std::byte* to) {
      T value;
      if constexpr (std::is_invocable_v<Make, Random&>) {
        value = make(random);
      } else {
        value = at_coordinates(make, element);
      }
      std::memcpy(to, &value, sizeof value);
    });
  }

  Buffer& buffer() const { return *buffer_; }

 private:
  std::shared_ptr<Buffer> buffer_;
};

// Fills an array with these values, in order.
template <class T>
auto listed(std::initializer_list<T> values) {
  return [all = std::vector<T>(values)](Index i) { return all.at(i); };
}

// The submission may read it, and must leave it as it is.
template <class T, class Make>
Array<T> input(std::string name, Shape shape, const Make& make, Placement placement = {}) {
  Array<T> array(std::move(name), Role::Input, shape, placement);
  array.fill(make);
  return array;
}

// An input of an EXTREME_CASE. The submission may also change it.
template <class T>
Array<T> zeros(std::string name, Shape shape, Placement placement = {}) {
  return {std::move(name), Role::Zeros, shape, placement};
}

// The submission may read and change it.
template <class T, class Make>
Array<T> in_out(std::string name, Shape shape, const Make& make, Placement placement = {}) {
  Array<T> array(std::move(name), Role::InOut, shape, placement);
  array.fill(make);
  return array;
}

// Poisoned afresh for each call that may write it.
template <class T>
Array<T> output(std::string name, Shape shape, Placement placement = {}) {
  return {std::move(name), Role::Output, shape, placement};
}

// Working space, which starts unwritten and keeps its contents between calls.
template <class T>
Array<T> scratch(std::string name, Shape shape, Placement placement = {}) {
  return {std::move(name), Role::Scratch, shape, placement};
}

}  // namespace warplab::judge
