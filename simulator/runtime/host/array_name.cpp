#include "simulator/runtime/host/array_name.h"

#include <vector>

namespace warplab::sim::runtime {
namespace {

std::string_view trimmed(std::string_view words) {
  const std::size_t first = words.find_first_not_of(" \t\r");
  if (first == words.npos) return {};
  return words.substr(first, words.find_last_not_of(" \t\r") + 1 - first);
}

std::string_view without_comment(std::string_view line) { return line.substr(0, line.find("//")); }

// Where `stop` first occurs outside any brackets that open within `words`.
std::size_t find_outside(std::string_view words, char stop, std::string_view opening,
                         std::string_view closing) {
  int depth = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (depth == 0 && words[at] == stop) return at;
    if (opening.find(words[at]) != opening.npos) ++depth;
    if (closing.find(words[at]) != closing.npos) --depth;
  }
  return words.npos;
}

// From just after a function's name: `((void**)&rows[r], bytes)` gives `rows[r]`.
std::string_view first_argument(std::string_view call) {
  const std::size_t open = call.find('(');
  if (open == call.npos) return {};
  call.remove_prefix(open + 1);
  const std::size_t comma = find_outside(call, ',', "([", ")]");
  if (comma == call.npos) return {};
  std::string_view argument = call.substr(0, comma);
  if (const std::size_t address_of = argument.find('&'); address_of != argument.npos) {
    argument.remove_prefix(address_of + 1);
  }
  argument = trimmed(argument);
  while (argument.starts_with('(')) argument.remove_prefix(1);
  while (argument.ends_with(')')) argument.remove_suffix(1);
  if (argument.find_first_of("()") != argument.npos) return {};
  return trimmed(argument);
}

// From just after the template's opening bracket: `float> values(n)` gives `values`.
std::string_view declared_variable(std::string_view declaration) {
  const std::size_t close = find_outside(declaration, '>', "<", ">");
  if (close == declaration.npos) return {};
  const std::string_view rest = trimmed(declaration.substr(close + 1));
  if (rest.find(',') < rest.find_first_of("({")) return {};
  if (find_outside(rest, ',', "({", ")}") != rest.npos) return {};
  return rest.substr(0, rest.find_first_of(" ({=;:&*"));
}

}  // namespace

std::string allocated_name(std::string_view line) {
  line = without_comment(line);
  std::vector<std::string_view> names;
  for (const std::string_view word :
       {"cudaMalloc", "cudaHostAlloc", "cudaHostRegister", "device_vector<"}) {
    for (std::size_t at = line.find(word); at != line.npos; at = line.find(word, at + 1)) {
      const std::string_view rest = line.substr(at + word.size());
      names.push_back(word.ends_with('<') ? declared_variable(rest) : first_argument(rest));
    }
  }
  constexpr std::size_t kLongest = 60;
  return names.size() == 1 && names[0].size() <= kLongest ? std::string(names[0]) : "";
}

}  // namespace warplab::sim::runtime
