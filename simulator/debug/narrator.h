// Turns a tape of instructions into a recording of source lines.
//
// It goes through the tape in order. For each lane of each register it holds a term, which says how
// that value was made. A term grows until it is written to something that has a name. That write is
// an effect, with the term as its formula, and a later read of the name points back at it.
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "simulator/debug/cells.h"
#include "simulator/debug/formulas.h"

namespace warplab::sim::debug {

class Narrator {
 public:
  Narrator(const Tape& tape, Symbols& symbols, const ArrayLayouts& layouts, Recording& recording);

  // Fills in the recording, and returns where its cells of global memory are.
  std::vector<CellAddress> run();

 private:
  struct Held {
    TermId term = 0;
    int origin = -1;  // the effect that wrote it, if it is the value of a variable that is set
  };
  using HeldByLane = PerLane<Held>;

  // One call of any function.
  struct Scope {
    int call = 0;  // the innermost one of the user's own
    int place = 0;
    std::uint32_t stack_offset = 0;
    bool is_library = false;
    bool is_pure = true;  // it has only computed
  };

  struct Level {
    std::vector<HeldByLane> registers;  // by slot
    PerLane<int> scopes{};
  };

  struct WarpState {
    TurnCounter counter;
    std::vector<Level> levels;                  // by depth
    std::map<std::uint32_t, HeldByLane> stack;  // by offset
    std::size_t loops = 0;                      // that it is in
    Text turns = 0;
    bool has_turned = false;  // since its last step
    LineStep fold;            // the latest
    std::uint32_t fold_depth = 0;
  };

  struct Pointer {
    TypeId type = kNoType;
    Row addresses{};
  };

  // Some lanes' access to one element of an instruction's vector.
  struct ElementAccess {
    int element = 0;
    LaneMask lanes = 0;
    int pointer = -1;  // the effect that read the pointer that they go through
    PerLane<Location> locations;
  };

  // Some lanes' access to one scalar each.
  struct Piece {
    TypeId type = kNoType;
    LaneMask lanes = 0;
    LaneMask outside = 0;
    struct {
      int from = 0;  // the byte of the instruction's element
      int to = 0;    // that of the scalar
      int bytes = 0;
    } part;
    int call = 0;
    Text names = 0;
    Text cell_row = 0;
    PerLane<int> cells{};
    PerLane<Location> locations;
  };

  struct Gathered {
    Row bits{};
    int bytes = 0;
    TermId term = 0;
  };

  struct LastWrite {
    int effect = -1;
    int lane = 0;
  };

  // ---- narrator.cpp: steps, calls and effects

  void narrate(int warp, const Event& event);
  void count_turns(std::size_t unchanged);
  void start_fold();
  void keep_remnant();
  void enter_function();
  void start_call();
  std::vector<HeldByLane> take_arguments(const CallSite& site, std::uint32_t frame);
  void leave_function();
  // From a place to itself, it only clears it.
  void copy_stack(std::uint32_t to, std::uint32_t from, std::uint32_t size);
  int place_of(const SourceLocation& where);
  Scope& scope();
  LineStep& step();
  int add_effect(Effect effect);
  void set_formula(Effect& effect, TermId term, bool is_address = false);
  Text values_of(const Row& bits, TypeId type, const Effect& effect);
  TermId read_term(int effect, TypeId type, const Row& bits);
  TermId variable_term(int cell);

  // ---- narrate_compute.cpp: registers

  HeldByLane& held(Register holder);
  HeldByLane source(int number);
  TermId use(const HeldByLane& value, LaneMask lanes);
  void compute();
  void compute_opaquely(const std::string& name);
  void read_special();
  void deliver(int result, const HeldByLane& value, LaneMask lanes);
  void assign(int result, LaneMask lanes, TermId term);
  void branch();
  void shuffle();
  const Operator& current_operator();

  // Calls `visit` on each set of lanes in which every one of these values has one term.
  template <class Visit>
  static void for_each_alike(LaneMask lanes, const std::vector<HeldByLane>& values, Visit visit) {
    while (lanes != 0) {
      LaneMask alike = lanes;
      for (const HeldByLane& value : values) {
        for (const int lane : lanes_of(alike)) {
          if (value[lane].term != value[first_lane(lanes)].term) alike &= ~lane_bit(lane);
        }
      }
      visit(alike);
      lanes &= ~alike;
    }
  }

  // ---- narrate_memory.cpp: loads, stores and atomics

  void access_memory();
  void land_copy();
  void access_element(int element, LaneMask lanes, int pointer);
  void pass_through_stack(int element, LaneMask lanes, const PerLane<Location>& locations);
  std::vector<Piece> pieces_of(const ElementAccess& access);
  Piece piece_of(const ElementAccess& access, int at, TypeId scalar);
  Address address_of(const ElementAccess& access, int lane) const;
  TypeId pointee_of(const ElementAccess& access) const;
  std::optional<Gathered> gather(const Piece& piece, int row, TermId term);
  std::string spelling_of(int pointer, int lane, Address address) const;
  int owner_of(const Location& location, int lane);
  Effect effect_on(const Piece& piece, EffectKind kind, const Row& bits, LaneMask unset);
  std::string origin_of(const Piece& piece, int lane, Text values);
  void load(const std::vector<Piece>& pieces, int element, LaneMask lanes);
  TermId load(const Piece& piece, int element);
  void store(const std::vector<Piece>& pieces, int element, TermId whole);
  void store_from(const Piece& piece, int row, LaneMask unset, TermId term);
  void update(const Piece& piece, const std::vector<HeldByLane>& operands);
  void note_written(const Piece& piece, int lane, int effect);

  const Row& row(int number) const { return tape_.tracks[warp_number_].row(*event_, number); }
  const Meaning& meaning() const { return tape_.meanings[event_->pc]; }
  bool is_remnant() const { return event_->kind == Event::Kind::Remnant; }

  const Tape& tape_;
  const Executable& executable_;
  Symbols& symbols_;
  Recording& recording_;
  Texts& texts_;
  CellTable cells_;
  Terms terms_;

  std::vector<WarpState> warps_;
  std::vector<Scope> scopes_;
  std::map<SourceLocation, int> places_;
  std::unordered_map<std::uint32_t, Operator> operators_;  // by pc
  std::unordered_map<int, Pointer> pointers_;              // by the effect that reads or writes one
  std::unordered_map<int, TermId> variable_terms_;         // by cell
  std::unordered_map<int, LastWrite> last_writes_;         // by cell, of shared and global memory
  std::map<std::tuple<int, Text, Action>, Gathered> gathered_;  // by warp and cells

  // What is being narrated.
  int warp_number_ = 0;
  WarpState* warp_ = nullptr;
  const Event* event_ = nullptr;
  const Instruction* instruction_ = nullptr;
};

}  // namespace warplab::sim::debug
