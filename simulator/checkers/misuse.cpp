// Reports an instruction that is used against its rules.

#include "simulator/checkers/registry.h"
#include "simulator/report/text.h"

namespace warplab::sim {

namespace {

using Rule = Misuse::Rule;

struct Wording {
  Kind kind;
  std::string message, label, explanation, advice;
};

Wording word_meeting(const Misuse& fault, const ThreadPosition& thread) {
  const auto [rule, lane, value, limit] = fault;
  switch (rule) {
    case Rule::WholeWarp:
      return {Kind::BarrierDivergence, "only a part of the warp reaches this matrix operation",
              text(std::popcount<LaneMask>(value), " of 32 lanes are here, and lane ",
                   first_lane(~value), " is not"),
              "All 32 lanes hold a fragment between them, and must run its operations together. "
              "Otherwise a GPU may hang, or give wrong values.",
              "Decide by warp and not by thread, as with `threadIdx.x / 32`, and give each block "
              "whole warps."};
    case Rule::WholeWarpgroup:
      return {Kind::BarrierDivergence, "only a part of the warpgroup reaches this wgmma",
              text("warp ", value, " of the block is missing"),
              "A warpgroup is four warps in a row, from a multiple of four. All 128 threads run "
              "each wgmma together.",
              "Give the block a multiple of 128 threads, and decide by `threadIdx.x / 128`."};
    case Rule::MbarrierIsSetUp:
      return {Kind::UninitializedRead, "this barrier has not been set up", text("used by ", thread),
              "A barrier in shared memory holds anything until one thread initialises it.",
              "Let one thread call `init`, and then synchronise the block before any thread uses "
              "the barrier."};
    case Rule::MbarrierCount:
      return {Kind::InvalidCall, "this barrier is set up with an impossible count",
              text("the count is ", value),
              text("A barrier waits for 1 to ", limit, " arrivals in each phase."),
              "Pass the number of threads that arrive."};
    case Rule::NoSpareArrivals:
      return {Kind::BarrierDivergence, "more threads arrive at this barrier than it expects",
              text(thread, " adds ", counted(value, "arrival"), " where ", limit, " remain"),
              "The count of pending arrivals would fall below zero, and what a GPU then does is "
              "undefined.",
              "Set the barrier up with the number of arrivals in one phase. Let no thread arrive "
              "again before that phase has ended."};
    case Rule::RankInCluster:
      return {Kind::OutOfBounds, "this address is in no block of the cluster",
              text(thread, " asks for rank ", value),
              text("The cluster has ", counted(limit, "block"), ", with ranks from 0 to ",
                   limit - 1, '.'),
              "Take the rank modulo the cluster's size, and check that the launch has a cluster "
              "dimension."};
    case Rule::BlockHasStarted:
      return {Kind::Race,
              "another block's shared memory is used before that block is sure to have started",
              text(thread, " reaches rank ", value),
              "The blocks of a cluster do not start at the same moment.",
              "Call `cluster.sync()` before the first such access."};
    default:
      return {Kind::UseAfterFree,
              "another block's shared memory is used after that block may have exited",
              text(thread, " reaches rank ", value),
              "A block's shared memory goes when its last thread exits.",
              "Call `cluster.sync()` at the end of the kernel, in every block."};
  }
}

Wording word_copy(const Misuse& fault, const ThreadPosition& thread) {
  const auto [rule, lane, value, limit] = fault;
  switch (rule) {
    case Rule::BulkSize:
      return {Kind::Misaligned, "this bulk copy has an impossible size",
              text(thread, " copies ", counted(value, "byte")),
              "A bulk copy moves a multiple of 16 bytes, and no more than shared memory holds.",
              "Give the size in bytes, and pad the array to a multiple of 16."};
    case Rule::SourceSize:
      return {Kind::OutOfBounds, "this copy reads more than its size",
              text(thread, " reads ", value, " bytes for a copy of ", limit),
              "The source's size says how much of the copy is read. The rest is filled with zeros.",
              text("Clamp it to between 0 and ", limit, '.')};
    case Rule::TensorMapIsValid:
      return {Kind::InvalidCall, "this address holds no tensor map", text("used by ", thread),
              "The map must come from cuTensorMapEncodeTiled, and lie in global or constant memory "
              "at a multiple of 64 bytes.",
              "Check the result of that call, and pass the map to the kernel as `const "
              "__grid_constant__ CUtensorMap`."};
    case Rule::TensorAxes:
      return {Kind::InvalidCall, "this copy and its tensor map have different ranks",
              text(counted(value, "coordinate"), " for a map of rank ", limit),
              "A tensor copy takes one coordinate for each axis of its map.",
              "Use the form of the copy for that rank."};
    case Rule::BoxAlignment:
      return {Kind::Misaligned, "this tensor copy's box is misaligned in shared memory",
              text("it starts ", counted(value, "byte"), " past a multiple of 128"),
              "A box must start at a multiple of 128 bytes.",
              "Declare the tile with `alignas(128)`, or `alignas(1024)` if it is swizzled."};
    case Rule::CornerAlignment:
      return {Kind::Misaligned, "this tensor copy starts in the middle of 16 bytes",
              text("the first coordinate is ", value, " in ", thread),
              text("With this type of element, the first coordinate must be a multiple of ", limit,
                   '.'),
              "Coordinates go from the innermost axis outwards: the column comes first. Round it "
              "down, and copy a wider box."};
    case Rule::StoreCorner:
      return {Kind::OutOfBounds, "this tensor store starts before the tensor",
              text("a coordinate is ", value, " in ", thread),
              "A load may start at a negative coordinate, but a store may not.",
              "Store only the part of the tile that is inside."};
    default:
      return {Kind::Race, "the block exits before this bulk copy is over",
              text("started by ", thread),
              "The copy may still be reading shared memory that is given to another block.",
              "Commit the copy, and wait for it with `cp.async.bulk.wait_group.read 0` before the "
              "thread exits."};
  }
}

Wording word_texture(const Misuse& fault, const ThreadPosition& thread) {
  const auto [rule, lane, value, limit] = fault;
  if (rule == Rule::InsideSurface) {
    return {Kind::OutOfBounds, "this access is outside the surface",
            text(thread, " gives ", value, " on an axis of ", limit),
            "A surface traps at its edges, unless the call names another boundary mode. Its x "
            "counts bytes, and the other axes count rows and slices.",
            "Guard each coordinate, as in `if (x < width && y < height)`."};
  }
  if (rule == Rule::SurfaceAlignment) {
    return {Kind::Misaligned, "this access starts in the middle of a surface's element",
            text("x is ", value, " in ", thread),
            text("A surface's x counts bytes, so here it must be a multiple of ", limit, '.'),
            "Pass `x * sizeof(T)`."};
  }
  const std::string_view noun = rule == Rule::TextureIsValid ? "texture" : "surface";
  return {Kind::InvalidCall, text("this is no ", noun, " object"), text("used by ", thread),
          text("The handle was never made as a ", noun, " object, or it has been destroyed."),
          "Check the result of the call that makes it, and destroy it only after the last kernel "
          "that uses it."};
}

class MisuseChecker : public Observer {
 public:
  explicit MisuseChecker(const CheckContext& context) : findings_(context.findings) {}

  Accesses accesses() const override { return Accesses::None; }

  void on_fault(const StepView& step, const Fault& any) override {
    const auto* fault = std::get_if<Misuse>(&any);
    if (fault == nullptr) return;
    const LaunchFindings::Key key{Kind::InvalidCall, step.pc(),
                                  static_cast<std::uint64_t>(fault->rule)};
    findings_.add(key, [&](Finding& finding) {
      const ThreadPosition thread = step.thread(fault->lane);
      auto* const word = fault->rule < Rule::BulkSize
                             ? word_meeting
                             : (fault->rule < Rule::TextureIsValid ? word_copy : word_texture);
      Wording wording = word(*fault, thread);
      finding.kind = wording.kind;
      finding.where = step.where();
      finding.thread = thread;
      finding.message = std::move(wording.message);
      finding.label = std::move(wording.label);
      finding.explanation = std::move(wording.explanation);
      finding.advice = std::move(wording.advice);
      if (fault->rule == Rule::CopyOutlivesBlock) finding.severity = Severity::Warning;
    });
  }

 private:
  LaunchFindings& findings_;
};

}  // namespace

std::unique_ptr<Observer> make_misuse_checker(const CheckContext& context) {
  return std::make_unique<MisuseChecker>(context);
}

}  // namespace warplab::sim
