// What nvcc's generated code calls to register a program's kernels and variables, and launches.
#include "simulator/runtime/client/kernels.h"

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "simulator/runtime/client/call.h"
#include "simulator/runtime/client/host.h"

namespace warplab::sim::runtime::client {
namespace {

struct FatBinary {
  std::uint32_t magic;
  std::uint16_t version, header_bytes;
  std::uint64_t bytes;
};

struct FatBinaryEntry {
  std::uint16_t kind, version;
  std::uint32_t header_bytes;
  std::uint64_t bytes;
  std::uint32_t compressed_bytes;
};

struct FatBinaryWrapper {
  std::uint32_t magic, version;
  const FatBinary* binary;
};

// Never destroyed: a static object's destructor may launch a kernel.
struct Kernels {
  std::mutex lock;
  std::map<const void*, std::vector<Parameter>> parameters;
  std::map<const void*, std::string> names;
};

Kernels& kernels() {
  static auto* const all = new Kernels;
  return *all;
}

// What `<<<>>>` gave. It is taken at the user's line, whereas the launch comes from a stub that
// the debug information places at the kernel's definition.
struct Configuration {
  Dim3 grid, block;
  std::size_t shared_bytes;
  Handle stream;
  protocol::CallStack stack;
};

// More than one when a launch's argument launches a kernel itself.
thread_local std::array<Configuration, 8> configurations;
thread_local std::size_t configuration_count = 0;
thread_local const protocol::CallStack* launch_stack = nullptr;

struct LaunchAttribute {
  int id;
  alignas(8) unsigned value[16];
};

struct LaunchConfigEx {
  Dim3 grid, block;
  std::size_t shared_bytes;
  Handle stream;
  const LaunchAttribute* attributes;
  unsigned attribute_count;

  std::span<const LaunchAttribute> all_attributes() const { return {attributes, attribute_count}; }
};

// Every other attribute is a hint, such as a priority, and changes no result.
constexpr int kCooperative = 2, kClusterShape = 4, kProgrammaticEvent = 7, kCompletionEvent = 12;

protocol::KernelLaunch shape_of(const LaunchConfigEx& config, const void* function) {
  protocol::KernelLaunch shape{to_word(function), config.grid, config.block, config.shared_bytes};
  for (const auto& [id, value] : config.all_attributes()) {
    if (id == kCooperative) shape.cooperative = value[0] != 0;
    if (id == kClusterShape) shape.cluster = {value[0], value[1], value[2]};
  }
  return shape;
}

struct FunctionAttributes {
  std::size_t shared_bytes, constant_bytes, local_bytes;
  int max_threads, registers, ptx_version, binary_version, cache_mode;
  int max_dynamic_shared_bytes, preferred_carveout;
  int cluster[6];
};

int version_of_toolkit = 13000;

std::optional<std::string_view> plain_ptx(const FatBinary& binary) {
  constexpr std::uint16_t kPtx = 1;
  const char* next = reinterpret_cast<const char*>(&binary) + binary.header_bytes;
  for (const char* const end = next + binary.bytes; next < end;) {
    const auto& entry = *reinterpret_cast<const FatBinaryEntry*>(next);
    const std::string_view body(next + entry.header_bytes, entry.bytes);
    if (entry.kind == kPtx && entry.compressed_bytes == 0) return body.substr(0, body.find('\0'));
    next = body.end();
  }
  return std::nullopt;
}

// PTX 8.n came with CUDA 12.n, give or take a minor version, and 9.n with 13.n.
void note_toolkit(std::string_view ptx) {
  const std::size_t at = ptx.find("\n.version ");
  if (at == ptx.npos) return;
  const std::string_view version = ptx.substr(at + 10, 3);
  version_of_toolkit = (version[0] - '0' + 4) * 1000 + (version[2] - '0') * 10;
}

std::string pack_arguments(const void* function, void** arguments) {
  std::string packed;
  if (arguments == nullptr) return packed;
  for (const auto& [offset, size] : parameters_of(function)) {
    packed.resize(offset);
    packed.append(static_cast<const char*>(*arguments++), size);
  }
  return packed;
}

int launch(const char* name, const protocol::KernelLaunch& shape, void** arguments, Handle stream) {
  const std::string packed = pack_arguments(reinterpret_cast<void*>(shape.function), arguments);
  Call call(name);
  if (launch_stack != nullptr) call.for_chevrons(*std::exchange(launch_stack, nullptr));
  return call.with(shape).on(stream).carrying(packed).send();
}

}  // namespace

std::span<const Parameter> parameters_of(const void* function) {
  const std::lock_guard lock(kernels().lock);
  const auto kernel = kernels().parameters.find(function);
  return kernel != kernels().parameters.end() ? kernel->second : std::span<const Parameter>{};
}

int toolkit_version() { return version_of_toolkit; }

extern "C" {

Handle* __cudaRegisterFatBinary(const FatBinaryWrapper* wrapper) {
  const std::optional<std::string_view> ptx = plain_ptx(*wrapper->binary);
  if (!ptx) refuse("device code that was not compiled to plain PTX");
  note_toolkit(*ptx);
  for (std::size_t sent = 0; sent < ptx->size(); sent += protocol::kStagingBytes) {
    Call(protocol::kModuleText).carrying(ptx->substr(sent)).send();
  }
  auto* const module = new Handle{};
  Call(protocol::kLoadModule, version_of_toolkit).send(module);
  return module;
}

// Under -rdc=true, each object's `__cudaRegisterLinkedBinary_<id>` is linked to this.
void warplabRegisterLinkedBinary(void (*register_names)(Handle*), const FatBinaryWrapper* wrapper) {
  register_names(__cudaRegisterFatBinary(wrapper));
}

void __cudaRegisterFatBinaryEnd(Handle*) {}
void __cudaUnregisterFatBinary(Handle*) {}
char __cudaInitModule(Handle*) { return 1; }

void __cudaRegisterFunction(const Handle* module, const void* function, const char* symbol) {
  Call call(protocol::kRegisterKernel, *module, function);
  call.carrying(symbol).send();
  const auto* const first = reinterpret_cast<const Parameter*>(call.payload().data());
  const std::lock_guard lock(kernels().lock);
  kernels().parameters.try_emplace(function, first,
                                   first + call.payload().size() / sizeof(Parameter));
}

void __cudaRegisterVar(const Handle* module, const void* stand_in, const char*,
                       const char* symbol) {
  Call(protocol::kRegisterVariable, *module, stand_in).carrying(symbol).send();
}

void __cudaRegisterManagedVar(const Handle* module, void** address, const char*,
                              const char* symbol) {
  Call call(protocol::kRegisterManaged, *module);
  call.carrying(symbol).send();
  if (call.value() != 0) *address = call.value<void*>();  // else another module defines it
}

unsigned __cudaPushCallConfiguration(Dim3 grid, Dim3 block, std::size_t shared_bytes,
                                     Handle stream) {
  configurations[configuration_count++ % configurations.size()] = {grid, block, shared_bytes,
                                                                   stream, current_stack()};
  return 0;
}

int __cudaPopCallConfiguration(Dim3* grid, Dim3* block, std::size_t* shared_bytes, Handle* stream) {
  if (configuration_count == 0) return last_error() = kMissingConfiguration;
  const Configuration& given = configurations[--configuration_count % configurations.size()];
  *grid = given.grid;
  *block = given.block;
  *shared_bytes = given.shared_bytes;
  *stream = given.stream;
  launch_stack = &given.stack;
  return kSuccess;
}

int cudaLaunchKernel(const void* function, Dim3 grid, Dim3 block, void** arguments,
                     std::size_t shared_bytes, Handle stream) {
  return launch(__func__, {to_word(function), grid, block, shared_bytes}, arguments, stream);
}

// CUDA 13 launches through a kernel handle. Ours is the function's address.
int __cudaGetKernel(const void** kernel, const void* function) {
  *kernel = function;
  return kSuccess;
}

[[gnu::alias("__cudaGetKernel")]] decltype(__cudaGetKernel) cudaGetKernel;
[[gnu::alias("cudaLaunchKernel")]] decltype(cudaLaunchKernel) __cudaLaunchKernel;

int cudaLaunchCooperativeKernel(const void* function, Dim3 grid, Dim3 block, void** arguments,
                                std::size_t shared_bytes, Handle stream) {
  return launch(__func__, {to_word(function), grid, block, shared_bytes, true}, arguments, stream);
}

int cudaLaunchKernelExC(const LaunchConfigEx* config, const void* function, void** arguments) {
  if (config == nullptr) return null_result(__func__);
  if (const int error = launch(__func__, shape_of(*config, function), arguments, config->stream))
    return error;
  // These events may fire before the kernel ends, and here they fire when it does.
  for (const LaunchAttribute& attribute : config->all_attributes()) {
    if (attribute.id != kProgrammaticEvent && attribute.id != kCompletionEvent) continue;
    Handle event = 0;
    std::memcpy(&event, attribute.value, sizeof event);
    if (const int error = Call("cudaEventRecord", event).on(config->stream).send()) return error;
  }
  return kSuccess;
}

int cudaOccupancyMaxPotentialClusterSize(int* blocks, const void* function) {
  return Call(__func__, function).send(blocks);
}

int cudaOccupancyMaxActiveClusters(int* clusters, const void* function,
                                   const LaunchConfigEx* config) {
  if (config == nullptr) return null_result(__func__);
  return Call(__func__).with(shape_of(*config, function)).send(clusters);
}

int cudaFuncGetAttributes(FunctionAttributes* attributes, const void* function) {
  if (attributes == nullptr) return null_result(__func__);
  Call call(__func__, function);
  if (const int error = call.send()) return error;
  *attributes = {.shared_bytes = call.value(0),
                 .local_bytes = call.value(1),
                 .max_threads = call.value<int>(2),
                 .registers = call.value<int>(3),
                 .ptx_version = call.value<int>(4),
                 .binary_version = call.value<int>(4),
                 .max_dynamic_shared_bytes = call.value<int>(5),
                 .preferred_carveout = -1};
  call.payload().copy(reinterpret_cast<char*>(attributes->cluster), sizeof attributes->cluster);
  return kSuccess;
}

int cudaFuncGetName(const char** name, const void* function) {
  if (name == nullptr) return null_result(__func__);
  Call call(__func__, function);
  if (const int error = call.send()) return error;
  const std::lock_guard lock(kernels().lock);
  *name = kernels().names.try_emplace(function, call.payload()).first->second.c_str();
  return kSuccess;
}

int cudaFuncGetParamInfo(const void* function, std::size_t index, std::size_t* offset,
                         std::size_t* size) {
  Call call(__func__, function, index);
  const int error = call.send(offset);
  if (error == kSuccess && size != nullptr) *size = call.value(1);
  return error;
}

int cudaFuncSetAttribute(const void* function, int attribute, int value) {
  return Call(__func__, function, attribute, value).send();
}

int cudaFuncSetCacheConfig(const void* function, int) { return Call(__func__, function).send(); }
int cudaFuncSetSharedMemConfig(const void* function, int) {
  return Call(__func__, function).send();
}

int cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function, int threads,
                                                  std::size_t shared_bytes) {
  return Call(__func__, function, threads, shared_bytes).send(blocks);
}

int cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* function,
                                                           int threads, std::size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, shared_bytes);
}

int cudaOccupancyAvailableDynamicSMemPerBlock(std::size_t* bytes, const void* function, int blocks,
                                              int threads) {
  return Call(__func__, function, blocks, threads).send(bytes);
}

WARPLAB_PER_THREAD_TWIN(cudaLaunchKernel, _ptsz);
WARPLAB_PER_THREAD_TWIN(__cudaLaunchKernel, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaLaunchCooperativeKernel, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaLaunchKernelExC, _ptsz);

}  // extern "C"
}  // namespace warplab::sim::runtime::client
