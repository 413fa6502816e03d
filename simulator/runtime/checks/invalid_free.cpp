// Frees of the wrong pointer, by the wrong function, or for a second time.
#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {
namespace {

std::string_view freeing_function(const Allocation& array) {
  if (is_registered(array)) return "cudaHostUnregister";
  return array.kind == MemoryKind::Pinned ? "cudaFreeHost" : "cudaFree";
}

CallFailed bad_free(State& state, const Allocation* array, std::string_view problem,
                    std::string detail, std::string advice) {
  const bool unregisters = state.call.record.name == "cudaHostUnregister";
  CallFailed failure = invalid_call(state, unregisters ? kHostMemoryNotRegistered : kInvalidValue,
                                    problem, std::move(advice), std::move(detail));
  failure.finding.kind = Kind::InvalidFree;
  if (array != nullptr) point_to(failure.finding, *array);
  return failure;
}

}  // namespace

Allocation& array_to_free(State& state, bool is_for_graph) {
  const Address pointer = state.call.argument(0);
  Allocation* array = state.memory().nearest(pointer);
  if (array == nullptr) {
    throw bad_free(
        state, array, "is given memory that CUDA did not allocate",
        text(hex(pointer), " is an ordinary host address, or a pointer that was never set."),
        "Pass the pointer that cudaMalloc set, without `&`. Memory from malloc or new needs free "
        "or delete.");
  }
  const ProgramArray* facts = state.arrays.facts_of(*array);
  if (array->freed || (facts != nullptr && facts->is_absent && !is_for_graph)) {
    throw bad_free(state, array, text("frees ", name_of(*array), " a second time"),
                   "On a real GPU the address may by now belong to another array, which would be "
                   "freed instead.",
                   "Free each array once. A copy of a pointer, or of an object that holds one, is "
                   "the same array.");
  }
  if (facts == nullptr) {
    throw bad_free(state, array, text("is given ", name_of(*array), ", which it may not free"),
                   "That memory is a variable's, a kernel's or the caller's.",
                   "Free only what you allocated.");
  }
  if (pointer != array->base) {
    throw bad_free(state, array, text("is not given the start of ", name_of(*array)),
                   text("The pointer is at byte ", static_cast<std::int64_t>(pointer - array->base),
                        " of it."),
                   "Keep the pointer that the allocation gave you, and free that.");
  }
  const std::string_view used = state.call.record.name;
  if (freeing_function(*array) != (state.call.is_async() ? "cudaFree" : used)) {
    throw bad_free(state, array, text("cannot free ", name_of(*array)),
                   "Each kind of memory has its own function, so the array stays allocated.",
                   text("Use ", freeing_function(*array), '.'));
  }
  state.call.record.bytes = array->size;
  return *array;
}

}  // namespace warplab::sim::runtime::checks
