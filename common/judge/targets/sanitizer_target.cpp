// A trusted answer on a real GPU, under Compute Sanitizer. The tool knows an array's bounds and
// contents only if the process that it watches allocates and fills it, so here the runner does.
#include "common/judge/targets/runner_storage.h"
#include "common/judge/targets/target.h"

namespace warplab::judge {
namespace {

using runner::Operation;

class SanitizerTarget : public Target {
 public:
  using Target::Target;

  std::unique_ptr<Storage> allocate_device(const std::string&, const Layout& layout) override {
    return std::make_unique<RunnerStorage>(runner(), RunnerStorage::kGpu, layout.total_bytes());
  }

  // The tool gives its verdict when the process ends, and not if it is killed.
  void finish() override {
    if (started_ && !is_lost()) runner().dismiss();
  }

 private:
  void on_runner_started() override {
    started_ = true;
    runner().ask({{Operation::OpenGpu}});
  }

  bool started_ = false;
};

}  // namespace

std::unique_ptr<Target> make_sanitizer_target(const Job& job, std::vector<std::string> command) {
  return std::make_unique<SanitizerTarget>(job, std::move(command));
}

}  // namespace warplab::judge
