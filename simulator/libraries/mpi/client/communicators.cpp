// Communicators and groups.
#include <algorithm>

#include "simulator/libraries/mpi/client/transfer.h"

namespace warplab::sim::libraries::mpi {
namespace {

using Group = std::vector<int>;  // ranks in the world

Handles<Group>& groups() {
  static auto& all = *[] {
    auto* made = new Handles<Group>(MPI_GROUP_NULL, MPI_ERR_GROUP, "group");
    made->add({});
    return made;
  }();
  return all;
}

int own_place_in(const Group& group) {
  const auto found = std::ranges::find(group, communicators()[MPI_COMM_WORLD].rank);
  return found != group.end() ? static_cast<int>(found - group.begin()) : MPI_UNDEFINED;
}

Group chosen_from(const Group& group, int count, const int* ranks) {
  const Communicator all{.members = group};
  Group chosen;
  for (int at = 0; at < count; ++at) chosen.push_back(all.world_rank(ranks[at], "rank"));
  return chosen;
}

}  // namespace

int Communicator::world_rank(int number, const char* role) const {
  if (number >= 0 && number < size()) return members[number];
  const bool is_alone = communicators()[MPI_COMM_WORLD].size() == 1;
  fail(role == std::string_view("root") ? MPI_ERR_ROOT : MPI_ERR_RANK,
       text("is given ", number, " as its ", role, ", but there ", size() == 1 ? "is " : "are ",
            counted(size(), "rank")),
       is_alone ? "To run more than one, give `grader sim` the option --ranks N."
                : "Ranks count from 0. Wrap round with `% size`, or use MPI_PROC_NULL where there "
                  "is no neighbour.");
}

Handles<Communicator>& communicators() {
  static auto& all = *new Handles<Communicator>(MPI_COMM_NULL, MPI_ERR_COMM, "communicator");
  return all;
}

MPI_Comm split(const Communicator& from, int colour, int key) {
  struct Wish {
    int colour, key, rank, unused_context;
  };
  static int unused_context = 2;
  const Wish own{colour, key, from.members[from.rank], unused_context};
  std::vector<Wish> wishes(from.size());
  Collective call(from);
  call.send(0, from.size(), {&own, sizeof own, MPI_BYTE});
  for (int rank = 0; rank < from.size(); ++rank) {
    call.receive(rank, {&wishes[rank], sizeof own, MPI_BYTE});
  }
  finish(call.start());
  Communicator made{std::ranges::max(wishes, {}, &Wish::unused_context).unused_context};
  unused_context = made.context + 1;
  if (colour == MPI_UNDEFINED) return MPI_COMM_NULL;
  std::ranges::stable_sort(wishes, {}, &Wish::key);
  for (const Wish& wish : wishes) {
    if (wish.colour == colour) made.members.push_back(wish.rank);
  }
  made.rank = own_place_in(made.members);
  return communicators().add(std::move(made));
}

extern "C" {

int MPI_Comm_rank(MPI_Comm comm, int* rank) {
  return guarded(__func__, [&] { result_at(rank) = communicators()[comm].rank; });
}

int MPI_Comm_size(MPI_Comm comm, int* size) {
  return guarded(__func__, [&] { result_at(size) = communicators()[comm].size(); });
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm* made) {
  return guarded(__func__, [&] {
    Communicator copy = communicators()[comm];
    Communicator& twin = communicators()[result_at(made) = split(copy, 0, 0)];
    copy.context = twin.context;
    twin = std::move(copy);
  });
}

int MPI_Comm_split(MPI_Comm comm, int colour, int key, MPI_Comm* made) {
  return guarded(__func__, [&] { result_at(made) = split(communicators()[comm], colour, key); });
}

// All ranks are on one machine.
int MPI_Comm_split_type(MPI_Comm comm, int kind, int key, MPI_Info, MPI_Comm* made) {
  return guarded(__func__, [&] { result_at(made) = split(communicators()[comm], kind, key); });
}

int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm* made) {
  return guarded(__func__, [&] {
    const int place = own_place_in(groups()[group]);
    const int colour = place == MPI_UNDEFINED ? MPI_UNDEFINED : groups()[group].front();
    result_at(made) = split(communicators()[comm], colour, place);
  });
}

int MPI_Comm_compare(MPI_Comm first, MPI_Comm second, int* likeness) {
  return guarded(__func__, [&] {
    const Group &a = communicators()[first].members, &b = communicators()[second].members;
    result_at(likeness) = std::ranges::is_permutation(a, b) ? MPI_SIMILAR : MPI_UNEQUAL;
    if (a == b) *likeness = first == second ? MPI_IDENT : MPI_CONGRUENT;
  });
}

int MPI_Comm_free(MPI_Comm* comm) {
  return guarded(__func__, [&] {
    if (result_at(comm) == MPI_COMM_WORLD || *comm == MPI_COMM_SELF) {
      fail(MPI_ERR_COMM, "is given one of MPI's own communicators",
           "Free only those that you make.");
    }
    communicators().free(comm);
  });
}

int MPI_Comm_group(MPI_Comm comm, MPI_Group* group) {
  return guarded(__func__, [&] { result_at(group) = groups().add(communicators()[comm].members); });
}

int MPI_Group_incl(MPI_Group group, int count, const int ranks[], MPI_Group* made) {
  return guarded(__func__, [&] {
    result_at(made) = groups().add(chosen_from(groups()[group], count, ranks));
  });
}

int MPI_Group_excl(MPI_Group group, int count, const int ranks[], MPI_Group* made) {
  return guarded(__func__, [&] {
    Group rest = groups()[group];
    for (const int rank : chosen_from(rest, count, ranks)) std::erase(rest, rank);
    result_at(made) = groups().add(std::move(rest));
  });
}

int MPI_Group_rank(MPI_Group group, int* rank) {
  return guarded(__func__, [&] { result_at(rank) = own_place_in(groups()[group]); });
}

int MPI_Group_size(MPI_Group group, int* size) {
  return guarded(__func__, [&] { result_at(size) = static_cast<int>(groups()[group].size()); });
}

int MPI_Group_free(MPI_Group* group) {
  return guarded(__func__, [&] { groups().free(group); });
}

}  // extern "C"
}  // namespace warplab::sim::libraries::mpi
