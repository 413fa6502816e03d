// An array that the runner allocates, and that the judge reaches only by asking it.
#pragma once

#include <vector>

#include "common/judge/data/storage.h"
#include "common/judge/targets/runner.h"

namespace warplab::judge {

class RunnerStorage : public Storage {
 public:
  using Operation = runner::Operation;

  struct Operations {
    Operation allocate, write, read;
  };
  static constexpr Operations kPageable{Operation::AllocateHost, Operation::WriteHost,
                                        Operation::ReadHost};
  static constexpr Operations kGpu{Operation::AllocateGpu, Operation::WriteGpu, Operation::ReadGpu};

  RunnerStorage(Runner& runner, Operations operations, std::size_t size)
      : runner_(runner),
        operations_(operations),
        size_(size),
        address_(runner.ask({{.operation = operations.allocate, .size = size}}).address) {}

  std::uint64_t address() const override { return address_; }

  void write(std::span<const std::byte> bytes) override {
    runner_.ask({.request = request(operations_.write), .payload = bytes});
  }

  void read(std::span<std::byte> bytes) override {
    runner_.ask({.request = request(operations_.read), .answer = bytes});
  }

  void poison() override {
    const std::vector<std::uint32_t> words(size_ / sizeof kPoison + 1, kPoison);
    write(std::as_bytes(std::span(words)).first(size_));
  }

 private:
  runner::Request request(Operation operation) const {
    return {.operation = operation, .address = address_, .size = size_};
  }

  Runner& runner_;
  Operations operations_;
  std::size_t size_;
  std::uint64_t address_;
};

}  // namespace warplab::judge
