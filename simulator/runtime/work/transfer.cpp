#include "simulator/runtime/work/transfer.h"

#include <algorithm>
#include <cstring>

#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime {

namespace {

using protocol::HostRequest;
using protocol::Task;

// Moves one staging area's worth at a time: whole rows of one slice, or a part of a long row.
class Transfer {
 public:
  struct Side {
    Region region;
    bool in_program;
  };

  Transfer(State& state, Side to, Side from) : state_(state), to_(to), from_(from) {}

  std::optional<HostRequest> operator()(bool succeeded) {
    if (!succeeded) throw checks::unreachable_host_memory(state_, stage_ == Stage::Staged);
    while (true) {
      if (stage_ == Stage::Staged) {
        stage_ = Stage::Delivered;
        if (to_.in_program) return host_request(Task::Store, to_.region);
        move_staged_rows(to_.region, Task::Store);
      }
      if (!next_piece()) return std::nullopt;
      stage_ = Stage::Staged;
      if (from_.in_program) return host_request(Task::Fetch, from_.region);
      move_staged_rows(from_.region, Task::Fetch);
    }
  }

 private:
  enum class Stage { Staged, Delivered };

  bool next_piece() {
    const protocol::Extent& extent = to_.region.extent;
    column_ += width_;
    if (column_ == extent.width) {
      column_ = 0;
      row_ += rows_;
    }
    width_ = std::min(extent.width - column_, protocol::kStagingBytes);
    const std::uint64_t rows_that_fit =
        std::max<std::uint64_t>(protocol::kStagingBytes / extent.width, 1);
    rows_ = std::min(rows_that_fit, extent.height - row_ % extent.height);
    return row_ < to_.region.row_count();
  }

  HostRequest host_request(Task task, const Region& region) const {
    return {task, region.row_address(row_) + column_, width_, rows_, region.pitch};
  }

  void move_staged_rows(const Region& region, Task task) {
    // The session's owner may have freed the array since the last host request.
    Allocation* array = state_.memory().find(region.address);
    if (array == nullptr) return;
    for (std::uint64_t row = 0; row < rows_; ++row) {
      const std::uint64_t offset = region.row_address(row_ + row) + column_ - array->base;
      const std::span<std::byte> staged = state_.link.staging().subspan(row * width_, width_);
      if (task == Task::Store) {
        array->write(offset, staged);
      } else {
        std::memcpy(staged.data(), &array->bytes[offset], width_);
      }
    }
  }

  State& state_;
  Side to_, from_;
  Stage stage_ = Stage::Delivered;
  std::uint64_t row_ = 0, rows_ = 0, column_ = 0, width_ = 0;
};

void queue_transfer(State& state, const Transfer::Side& to, const Transfer::Side& from) {
  for (const Transfer::Side& side : {to, from}) {
    if (side.in_program && side.region.array != nullptr) state.pending.open(*side.region.array);
  }
  state.call.host_requests.emplace_back(Transfer(state, to, from));
}

}  // namespace

void transfer(State& state, const Region& to, const Region& from) {
  queue_transfer(state, {to, to.in_program()}, {from, from.in_program()});
}

void transfer_to_mirror(State& state, const Region& registered) {
  queue_transfer(state, {registered, false}, {registered, true});
}

void transfer_from_mirror(State& state, const Region& registered) {
  queue_transfer(state, {registered, true}, {registered, false});
}

}  // namespace warplab::sim::runtime
