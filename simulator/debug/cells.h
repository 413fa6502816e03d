// Finds the object and the cell that an address or a variable stands for, and names them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "simulator/debug/recording.h"
#include "simulator/debug/tape.h"

namespace warplab::sim::debug {

// The shape of an allocation, where its owner knows one.
struct ArrayLayout {
  std::vector<std::int64_t> shape;
  std::int64_t element_bytes = 0;
  std::int64_t pitch = 0;  // bytes from one row to the next
  std::int64_t lead = 0;   // bytes before the first element
};
using ArrayLayouts = std::map<Address, ArrayLayout>;

struct Location {
  int object = -1;  // none for what has no name, such as an argument on its way to a function
  std::int64_t offset = 0;
  Space space = Space::Global;
  std::uint32_t frame = 0;  // in local memory: where its frame starts, and where it is itself
  std::uint32_t slot = 0;
};

// Where a cell of global memory is.
struct CellAddress {
  int cell = 0;
  Address array = 0;
  std::uint64_t offset = 0;
};

class CellTable {
 public:
  CellTable(const Tape& tape, Symbols& symbols, const ArrayLayouts& layouts, Recording& recording)
      : tape_(tape), symbols_(symbols), layouts_(layouts), recording_(recording) {}

  Location locate(Address address, Space space);
  int cell_of_variable(int variable);

  // The type that the source declares the object with. None for an allocation.
  TypeId declared_type(int object) const { return details_[object].declared; }

  // An access has reached the object through this pointer. The first decides its elements' type.
  void note_view(int object, const std::string& pointer, TypeId element, TypeId scalar);

  // Whether it is in a library's own variable, such as a table for sinf.
  bool is_of_library(const Location& location) const {
    return location.object >= 0 && details_[location.object].is_of_library;
  }

  bool is_inside(const Location& location, std::int64_t size) const;
  int cell_at(const Location& location);

  // "&tile[1][0]". `name` is the pointer's own, for an array that has no other.
  std::string show_pointer(Address address, TypeId pointee, const std::string& name);

  // Adds the cells that the tape has snapshots of.
  std::vector<CellAddress> finish();

 private:
  struct Details {
    TypeId declared = kNoType;
    TypeId element = kNoType;  // of what is laid out by `layout`
    TypeId pointee = kNoType;  // of the first pointer to it, in case no access comes
    ArrayLayout layout;
    std::int64_t size = 0;
    bool is_of_library = false;
    std::unordered_map<std::int64_t, int> cells;  // by offset
  };

  int add_object(Object object, Details details);
  int object_of_variable(int variable, const char* space, std::int64_t size = 0);
  int object_of_array(const Allocation& array);
  Location locate_local(Address address);
  Location locate_shared(Address address);
  void lay_out(int object, TypeId element);
  Scalar laid_out_scalar(const Details& details, std::int64_t offset) const;
  void add_first_values(int object, const Snapshots::Pages& pages);

  const Tape& tape_;
  Symbols& symbols_;
  const ArrayLayouts& layouts_;
  Recording& recording_;

  std::vector<Details> details_;  // by object
  std::map<int, int> of_variables_;
  std::map<std::uint32_t, int> of_shared_arrays_;
  std::map<Address, int> of_allocations_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Location> locals_;  // by routine and offset
};

}  // namespace warplab::sim::debug
