// Arrays that are never freed.
#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {

void report_leaks(State& state) {
  struct Total {
    const Allocation* first = nullptr;
    std::uint64_t arrays = 0, bytes = 0;
  };
  std::map<Site, Total> by_site;
  for (auto& [base, facts] : state.arrays.live()) {
    const Allocation* array = state.memory().find(base);
    if (facts.is_absent) continue;
    if (std::exchange(facts.reported_leak, true) || is_registered(*array)) continue;
    check_page_tail(state, *array);
    Total& total = by_site.try_emplace(facts.allocated, Total{array}).first->second;
    ++total.arrays;
    total.bytes += array->size;
  }
  for (const auto& [site, total] : by_site) {
    const bool pinned = total.first->kind == MemoryKind::Pinned;
    const char* frees = state.cuda_arrays.freeing_function(total.first->base);
    if (frees == nullptr) frees = pinned ? "cudaFreeHost" : "cudaFree";
    state.journal.add(Finding{
        .kind = Kind::Leak,
        .severity = Severity::Warning,
        .where = state.sites.line_of(site),
        .message = text(name_of(*total.first), " is never freed"),
        .explanation =
            text("This line leaves ", counted(total.bytes, "byte"), " allocated, in ",
                 counted(total.arrays, "array"),
                 ". Code that does so each time it is called runs out of memory in the end."),
        .advice = text("Call ", frees, " after the last use."),
        .array = total.first->provenance().name,
        .count = total.arrays});
  }
}

}  // namespace warplab::sim::runtime::checks
