// judge JOB.json: runs one exercise's doctest cases against a runner, and writes the result.
#define DOCTEST_CONFIG_IMPLEMENT
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS  // a crash here is ours, and must not look like a failed
                                         // case
#include <iostream>
#include <string_view>

#include "common/judge/cases/judge.h"
#include "common/judge/test.h"

namespace warplab::judge {
namespace {

constexpr const char* kHiddenFiles = "*tests/hidden/*";
constexpr const char* kTimedCase = "timed";
constexpr const char* kLargeCases = "large: *";

// Turns CHECK, REQUIRE and FAIL into the case's failure, and prints nothing. It tells values and
// messages but never the expression, which may be a hidden case's code.
class Reporter : public doctest::IReporter {
 public:
  explicit Reporter(const doctest::ContextOptions&) {}

  void log_assert(const doctest::AssertData& assertion) override {
    if (!assertion.m_failed) return;
    std::string message;
    for (int i = 0; i < get_num_active_contexts(); ++i) {
      std::ostringstream context;
      get_active_contexts()[i]->stringify(&context);
      message += (i > 0 ? ": " : "") + context.str();
    }
    Judge::current().fail_case(!message.empty() ? message
                                                : std::string("this does not hold: ") +
                                                      assertion.m_decomp.c_str());
  }

  void log_message(const doctest::MessageData& message) override {
    if ((message.m_severity & doctest::assertType::is_warn) != 0) return;
    Judge::current().fail_case(message.m_string.c_str());
  }

  void test_case_exception(const doctest::TestCaseException& exception) override {
    Judge::current().results().error = exception.error_string.c_str();
  }

  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats&) override {}
  void test_case_start(const doctest::TestCaseData&) override {}
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void test_case_end(const doctest::CurrentTestCaseStats&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}
  void test_case_skipped(const doctest::TestCaseData&) override {}
};

REGISTER_REPORTER("judge", 0, Reporter);

using Filters = std::initializer_list<std::pair<const char*, const char*>>;

// In the order in which they are written.
void run_cases(const Job& job, Filters filters) {
  doctest::Context context;
  context.addFilter("reporters", "judge");
  context.addFilter("test-suite", job.exercise.c_str());
  for (const auto& [filter, value] : filters) context.addFilter(filter, value);
  context.setOption("order-by", "file");
  context.setOption("no-breaks", true);
  context.run();
}

Results judge(const Job& job) {
  Judge judge(job);
  for (const char* large_or_not : {"test-case-exclude", "test-case"}) {
    for (const bool hidden : {false, true}) {
      if (hidden && !job.hidden) continue;
      run_cases(job, {{"test-case-exclude", kTimedCase},
                      {large_or_not, kLargeCases},
                      {hidden ? "source-file" : "source-file-exclude", kHiddenFiles}});
    }
  }
  run_cases(job, {{"test-case", kTimedCase}});
  judge.submission().finish();

  Results& results = judge.results();
  if (results.cases.empty() && !results.error && !job.estimates)
    results.error = "no case tests " + job.exercise;
  return std::move(results);
}

}  // namespace

void run_case(void (*body)(), const char* name, const char* description, const char* file,
              CaseSize size) {
  const bool hidden = std::string_view(file).find("tests/hidden/") != std::string_view::npos;
  Judge::current().run_case({.name = name,
                             .description = description,
                             .hidden = hidden,
                             .large = size == CaseSize::Large,
                             .by_hand = size == CaseSize::ByHand && !hidden},
                            body);
}

void run_extreme_case(void (*body)(), const char* name, const char* description) {
  Judge::current().run_extreme_case(
      {.name = name, .description = description, .large = true, .extreme = true}, body);
}

void run_timed_case(void (*body)()) { Judge::current().run_timed_case(body); }

}  // namespace warplab::judge

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: judge JOB.json\nThe grader starts this program: try `grader run`.\n";
    return 2;
  }
  try {
    const warplab::judge::Job job = warplab::judge::read_job(argv[1]);
    warplab::judge::write_results(job, warplab::judge::judge(job));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "judge: " << error.what() << '\n';
    return 3;
  }
}
