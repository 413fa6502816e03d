// Turns the host's call stacks into the user's lines, lazily, since that is slow.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "simulator/runtime/activity/records.h"
#include "simulator/runtime/host/host_binary.h"

namespace warplab::sim::runtime {

class Sites {
 public:
  Sites(HostBinary& executable, std::vector<std::string> library_dirs);

  Site intern(const protocol::CallStack& stack);
  Site intern_line(const SourceLocation& in_kernel);

  // The innermost line outside every library.
  SourceLocation line_of(Site site);

  // The text of that line; empty when it cannot be read.
  std::string source_of(Site site);

  // What the user's code does with the result of the call at that line. Never `Returned`.
  ResultUse result_use_of(Site site);

 private:
  using Stack = std::vector<std::uint64_t>;

  bool is_users(const std::string& file) const;
  const std::optional<SourceLocation>& users_line_at(std::uint64_t address);

  HostBinary& executable_;
  std::vector<std::string> library_dirs_;
  std::map<Stack, Site> sites_;
  std::vector<const Stack*> stacks_;  // by site
  std::map<SourceLocation, Site> kernel_sites_;
  std::map<Site, SourceLocation> kernel_lines_;
  std::map<std::uint64_t, std::optional<SourceLocation>> lines_;
  std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace warplab::sim::runtime
