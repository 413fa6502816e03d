#include "simulator/debug/formulas.h"

#include <algorithm>
#include <map>
#include <string_view>

#include "simulator/ptx/opcode.h"

namespace warplab::sim::debug {
namespace {

constexpr int kMostTerms = 200;  // in one formula
constexpr int kTightest = 12;

// As in C++.
int precedence_of(const Term& term) {
  static const std::map<std::string_view, int> kLevels = {
      {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5},  {"==", 6},
      {"!=", 6}, {"<", 7},  {"<=", 7}, {">", 7},  {">=", 7}, {"<<", 8},
      {">>", 8}, {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10},
  };
  if (term.kind == Term::Kind::Infix) return kLevels.at(term.text);
  if (term.kind == Term::Kind::Choice) return 0;
  return term.kind == Term::Kind::Prefix ? kTightest - 1 : kTightest;
}

std::string comparison_in(Opcode& opcode) {
  return opcode
      .take_value<std::string>({{"eq", "=="},
                                {"equ", "=="},
                                {"ne", "!="},
                                {"neu", "!="},
                                {"lt", "<"},
                                {"ltu", "<"},
                                {"lo", "<"},
                                {"le", "<="},
                                {"leu", "<="},
                                {"ls", "<="},
                                {"gt", ">"},
                                {"gtu", ">"},
                                {"hi", ">"},
                                {"ge", ">="},
                                {"geu", ">="},
                                {"hs", ">="}})
      .value_or("");
}

std::string cast_to(Type type) {
  if (type == Type::F64) return "(double)";
  if (is_integer(type)) return "(int)";
  return type == Type::F32 ? "(float)" : "(half)";
}

class FormulaWriter {
 public:
  explicit FormulaWriter(const Terms& terms) : terms_(terms) {}

  Formula write(TermId term) && {
    formula_.text = show(term, 0);
    return std::move(formula_);
  }

 private:
  std::string show(TermId id, int least_precedence) {
    const Term& term = terms_[id];
    if (term.kind == Term::Kind::Read) return gap_for(term.number);
    if (term.kind == Term::Kind::Constant) return term.text;
    if (term.kind < Term::Kind::Prefix || ++shown_ > kMostTerms) return "…";
    const int own = precedence_of(term);
    const std::string text = show_operation(term, own);
    return own < least_precedence ? '(' + text + ')' : text;
  }

  std::string show_operation(const Term& term, int own) {
    std::vector<std::string> parts;
    for (const TermId operand : term.operands) {
      const bool is_right = term.kind != Term::Kind::Prefix && !parts.empty();
      parts.push_back(
          show(operand, term.kind == Term::Kind::Function ? 0 : own + (is_right ? 1 : 0)));
    }
    if (term.kind == Term::Kind::Prefix) return term.text + parts[0];
    if (term.kind == Term::Kind::Choice) return parts[0] + " ? " + parts[1] + " : " + parts[2];
    if (term.kind == Term::Kind::Infix) {
      const bool adds_negative = term.text == "+" &&
                                 terms_[term.operands[1]].kind == Term::Kind::Constant &&
                                 parts[1].starts_with('-');
      return parts[0] +
             (adds_negative ? " - " + parts[1].substr(1) : ' ' + term.text + ' ' + parts[1]);
    }
    std::string list;
    for (const std::string& part : parts) list += (list.empty() ? "" : ", ") + part;
    return term.text + '(' + list + ')';
  }

  std::string gap_for(int effect) {
    std::vector<int>& uses = formula_.uses;
    if (std::ranges::count(uses, effect) == 0) uses.push_back(effect);
    return '{' + std::to_string(std::ranges::find(uses, effect) - uses.begin()) + '}';
  }

  const Terms& terms_;
  Formula formula_;
  int shown_ = 0;
};

}  // namespace

Operator::Operator(const std::string& spelling) {
  static const std::map<std::string_view, std::string_view> kSymbols = {
      {"add", "+"}, {"sub", "-"}, {"mul", "*"}, {"div", "/"},  {"rem", "%"},
      {"and", "&"}, {"or", "|"},  {"xor", "^"}, {"shl", "<<"}, {"shr", ">>"},
  };
  Opcode opcode(spelling);
  name = symbol = opcode.name();
  result = opcode.take_type().value_or(Type::B32);
  source = opcode.take_type().value_or(result);
  only_copies = name == "mov" || name == "cvta" ||
                (name == "cvt" && is_integer(result) && is_integer(source));
  const auto becomes = [&](Term::Kind form, std::string_view text) {
    kind = form;
    symbol = text;
  };
  if (name == "setp") {
    if (const std::string sign = comparison_in(opcode); !sign.empty())
      becomes(Term::Kind::Infix, sign);
  } else if (opcode.take("hi")) {
    symbol += "hi";
  } else if (result == Type::Pred && (name == "and" || name == "or")) {
    becomes(Term::Kind::Infix, name == "and" ? "&&" : "||");
  } else if (kSymbols.contains(name)) {
    becomes(Term::Kind::Infix, kSymbols.at(name));
  } else if (name == "neg" || name == "not") {
    becomes(Term::Kind::Prefix, name == "neg" ? "-" : result == Type::Pred ? "!" : "~");
  } else if (name == "cvt" && result != source) {
    becomes(Term::Kind::Prefix, cast_to(result));
  }
}

TermId Terms::add(Term term) {
  terms_.push_back(std::move(term));
  return static_cast<TermId>(terms_.size()) - 1;
}

TermId Terms::apply(const Operator& operation, const std::vector<TermId>& operands) {
  const auto is_constant = [&](std::size_t at, std::string_view text) {
    return at < operands.size() && terms_[operands[at]].kind == Term::Kind::Constant &&
           terms_[operands[at]].text == text;
  };
  // nvcc keeps a bool in 16 bits, and these two get it in and out.
  if (size_of(operation.result) == 2 && is_integer(operation.result)) {
    if (operation.name == "selp" && is_constant(0, "1") && is_constant(1, "0")) return operands[2];
    if (operation.symbol == "!=" && is_constant(1, "0")) return operands[0];
  }
  // C++ widens a number by itself, so such a cast shows only where it comes too late: (float)(a /
  // b).
  const bool widens =
      operation.name == "cvt" && is_float(operation.result) &&
      (is_integer(operation.source) || size_of(operation.source) < size_of(operation.result));
  if (widens && operands.size() == 1 && terms_[operands[0]].kind == Term::Kind::Read)
    return operands[0];
  Term term{operation.kind, operation.symbol, operands};
  const std::size_t expected = term.kind == Term::Kind::Infix ? 2 : 1;
  if (term.kind != Term::Kind::Function && operands.size() != expected) {
    term = {Term::Kind::Function, operation.name, operands};
  } else if (operation.name == "selp") {
    term.kind = Term::Kind::Choice;
    term.operands = {operands[2], operands[0], operands[1]};
  } else if ((operation.symbol == "mad" || operation.symbol == "fma") && operands.size() == 3) {
    const TermId product = add({Term::Kind::Infix, "*", {operands[0], operands[1]}});
    term = {Term::Kind::Infix, "+", {product, operands[2]}};
  }
  term.type = operation.result;
  if (term.kind == Term::Kind::Infix && size_of(operation.result) == 8) {
    const int left = terms_[term.operands[0]].pointer;
    const int right = terms_[term.operands[1]].pointer;
    if (term.text == "+") term.pointer = std::max(left, right);
    if (term.text == "-" && right < 0) term.pointer = left;
  }
  return add(std::move(term));
}

Formula Terms::formula_of(TermId term) const {
  if (terms_[term].kind == Term::Kind::Constant) return {};
  return FormulaWriter(*this).write(term);
}

}  // namespace warplab::sim::debug
