#include "simulator/ptx/parser.h"

#include <algorithm>
#include <array>
#include <climits>
#include <iterator>
#include <utility>

#include "simulator/ptx/declaration.h"
#include "simulator/ptx/literal.h"
#include "simulator/ptx/statement.h"

namespace warplab::sim::ptx {
namespace {

class Parser {
 public:
  explicit Parser(std::string_view source) : lexer_(source) {}

  // module = (header | file | section | pragma | linkage* (function | declaration))*
  Module module() && {
    while (!lexer_.at(Token::Kind::End)) {
      if (lexer_.at(".version") || lexer_.at(".target") || lexer_.at(".address_size")) {
        skip_line();
      } else if (lexer_.accept(".file")) {
        file();
      } else if (lexer_.accept(".section")) {
        lexer_.skip_past("}");
      } else if (lexer_.accept(".pragma")) {
        lexer_.skip_past(";");
      } else {
        definition();
      }
    }
    return std::move(module_);
  }

 private:
  using Position = std::array<int, 3>;  // file, line, column

  void skip_line() {
    const int line = lexer_.peek().line;
    while (!lexer_.at(Token::Kind::End) && lexer_.peek().line == line)
      module_.is_for_debugger |= lexer_.next().text == "debug";
  }

  int number() { return static_cast<int>(parse_count(lexer_, INT_MAX)); }

  // file = ".file" number string ("," literal)*
  void file() {
    const int index = number();
    module_.files[index] = parse_string(lexer_);
    while (lexer_.accept(",")) parse_literal(lexer_);
  }

  // linkage = ".extern" | ".visible" | ".weak" | ".common"
  void definition() {
    const bool is_extern = lexer_.accept(".extern");
    const bool is_visible =
        lexer_.accept(".visible") || lexer_.accept(".weak") || lexer_.accept(".common");
    if (lexer_.at(".entry") || lexer_.at(".func")) return function(is_visible);
    for (Variable& variable : parse_declaration(lexer_)) {
      variable.is_extern = is_extern;
      variable.is_visible = is_visible;
      module_.variables.push_back(std::move(variable));
    }
  }

  // function = (".entry" | ".func" parameters?) name parameters? tuning* (";" | body)
  void function(bool is_visible) {
    Function function{.is_kernel = lexer_.next().text == ".entry", .is_visible = is_visible};
    function.returns = parameters();
    function.name = lexer_.expect(Token::Kind::Word, "a function's name");
    function.parameters = parameters();
    while (lexer_.at(Token::Kind::Directive)) tuning(function);
    if (lexer_.accept(";")) return;
    body(function);
    module_.functions.push_back(std::move(function));
  }

  // parameters = "(" (parameter ("," parameter)*)? ")"
  std::vector<Variable> parameters() {
    std::vector<Variable> list;
    if (!lexer_.accept("(") || lexer_.accept(")")) return list;
    do {
      list.push_back(parse_parameter(lexer_));
    } while (lexer_.accept(","));
    lexer_.expect(")");
    return list;
  }

  // tuning = pragma | directive (number ("," number)*)?
  void tuning(Function& function) {
    const std::string_view directive = lexer_.next().text;
    if (directive == ".pragma") return lexer_.skip_past(";");
    Dim3 shape;
    for (std::uint32_t* side : {&shape.x, &shape.y, &shape.z}) {
      if (lexer_.at(Token::Kind::Number)) *side = number();
      lexer_.accept(",");
    }
    if (directive == ".maxntid" || directive == ".reqntid") function.max_threads = shape.volume();
    if (directive == ".reqnctapercluster") function.cluster = shape;
    function.needs_cluster |= directive == ".explicitcluster";
  }

  // body = "{" (body | loc | pragma | declaration | label | statement)* "}"
  void body(Function& function) {
    lexer_.expect("{");
    function.scopes.emplace_back();
    spot_ = -1;
    lineless_from_ = kNever;
    for (int scope = 0; scope >= 0;) {
      if (lexer_.accept("{")) {
        function.scopes.push_back({.parent = scope});
        scope = static_cast<int>(function.scopes.size()) - 1;
      } else if (lexer_.accept("}")) {
        scope = function.scopes[scope].parent;
      } else {
        body_item(function, scope);
      }
    }
  }

  void body_item(Function& function, int scope) {
    if (lexer_.accept(";")) return;
    if (lexer_.accept(".pragma")) return lexer_.skip_past(";");
    if (lexer_.accept(".loc")) {
      loc(function.statements);
      if (function.spot < 0) function.spot = spot_;
    } else if (at_declaration(lexer_)) {
      std::ranges::move(parse_declaration(lexer_),
                        std::back_inserter(function.scopes[scope].variables));
    } else if (at_label()) {
      label(function.scopes[scope], function.statements.size());
    } else {
      Statement& statement = function.statements.emplace_back(parse_statement(lexer_));
      statement.scope = scope;
      statement.spot = spot_;
    }
  }

  bool at_label() const {
    Lexer ahead = lexer_;
    return ahead.next().kind == Token::Kind::Word && ahead.at(":");
  }

  // label = name ":" (".branchtargets" name ("," name)* ";" | call_signature)?
  void label(Scope& scope, std::size_t next_statement) {
    const std::string name(lexer_.next().text);
    lexer_.expect(":");
    if (lexer_.accept(".callprototype") || lexer_.accept(".calltargets")) {
      lexer_.skip_past(";");
    } else if (lexer_.accept(".branchtargets")) {
      do {
        scope.branch_tables[name].emplace_back(lexer_.expect(Token::Kind::Word, "a label"));
      } while (lexer_.accept(","));
      lexer_.expect(";");
    } else {
      scope.labels[name] = next_statement;
    }
  }

  Position position() { return {number(), number(), number()}; }

  // loc = ".loc" position ("," "function_name" name offset "," "inlined_at" position)?
  void loc(std::vector<Statement>& statements) {
    const Position here = position();
    int inlined_at = -1;
    if (lexer_.accept(",")) {
      lexer_.skip_past("inlined_at");
      const Position call = position();
      const auto known = latest_spot_.find(call);
      inlined_at = known != latest_spot_.end() ? known->second : spot_at(call, -1);
    }
    // Line 0 marks code merged from several lines. The best guess at it is the line before, if
    // control can come from there, and otherwise the line after.
    if (here[1] == 0) {
      if (!statements.empty() && never_falls_through(statements.back())) {
        lineless_from_ = statements.size();
      }
      return;
    }
    spot_ = spot_at(here, inlined_at);
    for (; lineless_from_ < statements.size(); ++lineless_from_) {
      statements[lineless_from_].spot = spot_;
    }
    lineless_from_ = kNever;
  }

  static bool never_falls_through(const Statement& statement) {
    return !statement.guard && (statement.opcode.starts_with("bra") || statement.opcode == "ret");
  }

  int spot_at(const Position& position, int inlined_at) {
    const auto [entry, is_new] =
        spots_.try_emplace({position, inlined_at}, static_cast<int>(module_.spots.size()));
    if (is_new) module_.spots.push_back({position[0], position[1], inlined_at});
    return latest_spot_[position] = entry->second;
  }

  static constexpr std::size_t kNever = SIZE_MAX;

  Lexer lexer_;
  Module module_;
  int spot_ = -1;
  std::size_t lineless_from_ = kNever;  // the first statement that waits for the next line
  std::map<std::pair<Position, int>, int> spots_;
  std::map<Position, int> latest_spot_;  // `inlined_at` names a position, not its own chain
};

}  // namespace

Module parse_module(std::string_view source) { return Parser(source).module(); }

}  // namespace warplab::sim::ptx
