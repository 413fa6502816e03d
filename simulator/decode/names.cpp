#include "simulator/decode/names.h"

#include <cxxabi.h>

#include <cctype>
#include <cstdlib>
#include <memory>
#include <string_view>

namespace warplab::sim {
namespace {

std::string demangle(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free);
  return name ? name.get() : symbol;
}

}  // namespace

std::string function_name(const std::string& symbol) {
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  std::string name = demangle(symbol);
  for (std::size_t at = 0; (at = name.find(kAnonymous, at)) != std::string::npos;) {
    name.erase(at, kAnonymous.size());
  }
  if (name.starts_with("void ")) name.erase(0, 5);

  int depth = 0;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (name[i] == '<') ++depth;
    if (name[i] == '>') --depth;
    if (name[i] == '(' && depth == 0) return name.substr(0, i);
  }
  return name;
}

std::string bare_function_name(const std::string& symbol) {
  const std::string name = demangle(symbol);
  std::string last;
  std::string word;
  int depth = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const char letter = name[at];
    if (word == "operator" && std::ispunct(letter) != 0 && letter != '_') {
      if (name.find("{lambda") < at) return "lambda";
      return word + name.substr(at, name.find('(', at + 1) - at);
    }
    if (letter == '<' || letter == '(') ++depth;
    if (letter == '(' && depth == 1 && !word.empty()) last = word;
    if (depth == 0) word += letter;
    if (depth == 0 && (letter == ':' || letter == ' ')) word.clear();
    if (letter == '>' || letter == ')') --depth;
  }
  return last.empty() ? word : last;
}

std::string variable_name(const std::string& symbol) {
  // The compiler marks the copies it makes of a variable with "$n" or "_$_n".
  std::string base = symbol.substr(0, symbol.find('$', 1));
  if (base.size() < symbol.size() && base.ends_with('_')) base.pop_back();
  const std::string name = demangle(base);
  const std::size_t scope = name.rfind("::");
  return scope == std::string::npos ? name : name.substr(scope + 2);
}

}  // namespace warplab::sim
