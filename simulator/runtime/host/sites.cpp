#include "simulator/runtime/host/sites.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <span>

namespace warplab::sim::runtime {
namespace {

constexpr std::size_t kMaxSites = 50'000;

// The program chooses this path, so it must be an ordinary file of ordinary size.
std::vector<std::string> read_source(const std::string& path) {
  constexpr std::uintmax_t kLargest = 4 << 20;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  std::vector<std::string> lines;
  if (error || size == 0 || size > kLargest) return lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

}  // namespace

Sites::Sites(HostBinary& executable, std::vector<std::string> library_dirs)
    : executable_(executable), library_dirs_(std::move(library_dirs)) {
  library_dirs_.emplace_back("/usr/include/");
  intern({});  // kUnknownSite
}

Site Sites::intern(const protocol::CallStack& stack) {
  Stack own;
  for (const std::uint64_t address : std::span(stack.addresses).first(stack.depth)) {
    if (executable_.contains(address)) own.push_back(address);
  }
  if (const auto known = sites_.find(own); known != sites_.end()) return known->second;
  if (sites_.size() == kMaxSites) return kUnknownSite;
  const auto added = sites_.emplace(std::move(own), static_cast<Site>(stacks_.size())).first;
  stacks_.push_back(&added->first);
  return added->second;
}

Site Sites::intern_line(const SourceLocation& in_kernel) {
  const auto [known, is_new] = kernel_sites_.try_emplace(in_kernel, stacks_.size());
  if (is_new) {
    kernel_lines_[known->second] = in_kernel;
    stacks_.push_back(stacks_[kUnknownSite]);
  }
  return known->second;
}

SourceLocation Sites::line_of(Site site) {
  if (const auto line = kernel_lines_.find(site); line != kernel_lines_.end()) return line->second;
  for (const std::uint64_t address : *stacks_.at(site)) {
    if (const auto& line = users_line_at(address)) return *line;
  }
  return {};
}

std::string Sites::source_of(Site site) {
  const SourceLocation where = line_of(site);
  const auto [file, is_new] = files_.try_emplace(where.file);
  if (is_new) file->second = read_source(where.file);
  const auto index = static_cast<std::size_t>(where.line) - 1;
  return index < file->second.size() ? file->second[index] : "";
}

ResultUse Sites::result_use_of(Site site) {
  const Stack& stack = *stacks_.at(site);
  auto call = std::ranges::find_if(
      stack, [&](std::uint64_t address) { return users_line_at(address).has_value(); });
  for (; call != stack.end(); ++call) {
    const ResultUse use = executable_.result_use_at(*call);
    if (use != ResultUse::Returned) return use;
  }
  return ResultUse::Unknown;
}

bool Sites::is_users(const std::string& file) const {
  if (file.ends_with(".stub.c")) return false;  // nvcc's own
  const std::string normal = std::filesystem::path(file).lexically_normal();
  return std::ranges::none_of(library_dirs_, [&](const std::string& folder) {
    return file.starts_with(folder) || normal.starts_with(folder);
  });
}

const std::optional<SourceLocation>& Sites::users_line_at(std::uint64_t address) {
  const auto [entry, is_new] = lines_.try_emplace(address);
  if (!is_new || lines_.size() > kMaxSites) return entry->second;
  for (SourceLocation& line : executable_.lines_at(address)) {
    if (!is_users(line.file)) continue;
    entry->second = std::move(line);
    break;
  }
  return entry->second;
}

}  // namespace warplab::sim::runtime
