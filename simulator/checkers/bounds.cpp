#include "simulator/checkers/bounds.h"

#include <algorithm>
#include <cstdlib>

#include "simulator/checkers/array_names.h"
#include "simulator/exec/launch.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

// Past these distances a GPU would probably fault.
constexpr std::int64_t kGlobalSlack = 1 << 20;
constexpr std::int64_t kBlockSlack = 64 << 10;

constexpr Address kNullPageEnd = 1 << 22;
constexpr Address kHostRangeEnd = Address{1} << 48;

template <class Describe>
void add(const Step& step, int lane, Kind kind, std::uint64_t variant, Describe describe) {
  step.launch.findings.add({kind, step.pc(), variant}, [&](Finding& finding) {
    finding.where = step.where();
    finding.thread = step.thread(lane);
    describe(finding);
  });
}

ArrayDescription describe(const Step& step, const Region& region) {
  return region.array != nullptr ? describe(*region.array)
                                 : describe(step.launch, region.space, region.number);
}

std::int64_t floor_divide(std::int64_t value, std::int64_t unit) {
  return value / unit - (value % unit < 0 ? 1 : 0);
}

// One thread for each byte, give or take the last block, suggests a count passed as a size.
bool looks_like_missing_sizeof(const Step& step, const Region& region, int element_bytes) {
  const LaunchConfig& config = step.launch.config;
  if (element_bytes == 1 || region.size == 0) return false;
  if (region.space == Space::Shared) return region.size == config.block.volume();
  const std::uint64_t threads = config.grid.volume() * config.block.volume();
  return threads >= region.size && threads - region.size < config.block.volume();
}

bool follows_a_test(const Step& step) {
  const auto code = step.launch.executable.code.begin();
  return std::any_of(code + step.frame.routine->entry, code + step.pc() + 1,
                     [](const Instruction& earlier) { return earlier.guarded; });
}

std::string overrun_advice(const Step& step, const Region& region, std::int64_t offset) {
  const bool lacks_sizeof =
      offset >= 0 && looks_like_missing_sizeof(step, region, size_of(step.instruction.memory.type));
  if (region.space == Space::Shared && region.number == 0 && (lacks_sizeof || region.size == 0)) {
    return "Pass the size of the `extern __shared__` array, in bytes, as the third value in "
           "<<<grid, block, bytes>>>.";
  }
  if (offset < 0) {
    return "Check what the index is for the first thread, and at the left or top edge. Guard the "
           "access there.";
  }
  if (region.space == Space::Shared) {
    return "Index a shared array by the thread's place in its block, and make the array large "
           "enough for the largest such index.";
  }
  if (region.space == Space::Local) {
    return "A local array belongs to one thread. Index it from 0, not by the thread's place in "
           "the grid.";
  }
  // The size of an array that a test handed over is not the program's to get wrong.
  if (lacks_sizeof && region.array->kind != MemoryKind::Variable &&
      !region.array->provenance().allocated.file.empty()) {
    return "The array has one byte for each thread. Sizes are in bytes: allocate `n * sizeof(T)`.";
  }
  if (follows_a_test(step)) {
    return "This thread got past the kernel's tests. Check that they cover this very index, with "
           "`<` and on every axis, and check the size of the allocation.";
  }
  return "A grid usually has more threads than there are elements. Guard each index, as in "
         "`if (i < n)`, and check the size of the allocation.";
}

}  // namespace

void report_overrun(const Step& step, int lane, const Region& region, std::int64_t offset) {
  add(step, lane, Kind::OutOfBounds, offset < 0 ? 1 : 0, [&](Finding& finding) {
    const ArrayDescription array = describe(step, region);
    const int element_bytes = size_of(step.instruction.memory.type);
    const std::int64_t elements = region.size / element_bytes;
    // A vector may start inside the array and end outside it.
    const std::int64_t index = offset < 0 ? floor_divide(offset, element_bytes)
                                          : std::max(offset / element_bytes, elements);
    array.add_to(finding);
    finding.index = index;
    finding.message =
        text(noun_for(step.instruction), offset < 0 ? " before the start of " : " past the end of ",
             array.phrase);
    finding.label = text(*finding.thread, ' ', verb_for(step.instruction), ' ',
                         array.element(index, element_bytes));
    finding.explanation =
        text("The array is ", counted(region.size, "byte"), " of ", name_of(region.space), ": ",
             counted(elements, "element"), " of ", counted(element_bytes, "byte"),
             elements > 0 ? text(", numbered 0 to ", elements - 1) : "",
             ". A GPU often lets such an access through, to whatever lies next in memory.");
    finding.advice = overrun_advice(step, region, offset);
  });
  const std::int64_t slack = region.array != nullptr ? kGlobalSlack : kBlockSlack;
  if (offset < -slack || offset > region.size + slack)
    throw KernelStopped{LaunchEnd::IllegalAddress};
}

void report_use_after_free(const Step& step, int lane, const Allocation& array, Address address) {
  add(step, lane, Kind::UseAfterFree, 0, [&](Finding& finding) {
    const ArrayDescription freed = describe(array);
    freed.add_to(finding);
    finding.index = (address - array.base) / size_of(step.instruction.memory.type);
    finding.message = text(noun_for(step.instruction), " of ", freed.phrase, " after it was freed");
    finding.label = text(*finding.thread, ' ', verb_for(step.instruction), ' ',
                         freed.element(*finding.index, size_of(step.instruction.memory.type)));
    finding.explanation = "Freed memory may already hold another array.";
    finding.advice = "Free the array after the last kernel that uses it.";
  });
}

void report_dead_local(const Step& step, int lane) {
  add(step, lane, Kind::UseAfterFree, 1, [&](Finding& finding) {
    finding.message =
        text(noun_for(step.instruction), " of a local variable whose function has returned");
    finding.label = text(*finding.thread, ' ', verb_for(step.instruction), " here");
    finding.explanation = "Its memory now belongs to whichever function is called next.";
    finding.advice = "Return the value, or let the caller declare the array and pass it in.";
  });
}

void stop_at_wild_address(const Step& step, int lane, Address address) {
  const Space space = step.instruction.memory.space;
  const bool is_global = space == Space::Global || space == Space::Generic;
  const bool is_null = is_global && address < kNullPageEnd;
  const bool is_host =
      is_global && !is_null && address < kHostRangeEnd && !in_device_range(address);
  add(step, lane, is_host ? Kind::HostPointerOnDevice : Kind::OutOfBounds, 2,
      [&](Finding& finding) {
        const std::string_view noun = noun_for(step.instruction);
        // A host address differs from run to run, so it is left out.
        finding.label = text(*finding.thread, ' ', verb_for(step.instruction), " here");
        if (is_host) {
          finding.message = text(noun, " through a pointer to host memory");
          finding.explanation =
              "The pointer is to an ordinary host array or variable, which a kernel cannot reach.";
          finding.advice =
              "Allocate with cudaMalloc, copy the data across, and pass the device pointer. "
              "Pointers "
              "inside a struct or table must be device pointers too.";
        } else if (is_null) {
          finding.message = text(noun, " through a null pointer");
          finding.explanation = text("The address is ", hex(address), '.');
          finding.advice =
              "Check that the pointer was allocated, and that its cudaMalloc succeeded.";
        } else {
          finding.message = text(noun, " far outside every array");
          finding.explanation =
              "The address is not in or near any array that the kernel can reach.";
          finding.advice = "Look for an index that overflows, or a pointer that was never set.";
        }
      });
  throw KernelStopped{LaunchEnd::IllegalAddress};
}

void stop_at_misaligned(const Step& step, int lane, const Region& region, Address address) {
  add(step, lane, Kind::Misaligned, 0, [&](Finding& finding) {
    const ArrayDescription array = describe(step, region);
    const int size = step.instruction.memory.size;
    array.add_to(finding);
    finding.message =
        text("misaligned ", size, "-byte ", noun_for(step.instruction), " of ", array.phrase);
    finding.label =
        text(*finding.thread, ' ', verb_for(step.instruction), " at byte ", address - region.start);
    finding.explanation = text("An access of ", size, " bytes must start at a multiple of ", size,
                               ". This one starts ", counted(address % size, "byte"), " past one.");
    finding.advice =
        "Cast a pointer to a wider type only where it is aligned: pad the rows, or handle the odd "
        "elements one at a time.";
  });
  throw KernelStopped{LaunchEnd::MisalignedAddress};
}

void stop_at_constant_write(const Step& step, int lane, const Allocation& array) {
  add(step, lane, Kind::OutOfBounds, 3, [&](Finding& finding) {
    const ArrayDescription constant = describe(array);
    constant.add_to(finding);
    finding.message = text("write to ", constant.phrase, ", which is constant memory");
    finding.label = text(*finding.thread, " writes here");
    finding.explanation = "Kernels can only read constant memory.";
    finding.advice = "Set it from the host with cudaMemcpyToSymbol, or declare it `__device__`.";
  });
  throw KernelStopped{LaunchEnd::IllegalAddress};
}

}  // namespace warplab::sim
