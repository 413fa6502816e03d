// What the stand-ins for cuBLAS, cuRAND and MPI share. They live in the user's program, beside the
// stand-in for the CUDA runtime.
#pragma once

#include <string>
#include <string_view>

#include "simulator/memory/memory.h"
#include "simulator/runtime/client/call.h"
#include "simulator/runtime/protocol/library.h"

namespace warplab::sim::libraries {

namespace protocol = runtime::protocol;
using protocol::Gravity;
using runtime::client::Call;
using runtime::client::refuse;
using runtime::client::to_word;

// Adds a finding at the user's line.
inline void report(Kind kind, Gravity gravity, const std::string& message,
                   const std::string& explanation, const std::string& advice) {
  const std::string parts = message + '\0' + explanation + '\0' + advice + '\0';
  Call(protocol::kLibraryFinding, kind, gravity).carrying(parts).send();
}

// Whether the host would fault on it. Pinned and managed memory is not.
inline bool is_device_only(const void* pointer) {
  return in_device_range(to_word(pointer)) && to_word(pointer) < protocol::kSharedBase;
}

template <std::size_t Size>
void set_name(std::array<char, Size>& field, std::string_view name) {
  field = {};
  name.copy(field.data(), Size - 1);
}

// False if the device has faulted, or the stream does not exist. A host's result goes to `result`.
inline bool queue(const protocol::LibraryCall& call, runtime::client::Handle stream,
                  protocol::ScalarBytes* result = nullptr) {
  Call request(protocol::kLibraryCall);
  request.on(stream).carrying({reinterpret_cast<const char*>(&call), sizeof call});
  if (request.send() != runtime::kSuccess) return false;
  const std::uint64_t words[] = {request.value(0), request.value(1)};
  if (result != nullptr) std::memcpy(result->data(), words, sizeof words);
  return true;
}

}  // namespace warplab::sim::libraries
