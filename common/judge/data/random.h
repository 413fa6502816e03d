// Seeded randomness that is the same on every machine, which the standard distributions are not.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace warplab::judge {

// SplitMix64. Forking is free, so each element of an array has a generator of its own, and arrays
// can be filled by any number of threads.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  Random fork(std::uint64_t key) const {
    Random result = *this;
    result.state_ = mix(state_ ^ mix(key + kStep));
    return result;
  }
  Random fork(std::string_view key) const {
    Random result = *this;
    for (const unsigned char letter : key) result = result.fork(letter);
    return result;
  }

  std::uint64_t bits() { return mix(state_ += kStep); }

  // In [0, 1).
  double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  // From `low` to `high`, both included.
  template <class T>
  T between(T low, T high) {
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(low + fraction() * (static_cast<double>(high) - low));
    } else {
      const std::uint64_t count = static_cast<std::uint64_t>(high) - low + 1;
      return static_cast<T>(low + (count == 0 ? bits() : bits() % count));
    }
  }

  bool keeps_to_digits = false;  // for `uniform`, in a case that a person is to check

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  std::uint64_t state_;
};

// Fills an array with values from `low` to `high`. In a FIRST_CASE they are the digits 1 to 9, or
// for whole numbers as many of those as the range has.
template <class T>
auto uniform(T low, T high) {
  const T least = std::is_floating_point_v<T> ? 1 : std::max<T>(low, 1);
  const T most = std::is_floating_point_v<T> ? 9 : std::min<T>(high, 9);
  return [=](Random& random) {
    if (!random.keeps_to_digits || least > most) return random.between(low, high);
    return static_cast<T>(random.between(static_cast<int>(least), static_cast<int>(most)));
  };
}

}  // namespace warplab::judge
