// Packs registers into slots. PTX names thousands, but most live for a few instructions within one
// block; sharing slots among those keeps a warp's state in the CPU's cache.

#include <array>

#include "simulator/decode/function_code.h"

namespace warplab::sim {
namespace {

constexpr std::uint32_t kUnset = UINT32_MAX;

struct Life {
  std::vector<std::uint32_t> read_first_in;  // blocks that read it before they write it
  std::vector<std::uint32_t> written_in;     // blocks that surely write it
  std::uint32_t block = kUnset;              // the last block to mention it
  std::uint32_t last_mention = 0;
  bool spans_blocks = false;
  bool wide = false;
  bool preset = false;
  std::uint32_t slot = kUnset;

  bool is_temporary() const { return !spans_blocks && !preset && read_first_in.empty(); }
};

// No instruction reads these, but they must keep their values for whoever watches the loop.
template <class Code, class Visit>
void for_each_loop_bound(Code& code, Visit visit) {
  for (auto& loop : code.instructions) {
    for (auto& compared : std::span(loop.sources).first(loop.has_bound ? 2 : 0)) {
      if (compared.in_frame()) visit(compared);
    }
  }
}

std::vector<Life> find_lives(const FunctionCode& code) {
  std::vector<Life> lives(code.register_count);
  for_each_loop_bound(code, [&](Register compared) { lives[compared.index].spans_blocks = true; });
  for (const auto& [special, holder] : code.routine.specials) lives[holder.index].preset = true;
  for (std::uint32_t block = 0; block < code.blocks.size(); ++block) {
    const auto ends_with_block = [&](const std::vector<std::uint32_t>& list) {
      return !list.empty() && list.back() == block;
    };
    for (std::uint32_t pc = code.blocks[block].begin; pc < code.blocks[block].end; ++pc) {
      const auto mention = [&](Register mentioned) -> Life& {
        Life& life = lives[mentioned.index];
        life.spans_blocks |= life.block != kUnset && life.block != block;
        life.block = block;
        life.last_mention = pc;
        life.wide = mentioned.wide;
        return life;
      };
      const Instruction& instruction = code.instructions[pc];
      for_each_read(instruction, [&](Register source) {
        Life& life = mention(source);
        if (ends_with_block(life.written_in) || ends_with_block(life.read_first_in)) return;
        life.read_first_in.push_back(block);
      });
      for (const Register& result : instruction.result_list()) {
        Life& life = mention(result);
        // A constant guard picks the lanes whose results are wanted.
        const bool may_skip = instruction.guarded && instruction.guard.in_frame();
        if (may_skip || ends_with_block(life.written_in)) continue;
        life.written_in.push_back(block);
      }
    }
  }
  return lives;
}

// Does some path from the function's start reach a read of the register without writing it?
bool may_be_read_unwritten(const Life& life, const std::vector<BasicBlock>& blocks) {
  if (life.preset || life.read_first_in.empty()) return false;
  std::vector<bool> closed(blocks.size());
  for (const std::uint32_t block : life.written_in) closed[block] = true;
  std::vector<std::uint32_t> pending = life.read_first_in;
  while (!pending.empty()) {
    const std::uint32_t block = pending.back();
    pending.pop_back();
    if (block == 0) return true;
    for (const std::uint32_t before : blocks[block].predecessors) {
      if (!closed[before]) pending.push_back(before);
      closed[before] = true;
    }
  }
  return false;
}

class SlotPool {
 public:
  // A temporary's slot is in use in other blocks too, so no longer-lived register may have it.
  void place(Life& life) {
    if (life.slot != kUnset) return;
    std::vector<std::uint32_t>& spare = spare_[life.wide];
    if (life.is_temporary() && !spare.empty()) {
      life.slot = spare.back();
      spare.pop_back();
    } else {
      life.slot = size_;
      size_ += life.wide ? 2 : 1;
    }
  }

  void retire(Life& life, std::uint32_t pc) {
    if (!life.is_temporary() || life.last_mention != pc) return;
    spare_[life.wide].push_back(life.slot);
    life.last_mention = kUnset;
  }

  std::uint32_t size() const { return size_; }

 private:
  std::array<std::vector<std::uint32_t>, 2> spare_;  // narrow, wide
  std::uint32_t size_ = 0;
};

}  // namespace

void assign_slots(FunctionCode& code) {
  std::vector<Life> lives = find_lives(code);
  SlotPool pool;
  for (auto& [special, holder] : code.routine.specials) {
    Life& life = lives[holder.index];
    life.wide = holder.wide;
    pool.place(life);
    holder.index = life.slot;
  }
  for (std::uint32_t pc = 0; pc < code.instructions.size(); ++pc) {
    std::vector<Register*> mentioned;
    for_each_read(code.instructions[pc], [&](Register& source) { mentioned.push_back(&source); });
    for (Register& result : code.instructions[pc].result_list()) mentioned.push_back(&result);
    for (const Register* each : mentioned) pool.place(lives[each->index]);
    for (Register* each : mentioned) {
      pool.retire(lives[each->index], pc);
      each->index = lives[each->index].slot;
    }
  }
  for_each_loop_bound(code, [&](Register& each) { each.index = lives[each.index].slot; });
  for (CountedLoop& loop : code.counted_loops) {
    for (Register& counter : loop.counters) counter.index = lives[counter.index].slot;
  }
  for (const Life& life : lives) {
    if (!may_be_read_unwritten(life, code.blocks)) continue;
    code.routine.maybe_unwritten.push_back({life.slot, Register::Bank::Frame, life.wide});
  }
  code.routine.slots = pool.size();
}

}  // namespace warplab::sim
