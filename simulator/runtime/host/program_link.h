// The server's end of the socket and the shared file. It trusts nothing, and never waits.
#pragma once

#include <cstddef>
#include <deque>
#include <span>

#include "simulator/runtime/host/descriptor.h"
#include "simulator/runtime/protocol/protocol.h"

namespace warplab::sim::runtime {

class ProgramLink {
 public:
  enum class Received { Request, Nothing, Garbage };

  ProgramLink();
  ProgramLink(const ProgramLink&) = delete;
  ProgramLink& operator=(const ProgramLink&) = delete;
  ~ProgramLink();

  int our_socket() const { return ours_.get(); }
  int program_socket() const { return theirs_.get(); }

  // A request that is accepted has a terminated name, and sizes within their limits.
  Received receive(protocol::Request& request);

  // Adds as many page changes as fit. False if the program is not reading its replies.
  bool send(protocol::Reply reply);

  void send_shared_file() { attach_file_ = true; }  // with the next reply
  void change_pages(const protocol::PageChange& change) { changes_.push_back(change); }
  bool changes_fit_one_reply() const { return changes_.size() <= protocol::Reply().changes.size(); }

  // The program can change these bytes at any time.
  std::span<std::byte> staging() { return {staging_, protocol::kStagingBytes}; }

  struct SharedBlock {
    std::uint64_t address;  // in the program, and on the device
    std::span<std::byte> bytes;
  };

  // Zeroed memory that both sides map. Addresses are never reused. Throws std::bad_alloc.
  SharedBlock share(std::uint64_t size);
  void unshare(std::uint64_t address, std::uint64_t size);

 private:
  Descriptor ours_, theirs_, file_;
  std::byte* staging_ = nullptr;
  std::byte* whole_file_ = nullptr;  // mapped at the first `share`
  std::uint64_t frontier_ = protocol::kStagingBytes;
  std::uint64_t blocks_shared_ = 0;
  std::deque<protocol::PageChange> changes_;
  bool attach_file_ = false;
};

std::uint64_t page_start(std::uint64_t address);
std::uint64_t page_end(std::uint64_t address);  // rounds up

}  // namespace warplab::sim::runtime
