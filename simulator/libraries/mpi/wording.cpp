#include "simulator/libraries/mpi/wording.h"

#include <algorithm>

#include "simulator/report/text.h"

namespace warplab::sim::libraries::mpi {
namespace {

std::string amount(const Piece& piece) {
  if (piece.type[0] == 0) return counted(piece.bytes, "byte");
  return text(counted(piece.bytes / piece.element_bytes, "element"), " of ", piece.type.data());
}

std::string aim_of(const Post& post) {
  if (post.kind == PostKind::Collective) return "for the other ranks to call it";
  const std::string peer = post.peer == kAnyone ? "any rank" : text("rank ", post.peer);
  const std::string tag = post.tag == kAnyone ? "any tag" : text("tag ", post.tag);
  return is_send(post.kind) ? text("for ", peer, " to receive ", tag)
                            : text("for ", peer, " to send ", tag);
}

// Each line gets one label, which tells of its first few ranks.
void show_standstill(Finding& finding, std::span<const Standstill> ranks) {
  constexpr std::size_t kMostAims = 4;
  struct Line {
    SourceLocation where;
    std::vector<std::pair<std::string, std::vector<int>>> aims;
  };
  std::vector<Line> lines;
  std::vector<int> ended;
  for (const Standstill& each : ranks) {
    if (each.function.empty()) {
      ended.push_back(each.rank);
      continue;
    }
    auto line = std::ranges::find(lines, each.where, &Line::where);
    if (line == lines.end()) line = lines.insert(line, {each.where});
    const std::string aim = text("in ", each.function, ' ', aim_of(*each.awaited));
    if (line->aims.empty() || line->aims.back().first != aim) line->aims.push_back({aim, {}});
    line->aims.back().second.push_back(each.rank);
  }
  for (const Line& line : lines) {
    std::string label;
    for (std::size_t at = 0; at < std::min(line.aims.size(), kMostAims); ++at) {
      const auto& [aim, who] = line.aims[at];
      label +=
          text(at == 0 ? "" : "; ", named_ranks(who), who.size() == 1 ? " waits " : " wait ", aim);
    }
    if (line.aims.size() > kMostAims) label += "; and so on";
    if (line.where == finding.where) {
      finding.label = label;
    } else {
      finding.related.push_back({line.where, label});
    }
  }
  if (!ended.empty()) finding.explanation += text(" By then, ", named_ranks(ended), " had ended.");
}

Finding between(const Post& here, std::string message, std::string label, const Post& other,
                std::string other_label) {
  Finding finding{.kind = Kind::InvalidCall,
                  .where = here.where(),
                  .message = std::move(message),
                  .label = std::move(label)};
  if (other.where() == finding.where) {
    finding.label += "; " + other_label;
  } else {
    finding.related.push_back({other.where(), std::move(other_label)});
  }
  return finding;
}

}  // namespace

std::string named_ranks(const std::vector<int>& ranks) {
  if (ranks.size() == 1) return text("rank ", ranks[0]);
  if (ranks.size() > 3 && ranks.back() - ranks.front() + 1 == std::ssize(ranks)) {
    return text("ranks ", ranks.front(), " to ", ranks.back());
  }
  std::string names = text("ranks ", ranks[0]);
  for (std::size_t at = 1; at < ranks.size(); ++at) {
    names += text(at + 1 == ranks.size() ? " and " : ", ", ranks[at]);
  }
  return names;
}

Finding deadlock(std::span<const Standstill> ranks, std::span<const SharedPost> unmatched_sends) {
  // A rank that has reached MPI_Finalize is seldom the one that is wrong.
  const auto urgency = [](const Standstill& each) {
    if (!each.awaited || each.awaited->context == kFinalContext) return 0;
    return each.awaited->kind == PostKind::Collective ? 1 : 2;
  };
  const Standstill& first = *std::ranges::max_element(ranks, {}, urgency);
  Finding finding{
      .kind = Kind::Deadlock,
      .where = first.where,
      .message = text(first.function, " never returns, because no rank can go on"),
      .explanation = "Every rank waits for something that only another could do. A real run hangs.",
      .advice = first.awaited->kind == PostKind::Collective
                    ? "Every rank of the communicator must make each collective call, in one order."
                    : "Check that each receive has a send with its rank, tag and communicator. "
                      "Where ranks exchange data, use MPI_Sendrecv, or post MPI_Irecv first."};
  show_standstill(finding, ranks);
  // One that was buffered is not among those that the ranks wait in.
  const auto stray = std::ranges::find_if(unmatched_sends, &Post::is_complete);
  if (stray != unmatched_sends.end()) {
    const Post& send = **stray;
    const SharedPost& awaited = ranks[send.peer].awaited;
    const bool is_elsewhere =
        awaited && awaited->kind != PostKind::Collective && awaited->context != send.context;
    finding.related.push_back(
        {send.where(),
         text("rank ", send.rank, " has sent tag ", send.tag, " to rank ", send.peer,
              is_elsewhere ? " in another communicator" : "", ", which nothing has received")});
  }
  return finding;
}

Finding needs_buffering(std::span<const Standstill> ranks, const Post& send) {
  Finding finding{
      .kind = Kind::Deadlock,
      .where = ranks[send.rank].where,
      .message = text("the ranks deadlock unless MPI buffers the message of ", send.name()),
      .explanation =
          "A send may wait until its receive is posted, and then no rank can go on. Most MPIs "
          "buffer small messages, so this works in a test and hangs on larger data. The simulator "
          "buffered it, and went on.",
      .advice =
          "Use MPI_Sendrecv, or post MPI_Irecv before the send, or let half of the ranks "
          "receive first."};
  show_standstill(finding, ranks);
  return finding;
}

Finding truncated(const Post& send, const Post& receive) {
  Finding finding = between(receive, text(receive.name(), " is sent more than it has room for"),
                            text("rank ", receive.rank, " has room for ", amount(receive.whole)),
                            send, text("rank ", send.rank, " sends ", amount(send.whole)));
  finding.explanation = "The receive fails with MPI_ERR_TRUNCATE, which normally ends every rank.";
  finding.advice = "Give both calls one count, or ask for it with MPI_Probe and MPI_Get_count.";
  return finding;
}

Finding types_differ(const Post& send, const Piece& sent, const Post& receive,
                     const Piece& wanted) {
  Finding finding = between(
      receive, text(receive.name(), " takes ", sent.type.data(), " for ", wanted.type.data()),
      text("rank ", receive.rank, " expects ", wanted.type.data()), send,
      text("rank ", send.rank, " sends ", sent.type.data()));
  finding.explanation =
      "MPI converts nothing, and does not check. It copies the bytes as they are.";
  finding.advice = "Name the same datatype on both sides.";
  return finding;
}

Finding never_received(const Post& send) {
  return {.kind = Kind::InvalidCall,
          .where = send.where(),
          .message = text("the message of ", send.name(), " is never received"),
          .label = text("rank ", send.rank, " sends ", amount(send.whole), " to rank ", send.peer,
                        " with tag ", send.tag),
          .explanation = "A real MPI drops a small message silently, and hangs on a large one.",
          .advice =
              "Add the receive, or leave the send out. At the edge of a grid, a rank can "
              "send to MPI_PROC_NULL."};
}

Finding never_awaited(const Post& post) {
  return {.kind = Kind::MissingSync,
          .severity = is_send(post.kind) ? Severity::Warning : Severity::Error,
          .where = post.where(),
          .message = text("the request of ", post.name(), " is never waited for"),
          .label = text("started by rank ", post.rank),
          .explanation = is_send(post.kind)
                             ? "Until a wait has returned, MPI may still be reading the buffer."
                             : "The call only starts the transfer. The data is not there until a "
                               "wait has returned.",
          .advice = "Call MPI_Wait or MPI_Waitall on every request, before its buffer is used."};
}

Finding never_finalized(int rank, SourceLocation init) {
  return {.kind = Kind::InvalidCall,
          .where = std::move(init),
          .message = "a rank ends without calling MPI_Finalize",
          .label = text("rank ", rank, " starts MPI here"),
          .explanation = "mpirun takes that for a crash, and ends the other ranks.",
          .advice = "Call MPI_Finalize on every path out of the program, or MPI_Abort."};
}

std::optional<Finding> collectives_differ(const Post& first, const Post& second) {
  const auto finding = [&](const std::string& message, auto describe) {
    Finding made = between(second, message, text("rank ", second.rank, describe(second)), first,
                           text("rank ", first.rank, describe(first)));
    made.explanation = "A real MPI does not check this. It hangs, or gives wrong values.";
    made.advice =
        "Every rank of the communicator must make the same collective calls, in the same "
        "order, with the same root and operation.";
    return made;
  };
  if (first.function != second.function) {
    return finding("the ranks make different collective calls",
                   [](const Post& post) { return " calls " + post.name(); });
  }
  if (first.peer != second.peer) {
    return finding(text("the ranks give ", first.name(), " different roots"),
                   [](const Post& post) { return text(" names rank ", post.peer); });
  }
  if (first.tag == second.tag) return std::nullopt;
  return finding(
      text("the ranks give ", first.name(), " different operations"),
      [&](const Post& post) { return &post == &first ? " names another" : " names one"; });
}

Finding amounts_differ(const Post& send, const Piece& sent, const Post& receive,
                       const Piece& wanted) {
  Finding finding =
      between(receive, text("the counts of ", receive.name(), " do not match"),
              text("rank ", receive.rank, " expects ", amount(wanted), " from rank ", send.rank),
              send, text("rank ", send.rank, " sends it ", amount(sent)));
  finding.explanation = "In a collective call, each rank must expect exactly what it is sent.";
  finding.advice = "A count is of the elements for one rank, not of those for all of them.";
  return finding;
}

}  // namespace warplab::sim::libraries::mpi
