// Tensor maps that the driver refuses to encode.
#include "simulator/device/tensor_map.h"
#include "simulator/report/text.h"
#include "simulator/runtime/checks/checks.h"

namespace warplab::sim::runtime::checks {
namespace {

constexpr std::uint64_t kTensorAlignment = 16;
constexpr const char* kInnermostFirst = "Axis 0 is the one whose elements lie side by side.";

[[noreturn]] void reject_tensor(State& state, std::string_view problem, const std::string& rule,
                                std::string advice) {
  CallFailed failure = invalid_call(state, kInvalidValue, problem, std::move(advice),
                                    rule + " The map is left as it was.");
  failure.finding.explains_errors = true;
  throw CallFailed(std::move(failure));
}

void check_tensor_options(State& state, const protocol::TiledTensor& given) {
  constexpr std::uint64_t kLastElement = 15, kLastSwizzle = 6, kSwizzle128 = 3;
  if (given.element > kLastElement || given.interleave > 2 || given.swizzle > kLastSwizzle ||
      given.promotion > 3 || given.fill > 1) {
    reject_tensor(state, "is given an option that does not exist",
                  "Each option must be one of its CU_TENSOR_MAP constants.",
                  "The last four arguments are interleave, swizzle, L2 promotion and fill.");
  }
  if (given.axes == 0 || given.axes > TensorMap::kMostAxes) {
    reject_tensor(state, text("is given a rank of ", given.axes), "A tensor has 1 to 5 axes.",
                  "Pass the number of axes: 2 for a matrix.");
  }
  if (given.interleave != 0 && given.axes < 3) {
    reject_tensor(state, "is given an interleaved tensor with too few axes",
                  "An interleaved tensor has at least 3.", "Pass CU_TENSOR_MAP_INTERLEAVE_NONE.");
  }
  if (given.interleave != 0) throw Stop{unsupported(state, "an interleaved tensor map")};
  if (given.element > static_cast<int>(TensorElement::FlushedTF32) || given.swizzle > kSwizzle128) {
    throw Stop{unsupported(state, "Blackwell's packed tensors and swizzles")};
  }
  if (given.fill != 0 && given.element < static_cast<int>(TensorElement::F16)) {
    reject_tensor(state, "is asked to fill integers with NaN",
                  "Only floating-point elements have a NaN.",
                  "Pass CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE, which fills with zeros.");
  }
}

void check_tensor_axis(State& state, const protocol::TiledTensor& given, std::size_t axis) {
  const std::uint64_t extent = given.extents[axis], box = given.box[axis];
  const std::uint64_t step = given.steps[axis], stride = given.strides[axis];
  if (extent == 0 || extent > std::uint64_t{1} << 32) {
    reject_tensor(state, text("is given a size of ", extent, " for axis ", axis),
                  "Each of globalDim must be from 1 to 2^32.",
                  "Give one 64-bit size, in elements, for each axis.");
  }
  if (axis > 0 && (stride % kTensorAlignment != 0 || stride >= std::uint64_t{1} << 40)) {
    reject_tensor(state, text("is given a stride of ", counted(stride, "byte"), " for axis ", axis),
                  "Each of globalStrides must be a multiple of 16 bytes, and less than 2^40.",
                  "Pad each row to a multiple of 16 bytes. Strides are in bytes, and start at axis "
                  "1: the first is the distance between rows.");
  }
  if (box == 0 || box > 256) {
    reject_tensor(state, text("is given a box of ", box, " along axis ", axis),
                  "Each of boxDim must be from 1 to 256 elements.",
                  "Move a larger tile with several copies.");
  }
  if (step == 0 || step > 8) {
    reject_tensor(state, text("is given an element stride of ", step, " for axis ", axis),
                  "Each of elementStrides must be from 1 to 8.",
                  "It counts elements, not bytes. Pass 1 for each axis to copy them all.");
  }
}

void check_tensor_rows(State& state, const protocol::TiledTensor& given) {
  const std::uint64_t element_bytes = size_of(static_cast<TensorElement>(given.element));
  const std::uint64_t box_bytes = given.box[0] * element_bytes;
  const std::string problem = text("is given a box whose rows have ", counted(box_bytes, "byte"));
  if (box_bytes % kTensorAlignment != 0) {
    reject_tensor(state, problem, "boxDim[0] elements must make a multiple of 16 bytes.",
                  text("Widen the box. ", kInnermostFirst));
  }
  if (const std::uint64_t span = 16 << given.swizzle; given.swizzle != 0 && box_bytes > span) {
    reject_tensor(state, problem, text("With this swizzle, a row may have ", span, " at most."),
                  text("Make boxDim[0] at most ", span / element_bytes,
                       ", and move a wider tile with several copies."));
  }
  const std::uint64_t row_bytes = given.extents[0] * element_bytes, stride = given.strides[1];
  if (given.axes < 2 || given.extents[1] == 1 || stride == 0 || stride >= row_bytes) return;
  Finding overlap =
      invalid_call(state, kInvalidValue, "is given rows that overlap",
                   text("Strides are in bytes, not elements. ", kInnermostFirst),
                   text("Rows of ", row_bytes, " bytes are said to lie ", stride, " apart."))
          .finding;
  overlap.severity = Severity::Warning;
  overlap.explains_errors = true;
  state.journal.add(std::move(overlap));
}

}  // namespace

void check_tensor_address(State& state, Address address) {
  if (address == 0) {
    reject_tensor(state, "is given a null tensor", "The pointer was never set.",
                  "Allocate the array before you make its map.");
  }
  if (address % kTensorAlignment == 0) return;
  reject_tensor(state, "is given a tensor that is not aligned",
                text("It must start at a multiple of 16 bytes, and starts at ", hex(address), '.'),
                "Describe the whole array, and put the offset in the copy's coordinates.");
}

void check_tensor(State& state, const protocol::TiledTensor& given) {
  if (!has_clusters(state.model())) {
    if (state.options.is_marked) throw Stop{unsupported(state, "tensor maps on this card")};
    throw invalid_call(state, kNotSupported, "needs a newer card", "Compile with -arch=sm_90.",
                       "Tensor maps need compute capability 9.0.");
  }
  check_tensor_options(state, given);
  check_tensor_address(state, given.address);
  for (std::size_t axis = 0; axis < given.axes; ++axis) check_tensor_axis(state, given, axis);
  check_tensor_rows(state, given);
  if (given.map % 64 == 0) return;
  Finding misplaced = invalid_call(state, kInvalidValue, "is given a map that is not aligned",
                                   "Declare it as `alignas(64) CUtensorMap map;`.",
                                   "A CUtensorMap must lie at a multiple of 64 bytes.")
                          .finding;
  misplaced.severity = Severity::Warning;
  state.journal.add(std::move(misplaced));
}

}  // namespace warplab::sim::runtime::checks
