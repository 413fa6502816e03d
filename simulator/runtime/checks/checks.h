// The checks on what the host does, and the wording of their findings. Each heading is one file.
//
// A function that returns or throws CallFailed describes a call that fails on real hardware too.
// One that reports adds a finding and lets the call go on.
#pragma once

#include <string>
#include <string_view>

#include "simulator/memory/array_wording.h"
#include "simulator/runtime/state/region.h"
#include "simulator/runtime/state/state.h"

namespace warplab::sim::runtime::checks {

// ---- invalid_call.cpp

// `problem` follows the function's name: "is given no threads".
CallFailed invalid_call(State& state, ErrorCode error, std::string_view problem, std::string advice,
                        std::string detail = {});
CallFailed unknown_flags(State& state);
void check_fill_value(State& state, int value);
void require_flags(State& state, std::uint64_t flags, std::uint64_t known);

// ---- limits.cpp

Finding unsupported(State& state, std::string_view what);
Finding too_much_memory(State& state, std::uint64_t wanted);
Finding too_many_calls(State& state);
Finding endless_nesting(State& state, std::size_t depth);
Finding too_many_children(State& state, std::uint64_t most);
Finding out_of_memory(State& state);

// ---- invalid_launch.cpp

RegisteredKernel& kernel_at(State& state, Address function);

inline bool has_clusters(const DeviceModel& device) { return device.arch >= 90; }

// False if the call is to succeed and run nothing.
bool check_launch(State& state, const RegisteredKernel& kernel,
                  const protocol::KernelLaunch& given);

// The same for a launch by a kernel, which has no call to fail.
bool check_child_launch(State& state, const RegisteredKernel& kernel,
                        const protocol::KernelLaunch& given);

// ---- invalid_copy.cpp

// Shortens both regions if the copy would overrun host memory, which the real runtime lets it.
void check_copy(State& state, Region& to, Region& from, std::uint64_t kind);
void check_fill(State& state, const Region& to);
CallFailed unreachable_host_memory(State& state, bool is_source);

// ---- invalid_symbol.cpp

Allocation& symbol_at(State& state, Address stand_in);
void check_symbol_direction(State& state, std::uint64_t kind, protocol::CopyKind natural);

// The variable whose stand-in on the host holds `address`, if any.
const Allocation* variable_behind(State& state, Address address);

// ---- invalid_tensor_map.cpp

void check_tensor(State& state, const protocol::TiledTensor& given);
void check_tensor_address(State& state, Address address);

// ---- invalid_free.cpp

// The array that the current call frees or unregisters.
Allocation& array_to_free(State& state, bool is_for_graph = false);

// ---- unwritten_copy.cpp

void check_written(State& state, const Region& from);
bool looks_like_padding(std::span<const ByteState> states);

// ---- missing_sync.cpp

// Records what the current call's work touches, and reports a collision with another stream.
void track_use(State& state, const Allocation& array, Ticket ticket, AccessKind kind,
               ByteSet bytes);

// Two pieces of work that one launch's threads queued.
void report_unordered_children(State& state, const Allocation& array, const Use& later,
                               const Conflict& conflict);

// True if that was a mistake, now reported.
bool check_host_touch(State& state, const Allocation& array, const ByteSet& bytes, bool writes);
void check_system_call(State& state);
void require_reached(State& state, const Streams::Event& event);
void report_lost_output(State& state);
void check_clock_read(State& state);
void report_ignored_query(State& state);

// ---- wrong_device.cpp

// The device that an argument of the current call names.
int device_argument(State& state, std::uint64_t word);

bool can_reach(State& state, int device, const Allocation& array);

// The current call's work, on `device`, has touched the array. A kernel faults if it may not.
void check_reach(State& state, int device, const Allocation& array, AccessKind kind);
void require_reach(State& state, int device, const Allocation& array);  // for a fill
void require_own_stream(State& state);
void require_same_device(State& state, std::string_view one, int device, std::string_view other,
                         int other_device);
void check_named_device(State& state, const Region& side, int named);

// ---- host_pointer.cpp

// Moves a launch's findings to the journal, tracing host pointers back to the launch's arguments.
void collect_kernel_findings(State& state, const Kernel& kernel);

// ---- host_fault.cpp

// Decides whether the signal that the program has caught is the end of it, and says why.
void judge_fault(State& state);
void check_page_tail(State& state, const Allocation& array);
void report_signal(State& state, int signal);
void report_broken_protocol(State& state);

// ---- leak.cpp

void report_leaks(State& state);

}  // namespace warplab::sim::runtime::checks
