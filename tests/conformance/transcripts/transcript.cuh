// What the transcript programs share. Each prints a line for each thing that it tries.
// Built with -D EVERY_WORD, it prints whole arrays in place of their checksums.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned int;
using u64 = unsigned long long;

inline u32 random_word() {
  static u64 state = 1;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return static_cast<u32>(state >> 32);
}

// From `low` up to `high`, with no rounding that could differ between hosts.
inline float random_float(int low, int high) {
  return static_cast<float>(low + (high - low) * (random_word() >> 8) * 0x1p-24);
}

template <class T, class Make>
std::vector<T> made(size_t count, Make make) {
  std::vector<T> values(count);
  for (size_t i = 0; i < count; ++i) values[i] = static_cast<T>(make(i));
  return values;
}

inline std::vector<u32> random_words(size_t count) {
  return made<u32>(count, [](size_t) { return random_word(); });
}

template <class T>
void show(const std::string& name, const std::vector<T>& values) {
  std::vector<u32> words((values.size() * sizeof(T) + 3) / 4);
  std::memcpy(words.data(), values.data(), values.size() * sizeof(T));
  std::printf("%s:", name.c_str());
#ifndef EVERY_WORD
  u32 checksum = 0;
  for (const u32 word : words) checksum = (checksum << 5 | checksum >> 27) * 1000003 + word;
  if (words.size() > 4) words = {checksum, words[1]};
#endif
  for (const u32 word : words) std::printf(" %08x", word);
  std::printf("\n");
}

#define SHOW_STATUS(call) std::printf("%s: %d\n", #call, static_cast<int>(call))
#define SHOW_NUMBER(value) std::printf("%s: %.9g\n", #value, static_cast<double>(value))

template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(size_t count) : DeviceArray(std::vector<T>(count)) {}
  explicit DeviceArray(const std::vector<T>& values) : count_(values.size()) {
    cudaMalloc(&data_, count_ * sizeof(T));
    cudaMemcpy(data_, values.data(), count_ * sizeof(T), cudaMemcpyHostToDevice);
    cudaDeviceSynchronize();
  }
  DeviceArray(const DeviceArray&) = delete;
  ~DeviceArray() { cudaFree(data_); }

  T* get() const { return data_; }
  operator T*() const { return data_; }

  std::vector<T> read() const {
    std::vector<T> values(count_);
    cudaDeviceSynchronize();
    const cudaError_t status =
        cudaMemcpy(values.data(), data_, count_ * sizeof(T), cudaMemcpyDeviceToHost);
    if (status != cudaSuccess) std::printf("%s\n", cudaGetErrorName(status));
    return values;
  }

 private:
  size_t count_;
  T* data_ = nullptr;
};

template <class T>
void show(const std::string& name, const DeviceArray<T>& array) {
  show(name, array.read());
}

__device__ inline u32 in_shared(const void* pointer) { return __cvta_generic_to_shared(pointer); }

// It gives up in the end, so that a mistake in a test cannot hang the card.
__device__ inline void await_phase(const u64* barrier, u32 parity) {
  u32 is_over = 0;
  for (int tries = 0; is_over == 0; ++tries) {
    if (tries == 1000000) __trap();
    asm volatile(
        "{ .reg .pred p; mbarrier.test_wait.parity.shared::cta.b64 p, [%1], %2; "
        "selp.u32 %0, 1, 0, p; }"
        : "=r"(is_over)
        : "r"(in_shared(barrier)), "r"(parity)
        : "memory");
  }
}

__device__ inline void set_up_barrier(u64* barrier, u32 count) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(in_shared(barrier)), "r"(count)
               : "memory");
  asm volatile("fence.proxy.async;" ::: "memory");
}

__device__ inline void arrive_expecting(u64* barrier, u32 bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(in_shared(barrier)),
               "r"(bytes)
               : "memory");
}
