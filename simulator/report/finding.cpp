#include "simulator/report/finding.h"

namespace warplab::sim {

std::string_view name_of(Kind kind) {
  switch (kind) {
    case Kind::OutOfBounds:
      return "out-of-bounds";
    case Kind::Misaligned:
      return "misaligned";
    case Kind::UseAfterFree:
      return "use-after-free";
    case Kind::UninitializedRead:
      return "uninitialized-read";
    case Kind::Race:
      return "race";
    case Kind::BarrierDivergence:
      return "barrier-divergence";
    case Kind::Deadlock:
      return "deadlock";
    case Kind::EndlessLoop:
      return "endless-loop";
    case Kind::StackOverflow:
      return "stack-overflow";
    case Kind::AssertionFailed:
      return "assertion-failed";
    case Kind::Trap:
      return "trap";
    case Kind::DivisionByZero:
      return "division-by-zero";
    case Kind::FalseSharing:
      return "false-sharing";
    case Kind::HostPointerOnDevice:
      return "host-pointer-on-device";
    case Kind::DevicePointerOnHost:
      return "device-pointer-on-host";
    case Kind::WrongDevice:
      return "wrong-device";
    case Kind::InvalidLaunch:
      return "invalid-launch";
    case Kind::InvalidCopy:
      return "invalid-copy";
    case Kind::InvalidFree:
      return "invalid-free";
    case Kind::InvalidCall:
      return "invalid-call";
    case Kind::MissingSync:
      return "missing-sync";
    case Kind::Leak:
      return "leak";
    case Kind::Crash:
      return "crash";
    case Kind::Unsupported:
      return "unsupported";
    case Kind::TooLarge:
      return "too-large";
  }
  return "";
}

std::string_view name_of(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

}  // namespace warplab::sim
