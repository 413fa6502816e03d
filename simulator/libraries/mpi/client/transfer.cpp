#include "simulator/libraries/mpi/client/transfer.h"

#include <algorithm>
#include <cstdio>
#include <iostream>

namespace warplab::sim::libraries::mpi {
namespace {

template <class Head, class Item>
std::string payload_of(const Head& head, std::span<const Item> items) {
  std::string payload(reinterpret_cast<const char*>(&head), sizeof head);
  return payload.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
}

}  // namespace

PostId post(Posting posting, const Bytes& sent, std::span<const Member> members) {
  set_name(posting.function, current_function());
  posting.address = to_word(sent.data());
  PostId id = 0;
  if (Call(protocol::kRankRequest, Act::Post).carrying(payload_of(posting, members)).send(&id) !=
      0) {
    throw Failed{MPI_ERR_OTHER};
  }
  return id;
}

std::optional<std::size_t> await_any(const std::vector<PostId>& ids, bool only_polls) {
  if (const auto none = std::ranges::find(ids, 0); none != ids.end()) return none - ids.begin();
  // The next rank's output must come after ours, and ours may never get another turn.
  std::cout.flush();
  std::fflush(nullptr);
  Label function;
  set_name(function, current_function());
  const std::string payload = payload_of(function, std::span(ids));
  Call await(protocol::kRankRequest, Act::Await, only_polls);
  await.carrying(payload).send();
  std::size_t index = await.value(0);
  if (await.value(1) != 0) Call(protocol::kRankRequest, Act::Resume).carrying(payload).send(&index);
  return index < ids.size() ? std::optional(index) : std::nullopt;
}

void finish(const Transfer& transfer, MPI_Status* status) {
  if (status != MPI_STATUS_IGNORE) *status = {MPI_PROC_NULL, MPI_ANY_TAG};
  if (transfer.id == 0) return;
  await_any({transfer.id}, false);
  const std::unique_ptr<std::byte[]> received(new std::byte[transfer.capacity]);
  Call take(protocol::kRankRequest, Act::Take, transfer.id, received.get());
  take.send();
  const bool is_cut_short = take.value(3) != 0;
  if (status != MPI_STATUS_IGNORE) {
    const auto source = std::ranges::find(transfer.members, take.value<int>(0));
    *status = {static_cast<int>(source - transfer.members.begin()), take.value<int>(1),
               is_cut_short ? MPI_ERR_TRUNCATE : MPI_SUCCESS, take.value(2)};
  }
  if (transfer.on_finish) transfer.on_finish({received.get(), take.value(2)});
  if (is_cut_short) throw Failed{MPI_ERR_TRUNCATE};
}

void detach(PostId id) {
  if (id != 0) Call(protocol::kRankRequest, Act::Detach, id).send();
}

Collective::Collective(const Communicator& comm, std::optional<int> root, int operation)
    : posting_{.kind = PostKind::Collective,
               .context = comm.context,
               .peer = root ? comm.world_rank(*root, "root") : kAnyone,
               .tag = operation},
      receiving_(comm.size()) {
  for (const int rank : comm.members) members_.push_back({rank});
}

void Collective::send(int first, int end, const Buffer& buffer) {
  Piece piece = buffer.piece();
  piece.offset = sent_.size();
  buffer.pack_onto(sent_);
  for (int rank = first; rank < end; ++rank) members_[rank].to = piece;
}

void Collective::receive(int rank, const Buffer& buffer) {
  members_[rank].from = buffer.piece();
  receiving_[rank] = buffer;
}

Transfer Collective::start(std::function<void(std::span<const std::byte>)> combine) {
  posting_.whole.bytes = sent_.size();
  Transfer transfer{.id = post(posting_, sent_, members_), .on_finish = std::move(combine)};
  for (const Buffer& buffer : receiving_) transfer.capacity += buffer.bytes();
  if (transfer.on_finish) return transfer;
  transfer.on_finish = [buffers = receiving_](std::span<const std::byte> rest) {
    for (const Buffer& buffer : buffers) {
      buffer.unpack(rest.first(buffer.bytes()));
      rest = rest.subspan(buffer.bytes());
    }
  };
  return transfer;
}

void require_apart(const Buffer& sent, const Buffer& received, const char* advice) {
  if (sent.start() != received.start() || sent.bytes() == 0 || received.bytes() == 0) return;
  report(Kind::InvalidCall, Gravity::Error,
         text(current_function(), " is given one buffer both to send and to receive"),
         "MPI forbids that. Some versions end the program, and others give wrong values.", advice);
}

}  // namespace warplab::sim::libraries::mpi
