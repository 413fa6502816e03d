#include "common/judge/cases/mapping.h"

#include <algorithm>
#include <cstdlib>

#include "common/judge/cases/judge.h"
#include "common/judge/cases/trial.h"

namespace warplab::judge {
namespace {

using sim::runtime::ArrayMap;

constexpr Index kElementsMapped = 1 << 15;
constexpr std::size_t kWrongValuesKept = 300;

Pictures pictures_wanted() {
  return Trial::current().result().hidden ? Pictures::None : Judge::current().job().pictures;
}

ArrayMap& map_of(const Buffer& buffer) {
  std::vector<ArrayMap>& maps = Trial::current().result().maps;
  const auto found = std::ranges::find(maps, buffer.name(), &ArrayMap::name);
  return found != maps.end() ? *found : maps.emplace_back(ArrayMap{.name = buffer.name()});
}

void add_writer(ArrayMap& map, const WriteLog& log, Index flat) {
  const Writer* writer = log.last_writer(flat);
  if (writer == nullptr) return map.add_no_writer();
  map.add_writer(log.times_written(flat), writer->line->line, writer->rank, writer->thread);
}

// The number that a value's description starts with, as in "0.5 ± 1e-07".
std::string leading_number(const std::string& description) {
  char* end = nullptr;
  std::strtod(description.c_str(), &end);
  const std::size_t length = end - description.c_str();
  return length > 0 ? description.substr(0, length) : "nan";
}

}  // namespace

void map_array(const Buffer& buffer, const std::function<bool(const Element&)>& is_at_fault,
               const std::function<Mismatch(const Element&)>& describe) {
  if (pictures_wanted() == Pictures::None) return;
  const Shape& shape = buffer.layout().shape;
  ArrayMap& map = map_of(buffer);
  map.shape = shape.extents();
  map.whole_size = shape.size();
  map.states = map.writers = "";
  map.wrong.clear();
  for (Index flat = 0; flat < std::min(shape.size(), kElementsMapped); ++flat) {
    const Element element = buffer.layout().element(flat);
    if (buffer.log() != nullptr) add_writer(map, *buffer.log(), flat);
    if (!is_at_fault(element)) {
      map.states += 'r';
      continue;
    }
    const Mismatch mismatch = describe(element);
    const bool is_missed = mismatch.actual == "never written";
    map.states += is_missed ? 'm' : 'w';
    if (!is_missed && map.wrong.size() < kWrongValuesKept) {
      map.wrong.push_back({flat, mismatch.expected, mismatch.actual});
    }
  }
}

void map_values(const Buffer& buffer,
                const std::function<std::string(const Element&)>& describe_right) {
  const Shape& shape = buffer.layout().shape;
  const bool is_image = shape.rank == 2 && shape.size() > 0 && shape.size() <= kElementsMapped;
  if (pictures_wanted() != Pictures::Images || !is_image) return;
  ArrayMap& map = map_of(buffer);
  map.expected = map.actual = "";
  for (Index flat = 0; flat < shape.size(); ++flat) {
    const Element element = buffer.layout().element(flat);
    const Mismatch both = buffer.mismatch(element, describe_right(element));
    map.expected += leading_number(both.expected) + ' ';
    map.actual += leading_number(both.actual) + ' ';
  }
}

}  // namespace warplab::judge
