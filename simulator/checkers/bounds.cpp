// Reports an address that is outside its array, or is not the kernel's to use.
#include <algorithm>
#include <cstdlib>

#include "simulator/checkers/findings/array_names.h"
#include "simulator/checkers/registry.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

constexpr Address kNullPageEnd = 1 << 22;
constexpr Address kHostRangeEnd = Address{1} << 48;

ArrayDescription describe(const StepView& step, const Region& region) {
  return region.array != nullptr ? describe(*region.array)
                                 : describe(step.launch, region.space, region.number);
}

std::int64_t floor_divide(std::int64_t value, std::int64_t unit) {
  return value / unit - (value % unit < 0 ? 1 : 0);
}

// One thread for each byte, give or take the last block, suggests a count passed as a size.
bool looks_like_missing_sizeof(const StepView& step, const Region& region, int element_bytes) {
  const LaunchConfig& config = step.launch.config;
  if (element_bytes == 1 || region.size == 0) return false;
  if (region.space == Space::Shared) return region.size == config.block.volume();
  const std::uint64_t threads = config.grid.volume() * config.block.volume();
  return threads >= region.size && threads - region.size < config.block.volume();
}

// No ordinary slip misses by so much. A sum or product that has wrapped round does.
bool looks_like_overflow(const StepView& step, const Region& region, std::int64_t offset) {
  constexpr std::int64_t kFar = 1 << 20;
  const bool is_large = region.whole_size() >= 16 * kFar || step.launch.config.sampling;
  return region.space == Space::Global && is_large &&
         offset < -kFar * step.instruction.memory.unit();
}

bool follows_a_test(const StepView& step) {
  const auto code = step.launch.executable.code.begin();
  return std::any_of(code + step.frame.routine->entry, code + step.pc() + 1,
                     [](const Instruction& earlier) { return earlier.guarded; });
}

std::string overrun_advice(const StepView& step, const Region& region, std::int64_t offset) {
  const bool lacks_sizeof =
      offset >= 0 && looks_like_missing_sizeof(step, region, step.instruction.memory.unit());
  if (region.space == Space::Shared && region.number == 0 && (lacks_sizeof || region.size == 0)) {
    return "Pass the size of the `extern __shared__` array, in bytes, as the third value in "
           "<<<grid, block, bytes>>>.";
  }
  if (looks_like_overflow(step, region, offset)) {
    return "The index has probably overflowed: an int holds at most 2,147,483,647. Work it out in "
           "64 bits from the first product on, as in "
           "`size_t(blockIdx.x) * blockDim.x + threadIdx.x`.";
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

class BoundsChecker : public Observer {
 public:
  explicit BoundsChecker(const CheckContext& context) : findings_(context.findings) {}

  Accesses accesses() const override { return Accesses::None; }

  void on_fault(const StepView& step, const Fault& fault) override {
    std::visit([&](const auto& what) { report(step, what); }, fault);
  }

 private:
  template <class Describe>
  void add(const StepView& step, int lane, Kind kind, std::uint64_t variant, Describe describe) {
    findings_.add({kind, step.pc(), variant}, [&](Finding& finding) {
      finding.where = step.where();
      finding.thread = step.thread(lane);
      describe(finding);
    });
  }

  void report(const StepView&, const auto& /*other_fault*/) {}

  void report(const StepView& step, const Overrun& fault) {
    const Region& region = fault.region;
    const std::int64_t offset = fault.offset;
    add(step, fault.lane, Kind::OutOfBounds, offset < 0 ? 1 : 0, [&](Finding& finding) {
      const ArrayDescription array = describe(step, region);
      const int element_bytes = step.instruction.memory.unit();
      const std::int64_t elements = region.whole_size() / element_bytes;
      // A vector may start inside the array and end outside it.
      const std::int64_t index = offset < 0 ? floor_divide(offset, element_bytes)
                                            : std::max(offset / element_bytes, elements);
      array.add_to(finding);
      finding.index = index;
      finding.message =
          text(noun_for(step.instruction),
               offset < 0 ? " before the start of " : " past the end of ", array.phrase);
      finding.label = text(*finding.thread, ' ', verb_for(step.instruction), ' ',
                           array.element(index, element_bytes));
      finding.explanation =
          text("The array is ", counted(region.whole_size(), "byte"), " of ", name_of(region.space),
               ": ", counted(elements, "element"), " of ", counted(element_bytes, "byte"),
               elements > 0 ? text(", numbered 0 to ", elements - 1) : "",
               ". A GPU often lets such an access through, to whatever lies next in memory.");
      finding.advice = overrun_advice(step, region, offset);
    });
  }

  void report(const StepView& step, const FreedAccess& fault) {
    add(step, fault.lane, Kind::UseAfterFree, 0, [&](Finding& finding) {
      const ArrayDescription freed = describe(*fault.array);
      freed.add_to(finding);
      finding.index = (fault.address - fault.array->base) / step.instruction.memory.unit();
      finding.message =
          text(noun_for(step.instruction), " of ", freed.phrase, " after it was freed");
      finding.label = text(*finding.thread, ' ', verb_for(step.instruction), ' ',
                           freed.element(*finding.index, step.instruction.memory.unit()));
      finding.explanation = "Freed memory may already hold another array.";
      finding.advice = "Free the array after the last kernel that uses it.";
    });
  }

  void report(const StepView& step, const DeadLocalAccess& fault) {
    add(step, fault.lane, Kind::UseAfterFree, 1, [&](Finding& finding) {
      finding.message =
          text(noun_for(step.instruction), " of a local variable whose function has returned");
      finding.label = text(*finding.thread, ' ', verb_for(step.instruction), " here");
      finding.explanation = "Its memory now belongs to whichever function is called next.";
      finding.advice = "Return the value, or let the caller declare the array and pass it in.";
    });
  }

  void report(const StepView& step, const WildAddress& fault) {
    const Address address = fault.address;
    const Space space = step.instruction.memory.space;
    const bool is_global = space == Space::Global || space == Space::Generic;
    const bool is_null = is_global && address < kNullPageEnd;
    const bool is_host =
        is_global && !is_null && address < kHostRangeEnd && !in_device_range(address);
    add(step, fault.lane, is_host ? Kind::HostPointerOnDevice : Kind::OutOfBounds, 2,
        [&](Finding& finding) {
          const std::string_view noun = noun_for(step.instruction);
          // A host address differs from run to run, so it is left out.
          finding.label = text(*finding.thread, ' ', verb_for(step.instruction), " here");
          if (is_host) {
            finding.message = text(noun, " through a pointer to host memory");
            finding.explanation =
                "The pointer is to an ordinary host array or variable, which a kernel cannot "
                "reach.";
            finding.advice =
                "Allocate with cudaMalloc, copy the data across, and pass the device pointer. "
                "Pointers inside a struct or table must be device pointers too.";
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
  }

  void report(const StepView& step, const MisalignedAccess& fault) {
    const Region& region = fault.region;
    const Address address = fault.address;
    add(step, fault.lane, Kind::Misaligned, 0, [&](Finding& finding) {
      const ArrayDescription array = describe(step, region);
      const int size = step.instruction.memory.size;
      array.add_to(finding);
      finding.message =
          text("misaligned ", size, "-byte ", noun_for(step.instruction), " of ", array.phrase);
      finding.label = text(*finding.thread, ' ', verb_for(step.instruction), " at byte ",
                           address - region.start);
      finding.explanation =
          text("An access of ", size, " bytes must start at a multiple of ", size,
               ". This one starts ", counted(address % size, "byte"), " past one.");
      finding.advice =
          "Cast a pointer to a wider type only where it is aligned: pad the rows, or handle the "
          "odd elements one at a time.";
    });
  }

  void report(const StepView& step, const ConstantWrite& fault) {
    add(step, fault.lane, Kind::OutOfBounds, 3, [&](Finding& finding) {
      const ArrayDescription constant = describe(*fault.array);
      constant.add_to(finding);
      finding.message = text("write to ", constant.phrase, ", which is constant memory");
      finding.label = text(*finding.thread, " writes here");
      finding.explanation = "Kernels can only read constant memory.";
      finding.advice = "Set it from the host with cudaMemcpyToSymbol, or declare it `__device__`.";
    });
  }

  void report(const StepView& step, const BadFree& fault) {
    add(step, fault.lane, Kind::InvalidFree, 0, [&](Finding& finding) {
      finding.message = fault.is_repeat
                            ? "this block has already been freed"
                            : "free of a pointer that did not come from a kernel's malloc";
      finding.label = text("freed by ", *finding.thread);
      finding.advice =
          "Let one thread free each block, once. Free cudaMalloc's arrays on the host.";
    });
  }

  LaunchFindings& findings_;
};

}  // namespace

std::unique_ptr<Observer> make_bounds_checker(const CheckContext& context) {
  return std::make_unique<BoundsChecker>(context);
}

}  // namespace warplab::sim
