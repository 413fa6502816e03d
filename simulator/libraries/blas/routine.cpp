#include "simulator/libraries/blas/routine.h"

#include <mutex>
#include <set>

#include "simulator/report/text.h"

extern "C" int cudaMemsetAsync(void*, int, std::size_t, warplab::sim::runtime::client::Handle);

namespace warplab::sim::libraries::blas {
namespace {

std::mutex contexts_lock;

// A program may use cuBLAS before main and after it.
std::set<Context*>& live_contexts() {
  static auto& all = *new std::set<Context*>;
  return all;
}

bool is_live(Context* context) {
  const std::lock_guard lock(contexts_lock);
  return live_contexts().contains(context);
}

// "lda" for "A", and "incx" for "x"
std::string step_name(const char* prefix, const Strided& given) {
  return prefix + std::string(1, static_cast<char>(std::tolower(given.name[0])));
}

}  // namespace

Context* create_context() {
  const std::lock_guard lock(contexts_lock);
  return *live_contexts().insert(new Context{runtime::client::current_device()}).first;
}

// Its memory is kept, so that no later handle is mistaken for it.
void destroy_context(Context* context) {
  const std::lock_guard lock(contexts_lock);
  live_contexts().erase(context);
}

void reject(std::string_view function, Status status, const std::string& problem,
            const std::string& advice) {
  report(Kind::InvalidCall, Gravity::ErrorUnlessChecked, text(function, ' ', problem),
         text("The call does nothing, and returns ", cublasGetStatusName(status), '.'), advice);
  throw Rejected{status};
}

Routine::Routine(std::string_view symbol, Element element, Context* context)
    : name_(symbol.substr(0, symbol.find("_v2"))), element_(element), context_(context) {
  if (!is_live(context)) {
    reject("is given a handle that was never created, or was destroyed",
           "Call cublasCreate(&handle) before the first use, and cublasDestroy after the last.",
           kNotInitialized);
  }
  set_name(call_.name, name_);
  constexpr int kTensorMath = 1, kTf32Math = 3, kModeBits = 15;
  const int mode = context->math_mode & kModeBits;
  call_.allows_tf32 = mode == kTensorMath || mode == kTf32Math;
}

Element Routine::real_element() const {
  if (!is_complex(element_)) return element_;
  return element_ == Element::Complex ? Element::Float : Element::Double;
}

void Routine::reject(const std::string& problem, const std::string& advice, Status status) const {
  blas::reject(name_, status, problem, advice);
}

void Routine::require_size(const char* name, int value) const {
  if (value >= 0) return;
  reject(text("is given ", name, " = ", value),
         "A size cannot be negative. Check for an overflow.");
}

void Routine::require_choice(const char* name, int value, int choices, const char* prefix) const {
  if (value >= 0 && value < choices) return;
  reject(text("is given ", value, " for `", name, '`'),
         text("Pass one of the constants that start with ", prefix, '.'));
}

void Routine::require_step(const Strided& vector) const {
  if (vector.step != 0) return;
  reject(text("is given ", step_name("inc", vector), " = 0"),
         "The increment is the distance from one element to the next, which is usually 1.");
}

void Routine::require_on_host(const char* name, const void* pointer) const {
  if (pointer == nullptr) {
    reject(text("is given a null pointer for `", name, '`'), "Pass the address of a variable.");
  }
  if (!is_device_only(pointer)) return;
  report(Kind::DevicePointerOnHost, Gravity::Error,
         text(name_, " is given a device pointer for `", name, '`'),
         "By default cuBLAS reads and writes scalars on the host, so a real program crashes here.",
         "Pass the address of a host variable, or first call cublasSetPointerMode with "
         "CUBLAS_POINTER_MODE_DEVICE.");
  throw Rejected{kInvalidValue};
}

Operand Routine::scalar(const char* name, const void* pointer,
                        std::optional<Element> element) const {
  Operand operand{.place = Operand::Place::Device,
                  .element = element.value_or(element_),
                  .address = to_word(pointer)};
  set_name(operand.name, name);
  if (context_->pointer_mode != 0) return operand;
  require_on_host(name, pointer);
  operand.place = Operand::Place::Host;
  std::memcpy(operand.value.data(), pointer, size_of(operand.element));
  return operand;
}

Operand Routine::vector(const Strided& given, int count) const {
  Operand operand{.place = Operand::Place::Device,
                  .element = element_,
                  .address = to_word(given.start),
                  .rows = std::max(count, 0),
                  .row_step = given.step,
                  .batch_step = given.batch_step};
  set_name(operand.name, given.name);
  set_name(operand.step_name, step_name("inc", given));
  return operand;
}

Operand Routine::matrix(const Strided& given, int rows, int columns, int transposing) const {
  require_choice("trans", transposing, 3, "CUBLAS_OP_");
  if (transposing != 0) std::swap(rows, columns);
  const std::string step = step_name("ld", given);
  if (given.step < std::max(rows, 1)) {
    reject(text("is given ", step, " = ", given.step, ", but `", given.name, "` has ",
                counted(rows, "row")),
           text("cuBLAS stores a matrix by columns, so `", step,
                "` is the distance from one column to the next. For C = A B on matrices that are "
                "stored by rows, pass B before A, and swap m with n."));
  }
  Operand operand = vector(given, rows);
  set_name(operand.step_name, step);
  operand.columns = columns;
  operand.row_step = 1;
  operand.column_step = given.step;
  return transposing != 0 ? transposed(operand, transposing == 2) : operand;
}

Operand Routine::half(const Strided& given, int size, int fill, Shape shape) const {
  require_choice("uplo", fill, 2, "CUBLAS_FILL_MODE_");
  Operand operand = matrix(given, size, size);
  operand.part = fill == 0 ? Operand::Part::Lower : Operand::Part::Upper;
  operand.shape = shape;
  return operand;
}

Operand Routine::triangle(const Strided& given, int size, int fill, int transposing,
                          int diagonal) const {
  require_choice("trans", transposing, 3, "CUBLAS_OP_");
  require_choice("diag", diagonal, 2, "CUBLAS_DIAG_");
  const Operand operand =
      half(given, size, fill, diagonal != 0 ? Shape::UnitTriangular : Shape::General);
  return transposing != 0 ? transposed(operand, transposing == 2) : operand;
}

void Routine::send(protocol::ScalarBytes* result) const {
  if (const int current = runtime::client::current_device(); current != context_->device) {
    report(Kind::WrongDevice, Gravity::Error,
           text(name_, " is given a handle of device ", context_->device, " while device ", current,
                " is current"),
           "A handle belongs to the device that was current when it was created.",
           "Create one handle for each device, and call cudaSetDevice before you use it.");
    throw Rejected{kExecutionFailed};
  }
  if (!queue(call_, context_->stream, result)) throw Rejected{kExecutionFailed};
}

void Routine::run(Operation operation) {
  call_.operation = operation;
  const Operand& out = call_.operands[kOut];
  if (out.rows > 0 && out.columns > 0 && call_.batches > 0) send(nullptr);
}

void Routine::reduce(Operation operation, void* result, Element element, bool has_elements) {
  const bool is_on_host = context_->pointer_mode == 0;
  if (is_on_host) require_on_host("result", result);
  Operand& out = (*this)[kOut];
  out = {.place = is_on_host ? Operand::Place::Host : Operand::Place::Device,
         .element = element,
         .address = to_word(result)};
  set_name(out.name, "result");
  call_.operation = operation;
  protocol::ScalarBytes value{};
  if (has_elements) send(&value);
  if (is_on_host) std::memcpy(result, value.data(), size_of(element));
  if (!is_on_host && !has_elements) cudaMemsetAsync(result, 0, size_of(element), context_->stream);
}

Operand transposed(Operand operand, bool conjugates) {
  operand.is_transposed ^= 1U;
  operand.is_conjugated ^= conjugates ? 1U : 0U;
  return operand;
}

std::optional<Element> element_of(int data_type) {
  constexpr std::pair<int, Element> kTypes[] = {{0, Element::Float},   {1, Element::Double},
                                                {2, Element::Half},    {3, Element::Byte},
                                                {4, Element::Complex}, {5, Element::DoubleComplex},
                                                {10, Element::Int},    {14, Element::Bfloat}};
  for (const auto& [number, element] : kTypes) {
    if (number == data_type) return element;
  }
  return std::nullopt;
}

}  // namespace warplab::sim::libraries::blas
