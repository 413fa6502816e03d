// Zero-filled memory that costs nothing until it is touched.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace warplab::sim {

// Huge pages make a dense buffer quick to touch, but a sparse one would soon be all in use.
enum class Density { Dense, Sparse };

class ZeroedBuffer {
 public:
  ZeroedBuffer() = default;
  explicit ZeroedBuffer(std::size_t size,
                        Density density = Density::Dense);  // throws std::bad_alloc

  template <class T = std::byte>
  T* data() const {
    return static_cast<T*>(start_.get());
  }

  // These take a part of the buffer. In a sparse one, a large fill costs no memory either.
  void fill(std::span<std::byte> part, std::byte value) const;
  void expect_dense(std::span<std::byte> part) const;

 private:
  struct Release {
    std::size_t mapped_bytes;  // 0 for memory from calloc
    void operator()(void* start) const;
  };

  std::unique_ptr<void, Release> start_{nullptr, Release{0}};
  bool is_sparse_ = false;
};

}  // namespace warplab::sim
