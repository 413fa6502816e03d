#include "simulator/runtime/host/host_binary.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <sstream>

#include "simulator/report/text.h"
#include "simulator/runtime/host/child_process.h"

namespace warplab::sim::runtime {

// A program to converse with. Once it fails, or takes too long, every answer is empty.
class HostBinary::Tool {
 public:
  explicit Tool(std::vector<std::string> command) {
    try {
      int ends[2];
      checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), "socketpair");
      socket_ = Descriptor(ends[0]);
      const Descriptor theirs(ends[1]);
      const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
      process_.emplace(ChildOptions{std::move(command),
                                    {{theirs.get(), 0}, {theirs.get(), 1}, {nowhere.get(), 2}}});
    } catch (const std::system_error&) {
      process_.reset();
    }
  }

  void tell(std::string_view words) {
    send(socket_.get(), words.data(), words.size(), MSG_NOSIGNAL);
  }

  // Everything up to `ending`, or else up to the tool's exit.
  std::string listen(std::string_view ending = {}) {
    constexpr int kPatienceMilliseconds = 60'000;
    constexpr std::size_t kLongest = 64 << 20;
    std::string answer;
    while (process_ && (ending.empty() || !answer.ends_with(ending))) {
      char part[16 << 10];
      pollfd readable{socket_.get(), POLLIN};
      const int ready = poll(&readable, 1, kPatienceMilliseconds);
      if (ready < 0 && errno == EINTR) continue;
      const ssize_t size = ready > 0 ? read(socket_.get(), part, sizeof part) : 0;
      if (size > 0 && answer.size() < kLongest) {
        answer.append(part, size);
      } else {
        process_.reset();
      }
    }
    return answer;
  }

 private:
  Descriptor socket_;
  std::optional<ChildProcess> process_;
};

HostBinary::HostBinary(std::string path) : path_(std::move(path)) {}
HostBinary::~HostBinary() = default;

std::vector<SourceLocation> HostBinary::lines_at(std::uint64_t address) {
  if (path_.empty()) return {};
  if (!addr2line_) {
    addr2line_ = std::make_unique<Tool>(std::vector<std::string>{"addr2line", "-aie", path_});
  }
  // An answer has any number of lines, so an address with a known answer marks its end.
  addr2line_->tell(hex(address - image_.bias) + "\n0xffffffffffffffff\n");
  std::istringstream answer(addr2line_->listen("0xffffffffffffffff\n??:0\n"));
  std::vector<SourceLocation> lines;
  for (std::string row; std::getline(answer, row);) {
    const std::size_t colon = row.rfind(':');
    if (colon == row.npos || row.starts_with("??")) continue;
    const auto line = static_cast<int>(std::strtol(&row[colon + 1], nullptr, 10));
    if (line > 0) lines.push_back({row.substr(0, colon), line});
  }
  return lines;
}

ResultUse HostBinary::result_use_at(std::uint64_t address) {
  // The program names these addresses, and each takes a run of objdump.
  constexpr std::size_t kMostCalls = 500;
  constexpr std::uint64_t kListedBytes = 256;
  if (const auto known = result_uses_.find(address); known != result_uses_.end())
    return known->second;
  if (path_.empty() || result_uses_.size() == kMostCalls) return ResultUse::Unknown;
  const auto disassemble = [&](std::uint64_t start) {
    return Tool({"objdump", "-d", "--no-show-raw-insn", "--start-address=" + hex(start),
                 "--stop-address=" + hex(start + kListedBytes), path_})
        .listen();
  };
  // A stack holds the last byte of each call.
  return result_uses_[address] = runtime::result_use_at(address + 1 - image_.bias, disassemble);
}

std::optional<HostBinary::Object> HostBinary::object_at(std::uint64_t address) {
  if (path_.empty() || !contains(address)) return std::nullopt;
  if (!objects_) read_objects();
  const auto after = objects_->upper_bound(address - image_.bias);
  if (after == objects_->begin()) return std::nullopt;
  Object object = std::prev(after)->second;
  object.address += image_.bias;
  if (address - object.address >= object.size) return std::nullopt;
  return object;
}

std::optional<HostBinary::Object> HostBinary::stack_object_at(const protocol::CopySide& side) {
  if (path_.empty() || side.room == 0 || !contains(side.frame_owner)) return std::nullopt;
  if (!stack_variables_) {
    stack_variables_.emplace(Tool({"readelf", "--debug-dump=info", path_}).listen());
  }
  const auto variable =
      stack_variables_->at(side.frame_owner - image_.bias, -static_cast<std::int64_t>(side.room));
  if (!variable) return std::nullopt;
  return Object{variable->name, side.address + side.room + variable->offset, variable->size};
}

void HostBinary::read_objects() {
  objects_.emplace();
  std::istringstream listing(Tool({"nm", "-SC", "--defined-only", path_}).listen());
  for (std::string row; std::getline(listing, row);) {
    std::istringstream fields(row);
    Object object;
    std::string section;
    fields >> std::hex >> object.address >> object.size >> section >> std::ws;
    if (!std::getline(fields, object.name) || section.size() != 1) continue;
    if (section.find_first_of("bBdDrRuV") == section.npos) continue;
    object.name.erase(0, object.name.rfind(':') + 1);  // `main::out` is `out`
    (*objects_)[object.address] = object;
  }
}

}  // namespace warplab::sim::runtime
