// Sends the simulator library calls that no stand-in would: sizes that disagree, wild steps and
// unknown codes. Its argument is the seed.
#include <cublas_v2.h>

#include <cstdio>
#include <cstdlib>

#include "simulator/libraries/calling.h"

using namespace warplab::sim::runtime::protocol;

template <class T>
T below(int limit) {
  return static_cast<T>(std::rand() % limit);
}

// Nearly all are small enough to be run.
std::int64_t some_size() {
  return below<int>(3000) == 0 ? 1LL << below<int>(63) : 1 + below<int>(2);
}

int main(int, char** arguments) {
  std::srand(std::atoi(arguments[1]));
  cublasHandle_t handle;
  cublasCreate(&handle);
  char* array;
  cudaMalloc(&array, 4096);
  cudaMemset(array, 1, 4096);
  std::puts("sending");
  for (int turn = 0; turn < 2000; ++turn) {
    LibraryCall call{.operation = below<Operation>(11), .batches = some_size()};
    const std::int64_t side = some_size();
    for (std::size_t role = 0; role < kRoles; ++role) {
      Operand& operand = call.operands[role];
      operand.place = Operand::Place::Device;
      operand.element = below<Element>(8);
      operand.address = reinterpret_cast<std::uint64_t>(array) + 16 * below<int>(256);
      if (role < kA) continue;
      operand.part = below<Operand::Part>(3);
      operand.shape = below<Operand::Shape>(4);
      operand.is_transposed = below<int>(2);
      operand.rows = operand.columns = below<int>(500) == 0 ? some_size() : side;
      operand.row_step = below<int>(5) - 2;
      operand.column_step = some_size() - 1;
      operand.batch_step = some_size() - 2;
    }
    if (call.operation >= Operation::Norm)
      call.operands[kOut].rows = call.operands[kOut].columns = 1;
    warplab::sim::libraries::queue(call, 0);
  }
}
