#include "common/judge/targets/target.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include "common/judge/targets/runner_storage.h"
#include "simulator/report/text.h"

namespace warplab::judge {

using runner::Operation;

Target::Target(const Job& job, std::vector<std::string> command)
    : job_(job), command_(std::move(command)) {}

Machine Target::machine() {
  return {.name = sim::counted(std::thread::hardware_concurrency(), "CPU thread")};
}

std::unique_ptr<Storage> Target::allocate_host(std::size_t size) {
  if (!std::exchange(trial_has_host_arrays_, true)) runner().ask({{Operation::FreeHost}});
  return std::make_unique<RunnerStorage>(runner(), RunnerStorage::kPageable, size);
}

std::unique_ptr<Storage> Target::allocate_device(const std::string& name, const Layout&) {
  throw std::runtime_error("`" + name + "` is a device array, and this backend has no device");
}

Image Target::make_image(std::size_t size) { return Image(new std::byte[size]); }

Returned Target::call(const Call& call, const CallSettings&, CaseResult& result) {
  runner::Request request{.operation = call.launch ? Operation::Launch : Operation::Call,
                          .size = call.arguments.size(),
                          .shape = call.launch.value_or(runner::LaunchShape{})};
  std::string_view(call.function).copy(request.function.data(), request.function.size() - 1);
  std::vector<runner::Slot> slots;
  slots.reserve(call.arguments.size());
  for (const PackedArgument& argument : call.arguments) slots.push_back(argument.slot);

  Runner& process = runner();
  Returned returned;
  const auto start = std::chrono::steady_clock::now();
  const runner::Reply reply =
      process.ask({request, std::as_bytes(std::span(slots)), returned.value.bytes});
  const std::chrono::duration<double> observed = std::chrono::steady_clock::now() - start;
  returned.time = {.reported = reply.seconds, .observed = observed.count()};

  keep_output(process.take_output(), result);
  if (reply.status != runner::Status::Done) {
    lose();
    throw Failure{.message = sim::text("the GPU reported: ", reply.message.data())};
  }
  return returned;
}

ProgramRun Target::run_program(const std::vector<std::string>& arguments, const CallSettings&,
                               CaseResult& result) {
  std::vector<std::string> command = command_;
  command.insert(command.end(), arguments.begin(), arguments.end());
  runner_ = std::make_unique<Runner>(command, job_.call_seconds, session());
  ProgramRun run{runner_->wait_for_exit().code, runner_->take_output()};
  stop_runner();
  keep_output(run.output, result);
  return run;
}

void Target::end_trial(CaseResult& result) {
  if (runner_) keep_output(runner_->take_output(), result);
  trial_has_host_arrays_ = false;
}

Runner& Target::runner() {
  if (!runner_) {
    runner_ = std::make_unique<Runner>(command_, job_.call_seconds, session());
    on_runner_started();
  }
  return *runner_;
}

void Target::stop_runner() {
  lost_ = is_lost();
  runner_.reset();
}

void Target::keep_output(const std::string& output, CaseResult& result) const {
  const std::size_t room = job_.output_bytes - result.output.size();
  result.output += output.substr(0, room);
  if (output.size() > room)
    result.lines_cut += std::count(output.begin() + room, output.end(), '\n');
}

std::unique_ptr<Target> make_target(const Job& job, std::vector<std::string> command) {
  if (job.backend == Backend::Simulator) return make_simulator_target(job, std::move(command));
  if (job.backend == Backend::Gpu) return make_gpu_target(job, std::move(command));
  if (job.backend == Backend::Sanitizer) return make_sanitizer_target(job, std::move(command));
  if (job.backend == Backend::Cpu) return std::make_unique<Target>(job, std::move(command));
  return make_openmp_target(job, std::move(command));
}

}  // namespace warplab::judge
