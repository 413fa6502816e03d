#include "simulator/runtime/client/host.h"

#include <link.h>
#include <unwind.h>

#include <algorithm>

namespace warplab::sim::runtime::client {
namespace {

_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* data) {
  auto& stack = *static_cast<protocol::CallStack*>(data);
  int interrupted = 0;
  const std::uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
  // A return address may belong to the line after the call.
  stack.addresses[stack.depth++] = interrupted != 0 ? address : address - 1;
  return stack.depth < stack.addresses.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// A context's boundary is where the frame of the function that it called ends.
_Unwind_Reason_Code find_frame_end(_Unwind_Context* context, void* data) {
  auto& side = *static_cast<protocol::CopySide*>(data);
  const std::uintptr_t boundary = _Unwind_GetCFA(context);
  if (boundary <= side.address) {
    side.frame_owner = _Unwind_GetIP(context) - 1;
    return _URC_NO_REASON;
  }
  side.room = boundary - side.address;
  return _URC_END_OF_STACK;
}

int read_first_image(dl_phdr_info* object, std::size_t, void* data) {
  auto& image = *static_cast<protocol::Image*>(data);
  image = {object->dlpi_addr, UINT64_MAX, 0};
  for (int index = 0; index < object->dlpi_phnum; ++index) {
    const auto& segment = object->dlpi_phdr[index];
    if (segment.p_type != PT_LOAD) continue;
    image.begin = std::min(image.begin, image.bias + segment.p_vaddr);
    image.end = std::max(image.end, image.bias + segment.p_vaddr + segment.p_memsz);
  }
  return 1;
}

}  // namespace

protocol::Image executable_image() {
  protocol::Image image{};
  dl_iterate_phdr(read_first_image, &image);
  return image;
}

protocol::CallStack current_stack() {
  protocol::CallStack stack;
  survives([&] { _Unwind_Backtrace(add_frame, &stack); });  // the program may have smashed it
  return stack;
}

protocol::CopySide side_at(const void* address) {
  constexpr std::uintptr_t kLargestStack = 64 << 20;
  protocol::CopySide side{.address = reinterpret_cast<std::uintptr_t>(address),
                          .room = heap_block_size(address)};
  if (side.room == 0 && side.address - reinterpret_cast<std::uintptr_t>(&side) <= kLargestStack) {
    survives([&] { _Unwind_Backtrace(find_frame_end, &side); });
  }
  return side;
}

}  // namespace warplab::sim::runtime::client
