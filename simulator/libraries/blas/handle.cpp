// cuBLAS's handle and its settings, the names of its statuses, and its copies.
#include "simulator/libraries/blas/routine.h"
#include "simulator/report/text.h"

using warplab::sim::runtime::client::Handle;

extern "C" {
int cudaMemcpy(void*, const void*, std::size_t, int);
int cudaMemcpyAsync(void*, const void*, std::size_t, int, Handle);
int cudaMemcpy2D(void*, std::size_t, const void*, std::size_t, std::size_t, std::size_t, int);
int cudaMemcpy2DAsync(void*, std::size_t, const void*, std::size_t, std::size_t, std::size_t, int,
                      Handle);
int cudaDeviceSynchronize();
}

namespace warplab::sim::libraries::blas {
namespace {

struct StatusWords {
  int status;
  const char *name, *meaning;
};

constexpr StatusWords kStatuses[] = {
    {0, "CUBLAS_STATUS_SUCCESS", "success"},
    {1, "CUBLAS_STATUS_NOT_INITIALIZED", "the library was not initialized"},
    {3, "CUBLAS_STATUS_ALLOC_FAILED", "the resource allocation failed"},
    {7, "CUBLAS_STATUS_INVALID_VALUE",
     "an unsupported value or parameter was passed to the function"},
    {8, "CUBLAS_STATUS_ARCH_MISMATCH",
     "the function requires an architectural feature absent from the device"},
    {11, "CUBLAS_STATUS_MAPPING_ERROR", "an access to GPU memory space failed"},
    {13, "CUBLAS_STATUS_EXECUTION_FAILED", "the function failed to launch on the GPU"},
    {14, "CUBLAS_STATUS_INTERNAL_ERROR", "an internal operation failed"},
    {15, "CUBLAS_STATUS_NOT_SUPPORTED", "the requested functionality is not supported"},
    {16, "CUBLAS_STATUS_LICENSE_ERROR", "the license check failed"},
};

StatusWords words_for(int status) {
  for (const StatusWords& words : kStatuses) {
    if (words.status == status) return words;
  }
  return {status, "unrecognized status", "unrecognized status"};
}

void destroy(Routine& routine) {
  destroy_context(&routine.context());
  cudaDeviceSynchronize();  // as its manual says that it does
}

template <class T>
void give(Routine& routine, T* result, T value) {
  if (result == nullptr) {
    routine.reject("is given a null pointer for its result", "Pass the address of a variable.");
  }
  *result = value;
}

template <class T, T Context::*Setting>
void set(Routine& routine, T value) {
  routine.context().*Setting = value;
}

template <class T, T Context::*Setting>
void get(Routine& routine, T* value) {
  give(routine, value, routine.context().*Setting);
}

void set_pointer_mode(Routine& routine, int mode) {
  routine.require_choice("mode", mode, 2, "CUBLAS_POINTER_MODE_");
  routine.context().pointer_mode = mode;
}

void set_math_mode(Routine& routine, int mode) {
  constexpr int kNoReducedPrecision = 16;
  routine.require_choice("mode", mode & ~kNoReducedPrecision, 9, "CUBLAS_ and end in _MATH");
  routine.context().math_mode = mode;
}

void set_workspace(Routine& routine, const void* start, std::size_t /*bytes*/) {
  if (to_word(start) % 256 == 0) return;
  routine.reject("is given a workspace that is not aligned to 256 bytes",
                 "Give it an array of its own from cudaMalloc.");
}

int major_version() { return runtime::client::toolkit_version() / 1000; }
void get_version(Routine& routine, int* version) {
  give(routine, version, major_version() * 10000);
}

// A vector is a matrix of one row, whose increment is its leading dimension.
int copy_columns(const char* name, int rows, int columns, int size, const void* from, int from_step,
                 void* to, int to_step, std::optional<Handle> stream) try {
  if (rows < 0 || columns < 0 || size <= 0 || from_step <= 0 || to_step <= 0) {
    reject(name, kInvalidValue, "is given a size or a step that is not positive",
           "The order is the counts, the size of an element, and then each array with its step.");
  }
  if (rows == 0 || columns == 0) return kOk;
  const std::size_t bytes = size, width = rows * bytes;
  const int kind = protocol::kInfer;
  int error = 0;
  if (columns == 1 || (from_step == rows && to_step == rows)) {
    error = stream ? cudaMemcpyAsync(to, from, width * columns, kind, *stream)
                   : cudaMemcpy(to, from, width * columns, kind);
  } else if (stream) {
    error = cudaMemcpy2DAsync(to, to_step * bytes, from, from_step * bytes, width, columns, kind,
                              *stream);
  } else {
    error = cudaMemcpy2D(to, to_step * bytes, from, from_step * bytes, width, columns, kind);
  }
  return error == 0 ? kOk : kMappingError;
} catch (const Rejected& rejected) {
  return rejected.status;
}

}  // namespace

WARPLAB_BLAS(cublasDestroy_v2, Float, destroy);
WARPLAB_BLAS(cublasGetVersion_v2, Float, get_version);
WARPLAB_BLAS(cublasSetWorkspace_v2, Float, set_workspace);
WARPLAB_BLAS(cublasSetStream_v2, Float, (set<Handle, &Context::stream>));
WARPLAB_BLAS(cublasGetStream_v2, Float, (get<Handle, &Context::stream>));
WARPLAB_BLAS(cublasSetPointerMode_v2, Float, set_pointer_mode);
WARPLAB_BLAS(cublasGetPointerMode_v2, Float, (get<int, &Context::pointer_mode>));
WARPLAB_BLAS(cublasSetMathMode, Float, set_math_mode);
WARPLAB_BLAS(cublasGetMathMode, Float, (get<int, &Context::math_mode>));
WARPLAB_BLAS(cublasSetAtomicsMode, Float, (set<int, &Context::atomics_mode>));
WARPLAB_BLAS(cublasGetAtomicsMode, Float, (get<int, &Context::atomics_mode>));
WARPLAB_BLAS(cublasSetSmCountTarget, Float, (set<int, &Context::multiprocessor_target>));
WARPLAB_BLAS(cublasGetSmCountTarget, Float, (get<int, &Context::multiprocessor_target>));

#define WARPLAB_BLAS_COPIES(way)                                                                 \
  int cublas##way##Vector(int n, int size, const void* x, int incx, void* y, int incy) {         \
    return copy_columns(__func__, 1, n, size, x, incx, y, incy, {});                             \
  }                                                                                              \
  int cublas##way##VectorAsync(int n, int size, const void* x, int incx, void* y, int incy,      \
                               Handle stream) {                                                  \
    return copy_columns(__func__, 1, n, size, x, incx, y, incy, stream);                         \
  }                                                                                              \
  int cublas##way##Matrix(int m, int n, int size, const void* a, int lda, void* b, int ldb) {    \
    return copy_columns(__func__, m, n, size, a, lda, b, ldb, {});                               \
  }                                                                                              \
  int cublas##way##MatrixAsync(int m, int n, int size, const void* a, int lda, void* b, int ldb, \
                               Handle stream) {                                                  \
    return copy_columns(__func__, m, n, size, a, lda, b, ldb, stream);                           \
  }

extern "C" {

WARPLAB_BLAS_COPIES(Set)
WARPLAB_BLAS_COPIES(Get)

int cublasCreate_v2(Context** context) try {
  if (context == nullptr) {
    reject("cublasCreate", kInvalidValue, "is given a null pointer for its result",
           "Pass the address of your variable: `cublasCreate(&handle)`.");
  }
  *context = create_context();
  return kOk;
} catch (const Rejected& rejected) {
  return rejected.status;
}

int cublasGetProperty(int property, int* value) {
  if (value == nullptr || property < 0 || property > 2) return kInvalidValue;
  *value = property == 0 ? major_version() : 0;
  return kOk;
}

std::size_t cublasGetCudartVersion() { return runtime::client::toolkit_version(); }
const char* cublasGetStatusName(int status) { return words_for(status).name; }
const char* cublasGetStatusString(int status) { return words_for(status).meaning; }

}  // extern "C"
}  // namespace warplab::sim::libraries::blas
