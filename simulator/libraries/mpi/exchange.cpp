#include "simulator/libraries/mpi/exchange.h"

#include <algorithm>

#include "simulator/libraries/mpi/wording.h"

namespace warplab::sim::libraries::mpi {
namespace {

bool matches(const Post& send, const Post& receive) {
  return send.context == receive.context && send.peer == receive.rank &&
         (receive.peer == kAnyone || receive.peer == send.rank) &&
         (receive.tag == kAnyone || receive.tag == send.tag);
}

}  // namespace

void Exchange::add(const SharedPost& post) {
  if (post->kind == PostKind::Collective) return add_share(post);
  return is_send(post->kind) ? add_send(post) : add_receive(post);
}

void Exchange::add_send(const SharedPost& send) {
  send->is_complete = send->kind == PostKind::BufferedSend;
  for (auto at = receives_.begin(); at != receives_.end();) {
    if (!matches(*send, **at)) {
      ++at;
      continue;
    }
    const SharedPost receive = *at;
    at = receives_.erase(at);
    meet(*send, *receive);
    if (receive->kind == PostKind::Receive) return;
  }
  sends_.push_back(send);
}

void Exchange::add_receive(const SharedPost& receive) {
  // A probe that was given up on, as MPI_Iprobe's are, must not pile up.
  std::erase_if(receives_, [](const SharedPost& each) {
    return each->is_taken && each->kind == PostKind::Probe;
  });
  const auto send = std::ranges::find_if(
      sends_, [&](const SharedPost& each) { return matches(*each, *receive); });
  if (send == sends_.end()) return receives_.push_back(receive);
  meet(**send, *receive);
  if (receive->kind == PostKind::Receive) sends_.erase(send);
}

void Exchange::meet(Post& send, Post& receive) {
  receive.is_complete = true;
  receive.source = send.rank;
  receive.source_tag = send.tag;
  receive.source_bytes = send.whole.bytes;
  if (receive.kind == PostKind::Probe) return;
  if (send.if_received) report_.add(*send.if_received);
  send.is_complete = true;
  receive.received = std::move(send.sent);
  check_types(send, send.whole, receive, receive.whole);
  if (send.whole.bytes <= receive.whole.bytes) return;
  report_.add(truncated(send, receive));
  receive.is_cut_short = true;
  receive.received->resize(receive.source_bytes = receive.whole.bytes);
}

void Exchange::check_types(const Post& send, const Piece& sent, const Post& receive,
                           const Piece& wanted) {
  if (sent.bytes == 0 || sent.type[0] == 0 || wanted.type[0] == 0) return;
  if (sent.type != wanted.type) report_.add(types_differ(send, sent, receive, wanted));
}

void Exchange::add_share(const SharedPost& share) {
  const std::vector<Member>& members = share->members;
  auto& queues = shares_[{share->context, members.front().rank}];
  if (queues.empty()) queues.resize(members.size());
  const auto position = std::ranges::find(members, share->rank, &Member::rank) - members.begin();
  if (queues.size() != members.size()) {
    is_broken_ = true;
    return;
  }
  const std::size_t turn = queues[position].size();
  const auto earlier = std::ranges::find_if(queues, [&](auto& each) { return each.size() > turn; });
  if (earlier != queues.end()) {
    if (std::optional<Finding> finding = collectives_differ(*(*earlier)[turn], *share)) {
      report_.add(std::move(*finding));
      is_broken_ = true;
      return;
    }
  }
  queues[position].push_back(share);
  if (std::ranges::any_of(queues, [](auto& each) { return each.empty(); })) return;
  std::vector<SharedPost> shares;
  for (auto& queue : queues) {
    shares.push_back(queue.front());
    queue.pop_front();
  }
  complete(shares);
}

// Each member receives its piece of what every member sent, end to end.
void Exchange::complete(const std::vector<SharedPost>& shares) {
  for (std::size_t to = 0; to < shares.size(); ++to) {
    Post& receive = *shares[to];
    receive.received = std::make_shared<std::vector<std::byte>>();
    for (std::size_t from = 0; from < shares.size(); ++from) {
      const Post& send = *shares[from];
      const Piece &sent = send.members[to].to, &wanted = receive.members[from].from;
      check_types(send, sent, receive, wanted);
      if (sent.bytes != wanted.bytes) {
        report_.add(amounts_differ(send, sent, receive, wanted));
        is_broken_ = true;
        return;
      }
      const std::byte* const start = send.sent->data() + sent.offset;
      receive.received->insert(receive.received->end(), start, start + sent.bytes);
    }
    receive.source_bytes = receive.received->size();
    receive.is_complete = true;
  }
}

}  // namespace warplab::sim::libraries::mpi
