// What `student::NAME` is: an object that packs arguments by the function's declaration, and has
// the runner make the call.
#pragma once

#include <optional>
#include <type_traits>

#include "common/judge/expect/array.h"
#include "common/judge/targets/call.h"

namespace warplab::judge {

// A grid or block: 256, or {32, 8}.
struct Dims : sim::Dim3 {
  Dims(Index x, Index y = 1, Index z = 1)
      : Dim3{static_cast<unsigned>(x), static_cast<unsigned>(y), static_cast<unsigned>(z)} {}
};

template <class T>
struct Argument<T*> : PackedArgument {
  Argument(T* pointer) { pack(pointer); }

  template <class Item>
  requires std::is_convertible_v<Item*, T*> Argument(const Array<Item>& array) {
    pack(array.buffer().address());
    if (!std::is_const_v<T>) writable = &array.buffer();
  }
};

// Returns once the device is idle and every array of the case has been read back.
runner::Slot make_call(const Call& call);

template <class Signature>
struct Function;

template <class Result, class... Parameters>
struct Function<Result(Parameters...)> {
  const char* name;

  Result operator()(const Argument<Parameters>&... arguments) const {
    [[maybe_unused]] const runner::Slot result =
        make_call({name, {arguments...}, std::nullopt, !std::is_void_v<Result>});
    if constexpr (std::is_same_v<Result, bool>) {
      return result.bytes[0] != std::byte{0};  // any other byte would not be a valid bool
    } else if constexpr (!std::is_void_v<Result>) {
      static_assert(sizeof(Result) <= sizeof result);
      return sim::read_as<Result>(result.bytes.data());
    }
  }
};

template <class Signature>
struct Kernel;

template <class... Parameters>
struct Kernel<void(Parameters...)> {
  const char* name;

  // student::scale.launch(grid, block)(data, n) stands for scale<<<grid, block>>>(data, n).
  auto launch(Dims grid, Dims block, std::size_t shared_bytes = 0) const {
    return [=, function = name](const Argument<Parameters>&... arguments) {
      make_call({function, {arguments...}, runner::LaunchShape{grid, block, shared_bytes}});
    };
  }
};

}  // namespace warplab::judge
