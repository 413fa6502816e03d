// What a test expects of a call. The first expectation that is not met ends the case.
//
// An oracle gives the right value of one element from its indices: (i), (row, col) or
// (plane, row, col). Large arrays are checked by several threads, so it must change nothing.
#pragma once

#include <cmath>
#include <functional>
#include <string>

#include "common/judge/expect/array.h"

namespace warplab::judge {

using sim::ThreadPosition;

// A value worked out in double precision, and the absolute error that rounding can account for.
struct Near {
  double value = 0;
  double tolerance = 0;

  // NaN is near nothing.
  bool admits(double actual) const {
    return actual == value || (std::isfinite(actual) && std::abs(actual - value) <= tolerance);
  }
};

std::ostream& operator<<(std::ostream& out, const Near& near);

// Ends the case. The student reads the message, in a hidden case too.
[[noreturn]] void fail(std::string message, std::vector<Mismatch> mismatches = {});

inline void expect(bool condition, const std::string& message) {
  if (!condition) fail(message);
}

// The general form of the expectations below.
void expect_elements(const Buffer& buffer,
                     const std::function<bool(const Element&, const std::byte* actual)>& is_right,
                     const std::function<std::string(const Element&)>& describe_right);

template <class T, class Oracle>
void expect_equal(const Array<T>& array, const Oracle& oracle) {
  const auto right = [&](const Element& at) { return static_cast<T>(at_coordinates(oracle, at)); };
  expect_elements(
      array.buffer(),
      [&](const Element& at, const std::byte* actual) {
        return sim::read_as<T>(actual) == right(at);
      },
      [&](const Element& at) { return show(right(at)); });
}

// Chooses about `count` of `size` elements, differently each time.
std::function<bool(Index)> choose_sample(Index count, Index size);

// The oracle returns a Near. Where it is too slow for every element, as for a full-size matrix
// product, `sample` has it asked about that many, chosen at random; the rest need only be finite.
template <class T, class Oracle>
void expect_near(const Array<T>& array, const Oracle& oracle, Index sample = INT64_MAX) {
  const bool is_sampled = sample < array.size();
  const auto is_chosen = choose_sample(sample, array.size());
  expect_elements(
      array.buffer(),
      [&](const Element& at, const std::byte* bytes) {
        const double actual = sim::read_as<T>(bytes);
        if (is_sampled && std::isfinite(actual) && !is_chosen(at.flat)) return true;
        return at_coordinates(oracle, at).admits(actual);
      },
      [&](const Element& at) { return show(at_coordinates(oracle, at)); });
}

// For a returned value. `what` names it: "the sum".
template <class T>
void expect_equal(const std::string& what, const T& actual, const std::type_identity_t<T>& right) {
  if (!(actual == right)) fail(what + " is wrong", {{what, show(right), show(actual)}});
}

template <class T>
void expect_near(const std::string& what, T actual, const Near& right) {
  if (!right.admits(actual)) fail(what + " is wrong", {{what, show(right), show(actual)}});
}

// These two are about the kernels of the latest call. Only the simulator can tell: elsewhere they
// always hold.
void expect_written_once(const Buffer& buffer);
void expect_written_by(const Buffer& buffer,
                       const std::function<sim::ThreadPosition(Index flat)>& owner);

template <class T>
void expect_written_once(const Array<T>& array) {
  expect_written_once(array.buffer());
}

template <class T, class Owner>
void expect_written_by(const Array<T>& array, const Owner& owner) {
  expect_written_by(array.buffer(), owner);
}

}  // namespace warplab::judge
