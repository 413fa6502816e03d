#include "common/judge/cases/tables.h"

#include <algorithm>

#include "common/judge/cases/trial.h"

namespace warplab::judge {
namespace {

using Show = std::function<std::string(const Element&)>;

constexpr Index kMostRows = 12;
constexpr Index kMostColumns = 20;

// The first rows and columns of an array. The rows of all its planes follow one another.
struct Corner {
  Index rows = 0;
  Index cols = 0;
  bool rest_is_zero = false;
};

// An exercise that takes only whole tiles can still have a tiny case, in a corner of zeros.
Corner corner_of(const Layout& layout, const std::function<bool(const Element&)>& is_zero) {
  const Index rows = layout.shape.planes * layout.shape.rows;
  const Index cols = layout.shape.cols;
  if (rows <= kMostRows && cols <= kMostColumns) return {rows, cols};
  Corner used{1, 1};
  for (Index flat = 0; flat < layout.shape.size(); ++flat) {
    if (is_zero(layout.element(flat))) continue;
    used = {std::max(used.rows, flat / cols + 1), std::max(used.cols, flat % cols + 1)};
  }
  if (used.rows <= kMostRows && used.cols <= kMostColumns) return {used.rows, used.cols, true};
  constexpr Index kGlimpse = 4;
  return {std::min(rows, kGlimpse), std::min(cols, rows > 1 ? kGlimpse : kMostColumns)};
}

Table& add_table(const Buffer& buffer, const char* role, const Corner& corner, const Show& show) {
  const Layout& layout = buffer.layout();
  Table table{buffer.name(), role, layout.shape.extents()};
  table.rest_is_zero = corner.rest_is_zero;
  for (Index row = 0; row < corner.rows; ++row) {
    std::vector<std::string>& values = table.rows.emplace_back();
    for (Index col = 0; col < corner.cols; ++col) {
      values.push_back(show(layout.element(row * layout.shape.cols + col)));
    }
  }
  return Trial::current().result().tables.emplace_back(std::move(table));
}

}  // namespace

void tabulate_inputs() {
  if (!Trial::current().result().by_hand) return;
  for (const auto& buffer : Trial::current().live_buffers()) {
    if (buffer->role() != Role::Input && buffer->role() != Role::InOut) continue;
    const Show show = [&](const Element& element) { return buffer->show_before(element); };
    const auto is_zero = [&](const Element& element) { return show(element) == "0"; };
    add_table(*buffer, "input", corner_of(buffer->layout(), is_zero), show);
  }
}

void tabulate_output(const Buffer& buffer, const std::function<bool(const Element&)>& is_wrong,
                     const Show& describe_right) {
  if (!Trial::current().result().by_hand) return;
  const Show right = [&](const Element& element) {
    const std::string with_tolerance = describe_right(element);
    return with_tolerance.substr(0, with_tolerance.find(" ± "));
  };
  const Layout& layout = buffer.layout();
  const Corner corner =
      corner_of(layout, [&](const Element& each) { return right(each) == "0" && !is_wrong(each); });
  add_table(buffer, "expected", corner, right);
  Table& actual = add_table(buffer, "actual", corner,
                            [&](const Element& each) { return buffer.mismatch(each, "").actual; });
  for (Index at = 0; at < corner.rows * corner.cols; ++at) {
    const Index flat = at / corner.cols * layout.shape.cols + at % corner.cols;
    if (is_wrong(layout.element(flat))) actual.wrong.push_back(at);
  }
}

}  // namespace warplab::judge
