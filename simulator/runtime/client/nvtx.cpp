// NVTX's ranges and marks. Its headers call whichever tool has put itself in their tables, and the
// older library's names are defined here too.
#include <cstring>

#include "simulator/runtime/client/call.h"

namespace warplab::sim::runtime::client {
namespace {

struct NvtxEvent {
  std::uint16_t version, size;
  std::uint32_t category;
  std::int32_t colour_type;
  std::uint32_t colour;
  std::int32_t payload_type, reserved;
  std::uint64_t payload;
  std::int32_t message_type;
  const void* message;
};

struct NvtxTables {
  std::size_t size;
  int (*get_table)(int module, void**** table, unsigned* size);
};

std::string words_of(const char* words) { return words != nullptr ? words : ""; }

// As UTF-8, whatever the locale.
std::string words_of(const wchar_t* words) {
  std::string bytes;
  for (; words != nullptr && *words != 0; ++words) {
    const std::uint32_t point = std::char_traits<wchar_t>::to_int_type(*words);
    const int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    bytes += static_cast<char>(more == 0 ? point : 0xff80 >> more | point >> 6 * more);
    for (int left = more; left-- > 0;)
      bytes += static_cast<char>(0x80 | (point >> 6 * left & 0x3f));
  }
  return bytes;
}

std::string words_of(const NvtxEvent* event) {
  enum { kPlain = 1, kWide, kRegistered };
  const int type = event != nullptr ? event->message_type : 0;
  if (type == kWide) return words_of(static_cast<const wchar_t*>(event->message));
  if (type != kPlain && type != kRegistered) return "";
  return words_of(static_cast<const char*>(event->message));
}

template <class Result>
Result tell(const char* request, std::uint64_t about, const std::string& words = {}) {
  Call call(request, about);
  call.carrying(words).send();
  return call.value<Result>();
}

template <class Words>
void mark_in(Handle domain, const Words* words) {
  tell<int>(protocol::kMark, domain, words_of(words));
}

template <class Words>
int push_in(Handle domain, const Words* words) {
  return tell<int>(protocol::kPushRange, domain, words_of(words));
}

template <class Words>
Handle start_in(Handle domain, const Words* words) {
  return tell<Handle>(protocol::kStartRange, domain, words_of(words));
}

int pop_in(Handle domain) { return tell<int>(protocol::kPopRange, domain); }
void end_in(Handle, Handle range) { tell<int>(protocol::kEndRange, range); }

// A registered string's handle is a copy of it.
template <class Words>
const char* register_words(Handle, const Words* words) {
  return strdup(words_of(words).c_str());
}

// Domains of one name are one domain.
template <class Words>
Handle create_domain(const Words* name) {
  return std::hash<std::string>()(words_of(name)) | 1;
}

}  // namespace

extern "C" {

[[gnu::weak]] void nvtxMarkEx(const NvtxEvent* event) { mark_in(0, event); }
[[gnu::weak]] void nvtxMarkA(const char* words) { mark_in(0, words); }
[[gnu::weak]] void nvtxMarkW(const wchar_t* words) { mark_in(0, words); }
[[gnu::weak]] Handle nvtxRangeStartEx(const NvtxEvent* event) { return start_in(0, event); }
[[gnu::weak]] Handle nvtxRangeStartA(const char* words) { return start_in(0, words); }
[[gnu::weak]] Handle nvtxRangeStartW(const wchar_t* words) { return start_in(0, words); }
[[gnu::weak]] void nvtxRangeEnd(Handle range) { end_in(0, range); }
[[gnu::weak]] int nvtxRangePushEx(const NvtxEvent* event) { return push_in(0, event); }
[[gnu::weak]] int nvtxRangePushA(const char* words) { return push_in(0, words); }
[[gnu::weak]] int nvtxRangePushW(const wchar_t* words) { return push_in(0, words); }
[[gnu::weak]] int nvtxRangePop() { return pop_in(0); }
[[gnu::weak]] void nvtxDomainMarkEx(Handle domain, const NvtxEvent* event) {
  mark_in(domain, event);
}
[[gnu::weak]] Handle nvtxDomainRangeStartEx(Handle domain, const NvtxEvent* event) {
  return start_in(domain, event);
}
[[gnu::weak]] void nvtxDomainRangeEnd(Handle domain, Handle range) { end_in(domain, range); }
[[gnu::weak]] int nvtxDomainRangePushEx(Handle domain, const NvtxEvent* event) {
  return push_in(domain, event);
}
[[gnu::weak]] int nvtxDomainRangePop(Handle domain) { return pop_in(domain); }
[[gnu::weak]] const char* nvtxDomainRegisterStringA(Handle domain, const char* words) {
  return register_words(domain, words);
}
[[gnu::weak]] Handle nvtxDomainCreateA(const char* name) { return create_domain(name); }

// The timeline has no place for these names.
[[gnu::weak]] void nvtxDomainDestroy() {}
[[gnu::weak]] void nvtxInitialize() {}
[[gnu::weak]] void nvtxNameCategoryA() {}
[[gnu::weak]] void nvtxNameOsThreadA() {}
[[gnu::weak]] void nvtxNameCudaDeviceA() {}
[[gnu::weak]] void nvtxNameCudaStreamA() {}
[[gnu::weak]] void nvtxNameCudaEventA() {}

}  // extern "C"

namespace {

// From NVTX's place `first` on.
template <class... Functions>
void fill_table(const NvtxTables& tables, int module, unsigned first, Functions*... functions) {
  void*** table = nullptr;
  unsigned size = 0;
  if (tables.get_table(module, &table, &size) == 0 || first + sizeof...(functions) > size) return;
  ((*table[first++] = reinterpret_cast<void*>(functions)), ...);
}

int attach_to_nvtx(const void* (*get_export)(std::uint32_t)) {
  constexpr int kCallbacks = 1, kCore = 1, kDomains = 5;
  const auto* tables = static_cast<const NvtxTables*>(get_export(kCallbacks));
  if (tables == nullptr) return 0;
  fill_table(*tables, kCore, 1, nvtxMarkEx, nvtxMarkA, nvtxMarkW, nvtxRangeStartEx, nvtxRangeStartA,
             nvtxRangeStartW, nvtxRangeEnd, nvtxRangePushEx, nvtxRangePushA, nvtxRangePushW,
             nvtxRangePop);
  fill_table(*tables, kDomains, 1, nvtxDomainMarkEx, nvtxDomainRangeStartEx, nvtxDomainRangeEnd,
             nvtxDomainRangePushEx, nvtxDomainRangePop);
  fill_table(*tables, kDomains, 10, register_words<char>, register_words<wchar_t>,
             create_domain<char>, create_domain<wchar_t>);
  return 1;
}

}  // namespace

// The headers define this as weak and null, for a tool that is linked in to replace.
extern "C" {
auto* InitializeInjectionNvtx2_fnptr = &attach_to_nvtx;
}

}  // namespace warplab::sim::runtime::client
