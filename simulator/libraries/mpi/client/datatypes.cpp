#include "simulator/libraries/mpi/client/datatypes.h"

#include <algorithm>

#include "simulator/runtime/client/host.h"

namespace warplab::sim::libraries::mpi {
namespace {

struct Basic {
  const char* name;
  MPI_Aint size;
};

// In the order of mpi.h.
constexpr Basic kBasics[] = {{"MPI_BYTE", 1},
                             {"MPI_PACKED", 1},
                             {"MPI_CHAR", 1},
                             {"MPI_SIGNED_CHAR", 1},
                             {"MPI_UNSIGNED_CHAR", 1},
                             {"MPI_SHORT", 2},
                             {"MPI_UNSIGNED_SHORT", 2},
                             {"MPI_INT", 4},
                             {"MPI_UNSIGNED", 4},
                             {"MPI_LONG", 8},
                             {"MPI_UNSIGNED_LONG", 8},
                             {"MPI_FLOAT", 4},
                             {"MPI_DOUBLE", 8},
                             {"MPI_LONG_DOUBLE", sizeof(long double)},
                             {"MPI_C_BOOL", 1},
                             {"MPI_C_FLOAT_COMPLEX", 8},
                             {"MPI_C_DOUBLE_COMPLEX", 16},
                             {"MPI_FLOAT_INT", 8},
                             {"MPI_DOUBLE_INT", 16},
                             {"MPI_LONG_INT", 16},
                             {"MPI_2INT", 8}};
static_assert(std::size(kBasics) == MPI_2INT - MPI_DATATYPE_NULL);

using SharedType = std::shared_ptr<Datatype>;

Handles<SharedType>& datatypes() {
  static auto& all = *[] {
    auto* made = new Handles<SharedType>(MPI_DATATYPE_NULL, MPI_ERR_TYPE, "datatype");
    for (MPI_Datatype type = MPI_BYTE; type <= MPI_2INT; ++type) {
      const MPI_Aint size = kBasics[type - MPI_BYTE].size;
      const MPI_Aint alignment = type < MPI_C_FLOAT_COMPLEX ? size : size / 2;
      made->add(
          std::make_shared<Datatype>(Datatype{{{0, size}}, size, 0, size, alignment, type, true}));
    }
    return made;
  }();
  return all;
}

void append_run(std::vector<Run>& runs, Run run) {
  if (!runs.empty() && runs.back().offset + runs.back().bytes == run.offset) {
    runs.back().bytes += run.bytes;
  } else if (run.bytes != 0) {
    runs.push_back(run);
  }
}

void append_elements(std::vector<Run>& runs, const Datatype& type, MPI_Aint offset,
                     MPI_Aint count) {
  if (type.runs.size() == 1 && type.size == type.extent) {
    return append_run(runs, {offset + type.runs[0].offset, count * type.size});
  }
  for (MPI_Aint index = 0; index < count; ++index) {
    for (const Run& run : type.runs) {
      append_run(runs, {offset + index * type.extent + run.offset, run.bytes});
    }
  }
}

// Adds `count` neighbouring elements of `old`, at an offset in bytes.
void add_block(Datatype& type, const Datatype& old, MPI_Aint offset, int count) {
  require_count(count);
  if (count == 0) return;
  const bool is_first = type.size == 0;
  const MPI_Aint lower = offset + old.lower, upper = lower + count * old.extent;
  const MPI_Aint end = is_first ? upper : std::max(upper, type.lower + type.extent);
  type.lower = is_first ? lower : std::min(lower, type.lower);
  type.extent = end - type.lower;
  type.basic = is_first || type.basic == old.basic ? old.basic : MPI_DATATYPE_NULL;
  type.alignment = std::max(type.alignment, old.alignment);
  type.size += count * old.size;
  append_elements(type.runs, old, offset, count);
}

Datatype strided(int count, int length, MPI_Aint stride, const Datatype& old) {
  require_count(count);
  Datatype type;
  for (int index = 0; index < count; ++index) add_block(type, old, index * stride, length);
  return type;
}

int make_type(const char* function, MPI_Datatype* made, const std::function<Datatype()>& make) {
  return guarded(function, [&] {
    Datatype type = make();
    type.is_committed = false;
    result_at(made) = datatypes().add(std::make_shared<Datatype>(std::move(type)));
  });
}

// Runs of one length at even steps go in one request.
void copy_on_device(std::byte* start, const std::vector<Run>& runs, std::byte* packed,
                    bool writes) {
  for (std::size_t first = 0, rows = 0; first < runs.size(); first += rows) {
    const Run& run = runs[first];
    const MPI_Aint step = first + 1 < runs.size() ? runs[first + 1].offset - run.offset : 0;
    const auto continues = [&](std::size_t at) {
      return step >= run.bytes && runs[at].bytes == run.bytes &&
             runs[at].offset - runs[at - 1].offset == step;
    };
    for (rows = 1; first + rows < runs.size() && continues(first + rows);) ++rows;
    const protocol::DeviceBuffer buffer{
        to_word(start + run.offset),        to_word(run.bytes), rows,
        to_word(std::max(step, run.bytes)), to_word(packed),    to_word(writes)};
    Call(protocol::kLibraryCopy).with(buffer).carrying(current_function()).send();
    packed += rows * run.bytes;
  }
}

void require_room_on_host(const void* start, const std::vector<Run>& runs, bool writes) {
  if (start == nullptr || start == MPI_IN_PLACE) {
    fail(MPI_ERR_BUFFER,
         start == nullptr ? "is given a null buffer"
                          : "is given MPI_IN_PLACE where it needs a buffer",
         "Every rank that sends or receives needs an array of its own.");
  }
  MPI_Aint end = 0;
  for (const Run& run : runs) end = std::max(end, run.offset + run.bytes);
  const std::uint64_t room = runtime::client::side_at(start).room;
  if (room == 0 || to_word(end) <= room) return;
  report(Kind::OutOfBounds, Gravity::Error,
         text(current_function(), writes ? " writes" : " reads", " past the end of a host buffer"),
         text("It uses ", counted(end, "byte"), ", and there is room for at most ", room, '.'),
         "The count is in elements of the datatype, not in bytes. Check the datatype too.");
  throw Failed{MPI_ERR_BUFFER};
}

}  // namespace

const char* name_of_basic(MPI_Datatype type) {
  return type == MPI_DATATYPE_NULL ? "a mixture of types" : kBasics[type - MPI_BYTE].name;
}

std::size_t size_of_type(MPI_Datatype type) { return datatypes()[type]->size; }

Buffer::Buffer(const void* start, int count, MPI_Datatype type)
    : start_(static_cast<std::byte*>(const_cast<void*>(start))),
      count_(count),
      type_(datatypes()[type]) {
  require_count(count);
  if (type_->is_committed) return;
  fail(MPI_ERR_TYPE, "is given a datatype that is not committed",
       "Call MPI_Type_commit on it before its first use.");
}

Buffer Buffer::part(MPI_Aint index, int count) const {
  require_count(count);
  Buffer part = moved_to(start_ != nullptr ? start_ + index * type_->extent : nullptr);
  part.count_ = count;
  return part;
}

Buffer Buffer::moved_to(void* start) const {
  Buffer moved = *this;
  moved.start_ = static_cast<std::byte*>(start);
  return moved;
}

// Programs send any object as chars, which does no harm between like machines.
Piece Buffer::piece() const {
  Piece piece{.bytes = bytes()};
  if (type_ && type_->basic > MPI_UNSIGNED_CHAR) {
    piece.element_bytes = kBasics[type_->basic - MPI_BYTE].size;
    set_name(piece.type, name_of_basic(type_->basic));
  }
  return piece;
}

std::vector<Run> Buffer::runs(std::size_t bytes) const {
  std::vector<Run> all;
  auto left = static_cast<MPI_Aint>(bytes);
  append_elements(all, *type_, 0, (left + type_->size - 1) / type_->size);
  for (Run& run : all) left -= run.bytes = std::min(run.bytes, left);
  std::erase_if(all, [](const Run& run) { return run.bytes == 0; });
  return all;
}

void Buffer::copy(std::byte* packed, std::size_t bytes, bool writes) const {
  if (bytes == 0) return;
  const std::vector<Run> all = runs(bytes);
  if (in_device_range(to_word(start_))) return copy_on_device(start_, all, packed, writes);
  require_room_on_host(start_, all, writes);
  for (const Run& run : all) {
    std::byte* const here = start_ + run.offset;
    std::memcpy(writes ? here : packed, writes ? packed : here, run.bytes);
    packed += run.bytes;
  }
}

void Buffer::pack_onto(Bytes& packed) const {
  packed.resize(packed.size() + bytes());
  copy(packed.data() + packed.size() - bytes(), bytes(), false);
}

void Buffer::unpack(std::span<const std::byte> packed) const {
  copy(const_cast<std::byte*>(packed.data()), packed.size(), true);
}

extern "C" {

int MPI_Type_contiguous(int count, MPI_Datatype old, MPI_Datatype* made) {
  return make_type(__func__, made, [&] { return strided(1, count, 0, *datatypes()[old]); });
}

int MPI_Type_vector(int count, int length, int stride, MPI_Datatype old, MPI_Datatype* made) {
  return make_type(__func__, made, [&] {
    return strided(count, length, stride * datatypes()[old]->extent, *datatypes()[old]);
  });
}

int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old,
                            MPI_Datatype* made) {
  return make_type(__func__, made,
                   [&] { return strided(count, length, stride, *datatypes()[old]); });
}

int MPI_Type_indexed(int count, const int lengths[], const int starts[], MPI_Datatype old,
                     MPI_Datatype* made) {
  return make_type(__func__, made, [&] {
    const Datatype& each = *datatypes()[old];
    Datatype type;
    for (int at = 0; at < count; ++at) add_block(type, each, starts[at] * each.extent, lengths[at]);
    return type;
  });
}

int MPI_Type_create_struct(int count, const int lengths[], const MPI_Aint offsets[],
                           const MPI_Datatype types[], MPI_Datatype* made) {
  return make_type(__func__, made, [&] {
    Datatype type;
    for (int at = 0; at < count; ++at)
      add_block(type, *datatypes()[types[at]], offsets[at], lengths[at]);
    type.extent += -type.extent & (type.alignment - 1);  // as a compiler pads the struct
    return type;
  });
}

int MPI_Type_create_subarray(int dimensions, const int sizes[], const int lengths[],
                             const int starts[], int order, MPI_Datatype old, MPI_Datatype* made) {
  return make_type(__func__, made, [&] {
    Datatype type = *datatypes()[old];
    for (int step = 0; step < dimensions; ++step) {
      const int at = order == MPI_ORDER_C ? dimensions - 1 - step : step;
      if (starts[at] < 0 || starts[at] + lengths[at] > sizes[at]) {
        fail(MPI_ERR_ARG, text("is given a part that lies outside its array, along dimension ", at),
             "The order is the whole array's sizes, the part's sizes, and the part's start.");
      }
      Datatype outer;
      add_block(outer, type, starts[at] * type.extent, lengths[at]);
      outer.lower = 0;
      outer.extent = sizes[at] * type.extent;
      type = std::move(outer);
    }
    return type;
  });
}

int MPI_Type_create_resized(MPI_Datatype old, MPI_Aint lower, MPI_Aint extent, MPI_Datatype* made) {
  return make_type(__func__, made, [&] {
    Datatype type = *datatypes()[old];
    type.lower = lower;
    type.extent = extent;
    return type;
  });
}

int MPI_Type_commit(MPI_Datatype* type) {
  return guarded(__func__, [&] { datatypes()[result_at(type)]->is_committed = true; });
}

int MPI_Type_free(MPI_Datatype* type) {
  return guarded(__func__, [&] { datatypes().free(type); });
}

int MPI_Type_size(MPI_Datatype type, int* size) {
  return guarded(__func__, [&] { result_at(size) = static_cast<int>(size_of_type(type)); });
}

int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint* lower, MPI_Aint* extent) {
  return guarded(__func__, [&] {
    result_at(lower) = datatypes()[type]->lower;
    result_at(extent) = datatypes()[type]->extent;
  });
}

int MPI_Get_address(const void* pointer, MPI_Aint* address) {
  return guarded(__func__, [&] { result_at(address) = reinterpret_cast<MPI_Aint>(pointer); });
}

}  // extern "C"
}  // namespace warplab::sim::libraries::mpi
