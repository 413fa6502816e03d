#include <doctest/doctest.h>

#include <algorithm>
#include <climits>
#include <set>
#include <vector>

#include "common/judge/data/layout.h"
#include "common/judge/data/random.h"
#include "common/judge/data/write_log.h"

namespace warplab::judge {
namespace {

// 2 planes of 2 rows of 3 floats, each row padded to 16 bytes.
const Layout kPitched{.shape = {2, 2, 3}, .element_bytes = 4, .pitch = 16, .lead = 8, .tail = 4};

TEST_CASE("the generator is SplitMix64, so a seed means the same everywhere") {
  Random random(0);
  CHECK(random.bits() == 0xe220a8397b1dcdaf);
  CHECK(random.bits() == 0x6e789e6aa1b965f4);
}

TEST_CASE("a range includes both ends and nothing else") {
  Random random(1);
  std::set<int> seen;
  bool negative = false;
  for (int i = 0; i < 200; ++i) {
    seen.insert(random.between(-2, 2));
    negative = negative || random.between(LLONG_MIN, LLONG_MAX) < 0;
    const float value = random.between(-1.0F, 3.0F);
    CHECK((value >= -1 && value <= 3));
  }
  CHECK(seen == std::set{-2, -1, 0, 1, 2});
  CHECK(negative);
}

TEST_CASE("every byte is in exactly one element or one gap") {
  std::vector<int> visits(kPitched.total_bytes());
  kPitched.for_each_element([&](const Element& element) {
    CHECK(element.offset == kPitched.offset_of(element.flat));
    for (std::size_t byte = element.offset; byte < element.offset + 4; ++byte) {
      ++visits.at(byte);
      CHECK(kPitched.element_at(byte) == element.flat);
    }
  });
  kPitched.for_each_gap([&](std::size_t begin, std::size_t end) {
    for (; begin < end; ++begin) {
      ++visits.at(begin);
      CHECK_FALSE(kPitched.element_at(begin).has_value());
    }
  });
  CHECK(std::ranges::count(visits, 1) == 76);
}

TEST_CASE("places are named as the student would index them") {
  CHECK(kPitched.subscript(kPitched.element(10)) == "[1][1][1]");
  CHECK(kPitched.describe_padding(4) == "4 bytes before the start");
  CHECK(kPitched.describe_padding(8 + 16 + 13) == "byte 1 of the padding of row 1");
}

TEST_CASE("threads share a large array without gaps or overlaps") {
  const Layout layout{.shape = {1009, 1013}, .element_bytes = 1, .pitch = 1013};
  std::vector<char> visits(layout.total_bytes());
  layout.for_each_element([&](const Element& at) { ++visits[at.row * 1013 + at.col]; });
  CHECK(std::ranges::count(visits, 1) == 1009 * 1013);
}

TEST_CASE("the log counts whole writes, and notices padding") {
  WriteLog log(kPitched);
  log.record(8, 2, {.thread = {.thread = {1}}});
  log.record(10, 2, {.thread = {.thread = {2}}});
  CHECK(log.times_written(0) == 1);
  CHECK(log.last_writer(1) == nullptr);
  CHECK_FALSE(log.stray().has_value());

  log.record(8, 16, {.thread = {.thread = {3}}});
  CHECK(log.times_written(0) == 2);
  CHECK(log.last_writer(2)->thread.thread.x == 3);
  CHECK(log.elements_written() == 3);
  CHECK(log.writing_threads() == 1);
  CHECK(log.stray().value_or(WriteLog::StrayWrite{}).offset == 20);
}

}  // namespace
}  // namespace warplab::judge
