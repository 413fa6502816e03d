// Cartesian topologies: the ranks of a communicator, laid out in a grid by rows.
#include <algorithm>

#include "simulator/libraries/mpi/client/rank.h"

namespace warplab::sim::libraries::mpi {
namespace {

const Communicator& grid_of(MPI_Comm handle) {
  const Communicator& comm = communicators()[handle];
  if (comm.is_grid) return comm;
  fail(MPI_ERR_TOPOLOGY, "is given a communicator that is no grid",
       "Pass the one that MPI_Cart_create made.");
}

std::vector<int> coordinates_of(const Communicator& grid, int rank) {
  std::vector<int> coordinates(grid.sizes.size());
  for (std::size_t at = coordinates.size(); at-- > 0; rank /= grid.sizes[at]) {
    coordinates[at] = rank % grid.sizes[at];
  }
  return coordinates;
}

// MPI_PROC_NULL past an edge that does not wrap round.
int rank_at(const Communicator& grid, const int* coordinates) {
  int rank = 0;
  for (std::size_t at = 0; at < grid.sizes.size(); ++at) {
    const int size = grid.sizes[at], wrapped = (coordinates[at] % size + size) % size;
    if (wrapped != coordinates[at] && grid.periodic[at] == 0) return MPI_PROC_NULL;
    rank = rank * size + wrapped;
  }
  return rank;
}

MPI_Comm as_grid(MPI_Comm handle, std::vector<int> sizes, std::vector<int> periodic) {
  if (handle == MPI_COMM_NULL) return handle;
  Communicator& comm = communicators()[handle];
  comm.is_grid = true;
  comm.sizes = std::move(sizes);
  comm.periodic = std::move(periodic);
  return handle;
}

// So many factors of `product`, falling, with the first as small as it can be. Empty if none fit.
std::vector<int> even_factors(int product, int count, int largest) {
  if (count == 1) return product <= largest ? std::vector{product} : std::vector<int>{};
  for (int first = 1; first <= std::min(largest, product); ++first) {
    if (product % first != 0) continue;
    std::vector<int> factors = even_factors(product / first, count - 1, first);
    if (factors.empty()) continue;
    factors.insert(factors.begin(), first);
    return factors;
  }
  return {};
}

void give_list(const std::vector<int>& values, int room, int* out) {
  std::copy_n(values.begin(), std::min<std::ptrdiff_t>(room, std::ssize(values)), out);
}

}  // namespace

extern "C" {

int MPI_Dims_create(int ranks, int dimensions, int sizes[]) {
  return guarded(__func__, [&] {
    long long given = 1;
    int open = 0;
    for (int at = 0; at < dimensions && given > 0 && given <= ranks; ++at) {
      sizes[at] == 0 ? ++open : given *= sizes[at];
    }
    if (ranks <= 0 || given <= 0 || ranks % given != 0 || (open == 0 && given != ranks)) {
      fail(MPI_ERR_DIMS, text("is given sizes that do not divide ", counted(ranks, "rank")),
           "Set to 0 each size that it is to choose.");
    }
    if (open == 0) return;
    const std::vector<int> factors = even_factors(static_cast<int>(ranks / given), open, ranks);
    for (int at = 0, next = 0; at < dimensions; ++at) {
      if (sizes[at] == 0) sizes[at] = factors[next++];
    }
  });
}

int MPI_Cart_create(MPI_Comm comm, int dimensions, const int sizes[], const int periodic[],
                    int /*reorder*/, MPI_Comm* made) {
  return guarded(__func__, [&] {
    const Communicator& from = communicators()[comm];
    require_count(dimensions);
    long long ranks = 1;
    for (int at = 0; at < dimensions; ++at) {
      if (sizes[at] > 0 && (ranks *= sizes[at]) <= from.size()) continue;
      fail(MPI_ERR_DIMS,
           text("is given a grid that ", counted(from.size(), "rank"), " cannot fill"),
           "Let MPI_Dims_create choose the sizes, or run more ranks with --ranks N.");
    }
    result_at(made) = as_grid(split(from, from.rank < ranks ? 0 : MPI_UNDEFINED, 0),
                              {sizes, sizes + dimensions}, {periodic, periodic + dimensions});
  });
}

int MPI_Cart_sub(MPI_Comm comm, const int kept[], MPI_Comm* made) {
  return guarded(__func__, [&] {
    const Communicator& grid = grid_of(comm);
    std::vector<int> corner = coordinates_of(grid, grid.rank), sizes, periodic;
    for (std::size_t at = 0; at < corner.size(); ++at) {
      if (kept[at] == 0) continue;
      corner[at] = 0;
      sizes.push_back(grid.sizes[at]);
      periodic.push_back(grid.periodic[at]);
    }
    result_at(made) = as_grid(split(grid, rank_at(grid, corner.data()), 0), sizes, periodic);
  });
}

int MPI_Cart_coords(MPI_Comm comm, int rank, int dimensions, int coordinates[]) {
  return guarded(__func__, [&] {
    grid_of(comm).world_rank(rank, "rank");
    give_list(coordinates_of(grid_of(comm), rank), dimensions, coordinates);
  });
}

int MPI_Cart_rank(MPI_Comm comm, const int coordinates[], int* rank) {
  return guarded(__func__, [&] {
    if ((result_at(rank) = rank_at(grid_of(comm), coordinates)) != MPI_PROC_NULL) return;
    fail(MPI_ERR_ARG, "is given coordinates outside the grid",
         "Use MPI_Cart_shift, which gives MPI_PROC_NULL at an edge.");
  });
}

int MPI_Cart_shift(MPI_Comm comm, int dimension, int distance, int* from, int* to) {
  return guarded(__func__, [&] {
    const Communicator& grid = grid_of(comm);
    if (dimension < 0 || dimension >= std::ssize(grid.sizes)) {
      fail(MPI_ERR_DIMS, text("is given dimension ", dimension, " of ", grid.sizes.size()),
           "Dimensions count from 0.");
    }
    std::vector<int> coordinates = coordinates_of(grid, grid.rank);
    coordinates[dimension] += distance;
    result_at(to) = rank_at(grid, coordinates.data());
    coordinates[dimension] -= 2 * distance;
    result_at(from) = rank_at(grid, coordinates.data());
  });
}

int MPI_Cart_get(MPI_Comm comm, int dimensions, int sizes[], int periodic[], int coordinates[]) {
  return guarded(__func__, [&] {
    const Communicator& grid = grid_of(comm);
    give_list(grid.sizes, dimensions, sizes);
    give_list(grid.periodic, dimensions, periodic);
    give_list(coordinates_of(grid, grid.rank), dimensions, coordinates);
  });
}

int MPI_Cartdim_get(MPI_Comm comm, int* dimensions) {
  return guarded(__func__,
                 [&] { result_at(dimensions) = static_cast<int>(grid_of(comm).sizes.size()); });
}

}  // extern "C"
}  // namespace warplab::sim::libraries::mpi
