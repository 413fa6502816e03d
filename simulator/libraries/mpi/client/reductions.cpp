// The collective calls that combine values. Each rank that gets a result is sent all the values
// for it, and combines them in the order of their ranks.
#include <complex>

#include "simulator/libraries/mpi/client/transfer.h"

namespace warplab::sim::libraries::mpi {
namespace {

Handles<MPI_User_function*>& operations() {
  static auto& all = *[] {
    auto* made = new Handles<MPI_User_function*>(MPI_OP_NULL, MPI_ERR_OP, "operation");
    for (MPI_Op op = MPI_SUM; op <= MPI_REPLACE; ++op) made->add(nullptr);
    return made;
  }();
  return all;
}

template <class T>
struct Located {
  T value;
  int index;
};

// Nothing if the operation is not for this type.
template <class T>
std::optional<T> combined(MPI_Op op, T a, T b) {
  if constexpr (!std::is_same_v<T, bool>) {
    if (op == MPI_SUM) return a + b;
    if (op == MPI_PROD) return a * b;
  }
  if constexpr (std::is_arithmetic_v<T>) {
    if (op == MPI_MAX) return std::max(a, b);
    if (op == MPI_MIN) return std::min(a, b);
  }
  if constexpr (std::is_integral_v<T>) {
    if (op == MPI_LAND) return a && b;
    if (op == MPI_LOR) return a || b;
    if (op == MPI_LXOR) return !a != !b;
    if (op == MPI_BAND) return a & b;
    if (op == MPI_BOR) return a | b;
    if (op == MPI_BXOR) return a ^ b;
  }
  return std::nullopt;
}

template <class T>
std::optional<Located<T>> combined(MPI_Op op, Located<T> a, Located<T> b) {
  if (op != MPI_MAXLOC && op != MPI_MINLOC) return std::nullopt;
  if (a.value == b.value) return a.index < b.index ? a : b;
  return (a.value > b.value) == (op == MPI_MAXLOC) ? a : b;
}

// Makes `total` the combination of itself and `next`. False if the operation is not for the type.
using Fold = bool (*)(MPI_Op, Bytes& total, const std::byte* next);

template <class T>
bool fold_as(MPI_Op op, Bytes& total, const std::byte* next) {
  if (!combined(op, T{}, T{})) return false;
  for (std::size_t at = 0; at < total.size(); at += sizeof(T)) {
    const T value = *combined(op, read_as<T>(&total[at]), read_as<T>(next + at));
    std::memcpy(&total[at], &value, sizeof value);
  }
  return true;
}

// In the order of mpi.h.
constexpr Fold kFolds[] = {fold_as<unsigned char>,
                           fold_as<unsigned char>,
                           fold_as<char>,
                           fold_as<signed char>,
                           fold_as<unsigned char>,
                           fold_as<short>,
                           fold_as<unsigned short>,
                           fold_as<int>,
                           fold_as<unsigned>,
                           fold_as<long>,
                           fold_as<unsigned long>,
                           fold_as<float>,
                           fold_as<double>,
                           fold_as<long double>,
                           fold_as<bool>,
                           fold_as<std::complex<float>>,
                           fold_as<std::complex<double>>,
                           fold_as<Located<float>>,
                           fold_as<Located<double>>,
                           fold_as<Located<long>>,
                           fold_as<Located<int>>};
static_assert(std::size(kFolds) == MPI_2INT - MPI_DATATYPE_NULL);

class Reducer {
 public:
  Reducer(MPI_Op op, MPI_Datatype type, Buffer result)
      : op_(op), type_(type), function_(operations()[op]), result_(std::move(result)) {
    const MPI_Datatype basic = result_.type().basic;
    Bytes nothing;
    if (function_ != nullptr) return;
    if (basic != MPI_DATATYPE_NULL && kFolds[basic - MPI_BYTE](op, nothing, nullptr)) return;
    fail(MPI_ERR_OP, text("is given an operation that is not for ", name_of_basic(basic)),
         "Logical and bitwise operations need integers. MPI_MINLOC and MPI_MAXLOC need pairs, such "
         "as MPI_DOUBLE_INT.");
  }

  void operator()(std::span<const std::byte> all) const {
    if (all.empty()) return;
    const std::size_t each = result_.bytes();
    Bytes total(all.data(), all.data() + each);
    for (std::size_t at = each; at < all.size(); at += each) {
      if (function_ != nullptr) {
        fold_by_function(total, all.subspan(at, each));
      } else {
        kFolds[result_.type().basic - MPI_BYTE](op_, total, &all[at]);
      }
    }
    result_.unpack(total);
  }

 private:
  // The user's function expects the elements as they lie in memory, with their gaps.
  void fold_by_function(Bytes& total, std::span<const std::byte> next) const {
    const Datatype& type = result_.type();
    MPI_Aint before = 0, after = type.extent;
    for (const Run& run : type.runs) {
      before = std::max(before, -run.offset);
      after = std::max(after, run.offset + run.bytes);
    }
    Bytes left(before + result_.count() * type.extent + after), right = left;
    result_.moved_to(&left[before]).unpack(total);
    result_.moved_to(&right[before]).unpack(next);
    int count = result_.count();
    MPI_Datatype handle = type_;
    function_(&left[before], &right[before], &count, &handle);
    total.clear();
    result_.moved_to(&right[before]).pack_onto(total);
  }

  MPI_Op op_;
  MPI_Datatype type_;
  MPI_User_function* function_;
  Buffer result_;
};

enum class Reach { Root, All, SelfAndLater, Later };  // whose results a rank's values go into

struct Reduction {
  const void* sent;
  void* result;
  int count;
  MPI_Datatype type;
  MPI_Op op;
  MPI_Comm comm;
};

// Ranks may number their own operations differently.
int operation_tag(MPI_Op op) { return std::min<int>(op, MPI_REPLACE); }

Transfer start_reduction(const Reduction& given, Reach reach, std::optional<int> root = {}) {
  const Communicator& comm = communicators()[given.comm];
  const Buffer result(given.result, given.count, given.type);
  const Reducer reducer(given.op, given.type, result);
  Collective call(comm, root, operation_tag(given.op));
  const bool receives = root.value_or(comm.rank) == comm.rank;
  const bool is_in_place = receives && given.sent == MPI_IN_PLACE;
  const Buffer sent = is_in_place ? result : Buffer(given.sent, given.count, given.type);
  if (receives && !is_in_place) require_apart(sent, result, "Pass MPI_IN_PLACE for the first.");
  const int own = reach == Reach::Later ? 0 : 1;
  const bool is_scan = reach == Reach::SelfAndLater || reach == Reach::Later;
  call.send(is_scan ? comm.rank + 1 - own : root.value_or(0), root ? *root + 1 : comm.size(), sent);
  for (int rank = 0; receives && rank < (is_scan ? comm.rank + own : comm.size()); ++rank) {
    call.receive(rank, result);
  }
  return call.start(reducer);
}

void reduce_and_scatter(const Reduction& given, const std::function<int(int)>& count_for) {
  const Communicator& comm = communicators()[given.comm];
  const Buffer result(given.result, count_for(comm.rank), given.type);
  const Buffer all(given.sent == MPI_IN_PLACE ? given.result : given.sent, 0, given.type);
  const Reducer reducer(given.op, given.type, result);
  Collective call(comm, {}, operation_tag(given.op));
  MPI_Aint start = 0;
  for (int rank = 0; rank < comm.size(); start += count_for(rank++)) {
    call.send(rank, all.part(start, count_for(rank)));
    call.receive(rank, result);
  }
  finish(call.start(reducer));
}

int reduce(const char* function, const Reduction& given, Reach reach,
           std::optional<int> root = {}) {
  return guarded(function, [&] { finish(start_reduction(given, reach, root)); });
}

}  // namespace

extern "C" {

int MPI_Reduce(const void* sent, void* result, int count, MPI_Datatype type, MPI_Op op, int root,
               MPI_Comm comm) {
  return reduce(__func__, {sent, result, count, type, op, comm}, Reach::Root, root);
}

int MPI_Allreduce(const void* sent, void* result, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm comm) {
  return reduce(__func__, {sent, result, count, type, op, comm}, Reach::All);
}

int MPI_Scan(const void* sent, void* result, int count, MPI_Datatype type, MPI_Op op,
             MPI_Comm comm) {
  return reduce(__func__, {sent, result, count, type, op, comm}, Reach::SelfAndLater);
}

int MPI_Exscan(const void* sent, void* result, int count, MPI_Datatype type, MPI_Op op,
               MPI_Comm comm) {
  return reduce(__func__, {sent, result, count, type, op, comm}, Reach::Later);
}

int MPI_Ireduce(const void* sent, void* result, int count, MPI_Datatype type, MPI_Op op, int root,
                MPI_Comm comm, MPI_Request* request) {
  return guarded(__func__, [&] {
    result_at(request) =
        request_for(start_reduction({sent, result, count, type, op, comm}, Reach::Root, root));
  });
}

int MPI_Iallreduce(const void* sent, void* result, int count, MPI_Datatype type, MPI_Op op,
                   MPI_Comm comm, MPI_Request* request) {
  return guarded(__func__, [&] {
    result_at(request) =
        request_for(start_reduction({sent, result, count, type, op, comm}, Reach::All));
  });
}

int MPI_Reduce_scatter(const void* sent, void* result, const int counts[], MPI_Datatype type,
                       MPI_Op op, MPI_Comm comm) {
  return guarded(__func__, [&] {
    reduce_and_scatter({sent, result, 0, type, op, comm}, [&](int rank) { return counts[rank]; });
  });
}

int MPI_Reduce_scatter_block(const void* sent, void* result, int count, MPI_Datatype type,
                             MPI_Op op, MPI_Comm comm) {
  return guarded(__func__, [&] {
    reduce_and_scatter({sent, result, 0, type, op, comm}, [&](int) { return count; });
  });
}

int MPI_Op_create(MPI_User_function* function, int /*commutes*/, MPI_Op* op) {
  return guarded(__func__, [&] { result_at(op) = operations().add(&result_at(function)); });
}

int MPI_Op_free(MPI_Op* op) {
  return guarded(__func__, [&] { operations().free(op); });
}

}  // extern "C"
}  // namespace warplab::sim::libraries::mpi
