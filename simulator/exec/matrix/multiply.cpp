#include "simulator/exec/matrix/multiply.h"

#include <numeric>

#include "simulator/exec/async/landing.h"
#include "simulator/exec/matrix/shared_operand.h"
#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {

namespace {

template <class Word, int kElements>
void unpack_as(const Frame& frame, std::span<const Register> registers, const std::uint16_t* cells,
               Word* values) {
  constexpr int kBits = 8 * sizeof(Word) / kElements;
  constexpr Word kMask = ~Word{0} >> (8 * sizeof(Word) - kBits);
  for (const Register holder : registers) {
    const Word* words = lanes_as<Word>(frame[holder]);
    for (int lane = 0; lane < kWarpSize; ++lane) {
      for (int element = 0; element < kElements; ++element)
        values[*cells++] = words[lane] >> element * kBits & kMask;
    }
  }
}

template <class Word>
void unpack(const Frame& frame, std::span<const Register> registers, const Fragment& fragment,
            std::vector<Word>& values) {
  constexpr std::array kUnpackers{unpack_as<Word, 1>, unpack_as<Word, 2>,  unpack_as<Word, 4>,
                                  unpack_as<Word, 8>, unpack_as<Word, 16>, unpack_as<Word, 32>};
  values.resize(fragment.cells.size());
  kUnpackers[std::countr_zero<unsigned>(fragment.elements_in_a_register())](
      frame, registers, fragment.cells.data(), values.data());
}

template <class Word>
void pack(const Step& step, const Fragment& fragment, const std::vector<Word>& values) {
  const std::uint16_t* cells = fragment.cells.data();
  const bool is_of_pairs = fragment.element == Element::F16;
  for (const Register holder : step.instruction.result_list()) {
    Word* words = lanes_as<Word>(step.frame[holder]);
    for (int lane = 0; lane < kWarpSize; ++lane) {
      words[lane] = values[*cells++];
      if (is_of_pairs) words[lane] |= values[*cells++] << 16;
    }
  }
}

// Each four bits of metadata say which two units of four a row holds. A unit is a 16-bit half of a
// wider element, an element of 16 or 8 bits, or a pair of narrower ones.
void find_sparse_partners(const Step& step, const Product& product,
                          std::vector<std::uint8_t>& partners) {
  const Register source = step.instruction.source_list().back();
  const int bits = bits_of(product.arithmetic.a), unit_bits = bits >= 16 ? 16 : 8;
  const int depth = product.arithmetic.shape.k;
  const int lanes_in_use = depth * bits / unit_bits / 8;
  for (std::size_t at = 0; at < partners.size(); ++at) {
    const int row = static_cast<int>(at) / depth, bit = static_cast<int>(at) % depth * bits;
    const int unit = bit / unit_bits, nibble = unit / 2;
    const int in_group = unit_bits == 16 ? nibble / 4 : row / 8 + nibble / 8 * 2;
    const int shift = unit_bits == 16 ? row / 8 * 16 + nibble % 4 * 4 : nibble % 8 * 4;
    const std::uint64_t metadata =
        step.frame.value(source, row % 8 * 4 + (product.selector * lanes_in_use + in_group) % 4);
    const auto chosen = static_cast<int>(metadata >> (shift + unit % 2 * 2) & 3);
    partners[at] = ((nibble * 4 + chosen) * unit_bits + bit % unit_bits) / bits;
  }
}

void check_warpgroup(const Step& step) {
  const std::vector<Warp>& warps = step.warp.block->warps;
  for (std::size_t number = step.warp.number & ~3U, end = number + 4; number < end; ++number) {
    if (number < warps.size() && warps[number].live == kAllLanes) continue;
    step.stop(Misuse{Misuse::Rule::WholeWarpgroup, 0, static_cast<std::int64_t>(number)},
              LaunchEnd::IllegalInstruction);
  }
}

template <class Word>
void multiply_as(const Step& step, const Product& product) {
  thread_local MatrixValues<Word> values;
  ProductTaints taints(step, product);
  const std::span<const Register> sources = step.instruction.source_list();
  const auto a = sources.first(product.a_registers),
             b = sources.subspan(product.a_registers, product.b_registers);
  const auto c = sources.subspan(a.size() + b.size(), product.c.registers());
  const auto take = [&](MatrixRole role, const Fragment& fragment,
                        std::span<const Register> registers, std::vector<Word>& into) {
    unpack(step.frame, registers, fragment, into);
    taints.note_registers(role, fragment, registers);
  };

  if (!product.a_is_in_memory) take(MatrixRole::A, product.a, a, values.a);
  if (!product.is_warpgroup) take(MatrixRole::B, product.b, b, values.b);
  if (product.is_warpgroup && step.frame.value(sources.back(), 0) == 0) {
    values.sums.assign(product.c.cells.size(), 0);
  } else {
    take(MatrixRole::Sum, product.c, c, values.sums);
  }
  if constexpr (sizeof(Word) == 4) {
    if (product.is_warpgroup) {
      check_warpgroup(step);
      AsyncWork& work = step.warp.queue(Queue::Products).work.emplace_back(start_work(step));
      const auto fetch = [&](MatrixRole role, Register descriptor, std::vector<Word>& into) {
        depend_on(step, descriptor, ValueUse::Address);
        read_shared_operand(step, product, role, step.frame.value(descriptor, 0), into, taints,
                            work);
      };
      if (product.a_is_in_memory) fetch(MatrixRole::A, a[0], values.a);
      fetch(MatrixRole::B, b[0], values.b);
    }
  }

  values.partners.resize(values.a.size());
  const std::ptrdiff_t depth = product.arithmetic.shape.k;
  for (auto row = values.partners.begin(); row != values.partners.end(); row += depth)
    std::iota(row, row + depth, 0);
  if (product.is_sparse) find_sparse_partners(step, product, values.partners);
  accumulate(product.arithmetic, values);
  pack(step, product.d, values.sums);
  taints.taint_results();
}

}  // namespace

void multiply(const Step& step) {
  const Product& product = step.launch.executable.products[step.instruction.target];
  product.a.is_wide() ? multiply_as<std::uint64_t>(step, product)
                      : multiply_as<std::uint32_t>(step, product);
}

}  // namespace warplab::sim
