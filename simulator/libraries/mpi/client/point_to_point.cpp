// Messages from one rank to another.
#include "simulator/libraries/mpi/client/transfer.h"

namespace warplab::sim::libraries::mpi {
namespace {

struct Peer {
  int rank, tag;
  MPI_Comm comm;
};

void* attached_buffer = nullptr;
int attached_bytes = 0;

std::optional<Posting> posting_for(PostKind kind, const Peer& address, const Buffer& buffer) {
  const Communicator& comm = communicators()[address.comm];
  const bool sends = is_send(kind);
  if (address.tag < 0 && (sends || address.tag != MPI_ANY_TAG)) {
    fail(MPI_ERR_TAG, text("is given the tag ", address.tag),
         "A tag cannot be negative. Only a receive may use MPI_ANY_TAG.");
  }
  if (address.rank == MPI_PROC_NULL) return std::nullopt;
  const int peer = !sends && address.rank == MPI_ANY_SOURCE
                       ? kAnyone
                       : comm.world_rank(address.rank, sends ? "destination" : "source");
  return Posting{.kind = kind,
                 .context = comm.context,
                 .peer = peer,
                 .tag = address.tag,
                 .whole = buffer.piece()};
}

Transfer start_send(PostKind kind, const Buffer& buffer, const Peer& to, Bytes& sent) {
  const std::optional<Posting> posting = posting_for(kind, to, buffer);
  if (!posting) return {};
  buffer.pack_onto(sent);
  return {post(*posting, sent)};
}

int send_and_wait(const char* function, PostKind kind, const void* start, int count,
                  MPI_Datatype type, const Peer& to) {
  return guarded(function, [&] {
    const Buffer buffer(start, count, type);
    if (kind == PostKind::BufferedSend && buffer.bytes() > to_word(attached_bytes)) {
      fail(MPI_ERR_BUFFER, "has no room for its message", "Give it some with MPI_Buffer_attach.");
    }
    Bytes sent;
    finish(start_send(kind, buffer, to, sent));
  });
}

// A real MPI may read the buffer at any time until the wait, so it must not have changed by then.
Transfer start_watched_send(PostKind kind, const Buffer& buffer, const Peer& to) {
  Bytes sent;
  Transfer transfer = start_send(kind, buffer, to, sent);
  transfer.on_finish = [buffer, sent = std::move(sent)](std::span<const std::byte>) {
    Bytes now;
    buffer.pack_onto(now);
    if (now == sent) return;
    report(Kind::MissingSync, Gravity::Error,
           text("the buffer of a send has changed before ", current_function()),
           "A send that does not block may read its buffer at any time until it has been waited "
           "for. So the other rank can get the new values, even if this run's output was right.",
           "Wait for the request before you write to the buffer again, or use a second buffer.");
  };
  return transfer;
}

Transfer start_receive(const Buffer& buffer, const Peer& from) {
  const std::optional<Posting> posting = posting_for(PostKind::Receive, from, buffer);
  if (!posting) return {};
  return {post(*posting), buffer.bytes(), communicators()[from.comm].members,
          [buffer](std::span<const std::byte> received) { buffer.unpack(received); }};
}

void exchange_with(const Buffer& out, const Peer& to, const Buffer& in, const Peer& from,
                   MPI_Status* status) {
  Bytes sent;
  const Transfer send = start_send(PostKind::Send, out, to, sent);
  finish(start_receive(in, from), status);
  finish(send);
}

bool probe(const Peer& from, bool only_polls, MPI_Status* status) {
  const std::optional<Posting> posting = posting_for(PostKind::Probe, from, {});
  const Transfer transfer{posting ? post(*posting) : 0, 0, communicators()[from.comm].members};
  const bool is_there = await_any({transfer.id}, only_polls).has_value();
  is_there ? finish(transfer, status) : detach(transfer.id);
  return is_there;
}

}  // namespace

extern "C" {

int MPI_Send(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return send_and_wait(__func__, PostKind::Send, buffer, count, type, {to, tag, comm});
}
int MPI_Ssend(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return send_and_wait(__func__, PostKind::SynchronousSend, buffer, count, type, {to, tag, comm});
}
int MPI_Rsend(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return send_and_wait(__func__, PostKind::Send, buffer, count, type, {to, tag, comm});
}
int MPI_Bsend(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return send_and_wait(__func__, PostKind::BufferedSend, buffer, count, type, {to, tag, comm});
}

int MPI_Recv(void* buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
             MPI_Status* status) {
  return guarded(__func__, [&] {
    finish(start_receive({buffer, count, type}, {from, tag, comm}), status);
  });
}

int MPI_Sendrecv(const void* sent, int send_count, MPI_Datatype send_type, int to, int send_tag,
                 void* received, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
                 MPI_Status* status) {
  return guarded(__func__, [&] {
    const Buffer out(sent, send_count, send_type), in(received, count, type);
    // Two derived types may pick different parts of one array.
    if (send_type == type && to != MPI_PROC_NULL && from != MPI_PROC_NULL) {
      require_apart(out, in, "Use two buffers, or MPI_Sendrecv_replace.");
    }
    exchange_with(out, {to, send_tag, comm}, in, {from, tag, comm}, status);
  });
}

int MPI_Sendrecv_replace(void* buffer, int count, MPI_Datatype type, int to, int send_tag, int from,
                         int tag, MPI_Comm comm, MPI_Status* status) {
  return guarded(__func__, [&] {
    const Buffer both(buffer, count, type);
    exchange_with(both, {to, send_tag, comm}, both, {from, tag, comm}, status);
  });
}

int MPI_Isend(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
              MPI_Request* request) {
  return guarded(__func__, [&] {
    result_at(request) =
        request_for(start_watched_send(PostKind::Send, {buffer, count, type}, {to, tag, comm}));
  });
}

int MPI_Issend(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
               MPI_Request* request) {
  return guarded(__func__, [&] {
    result_at(request) = request_for(
        start_watched_send(PostKind::SynchronousSend, {buffer, count, type}, {to, tag, comm}));
  });
}

int MPI_Irecv(void* buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
              MPI_Request* request) {
  return guarded(__func__, [&] {
    result_at(request) = request_for(start_receive({buffer, count, type}, {from, tag, comm}));
  });
}

int MPI_Send_init(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                  MPI_Request* request) {
  return guarded(__func__, [&] {
    result_at(request) = request_for([=, out = Buffer(buffer, count, type)] {
      return start_watched_send(PostKind::Send, out, {to, tag, comm});
    });
  });
}

int MPI_Recv_init(void* buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
                  MPI_Request* request) {
  return guarded(__func__, [&] {
    result_at(request) = request_for([=, in = Buffer(buffer, count, type)] {
      return start_receive(in, {from, tag, comm});
    });
  });
}

int MPI_Probe(int from, int tag, MPI_Comm comm, MPI_Status* status) {
  return guarded(__func__, [&] { probe({from, tag, comm}, false, status); });
}

int MPI_Iprobe(int from, int tag, MPI_Comm comm, int* flag, MPI_Status* status) {
  return guarded(__func__, [&] {
    result_at(flag) = probe({from, tag, comm}, true, status) ? 1 : 0;
  });
}

int MPI_Get_count(const MPI_Status* status, MPI_Datatype type, int* count) {
  return guarded(__func__, [&] {
    const std::size_t bytes = result_at(status).warplab_bytes;
    const std::size_t size = std::max<std::size_t>(size_of_type(type), 1);
    result_at(count) = bytes % size == 0 ? static_cast<int>(bytes / size) : MPI_UNDEFINED;
  });
}

int MPI_Buffer_attach(void* buffer, int size) {
  return guarded(__func__, [&] {
    require_count(size);
    attached_buffer = buffer;
    attached_bytes = size;
  });
}

int MPI_Buffer_detach(void* buffer, int* size) {
  return guarded(__func__, [&] {
    result_at(static_cast<void**>(buffer)) = std::exchange(attached_buffer, nullptr);
    result_at(size) = std::exchange(attached_bytes, 0);
  });
}

}  // extern "C"
}  // namespace warplab::sim::libraries::mpi
