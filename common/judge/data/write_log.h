// Which line and thread wrote each element of one array, and how often.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/judge/data/layout.h"
#include "simulator/report/finding.h"

namespace warplab::judge {

struct Writer {
  const sim::SourceLocation* line = nullptr;
  sim::ThreadPosition thread;
  int rank = 0;  // the thread's number within its block
  int launch = 0;
};

class WriteLog {
 public:
  struct StrayWrite {
    std::size_t offset = 0;
    Writer writer;
  };

  struct Write {
    std::size_t offset = 0;  // from the start of the range that was asked about
    std::size_t size = 0;
    Writer writer;
  };

  explicit WriteLog(const Layout& layout) : layout_(layout) {}

  void record(std::size_t offset, std::size_t size, const Writer& writer);
  std::vector<Write> writes_within(std::size_t offset, std::size_t size) const;
  void erase(std::size_t offset, std::size_t size);
  void clear();

  // Null if no kernel wrote the element.
  const Writer* last_writer(Index flat) const;

  // Writing each member of a struct once is one write.
  Index times_written(Index flat) const;

  // The first write to padding.
  const std::optional<StrayWrite>& stray() const { return stray_; }

  Index elements_written() const;
  Index writing_threads() const;

 private:
  struct Entry {
    Writer last;
    std::uint64_t bytes = 0;
  };

  Layout layout_;
  std::vector<Entry> entries_;  // empty until the first write, as it stays for an input
  std::optional<StrayWrite> stray_;
};

}  // namespace warplab::judge
