// MPI's datatypes, and the buffers that they lay out in host or device memory.
#pragma once

#include <memory>
#include <span>

#include "simulator/libraries/mpi/client/rank.h"

namespace warplab::sim::libraries::mpi {

using Bytes = std::vector<std::byte>;

struct Run {
  MPI_Aint offset = 0, bytes = 0;
};

struct Datatype {
  std::vector<Run> runs;  // of one element, in the order that they are sent
  MPI_Aint size = 0, lower = 0, extent = 0, alignment = 1;
  MPI_Datatype basic = MPI_DATATYPE_NULL;  // that it is made of, unless it is a mixture
  bool is_committed = false;
};

const char* name_of_basic(MPI_Datatype type);

// So many elements of a type, at an address. It stays good if the type is freed.
class Buffer {
 public:
  Buffer() = default;
  Buffer(const void* start, int count, MPI_Datatype type);

  // `count` elements of the same type, from the one at `index` on.
  Buffer part(MPI_Aint index, int count) const;
  Buffer moved_to(void* start) const;

  const void* start() const { return start_; }
  int count() const { return count_; }
  const Datatype& type() const { return *type_; }
  std::size_t bytes() const { return type_ ? count_ * type_->size : 0; }
  Piece piece() const;

  void pack_onto(Bytes& packed) const;
  void unpack(std::span<const std::byte> packed) const;  // which may fill only its start

 private:
  std::vector<Run> runs(std::size_t bytes) const;
  void copy(std::byte* packed, std::size_t bytes, bool writes) const;

  std::byte* start_ = nullptr;
  int count_ = 0;
  std::shared_ptr<const Datatype> type_;
};

std::size_t size_of_type(MPI_Datatype type);

}  // namespace warplab::sim::libraries::mpi
