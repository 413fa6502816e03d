#include "simulator/exec/calls/builtins.h"

#include "simulator/exec/calls/builtin_call.h"
#include "simulator/exec/calls/device_printf.h"
#include "simulator/exec/calls/device_runtime.h"
#include "simulator/memory/windows.h"
#include "simulator/report/text.h"

namespace warplab::sim {

namespace {

constexpr std::size_t kLongestString = 1 << 16;

class Printer : PrintArguments {
 public:
  explicit Printer(BuiltinCall& call) : call_(call), launch_(call.step.launch) {}

  void print() {
    if (launch_.output.size() < launch_.options.max_output_bytes) {
      const std::string format = string_at(call_.argument(0));
      next_argument_ = call_.argument(1);
      launch_.output += format_device_text(format, *this);
    }
    call_.give(arguments_taken_);
  }

  void fail_assertion() {
    const std::string condition = string_at(call_.argument(0));
    const ThreadPosition at = call_.step.view().thread(call_.lane);
    const auto listed = [](Dim3 dim) { return text('[', dim.x, ',', dim.y, ',', dim.z, ']'); };
    launch_.error_output +=
        text(string_at(call_.argument(1)), ':', call_.argument(2), ": ",
             string_at(call_.argument(3)), ": block: ", listed(at.block),
             ", thread: ", listed(at.thread), " Assertion `", condition, "` failed.\n");
    call_.step.report(FailedAssertion{call_.lane, condition});
  }

 private:
  std::uint64_t next(int bytes) override {
    const Address address = round_up(next_argument_, bytes);
    next_argument_ = address + bytes;
    ++arguments_taken_;
    return call_.read(address, bytes, ValueUse::Print);
  }

  std::string string_at(Address address) override {
    std::string letters;
    while (letters.size() < kLongestString) {
      const auto letter =
          static_cast<char>(call_.read(address + letters.size(), 1, ValueUse::Print));
      if (letter == '\0') break;
      letters += letter;
    }
    return letters;
  }

  BuiltinCall& call_;
  Launch& launch_;
  Address next_argument_ = 0;
  std::uint64_t arguments_taken_ = 0;
};

}  // namespace

void call_builtin(const Step& step, const Routine& routine) {
  step.tell(&Observer::on_builtin_call);
  const Builtin builtin = routine.builtin;
  for (const int lane : lanes_of(step.lanes)) {
    BuiltinCall call(step, lane);
    if (builtin == Builtin::Printf) Printer(call).print();
    if (builtin == Builtin::AssertFail) Printer(call).fail_assertion();
    if (builtin == Builtin::Malloc) call.give(call.allocate(call.argument(0)));
    if (builtin == Builtin::Free) call.release(call.argument(0));
    if (builtin == Builtin::DeviceRuntime) call_device_runtime(call, routine.symbol);
  }
  if (builtin == Builtin::AssertFail) throw KernelStopped{LaunchEnd::AssertionFailed};
}

}  // namespace warplab::sim
