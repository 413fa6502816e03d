#include "simulator/ptx/statement.h"

#include "simulator/ptx/literal.h"

namespace warplab::sim::ptx {
namespace {

// simple = literal | "!"? name offset
Operand parse_simple(Lexer& lexer) {
  if (lexer.at(Token::Kind::Number) || lexer.at("-")) {
    return {.form = Operand::Form::Literal, .literal = parse_literal(lexer)};
  }
  Operand operand;
  operand.negated = lexer.accept("!");
  operand.name = lexer.expect(Token::Kind::Word, "an operand");
  operand.literal.bits = parse_offset(lexer);
  return operand;
}

// list = (simple ("," simple)*)? close
Operand parse_list(Lexer& lexer, Operand::Form form, std::string_view close) {
  Operand list{.form = form};
  if (lexer.accept(close)) return list;
  do {
    list.items.push_back(parse_simple(lexer));
  } while (lexer.accept(","));
  lexer.expect(close);
  return list;
}

// operand = "{" list | "(" list | "[" simple ("," ("{" list | simple))? "]" | simple ("|" simple)?
Operand parse_operand(Lexer& lexer) {
  if (lexer.accept("{")) return parse_list(lexer, Operand::Form::List, "}");
  if (lexer.accept("(")) return parse_list(lexer, Operand::Form::Arguments, ")");
  if (lexer.accept("[")) {
    Operand address = parse_simple(lexer);
    address.form = Operand::Form::Memory;
    if (lexer.accept(",")) {
      const bool is_list = lexer.accept("{");
      address.items = is_list ? parse_list(lexer, Operand::Form::List, "}").items
                              : std::vector{parse_simple(lexer)};
    }
    lexer.expect("]");
    return address;
  }
  Operand first = parse_simple(lexer);
  if (!lexer.accept("|")) return first;
  return {.form = Operand::Form::List, .items = {first, parse_simple(lexer)}};
}

}  // namespace

// statement = ("@" "!"? name)? opcode (operand ("," operand)*)? ";"
Statement parse_statement(Lexer& lexer) {
  Statement statement{.line = lexer.peek().line};
  if (lexer.accept("@")) statement.guard = parse_simple(lexer);
  statement.opcode = lexer.expect(Token::Kind::Word, "an instruction");
  while (lexer.at(Token::Kind::Directive)) statement.opcode += lexer.next().text;
  if (lexer.accept(";")) return statement;
  try {
    do {
      statement.operands.push_back(parse_operand(lexer));
    } while (lexer.accept(","));
    lexer.expect(";");
  } catch (const ParseError&) {
    statement.readable = false;
    lexer.skip_past(";");
  }
  return statement;
}

}  // namespace warplab::sim::ptx
