#include "simulator/runtime/recording_json.h"

#include <nlohmann/json.hpp>

#include "simulator/decode/names.h"
#include "simulator/runtime/json.h"

namespace warplab::sim::debug {
namespace {

using nlohmann::json;

SourceType type_from(const json& source) {
  using Form = SourceType::Form;
  static const std::map<std::string, Form> kForms = {
      {"signed", Form::Signed},       {"unsigned", Form::Unsigned}, {"float", Form::Float},
      {"bfloat", Form::Bfloat},       {"bool", Form::Bool},         {"pointer", Form::Pointer},
      {"reference", Form::Reference}, {"array", Form::Array},       {"struct", Form::Struct},
  };
  SourceType type{kForms.at(source.at("form")), source.at("size"), source.at("of")};
  for (const json& member : source.at("members")) {
    type.members.push_back({member.at("name"), member.at("offset"), member.at("type")});
  }
  for (const auto& [name, value] : source.at("enumerators").items())
    type.enumerators[value] = variable_name(name);
  return type;
}

Variable variable_from(const json& source) {
  Variable variable{.name = variable_name(source.at("name")),
                    .type = source.at("type"),
                    .function = source.at("function"),
                    .registers = source.at("registers"),
                    .is_result = source.at("is_result"),
                    .symbol = source.at("symbol"),
                    .declared = {source.at("file"), source.at("line")},
                    .last_line = source.at("last_line")};
  if (const json& offset = source.at("depot_offset"); !offset.is_null())
    variable.depot_offset = offset;
  return variable;
}

// Long lists of numbers go as text, which is quick to write and to parse.
template <class Item, class Columns>
std::string table_of(const std::vector<Item>& items, Columns columns_of) {
  std::string table;
  for (const Item& item : items) {
    for (const std::int64_t number : columns_of(item)) (table += std::to_string(number)) += ' ';
    table.back() = '\n';
  }
  return table;
}

template <class... Numbers>
std::array<std::int64_t, sizeof...(Numbers)> columns(Numbers... numbers) {
  return {static_cast<std::int64_t>(numbers)...};
}

json describe_object(const Object& object) {
  json described = object.declared;
  described.update({{"name", object.name},
                    {"space", object.space},
                    {"pointers", object.pointers},
                    {"scalars", object.scalars},
                    {"columns", object.columns},
                    {"scalars_per_element", object.scalars_per_element},
                    {"last_line", object.last_line}});
  return described;
}

}  // namespace

RecordingRequest recording_request_from(const json& source) {
  RecordingRequest request{.ends_program = source.value("ends_program", false)};
  for (const json& choice : source.at("blocks")) {
    const json& block = choice.at("block");
    request.blocks.push_back({choice.at("launch"), {block.at(0), block.at(1), block.at(2)}});
  }
  for (const json& type : source.at("types")) request.symbols.types.push_back(type_from(type));
  for (const json& each : source.at("variables"))
    request.symbols.variables.push_back(variable_from(each));
  for (const json& call : source.at("inlined_calls")) {
    request.symbols.inlined_calls.push_back({call.at("function"),
                                             call.at("first_label"),
                                             call.at("end_label"),
                                             {call.at("file"), call.at("line")}});
  }
  return request;
}

void to_json(json& target, const Recording& recording) {
  json objects = json::array();
  for (const Object& object : recording.objects) objects.push_back(describe_object(object));
  target = {{"launch", recording.launch}, {"kernel", recording.kernel},
            {"grid", recording.grid},     {"block_shape", recording.block_shape},
            {"block", recording.block},   {"is_cut_short", recording.is_cut_short},
            {"places", recording.places}, {"objects", objects}};
  std::string texts;
  for (const std::string& each : recording.texts.all()) (texts += each) += '\n';
  target["texts"] = std::move(texts);
  target["cells"] = table_of(recording.cells, [](const Cell& cell) {
    return columns(cell.object, cell.index, cell.name, cell.first_value, cell.last_writer);
  });
  target["calls"] = table_of(recording.calls, [](const Call& call) {
    return columns(call.function, call.caller, call.place);
  });
  target["steps"] = table_of(recording.steps, [](const LineStep& step) {
    return columns(step.kind, step.warp, step.lanes, step.place, step.call, step.turns,
                   step.folded_turns);
  });
  target["effects"] = table_of(recording.effects, [](const Effect& effect) {
    return columns(effect.kind, effect.step, effect.lanes, effect.bad_lanes, effect.call,
                   effect.names, effect.values, effect.cells, effect.origins, effect.formula,
                   effect.uses);
  });
}

}  // namespace warplab::sim::debug
