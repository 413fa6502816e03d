// The arithmetic that made a value, put back into the form of C++.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "simulator/ptx/types.h"

namespace warplab::sim::debug {

using TermId = int;

struct Term {
  enum class Kind : std::uint8_t {
    Unknown,
    Constant,  // `text`
    Variable,  // a value that was written to the cell `number`, and has not been read yet
    Read,      // the value of the effect `number`
    Prefix,    // `text`, and then its operand
    Infix,
    Choice,
    Function,
  };

  Kind kind = Kind::Unknown;
  std::string text;
  std::vector<TermId> operands;
  int number = 0;
  int pointer = -1;  // if it is an address: the effect that read the pointer that it comes from
  Type type = Type::B32;
};

// What an instruction does, as far as its name tells.
struct Operator {
  explicit Operator(const std::string& opcode);

  std::string name;
  Term::Kind kind = Term::Kind::Function;
  std::string symbol;
  Type result = Type::B32;
  Type source = Type::B32;
  bool only_copies = false;  // as a move does, or a conversion between whole numbers
};

struct Formula {
  std::string text;       // "{0} + {1} * 2"
  std::vector<int> uses;  // the effects that fill its gaps
};

class Terms {
 public:
  TermId add(Term term);
  TermId apply(const Operator& operation, const std::vector<TermId>& operands);

  const Term& operator[](TermId term) const { return terms_[term]; }

  // A long one is cut, with "…" in the place of what is missing. A bare constant has no text.
  Formula formula_of(TermId term) const;

 private:
  std::vector<Term> terms_{Term{}};
};

}  // namespace warplab::sim::debug
