// What a rank asks of the supervisor, warplab-mpi. Ranks are those of MPI_COMM_WORLD.
//
// Every transfer has three steps. The rank *posts* a send, a receive, a probe or its share of a
// collective. It *awaits* one or more of its posts, and then it *takes* one that is complete.
#pragma once

#include <array>
#include <cstdint>

namespace warplab::sim::libraries::mpi {

constexpr int kAnyone = -1;  // as a source or a tag
constexpr int kMostRanks = 64;
constexpr int kFinalContext = -1;  // MPI_Finalize's, which no communicator has

using PostId = std::uint64_t;
using Label = std::array<char, 32>;

// The first argument of a request. The others follow each name, and then the reply's values.
enum class Act : std::uint64_t {
  Join,  // -> rank, size
  Post,  // the payload is a Posting -> id
  // Whether it only polls; the payload is a Label, then ids.
  // -> the index of one that is complete, or else their count; whether its turn is over
  Await,
  Resume,  // an Await that never ends the turn. It is answered when the rank's next turn begins
  Take,    // id, address -> source, tag, bytes, whether it was cut short
  Detach,  // id: nobody will await it
  Abort,
};

enum class PostKind : std::uint32_t {
  Send,  // which MPI may buffer, or may not
  SynchronousSend,
  BufferedSend,
  Receive,
  Probe,
  Collective
};

constexpr bool is_send(PostKind kind) { return kind < PostKind::Receive; }

// What one rank sends to, or expects from, another.
struct Piece {
  std::uint64_t offset = 0, bytes = 0;  // among all the bytes that it sends
  std::uint64_t element_bytes = 1;
  Label type{};  // empty for raw bytes and for mixtures, which match any type
};

struct Posting {
  Label function{};
  PostKind kind = PostKind::Send;
  int context = 0;              // tells communicators apart
  int peer = kAnyone, tag = 0;  // of a collective, its root and its operation
  std::uint64_t address = 0;    // of the bytes that it sends
  Piece whole;                  // all that it sends, or the most that it can receive
};

// In the payload, a collective's Posting is followed by its communicator's members, in order.
struct Member {
  int rank = 0;
  Piece to, from;
};

}  // namespace warplab::sim::libraries::mpi
