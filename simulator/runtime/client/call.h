// One call from the program to the server. The functions of the CUDA runtime are built on this.
//
// This library is compiled without CUDA's headers, so that one build serves every toolkit. Its
// functions take plain types with the same layout: an enum is an int, and a handle an integer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "simulator/runtime/protocol/protocol.h"

namespace warplab::sim::runtime::client {

using Handle = std::uint64_t;  // cudaStream_t, cudaEvent_t

struct PitchedPointer {
  void* start;
  std::size_t pitch, width, height;
};

template <class T>
std::uint64_t to_word(T value) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<std::uintptr_t>(value);
  } else {
    return static_cast<std::uint64_t>(value);
  }
}

using AttributeValue = std::array<char, 64>;  // cudaLaunchAttributeValue

struct MemoryLocation {
  int type, id;
};

struct PoolAccess {
  MemoryLocation location;
  int flags;
};

struct PoolProperties {
  int type, handle_types;
  MemoryLocation location;
  std::uint64_t others[9];
};

// cudaMemcpy3DParms.
struct Copy3D {
  struct Side {
    const void* array;
    std::size_t x, y, z;
    PitchedPointer pointer;
  };
  Side from, to;
  protocol::Extent extent;
  int kind;
};

template <class T>
std::string_view bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

inline std::string_view bytes_of(const Handle* handles, std::size_t count) {
  // A null list of some length is as wrong as a null handle.
  static constexpr Handle kNull = 0;
  if (handles == nullptr) return count == 0 ? "" : bytes_of(kNull);
  return {reinterpret_cast<const char*>(handles), count * sizeof(Handle)};
}

class Call {
 public:
  template <class... Arguments>
  explicit Call(const char* name, Arguments... arguments) {
    std::string_view(name).copy(request_.name.data(), request_.name.size() - 1);
    request_.arguments = {to_word(arguments)...};
  }

  template <class Arguments>
  Call& with(const Arguments& arguments) {
    request_.pack(arguments);
    return *this;
  }

  Call& on(Handle stream);
  // For a <<<>>> launch, which began at this stack and gives the program no result.
  Call& for_chevrons(const protocol::CallStack& stack);
  Call& carrying(std::string_view payload);  // must outlive `send`

  // Returns the call's cudaError_t, and keeps a failure as this thread's last error.
  int send();

  // As `send`, and on success stores the reply's first value.
  template <class T>
  int send(T* result);

  template <class T = std::uint64_t>
  T value(int index = 0) const {
    if constexpr (std::is_pointer_v<T>) {
      return reinterpret_cast<T>(reply_.values[index]);
    } else {
      return static_cast<T>(reply_.values[index]);
    }
  }

  const std::string& payload() const { return received_; }

  // Copies the payload to `size` bytes, and clears those that it does not reach.
  void copy_payload(void* to, std::size_t size) const {
    std::memset(to, 0, size);
    received_.copy(static_cast<char*>(to), size);
  }

  // Whether every change to the program's pages that the server asked for was made.
  bool pages_changed() const { return pages_changed_; }

 private:
  void converse();
  bool run_host_request();

  protocol::Request request_;
  protocol::Reply reply_;
  std::string_view sent_;
  std::string received_, output_, error_output_;
  bool pages_changed_ = true;
};

// Fails a call whose result has nowhere to go.
int null_result(const char* name);

template <class T>
int Call::send(T* result) {
  if (result == nullptr) return null_result(request_.name.data());
  const int error = send();
  if (error == kSuccess) *result = value<T>();
  return error;
}

// Stops the program with an `unsupported` finding.
[[noreturn]] void refuse(std::string_view what);

int& last_error();

// This thread's, as it last set it.
int& current_device();

// A reset has destroyed this thread's own stream on the current device.
void forget_own_stream();

// Whether this thread is in the middle of a call.
bool in_call();

// As CUDART_VERSION, told from the version of the program's PTX.
int toolkit_version();

// While one lives, findings name this function in place of those that it is built from.
class OnBehalfOf {
 public:
  explicit OnBehalfOf(const char* function);
  ~OnBehalfOf();

 private:
  const char* outer_;
};

// While one lives, stream 0 is the calling thread's own stream.
class PerThreadDefault {
 public:
  PerThreadDefault();
  ~PerThreadDefault();
};

template <auto Function>
struct PerThread;

template <class... Arguments, int (*Function)(Arguments...)>
struct PerThread<Function> {
  static int call(Arguments... arguments) {
    const PerThreadDefault scope;
    return Function(arguments...);
  }
};

// Under `--default-stream per-thread`, CUDA's headers add a suffix to each function that has a
// stream. An ifunc gives the C name to a template's instance, so no signature is written twice.
#define WARPLAB_PER_THREAD_TWIN(name, suffix)                           \
  decltype(&(name)) resolve_##name() { return &PerThread<name>::call; } \
  [[gnu::ifunc("resolve_" #name)]] decltype(name) name##suffix

}  // namespace warplab::sim::runtime::client
