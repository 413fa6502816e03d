// A call of cuBLAS or cuRAND, as queued work.
#pragma once

#include <string>

namespace warplab::sim::runtime {

struct LibraryWork {
  std::string name;
};

}  // namespace warplab::sim::runtime
