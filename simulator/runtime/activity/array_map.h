// What became of each element of an array, for a report to draw. The long lists are text, which is
// quick to write and to parse. docs/judge-protocol.md gives their form.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "simulator/device/lanes.h"
#include "simulator/report/text.h"

namespace warplab::sim::runtime {

struct ArrayMap {
  struct WrongElement {
    std::int64_t index = 0;
    std::string expected;
    std::string actual;
  };

  // `rank` is the thread's number within its block.
  void add_writer(std::int64_t times, int line, int rank, const ThreadPosition& who) {
    const auto& [block, thread] = who;
    writers += text(times, ',', line, ',', rank, ',', block.x, ',', block.y, ',', block.z, ',',
                    thread.x, ',', thread.y, ',', thread.z, ' ');
  }
  void add_no_writer() { writers += "- "; }

  std::string name;
  std::vector<std::int64_t> shape;
  std::int64_t whole_size = 0;  // only the start of a large array is mapped
  std::string states;           // (r)ight, (w)rong, (m)issed or (u)nchecked
  std::string writers;
  std::vector<WrongElement> wrong;
  std::string expected;  // every element's number, for an image
  std::string actual;
};

}  // namespace warplab::sim::runtime
