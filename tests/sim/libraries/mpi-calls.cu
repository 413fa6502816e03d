// flags: --ranks 6 -lmpi
// MPI's calls on host memory. mpi-calls.out is what Open MPI printed for this same source.
#include <mpi.h>

#include <cstddef>
#include <cstdio>
#include <numeric>
#include <vector>

using Ints = std::vector<int>;

int rank, size;
#define WORLD MPI_COMM_WORLD

// The first rank prints a checksum of each rank's values.
void show(const char* name, const Ints& values) {
  unsigned checksum = 0;
  for (const int value : values) checksum = checksum * 31 + value;
  std::vector<unsigned> all(size);
  MPI_Gather(&checksum, 1, MPI_UNSIGNED, all.data(), 1, MPI_UNSIGNED, 0, WORLD);
  if (rank != 0) return;
  std::printf("%s:", name);
  for (const unsigned each : all) std::printf(" %x", each);
  std::printf("\n");
}

Ints own_values(int count) {
  Ints values(count);
  std::iota(values.begin(), values.end(), 100 * rank + 1);
  return values;
}

void messages() {
  const int next = (rank + 1) % size, last = (rank + size - 1) % size;
  Ints out = own_values(8), in(8);
  MPI_Status status;
  int count = 0, index = 0, flag = 0;
  MPI_Sendrecv(out.data(), 3, MPI_INT, next, rank, in.data(), 8, MPI_INT, MPI_ANY_SOURCE,
               MPI_ANY_TAG, WORLD, &status);
  MPI_Get_count(&status, MPI_INT, &count);
  MPI_Barrier(WORLD);  // or a later message could be the one from any source
  show("sendrecv", {in[2], in[3], count, status.MPI_SOURCE, status.MPI_TAG});
  MPI_Sendrecv_replace(in.data(), 8, MPI_INT, rank == 0 ? MPI_PROC_NULL : last, 0,
                       next == 0 ? MPI_PROC_NULL : next, 0, WORLD, &status);
  show("replace", {in[0], status.MPI_SOURCE == MPI_PROC_NULL});

  MPI_Request requests[3];
  MPI_Isend(&out[0], 2, MPI_INT, next, 1, WORLD, &requests[0]);
  MPI_Issend(&out[2], 3, MPI_INT, next, 2, WORLD, &requests[1]);
  MPI_Isend(&out[5], 1, MPI_INT, next, 1, WORLD, &requests[2]);
  MPI_Probe(last, 2, WORLD, &status);
  MPI_Get_count(&status, MPI_INT, &count);
  MPI_Recv(&in[0], count, MPI_INT, last, 2, WORLD, MPI_STATUS_IGNORE);
  while (!flag) MPI_Iprobe(last, MPI_ANY_TAG, WORLD, &flag, &status);
  MPI_Recv(&in[3], 2, MPI_INT, last, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
  MPI_Recv(&in[5], 2, MPI_INT, last, 1, WORLD, MPI_STATUS_IGNORE);
  for (int left = 3; left > 0; --left) MPI_Waitany(3, requests, &index, MPI_STATUS_IGNORE);
  MPI_Waitany(3, requests, &index, MPI_STATUS_IGNORE);
  in.push_back(index == MPI_UNDEFINED);
  show("order", in);

  MPI_Recv_init(in.data(), 4, MPI_INT, next, 3, WORLD, &requests[0]);
  MPI_Send_init(out.data(), 4, MPI_INT, last, 3, WORLD, &requests[1]);
  for (int turn = 0; turn < 3; ++turn) {
    MPI_Startall(2, requests);
    for (flag = 0; !flag;) MPI_Testall(2, requests, &flag, MPI_STATUSES_IGNORE);
    out[turn] += in[turn + 1];
  }
  MPI_Request_free(&requests[0]);
  MPI_Request_free(&requests[1]);
  show("persistent", out);

  Ints large = own_values(700000);
  MPI_Sendrecv_replace(large.data(), 700000, MPI_INT, next, 0, last, 0, WORLD, &status);
  show("large", large);
}

void collectives() {
  Ints counts(size), starts(size), out = own_values(64), in(64);
  for (int i = 0; i < size; ++i) counts[i] = i % 3, starts[i] = 4 * (size - i);
  MPI_Scatter(out.data(), 2, MPI_INT, in.data(), 2, MPI_INT, 4, WORLD);
  MPI_Bcast(&in[2], 3, MPI_INT, 1, WORLD);
  MPI_Scatterv(out.data(), counts.data(), starts.data(), MPI_INT, &in[8], rank % 3, MPI_INT, 2,
               WORLD);
  show("scatter", in);
  MPI_Gatherv(out.data(), rank % 3, MPI_INT, in.data(), counts.data(), starts.data(), MPI_INT, 3,
              WORLD);
  show("gatherv", in);
  MPI_Gather(rank == 5 ? MPI_IN_PLACE : out.data(), 2, MPI_INT, in.data(), 2, MPI_INT, 5, WORLD);
  MPI_Scatter(in.data(), 3, MPI_INT, rank == 5 ? MPI_IN_PLACE : out.data(), 3, MPI_INT, 5, WORLD);
  show("in place", out);
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, out.data(), 2, MPI_INT, WORLD);
  MPI_Allgatherv(&out[40], rank % 3, MPI_INT, &out[10], counts.data(), starts.data(), MPI_INT,
                 WORLD);
  show("allgather", out);
  MPI_Alltoall(own_values(64).data(), 3, MPI_INT, in.data(), 3, MPI_INT, WORLD);
  MPI_Alltoallv(out.data(), counts.data(), starts.data(), MPI_INT, &in[20],
                Ints(size, rank % 3).data(), starts.data(), MPI_INT, WORLD);
  show("alltoall", in);
}

void append_digit(void* in, void* in_out, int* count, MPI_Datatype*) {
  const int* left = static_cast<int*>(in);
  int* right = static_cast<int*>(in_out);
  for (int i = 0; i < 2 * *count; i += 2) {
    right[i] += left[i] * right[i + 1];
    right[i + 1] *= left[i + 1];
  }
}

void reductions() {
  Ints out = own_values(12), in(12);
  int at = 0;
  for (const MPI_Op op : {MPI_SUM, MPI_MAX, MPI_MIN, MPI_LAND, MPI_BXOR, MPI_BOR}) {
    MPI_Allreduce(&out[at], &in[at], 2, MPI_INT, op, WORLD);
    at += 2;
  }
  show("allreduce", in);
  MPI_Scan(out.data(), in.data(), 2, MPI_INT, MPI_SUM, WORLD);
  MPI_Exscan(out.data(), &in[2], 1, MPI_INT, MPI_SUM, WORLD);
  if (rank == 0) in[2] = 0;
  MPI_Reduce_scatter_block(out.data(), &in[4], 2, MPI_INT, MPI_SUM, WORLD);
  MPI_Reduce(rank == 2 ? MPI_IN_PLACE : &in[6], &in[6], 2, MPI_INT, MPI_SUM, 2, WORLD);
  show("scan", in);
  struct {
    double value;
    int index;
  } best{static_cast<double>(rank % 3), rank};
  double product = rank + 0.5;
  MPI_Request requests[2];
  MPI_Iallreduce(MPI_IN_PLACE, &best, 1, MPI_DOUBLE_INT, MPI_MAXLOC, WORLD, &requests[0]);
  MPI_Iallreduce(MPI_IN_PLACE, &product, 1, MPI_DOUBLE, MPI_PROD, WORLD, &requests[1]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  MPI_Op op;
  MPI_Op_create(append_digit, 0, &op);
  Ints number = {rank + 1, 10};
  MPI_Allreduce(MPI_IN_PLACE, number.data(), 1, MPI_2INT, op, WORLD);
  MPI_Op_free(&op);
  show("own operation", {best.index, static_cast<int>(64 * product), number[0]});
}

Ints place_in(MPI_Comm comm) {
  if (comm == MPI_COMM_NULL) return {-1};
  Ints place(3);
  MPI_Comm_rank(comm, &place[0]);
  MPI_Comm_size(comm, &place[1]);
  MPI_Allreduce(&rank, &place[2], 1, MPI_INT, MPI_SUM, comm);
  MPI_Comm_free(&comm);
  return place;
}

void communicators() {
  MPI_Comm made, grid;
  MPI_Comm_split(WORLD, rank == 3 ? MPI_UNDEFINED : rank % 2, -rank, &made);
  show("split", place_in(made));
  MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &made);
  show("split_type", place_in(made));
  MPI_Group all, some;
  MPI_Comm_group(WORLD, &all);
  MPI_Group_incl(all, 3, Ints{4, 0, 2}.data(), &some);
  MPI_Comm_create(WORLD, some, &made);
  show("create", place_in(made));
  Ints sizes(2), three(3), found(7);
  MPI_Dims_create(size, 2, sizes.data());
  MPI_Dims_create(24, 3, three.data());
  show("dims", {sizes[0], sizes[1], three[0], three[1], three[2]});
  MPI_Cart_create(WORLD, 2, sizes.data(), Ints{1, 0}.data(), 0, &made);
  MPI_Comm_dup(made, &grid);
  MPI_Cart_coords(grid, rank, 2, found.data());
  MPI_Cart_shift(grid, 0, 1, &found[2], &found[3]);
  MPI_Cart_shift(grid, 1, 1, &found[4], &found[5]);
  MPI_Cart_rank(grid, Ints{rank - 1, 1}.data(), &found[6]);
  for (int& each : found) each = each == MPI_PROC_NULL ? 99 : each;
  show("grid", found);
  MPI_Cart_sub(grid, Ints{1, 0}.data(), &made);
  show("column", place_in(made));
}

void datatypes() {
  MPI_Datatype column, narrow, patch, picked, record;
  MPI_Type_vector(4, 1, 6, MPI_INT, &column);
  MPI_Type_create_resized(column, 0, sizeof(int), &narrow);
  MPI_Type_create_subarray(2, Ints{4, 6}.data(), Ints{2, 2}.data(), Ints{1, 3}.data(), MPI_ORDER_C,
                           MPI_INT, &patch);
  MPI_Type_indexed(2, Ints{1, 3}.data(), Ints{7, 2}.data(), MPI_INT, &picked);
  struct Record {
    double weight;
    char letter;
  } records[2] = {{1.0 * rank, 'a'}, {2.0 * rank, static_cast<char>('b' + rank)}};
  const MPI_Aint offsets[] = {offsetof(Record, weight), offsetof(Record, letter)};
  const MPI_Datatype members[] = {MPI_DOUBLE, MPI_CHAR};
  MPI_Type_create_struct(2, Ints{1, 1}.data(), offsets, members, &record);
  for (MPI_Datatype* type : {&column, &narrow, &patch, &picked, &record}) MPI_Type_commit(type);
  Ints matrix = own_values(24), in(24);
  MPI_Scatter(matrix.data(), 1, narrow, in.data(), 4, MPI_INT, 1, WORLD);
  MPI_Sendrecv(in.data(), 1, picked, rank ^ 1, 0, matrix.data(), 1, patch, rank ^ 1, 0, WORLD,
               MPI_STATUS_IGNORE);
  MPI_Bcast(&matrix[1], 1, column, 2, WORLD);
  show("derived", matrix);
  MPI_Bcast(records, 2, record, 3, WORLD);
  MPI_Aint lower, extent;
  int bytes;
  MPI_Type_get_extent(column, &lower, &extent);
  MPI_Type_size(record, &bytes);
  show("struct",
       {static_cast<int>(records[1].weight), records[1].letter, static_cast<int>(extent), bytes});
}

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  messages();
  collectives();
  reductions();
  communicators();
  datatypes();
  MPI_Finalize();
}
