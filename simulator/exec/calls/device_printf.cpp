#include "simulator/exec/calls/device_printf.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdio>

namespace warplab::sim {
namespace {

constexpr int kMostPadding = 4096;

class Formatter {
 public:
  Formatter(std::string_view format, PrintArguments& arguments)
      : rest_(format), arguments_(arguments) {}

  std::string run() {
    while (!rest_.empty()) {
      out_ += take(rest_.find('%'));
      if (!rest_.empty()) convert();
    }
    return out_;
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_any_of(std::string_view letters) {
    return take(rest_.find_first_not_of(letters));
  }

  int take_number() {
    int number = 0;
    if (rest_.starts_with('*')) {
      take(1);
      number = static_cast<int>(arguments_.next(4));
    } else {
      const std::string_view digits = take_any_of("0123456789");
      std::from_chars(digits.data(), digits.data() + digits.size(), number);
    }
    return std::clamp(number, -kMostPadding, kMostPadding);
  }

  void convert() {
    const std::string_view start = rest_;
    take(1);
    flags_ = take_any_of("-+ #0");
    width_ = take_number();
    precision_ = -1;
    if (rest_.starts_with('.')) {
      take(1);
      precision_ = take_number();
    }
    const std::string_view length = take_any_of("hlzjt");
    const std::string letter(take(1));
    const auto is_one_of = [&](std::string_view letters) {
      return !letter.empty() && letters.find(letter) != std::string_view::npos;
    };

    if (letter == "%") {
      out_ += '%';
    } else if (is_one_of("diouxX")) {
      print("ll" + letter, integer(length, is_one_of("di")));
    } else if (is_one_of("eEfFgGaA")) {
      print(letter, std::bit_cast<double>(arguments_.next(8)));
    } else if (letter == "c") {
      print(letter, static_cast<int>(arguments_.next(4)));
    } else if (letter == "s") {
      const std::uint64_t address = arguments_.next(8);
      print(letter, (address == 0 ? "(null)" : arguments_.string_at(address)).c_str());
    } else if (letter == "p") {
      print(letter, std::bit_cast<void*>(arguments_.next(8)));
    } else {
      out_ += start.substr(0, start.size() - rest_.size());
    }
  }

  std::uint64_t integer(std::string_view length, bool is_signed) {
    if (!length.empty() && !length.starts_with('h')) return arguments_.next(8);
    const int spare_bits = length.empty() ? 32 : (length == "h" ? 48 : 56);
    const std::uint64_t at_top = arguments_.next(4) << spare_bits;
    return is_signed ? static_cast<std::int64_t>(at_top) >> spare_bits : at_top >> spare_bits;
  }

  template <class Value>
  void print(const std::string& conversion, Value value) {
    const std::string spec = '%' + flags_ + "*.*" + conversion;
    const int length = std::snprintf(nullptr, 0, spec.c_str(), width_, precision_, value);
    if (length <= 0) return;
    out_.resize(out_.size() + length);
    std::snprintf(&out_[out_.size() - length], length + 1, spec.c_str(), width_, precision_, value);
  }

  std::string_view rest_;
  PrintArguments& arguments_;
  std::string out_;
  std::string flags_;
  int width_ = 0;
  int precision_ = -1;
};

}  // namespace

std::string format_device_text(std::string_view format, PrintArguments& arguments) {
  return Formatter(format, arguments).run();
}

}  // namespace warplab::sim
