// A PTX module as it was written, before any name is resolved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "simulator/device/lanes.h"
#include "simulator/ptx/types.h"

namespace warplab::sim::ptx {

struct Literal {
  enum class Form : std::uint8_t { Integer, Float32, Float64 };

  Form form = Form::Integer;
  std::uint64_t bits = 0;

  // The bits it has as an operand of `type`: floats are converted, integers kept.
  std::uint64_t bits_as(Type type) const;
};

enum class StateSpace : std::uint8_t { Register, Global, Constant, Shared, Local, Parameter };

// Part of an initial value that is the address of something: `generic(table)+4`.
struct Relocation {
  std::uint64_t offset = 0;
  std::string symbol;
  std::uint64_t addend = 0;
  int size = 8;
  int shift = 0;  // packed structs give an address one byte at a time
};

struct Variable {
  std::string name;
  StateSpace space = StateSpace::Global;
  std::optional<Type> type;  // nothing for types that the simulator lacks
  std::uint64_t size = 0;
  std::uint32_t alignment = 1;
  bool is_extern = false;
  bool is_visible = false;
  std::optional<std::uint32_t> numbered;  // `%r<8>` declares %r0 to %r7
  std::vector<std::byte> initial;         // may stop short; the rest is zero
  std::vector<Relocation> relocations;
};

struct Operand {
  enum class Form : std::uint8_t {
    Name,       // %r1, !%p1, table+4
    Literal,    // 42, 0f3F800000
    Memory,     // [%rd1+8], [%rd1, {%r1, %r2}]; the name is empty in [1024]
    List,       // {%f1, %f2}, %r1|%p1
    Arguments,  // (param0, param1)
  };

  Form form = Form::Name;
  std::string name;
  bool negated = false;
  Literal literal;  // also the offset added to a name
  std::vector<Operand> items;
};

// A place in the CUDA source, with the call that it was inlined into.
struct Spot {
  int file = 0;
  int line = 0;
  int inlined_at = -1;  // an earlier spot
};

struct Statement {
  std::string opcode;
  std::optional<Operand> guard;
  std::vector<Operand> operands;
  bool readable = true;  // false when the operands have a form that the parser does not know
  int scope = 0;
  int spot = -1;
  int line = 0;  // of the PTX text
};

// A pair of braces. Inline assembly declares the same names in one scope after another.
struct Scope {
  int parent = -1;  // an earlier scope
  std::vector<Variable> variables;
  std::map<std::string, std::size_t, std::less<>> labels;  // to the statement that follows
  std::map<std::string, std::vector<std::string>, std::less<>> branch_tables;
};

struct Function {
  std::string name;
  bool is_kernel = false;
  bool is_visible = false;
  std::vector<Variable> returns;
  std::vector<Variable> parameters;
  std::optional<std::uint32_t> max_threads;
  std::optional<Dim3> cluster;
  bool needs_cluster = false;
  std::vector<Scope> scopes;
  std::vector<Statement> statements;
  int spot = -1;  // its first line
};

struct Module {
  std::vector<Variable> variables;
  std::vector<Function> functions;  // those with a body
  std::vector<Spot> spots;
  std::map<int, std::string> files;
  bool is_for_debugger = false;  // compiled with -G
};

}  // namespace warplab::sim::ptx
