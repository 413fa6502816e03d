#include "common/judge/expect/expect.h"

#include <atomic>
#include <iomanip>

#include "common/judge/cases/judge.h"
#include "common/judge/cases/mapping.h"
#include "common/judge/cases/tables.h"
#include "common/judge/cases/trial.h"
#include "simulator/memory/zeroed_buffer.h"
#include "simulator/report/text.h"

namespace warplab::judge {
namespace {

using sim::counted;
using sim::text;

// Fails with the count of the elements that are at fault and the first few of them.
// `fault` completes "3 of 10 elements of `out` are ...".
void expect_none(const Buffer& buffer, const std::string& fault, const auto& is_at_fault,
                 const std::function<Mismatch(const Element&)>& describe) {
  const Layout& layout = buffer.layout();
  const Index size = layout.shape.size();
  if (size == 0 || Judge::current().job().estimates) return;
  const sim::ZeroedBuffer marks(size);
  std::atomic<bool> any = false;
  layout.for_each_element([&](const Element& element) {
    if (!is_at_fault(element)) return;
    marks.data<bool>()[element.flat] = true;
    if (!any) any = true;
  });
  const auto is_marked = [&](const Element& element) { return marks.data<bool>()[element.flat]; };
  map_array(buffer, is_marked, describe);
  if (!any) return;

  Index count = 0;
  std::vector<Mismatch> mismatches;
  for (Index flat = 0; flat < size; ++flat) {
    if (!marks.data<bool>()[flat]) continue;
    ++count;
    if (mismatches.size() < kMismatchesShown) mismatches.push_back(describe(layout.element(flat)));
  }
  fail(text(count, " of ", counted(size, "element"), " of `", buffer.name(), "` ",
            count == 1 ? "is " : "are ", fault),
       std::move(mismatches));
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Near& near) {
  return out << text(std::setprecision(9), near.value, " ± ", std::setprecision(2), near.tolerance);
}

void fail(std::string message, std::vector<Mismatch> mismatches) {
  tabulate_inputs();
  throw Failure{Outcome::Failed, std::move(message), std::move(mismatches)};
}

void expect_elements(const Buffer& buffer,
                     const std::function<bool(const Element&, const std::byte*)>& is_right,
                     const std::function<std::string(const Element&)>& describe_right) {
  const bool has_states = buffer.has_states();
  const auto is_wrong = [&](const Element& element) {
    if (has_states && !buffer.holds_a_value(element)) return true;
    return !is_right(element, buffer.values() + element.offset);
  };
  map_values(buffer, describe_right);
  bool explained = false;
  const auto describe = [&](const Element& element) {
    if (auto finding = buffer.explain(element); finding && !std::exchange(explained, true)) {
      Trial::current().result().findings.push_back(*std::move(finding));
    }
    return buffer.mismatch(element, describe_right(element));
  };
  try {
    expect_none(buffer, "wrong", is_wrong, describe);
  } catch (const Failure&) {
    tabulate_output(buffer, is_wrong, describe_right);
    throw;
  }
}

std::function<bool(Index)> choose_sample(Index count, Index size) {
  if (count >= size) return [](Index) { return true; };
  const Random chooser(Trial::current().random().bits());
  const double share = static_cast<double>(count) / size;
  return [=](Index flat) { return flat == size - 1 || chooser.fork(flat).fraction() < share; };
}

void expect_written_once(const Buffer& buffer) {
  const WriteLog* log = buffer.log();
  if (log == nullptr) return;
  expect_none(
      buffer, "not written exactly once",
      [&](const Element& element) { return log->times_written(element.flat) != 1; },
      [&](const Element& element) {
        Mismatch mismatch = buffer.mismatch(element, "written once");
        const Index times = log->times_written(element.flat);
        mismatch.actual = times == 0 ? "never written" : text("written ", times, " times");
        return mismatch;
      });
}

void expect_written_by(const Buffer& buffer,
                       const std::function<sim::ThreadPosition(Index)>& owner) {
  const WriteLog* log = buffer.log();
  if (log == nullptr) return;
  expect_none(
      buffer, "not written by the right thread",
      [&](const Element& element) {
        const Writer* writer = log->last_writer(element.flat);
        const sim::ThreadPosition right = owner(element.flat);
        return writer == nullptr || writer->thread.block != right.block ||
               writer->thread.thread != right.thread;
      },
      [&](const Element& element) {
        Mismatch mismatch = buffer.mismatch(element, text("written by ", owner(element.flat)));
        mismatch.actual = mismatch.thread ? text("written by ", *mismatch.thread) : "never written";
        return mismatch;
      });
}

}  // namespace warplab::judge
