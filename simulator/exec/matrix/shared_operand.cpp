// An operand's *lines* run along k: they are the rows of A, or the columns of B. Memory holds it in
// pieces of 16 bytes, which go along a line, or across eight lines if it is transposed.
#include "simulator/exec/matrix/shared_operand.h"

#include "simulator/exec/access/pieces.h"
#include "simulator/exec/async/tensor_box.h"

namespace warplab::sim {

namespace {

constexpr std::uint32_t kBytesInAPiece = Payload::kMostBytes;
constexpr std::uint32_t kCoreLines = 8;

struct Descriptor {
  explicit Descriptor(std::uint64_t bits)
      : start((bits & 0x3fff) << 4),
        leading((bits >> 16 & 0x3fff) << 4),
        stride((bits >> 32 & 0x3fff) << 4),
        first_row(bits >> 49 & 7),
        swizzle(bits >> 62 == 0 ? 0 : 256 >> (bits >> 62)) {}

  Address along(std::uint32_t line, std::uint32_t piece) const {
    const std::uint32_t core = start + line / kCoreLines * stride;
    if (swizzle == 0) return core + line % kCoreLines * kBytesInAPiece + piece * leading;
    return swizzled(core + line % kCoreLines * swizzle + piece * kBytesInAPiece, swizzle,
                    first_row);
  }

  Address across(std::uint32_t piece, std::uint32_t k) const {
    if (swizzle == 0)
      return start + piece * stride + k % kCoreLines * kBytesInAPiece + k / kCoreLines * leading;
    const std::uint32_t in_row = swizzle / kBytesInAPiece;
    return swizzled(start + piece % in_row * kBytesInAPiece + piece / in_row * leading +
                        k % kCoreLines * swizzle + k / kCoreLines * stride,
                    swizzle, first_row);
  }

  std::uint32_t start, leading, stride, first_row, swizzle;
};

template <class Bits>
void spread(const std::byte* piece, std::uint32_t* values, std::size_t gap) {
  for (std::size_t at = 0; at < kBytesInAPiece / sizeof(Bits); ++at)
    values[at * gap] = read_as<Bits>(piece + at * sizeof(Bits));
}

}  // namespace

// Eight lanes in a row read one core matrix, as the banks serve them.
void read_shared_operand(const Step& step, const Product& product, MatrixRole role,
                         std::uint64_t descriptor, std::vector<std::uint32_t>& values,
                         ProductTaints& taints, AsyncWork& work) {
  const bool is_a = role == MatrixRole::A;
  const bool is_transposed = is_a ? product.a_is_transposed : product.b_is_transposed;
  const Shape shape = product.arithmetic.shape;
  const std::uint32_t lines = is_a ? shape.m : shape.n;
  const std::uint32_t top = is_a ? step.warp.number % 4 * lines : 0;
  const std::uint32_t in_piece = shape.k / 2;
  const std::size_t line_gap = is_a ? shape.k : 1, k_gap = is_a ? 1 : shape.n;
  const Descriptor layout(descriptor);
  const auto spread_piece = in_piece == 16
                                ? spread<std::uint8_t>
                                : (in_piece == 8 ? spread<std::uint16_t> : spread<std::uint32_t>);
  const auto place_of = [&](std::uint32_t piece) {
    const std::uint32_t first_line = piece / (2 * kCoreLines) * kCoreLines,
                        within = piece % (2 * kCoreLines);
    return is_transposed
               ? std::pair(first_line, within)
               : std::pair(first_line + within % kCoreLines, within / kCoreLines * in_piece);
  };

  values.resize(std::size_t{lines} * shape.k);
  for (std::uint32_t first = 0; first < 2 * lines; first += kWarpSize) {
    Pieces pieces;
    for (int lane = 0; lane < kWarpSize && first + lane < 2 * lines; ++lane) {
      const auto [line, k] = place_of(first + lane);
      pieces.add(lane, is_transposed ? layout.across((top + line) / kCoreLines, k)
                                     : layout.along(top + line, k / in_piece));
    }
    Payload payload = blank_payload();
    read_pieces(step.part(1), pieces, 0, payload, work.reads);
    for (const int lane : lanes_of(pieces.lanes)) {
      const auto [line, k] = place_of(first + lane);
      spread_piece(payload.bytes[lane].data(), &values[line * line_gap + k * k_gap],
                   is_transposed ? line_gap : k_gap);
      const std::optional<TaintOrigin> origin = origin_in(payload, lane, step.part(1));
      for (std::uint32_t at = 0; origin && at < (is_transposed ? in_piece : 1); ++at) {
        const bool is_set = is_transposed && payload.states[lane][std::size_t{2} * at] == kWritten;
        if (!is_set)
          taints.note(role, static_cast<int>(line + at), static_cast<int>(line + at), *origin);
      }
    }
  }
}

}  // namespace warplab::sim
