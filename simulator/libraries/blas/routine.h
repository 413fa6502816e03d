// One call of cuBLAS, in the user's program. It checks the arguments that cuBLAS itself checks, and
// describes the operands to the simulator. As for the runtime, an enum of NVIDIA's is an int here.
#pragma once

#include <algorithm>
#include <optional>

#include "simulator/libraries/calling.h"

namespace warplab::sim::libraries::blas {

using protocol::Element;
using protocol::Operand;
using protocol::Operation;
using Shape = Operand::Shape;
using enum protocol::Role;

enum Status {
  kOk = 0,
  kNotInitialized = 1,
  kInvalidValue = 7,
  kMappingError = 11,
  kExecutionFailed = 13,
  kNotSupported = 15
};

extern "C" const char* cublasGetStatusName(int status);

// What a cublasHandle_t points to.
struct Context {
  int device = 0;
  runtime::client::Handle stream = 0;
  int pointer_mode = 0, math_mode = 0, atomics_mode = 0, multiprocessor_target = 0;
};

Context* create_context();
void destroy_context(Context* context);

// Thrown to end a call, once its finding has been reported.
struct Rejected {
  Status status;
};

// `problem` follows the function's name.
[[noreturn]] void reject(std::string_view function, Status status, const std::string& problem,
                         const std::string& advice);

// An array that a routine is given, with its leading dimension or its increment.
struct Strided {
  const char* name;
  const void* start;
  int step;
  long long batch_step = 0;
};

class Routine {
 public:
  // Throws Rejected for a handle that is not live. So do the checks below, for their arguments.
  Routine(std::string_view symbol, Element element, Context* context);

  Context& context() const { return *context_; }
  Element element() const { return element_; }
  Element real_element() const;
  protocol::LibraryCall& call() { return call_; }
  Operand& operator[](protocol::Role role) { return call_.operands[role]; }

  [[noreturn]] void reject(const std::string& problem, const std::string& advice,
                           Status status = kInvalidValue) const;
  void require_size(const char* name, int value) const;
  void require_choice(const char* name, int value, int choices, const char* prefix) const;
  void require_step(const Strided& vector) const;

  Operand scalar(const char* name, const void* pointer, std::optional<Element> element = {}) const;
  Operand vector(const Strided& given, int count) const;
  // The rows and columns are those that it has after `transposing`, a cublasOperation_t.
  Operand matrix(const Strided& given, int rows, int columns, int transposing = 0) const;
  // A square matrix, of which only the half that `fill` names is stored.
  Operand half(const Strided& given, int size, int fill, Shape shape) const;
  Operand triangle(const Strided& given, int size, int fill, int transposing, int diagonal) const;

  // The result is added to this operand.
  void update(const Operand& operand) { (*this)[kC] = (*this)[kOut] = operand; }

  void run(Operation operation);
  // For a routine whose result is one number, which is 0 if there are no elements.
  void reduce(Operation operation, void* result, Element element, bool has_elements);

 private:
  void require_on_host(const char* name, const void* pointer) const;
  void send(protocol::ScalarBytes* result) const;

  std::string_view name_;
  Element element_;
  Context* context_;
  protocol::LibraryCall call_;
};

Operand transposed(Operand operand, bool conjugates = false);

// From a cudaDataType.
std::optional<Element> element_of(int data_type);

template <std::size_t Size>
struct Symbol {
  constexpr Symbol(const char (&spelt)[Size]) { std::copy_n(spelt, Size, letters); }
  char letters[Size]{};
};

template <Symbol Name, Element Type, auto Function>
struct Entry;

template <Symbol Name, Element Type, class... Arguments, void (*Function)(Routine&, Arguments...)>
struct Entry<Name, Type, Function> {
  static int call(Context* context, Arguments... arguments) try {
    Routine routine(Name.letters, Type, context);
    Function(routine, arguments...);
    return kOk;
  } catch (const Rejected& rejected) {
    return rejected.status;
  }
};

// Defines the C function that takes a handle and then the arguments of `function`. An ifunc gives
// the name to a template's instance, so no signature is written twice.
#define WARPLAB_BLAS(symbol, type, function)                                                      \
  using Entry_##symbol = Entry<#symbol, Element::type, &(function)>;                              \
  extern "C" decltype(&Entry_##symbol::call) resolve_##symbol() { return &Entry_##symbol::call; } \
  extern "C" [[gnu::ifunc("resolve_" #symbol)]] decltype(Entry_##symbol::call) symbol

#define WARPLAB_BLAS_REAL(name, function)       \
  WARPLAB_BLAS(cublasS##name, Float, function); \
  WARPLAB_BLAS(cublasD##name, Double, function)

#define WARPLAB_BLAS_COMPLEX(name, function)      \
  WARPLAB_BLAS(cublasC##name, Complex, function); \
  WARPLAB_BLAS(cublasZ##name, DoubleComplex, function)

#define WARPLAB_BLAS_ALL(name, function) \
  WARPLAB_BLAS_REAL(name, function);     \
  WARPLAB_BLAS_COMPLEX(name, function)

}  // namespace warplab::sim::libraries::blas
