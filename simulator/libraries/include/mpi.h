/* MPI for programs that run under `grader sim --ranks N`: see docs/libraries.md. It is C and C++.
 * Each kind of handle has numbers of its own, so that swapped arguments are found. */
#pragma once

#include <stddef.h>

#define MPI_VERSION 3
#define MPI_SUBVERSION 1
#define MPIX_CUDA_AWARE_SUPPORT 1

/* NOLINTBEGIN(modernize-use-using) */
typedef int MPI_Comm, MPI_Datatype, MPI_Op, MPI_Request, MPI_Group, MPI_Info, MPI_Errhandler;
typedef int MPI_Win, MPI_File;
typedef ptrdiff_t MPI_Aint;
typedef long long MPI_Offset, MPI_Count;
typedef void MPI_User_function(void* in, void* in_out, int* count, MPI_Datatype* type);
typedef struct MPI_Status {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR;
  size_t warplab_bytes;
} MPI_Status;
/* NOLINTEND(modernize-use-using) */

/* clang-format off */
enum {
  MPI_COMM_NULL = 0x41000000, MPI_COMM_WORLD, MPI_COMM_SELF,

  MPI_DATATYPE_NULL = 0x42000000, MPI_BYTE, MPI_PACKED, MPI_CHAR, MPI_SIGNED_CHAR,
  MPI_UNSIGNED_CHAR, MPI_SHORT, MPI_UNSIGNED_SHORT, MPI_INT, MPI_UNSIGNED, MPI_LONG,
  MPI_UNSIGNED_LONG, MPI_FLOAT, MPI_DOUBLE, MPI_LONG_DOUBLE, MPI_C_BOOL, MPI_C_FLOAT_COMPLEX,
  MPI_C_DOUBLE_COMPLEX, MPI_FLOAT_INT, MPI_DOUBLE_INT, MPI_LONG_INT, MPI_2INT,

  MPI_OP_NULL = 0x43000000, MPI_SUM, MPI_PROD, MPI_MAX, MPI_MIN, MPI_LAND, MPI_LOR, MPI_LXOR,
  MPI_BAND, MPI_BOR, MPI_BXOR, MPI_MAXLOC, MPI_MINLOC, MPI_REPLACE,

  MPI_REQUEST_NULL = 0x44000000,
  MPI_GROUP_NULL = 0x50000000, MPI_GROUP_EMPTY,
  MPI_INFO_NULL = 0x51000000, MPI_WIN_NULL, MPI_FILE_NULL,
  MPI_ERRORS_ARE_FATAL = 0x52000000, MPI_ERRORS_RETURN,

  MPI_SUCCESS = 0, MPI_ERR_BUFFER, MPI_ERR_COUNT, MPI_ERR_TYPE, MPI_ERR_TAG, MPI_ERR_COMM,
  MPI_ERR_RANK, MPI_ERR_REQUEST, MPI_ERR_ROOT, MPI_ERR_GROUP, MPI_ERR_OP, MPI_ERR_TOPOLOGY,
  MPI_ERR_DIMS, MPI_ERR_ARG, MPI_ERR_UNKNOWN, MPI_ERR_TRUNCATE, MPI_ERR_OTHER,

  MPI_THREAD_SINGLE = 0, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED, MPI_THREAD_MULTIPLE,
  MPI_IDENT = 0, MPI_CONGRUENT, MPI_SIMILAR, MPI_UNEQUAL,
  MPI_ORDER_C = 0, MPI_ORDER_FORTRAN,
  MPI_COMM_TYPE_SHARED = 0,
  MPI_LOCK_EXCLUSIVE = 1, MPI_LOCK_SHARED,
  MPI_MODE_CREATE = 1, MPI_MODE_RDONLY = 2, MPI_MODE_WRONLY = 4, MPI_MODE_RDWR = 8
};

/* clang-format on */

#define MPI_LONG_LONG MPI_LONG
#define MPI_LONG_LONG_INT MPI_LONG
#define MPI_UNSIGNED_LONG_LONG MPI_UNSIGNED_LONG
#define MPI_INT8_T MPI_SIGNED_CHAR
#define MPI_UINT8_T MPI_UNSIGNED_CHAR
#define MPI_INT16_T MPI_SHORT
#define MPI_UINT16_T MPI_UNSIGNED_SHORT
#define MPI_INT32_T MPI_INT
#define MPI_UINT32_T MPI_UNSIGNED
#define MPI_INT64_T MPI_LONG
#define MPI_UINT64_T MPI_UNSIGNED_LONG
#define MPI_AINT MPI_LONG
#define MPI_INTEGER MPI_INT
#define MPI_REAL MPI_FLOAT
#define MPI_DOUBLE_PRECISION MPI_DOUBLE
#define MPI_CXX_BOOL MPI_C_BOOL
#define MPI_COMPLEX MPI_C_FLOAT_COMPLEX
#define MPI_C_COMPLEX MPI_C_FLOAT_COMPLEX
#define MPI_CXX_FLOAT_COMPLEX MPI_C_FLOAT_COMPLEX
#define MPI_DOUBLE_COMPLEX MPI_C_DOUBLE_COMPLEX
#define MPI_CXX_DOUBLE_COMPLEX MPI_C_DOUBLE_COMPLEX

#define MPI_ANY_SOURCE (-1)
#define MPI_PROC_NULL (-2)
#define MPI_ANY_TAG (-1)
#define MPI_UNDEFINED (-32766)
#define MPI_IN_PLACE ((void*)1)
#define MPI_STATUS_IGNORE ((MPI_Status*)0)
#define MPI_STATUSES_IGNORE ((MPI_Status*)0)
#define MPI_MAX_PROCESSOR_NAME 256
#define MPI_MAX_ERROR_STRING 256
#define MPI_MAX_LIBRARY_VERSION_STRING 256
#define MPI_BSEND_OVERHEAD 128

#ifdef __cplusplus
extern "C" {
#endif

/* The start and the end */
int MPI_Init(int* argc, char*** argv);
int MPI_Init_thread(int* argc, char*** argv, int required, int* provided);
int MPI_Query_thread(int* provided);
int MPI_Initialized(int* flag);
int MPI_Finalize(void);
int MPI_Finalized(int* flag);
int MPI_Abort(MPI_Comm comm, int code);
double MPI_Wtime(void);
double MPI_Wtick(void);
int MPI_Get_processor_name(char* name, int* length);
int MPI_Get_version(int* version, int* subversion);
int MPI_Get_library_version(char* version, int* length);
int MPI_Error_string(int code, char* words, int* length);
int MPI_Error_class(int code, int* error_class);
int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler);
int MPI_Info_create(MPI_Info* info);
int MPI_Info_set(MPI_Info info, const char* key, const char* value);
int MPI_Info_free(MPI_Info* info);
int MPIX_Query_cuda_support(void);

/* Messages from one rank to another */
int MPI_Send(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm);
int MPI_Ssend(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm);
int MPI_Bsend(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm);
int MPI_Rsend(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm);
int MPI_Recv(void* buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
             MPI_Status* status);
int MPI_Sendrecv(const void* sent, int send_count, MPI_Datatype send_type, int to, int send_tag,
                 void* received, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
                 MPI_Status* status);
int MPI_Sendrecv_replace(void* buffer, int count, MPI_Datatype type, int to, int send_tag, int from,
                         int tag, MPI_Comm comm, MPI_Status* status);
int MPI_Isend(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
              MPI_Request* request);
int MPI_Issend(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
               MPI_Request* request);
int MPI_Irecv(void* buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
              MPI_Request* request);
int MPI_Send_init(const void* buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                  MPI_Request* request);
int MPI_Recv_init(void* buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
                  MPI_Request* request);
int MPI_Probe(int from, int tag, MPI_Comm comm, MPI_Status* status);
int MPI_Iprobe(int from, int tag, MPI_Comm comm, int* flag, MPI_Status* status);
int MPI_Get_count(const MPI_Status* status, MPI_Datatype type, int* count);
int MPI_Buffer_attach(void* buffer, int size);
int MPI_Buffer_detach(void* buffer, int* size);

/* Requests */
int MPI_Start(MPI_Request* request);
int MPI_Startall(int count, MPI_Request requests[]);
int MPI_Wait(MPI_Request* request, MPI_Status* status);
int MPI_Waitall(int count, MPI_Request requests[], MPI_Status statuses[]);
int MPI_Waitany(int count, MPI_Request requests[], int* index, MPI_Status* status);
int MPI_Waitsome(int count, MPI_Request requests[], int* done, int indices[],
                 MPI_Status statuses[]);
int MPI_Test(MPI_Request* request, int* flag, MPI_Status* status);
int MPI_Testall(int count, MPI_Request requests[], int* flag, MPI_Status statuses[]);
int MPI_Testany(int count, MPI_Request requests[], int* index, int* flag, MPI_Status* status);
int MPI_Request_free(MPI_Request* request);

/* Collectives */
int MPI_Barrier(MPI_Comm comm);
int MPI_Ibarrier(MPI_Comm comm, MPI_Request* request);
int MPI_Bcast(void* buffer, int count, MPI_Datatype type, int root, MPI_Comm comm);
int MPI_Ibcast(void* buffer, int count, MPI_Datatype type, int root, MPI_Comm comm,
               MPI_Request* request);
int MPI_Gather(const void* sent, int send_count, MPI_Datatype send_type, void* received, int count,
               MPI_Datatype type, int root, MPI_Comm comm);
int MPI_Gatherv(const void* sent, int send_count, MPI_Datatype send_type, void* received,
                const int counts[], const int starts[], MPI_Datatype type, int root, MPI_Comm comm);
int MPI_Allgather(const void* sent, int send_count, MPI_Datatype send_type, void* received,
                  int count, MPI_Datatype type, MPI_Comm comm);
int MPI_Allgatherv(const void* sent, int send_count, MPI_Datatype send_type, void* received,
                   const int counts[], const int starts[], MPI_Datatype type, MPI_Comm comm);
int MPI_Scatter(const void* sent, int send_count, MPI_Datatype send_type, void* received, int count,
                MPI_Datatype type, int root, MPI_Comm comm);
int MPI_Scatterv(const void* sent, const int send_counts[], const int starts[],
                 MPI_Datatype send_type, void* received, int count, MPI_Datatype type, int root,
                 MPI_Comm comm);
int MPI_Alltoall(const void* sent, int send_count, MPI_Datatype send_type, void* received,
                 int count, MPI_Datatype type, MPI_Comm comm);
int MPI_Alltoallv(const void* sent, const int send_counts[], const int send_starts[],
                  MPI_Datatype send_type, void* received, const int counts[], const int starts[],
                  MPI_Datatype type, MPI_Comm comm);

/* Reductions */
int MPI_Reduce(const void* sent, void* result, int count, MPI_Datatype type, MPI_Op op, int root,
               MPI_Comm comm);
int MPI_Ireduce(const void* sent, void* result, int count, MPI_Datatype type, MPI_Op op, int root,
                MPI_Comm comm, MPI_Request* request);
int MPI_Allreduce(const void* sent, void* result, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm comm);
int MPI_Iallreduce(const void* sent, void* result, int count, MPI_Datatype type, MPI_Op op,
                   MPI_Comm comm, MPI_Request* request);
int MPI_Scan(const void* sent, void* result, int count, MPI_Datatype type, MPI_Op op,
             MPI_Comm comm);
int MPI_Exscan(const void* sent, void* result, int count, MPI_Datatype type, MPI_Op op,
               MPI_Comm comm);
int MPI_Reduce_scatter(const void* sent, void* result, const int counts[], MPI_Datatype type,
                       MPI_Op op, MPI_Comm comm);
int MPI_Reduce_scatter_block(const void* sent, void* result, int count, MPI_Datatype type,
                             MPI_Op op, MPI_Comm comm);
int MPI_Op_create(MPI_User_function* function, int commutes, MPI_Op* op);
int MPI_Op_free(MPI_Op* op);

/* Communicators and groups */
int MPI_Comm_rank(MPI_Comm comm, int* rank);
int MPI_Comm_size(MPI_Comm comm, int* size);
int MPI_Comm_dup(MPI_Comm comm, MPI_Comm* made);
int MPI_Comm_split(MPI_Comm comm, int colour, int key, MPI_Comm* made);
int MPI_Comm_split_type(MPI_Comm comm, int kind, int key, MPI_Info info, MPI_Comm* made);
int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm* made);
int MPI_Comm_compare(MPI_Comm first, MPI_Comm second, int* likeness);
int MPI_Comm_free(MPI_Comm* comm);
int MPI_Comm_group(MPI_Comm comm, MPI_Group* group);
int MPI_Group_incl(MPI_Group group, int count, const int ranks[], MPI_Group* made);
int MPI_Group_excl(MPI_Group group, int count, const int ranks[], MPI_Group* made);
int MPI_Group_rank(MPI_Group group, int* rank);
int MPI_Group_size(MPI_Group group, int* size);
int MPI_Group_free(MPI_Group* group);

/* Ranks in a grid */
int MPI_Dims_create(int ranks, int dimensions, int sizes[]);
int MPI_Cart_create(MPI_Comm comm, int dimensions, const int sizes[], const int periodic[],
                    int reorder, MPI_Comm* made);
int MPI_Cart_sub(MPI_Comm comm, const int kept[], MPI_Comm* made);
int MPI_Cart_coords(MPI_Comm comm, int rank, int dimensions, int coordinates[]);
int MPI_Cart_rank(MPI_Comm comm, const int coordinates[], int* rank);
int MPI_Cart_shift(MPI_Comm comm, int dimension, int distance, int* from, int* to);
int MPI_Cart_get(MPI_Comm comm, int dimensions, int sizes[], int periodic[], int coordinates[]);
int MPI_Cartdim_get(MPI_Comm comm, int* dimensions);

/* Datatypes */
int MPI_Type_contiguous(int count, MPI_Datatype old, MPI_Datatype* made);
int MPI_Type_vector(int count, int length, int stride, MPI_Datatype old, MPI_Datatype* made);
int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old,
                            MPI_Datatype* made);
int MPI_Type_indexed(int count, const int lengths[], const int starts[], MPI_Datatype old,
                     MPI_Datatype* made);
int MPI_Type_create_struct(int count, const int lengths[], const MPI_Aint offsets[],
                           const MPI_Datatype types[], MPI_Datatype* made);
int MPI_Type_create_subarray(int dimensions, const int sizes[], const int lengths[],
                             const int starts[], int order, MPI_Datatype old, MPI_Datatype* made);
int MPI_Type_create_resized(MPI_Datatype old, MPI_Aint lower, MPI_Aint extent, MPI_Datatype* made);
int MPI_Type_commit(MPI_Datatype* type);
int MPI_Type_free(MPI_Datatype* type);
int MPI_Type_size(MPI_Datatype type, int* size);
int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint* lower, MPI_Aint* extent);
int MPI_Get_address(const void* pointer, MPI_Aint* address);

/* The simulator lacks these. They are declared so that only a call that runs is refused. */
int MPI_Alloc_mem(MPI_Aint, ...), MPI_Free_mem(void*), MPI_Cancel(MPI_Request*);
int MPI_Pack(const void*, ...), MPI_Unpack(const void*, ...), MPI_Pack_size(int, ...);
int MPI_Igather(const void*, ...), MPI_Iscatter(const void*, ...), MPI_Iallgather(const void*, ...);
int MPI_Ialltoall(const void*, ...), MPI_Alltoallw(const void*, ...), MPI_Testsome(int, ...);
int MPI_Neighbor_allgather(const void*, ...), MPI_Neighbor_alltoall(const void*, ...);
int MPI_Comm_spawn(const char*, ...), MPI_Comm_create_group(MPI_Comm, ...);
int MPI_Intercomm_create(MPI_Comm, ...), MPI_Graph_create(MPI_Comm, ...);
int MPI_Comm_get_attr(MPI_Comm, ...), MPI_Comm_set_name(MPI_Comm, ...);
int MPI_Group_translate_ranks(MPI_Group, ...), MPI_Type_create_darray(int, ...);
int MPI_Win_create(void*, ...), MPI_Win_allocate(MPI_Aint, ...), MPI_Win_free(MPI_Win*);
int MPI_Win_allocate_shared(MPI_Aint, ...), MPI_Win_shared_query(MPI_Win, ...);
int MPI_Win_fence(int, ...), MPI_Win_lock(int, ...), MPI_Win_unlock(int, ...);
int MPI_Win_lock_all(int, ...), MPI_Win_unlock_all(MPI_Win), MPI_Win_flush(int, ...);
int MPI_Put(const void*, ...), MPI_Get(void*, ...), MPI_Accumulate(const void*, ...);
int MPI_File_open(MPI_Comm, ...), MPI_File_close(MPI_File*), MPI_File_set_view(MPI_File, ...);
int MPI_File_read(MPI_File, ...), MPI_File_read_at(MPI_File, ...), MPI_File_read_all(MPI_File, ...);
int MPI_File_write(MPI_File, ...), MPI_File_write_at(MPI_File, ...);
int MPI_File_write_all(MPI_File, ...), MPI_File_write_at_all(MPI_File, ...);

#ifdef __cplusplus
}
#endif
