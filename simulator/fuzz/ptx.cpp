// Treats its input as PTX: parses it, decodes its kernels, and runs each for a few steps.
#include <algorithm>
#include <random>

#include "simulator/device/limits.h"
#include "simulator/engine/device.h"
#include "simulator/ptx/parser.h"

namespace warplab::sim {
namespace {

constexpr std::uint64_t kSteps = 3000;
constexpr std::uint64_t kArrayBytes = 4096;
constexpr std::uint64_t kMaxVariableBytes = 1 << 20;  // larger ones only make a run slow
constexpr std::uint32_t kCount = 50;
constexpr int kMaxKernels = 4;

bool mentions(std::string_view source, std::string_view word) {
  return source.find(word) != std::string_view::npos;
}

// Lets an array's address serve as the handle of a texture or a surface over it. The length of the
// source picks its format and modes.
void add_texture(Device& device, const Allocation& array, std::string_view source) {
  std::minstd_rand random(source.size());
  const auto flip = [&] { return random() % 2 == 0; };
  Texture texture;
  texture.is_surface = mentions(source, "suld.") || mentions(source, "sust.");
  texture.format = {static_cast<Number>(random() % 3), 1 << random() % 3, 16};
  texture.texel_bytes = 2 * texture.format.channels;
  texture.levels = {{array.base, 8, 8, 6, 64, 512}, {array.base + 3072, 4, 4, 6, 32, 128}};
  Sampler& sampler = texture.sampler;
  for (Edge& edge : sampler.edges) edge = static_cast<Edge>(random() % 4);
  sampler.reads_fractions = texture.format.number != Number::Float;
  sampler.is_normalised = flip();
  sampler.blends_texels = flip();
  sampler.blends_levels = flip();
  sampler.is_seamless = flip();
  sampler.most_level = 1;
  device.textures()[array.base] = texture;
}

// An array for each parameter that could be a pointer, every other one unwritten, and a count for
// the rest.
std::vector<std::byte> arguments_for(Device& device, const Kernel& kernel,
                                     std::string_view source) {
  std::vector<std::byte> arguments(kernel.parameter_bytes);
  bool written = false;
  for (const auto& [offset, size] : kernel.parameters) {
    std::uint64_t value = kCount;
    if (size >= sizeof(Address)) {
      Allocation& array = device.memory().allocate(kArrayBytes, MemoryKind::Device);
      written = !written;
      if (written) array.fill(0, kArrayBytes, std::byte{0});
      add_texture(device, array, source);
      value = array.base;
    }
    std::ranges::copy(std::as_bytes(std::span(&value, 1)).first(std::min(size, 8U)),
                      arguments.begin() + offset);
  }
  return arguments;
}

void run(std::string_view source) {
  ptx::Module syntax;
  try {
    syntax = ptx::parse_module(source);
  } catch (const ptx::ParseError&) {
    return;
  }
  for (const ptx::Variable& variable : syntax.variables) {
    if (variable.size > kMaxVariableBytes) return;
  }

  Report report;
  DeviceOptions options{.max_steps = kSteps, .max_block_steps = kSteps};
  if (!mentions(source, ".target sm_75")) options.model = device_named("h100");
  Device device(options, report);
  const std::optional<ModuleId> module = device.load(source);
  if (!module) return;
  int kernels = 0;
  for (const ptx::Function& function : syntax.functions) {
    const Kernel* kernel = device.find_kernel(*module, function.name);
    // The runtime refuses such a launch before it reaches the device.
    if (kernel == nullptr || kernel->static_shared_bytes > kSharedBytesPerBlock) continue;
    constexpr Dim3 kGrid{2, 1, 1};
    const LaunchConfig config{
        .grid = kGrid,
        .block = mentions(source, "wgmma") ? Dim3{128, 1, 1} : Dim3{20, 2, 1},
        .dynamic_shared_bytes = 512,
        .cluster = mentions(source, "cluster") ? std::optional(kGrid) : std::nullopt,
        .cooperative = kernels % 2 == 1,
        .resident_blocks = 2};
    device.launch(*kernel, config, arguments_for(device, *kernel, source));
    if (++kernels == kMaxKernels) return;
  }
}

// The word or line around a random place.
std::string_view piece_of(std::string_view source, std::string_view separators,
                          std::minstd_rand& random) {
  const std::size_t place = random() % source.size();
  const std::size_t start = source.substr(0, place).find_last_of(separators) + 1;
  return source.substr(start, source.find_first_of(separators, place) - start);
}

// Changed bytes seldom parse. A word or line put in another's place usually does.
std::string with_piece_replaced(std::string_view source, std::minstd_rand& random) {
  const std::string_view separators = random() % 2 == 0 ? "\n" : " \t\n.,;[]{}()+";
  const std::string_view old_piece = piece_of(source, separators, random);
  return std::string(source).replace(old_piece.data() - source.data(), old_piece.size(),
                                     piece_of(source, separators, random));
}

}  // namespace
}  // namespace warplab::sim

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 3 == 0) return LLVMFuzzerMutate(data, size, room);
  return warplab::sim::with_piece_replaced({data, size}, random).copy(data, room);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  warplab::sim::run({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
