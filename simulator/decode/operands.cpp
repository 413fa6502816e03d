// How FunctionDecoder resolves names into registers and addresses.

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "simulator/decode/function_decoder.h"
#include "simulator/device/limits.h"
#include "simulator/memory/windows.h"

namespace warplab::sim {
namespace {

using Form = ptx::Operand::Form;

bool is_wide(Type type) { return size_of(type) == 8; }

// Which of the variable's registers `name` is: 5 for "%r5" in `%r<8>`, 0 for its own plain name.
std::optional<std::uint32_t> number_within(const ptx::Variable& variable, std::string_view name) {
  if (!variable.numbered) return name == variable.name ? std::optional(0U) : std::nullopt;
  if (!name.starts_with(variable.name)) return std::nullopt;
  std::uint32_t number = 0;
  const char* end = name.data() + name.size();
  const auto [stop, error] = std::from_chars(name.data() + variable.name.size(), end, number);
  if (error != std::errc{} || stop != end || number >= *variable.numbered) return std::nullopt;
  return number;
}

const std::unordered_map<std::string_view, Special>& special_names() {
  static const std::unordered_map<std::string_view, Special> kNames = {
      {"%tid.x", Special::ThreadX},
      {"%tid.y", Special::ThreadY},
      {"%tid.z", Special::ThreadZ},
      {"%ctaid.x", Special::BlockX},
      {"%ctaid.y", Special::BlockY},
      {"%ctaid.z", Special::BlockZ},
      {"%ntid.x", Special::BlockDimX},
      {"%ntid.y", Special::BlockDimY},
      {"%ntid.z", Special::BlockDimZ},
      {"%nctaid.x", Special::GridDimX},
      {"%nctaid.y", Special::GridDimY},
      {"%nctaid.z", Special::GridDimZ},
      {"%laneid", Special::Lane},
      {"%lanemask_eq", Special::LaneMaskEqual},
      {"%lanemask_lt", Special::LaneMaskBelow},
      {"%lanemask_le", Special::LaneMaskUpTo},
      {"%lanemask_gt", Special::LaneMaskAbove},
      {"%lanemask_ge", Special::LaneMaskFrom},
      {"%warpid", Special::Warp},
      {"%smid", Special::Multiprocessor},
      {"%dynamic_smem_size", Special::DynamicSharedBytes},
      {"%total_smem_size", Special::TotalSharedBytes},
      {"%clusterid.x", Special::ClusterX},
      {"%clusterid.y", Special::ClusterY},
      {"%clusterid.z", Special::ClusterZ},
      {"%nclusterid.x", Special::ClustersX},
      {"%nclusterid.y", Special::ClustersY},
      {"%nclusterid.z", Special::ClustersZ},
      {"%cluster_ctaid.x", Special::InClusterX},
      {"%cluster_ctaid.y", Special::InClusterY},
      {"%cluster_ctaid.z", Special::InClusterZ},
      {"%cluster_nctaid.x", Special::ClusterDimX},
      {"%cluster_nctaid.y", Special::ClusterDimY},
      {"%cluster_nctaid.z", Special::ClusterDimZ},
      {"%cluster_ctarank", Special::RankInCluster},
      {"%cluster_nctarank", Special::ClusterBlocks},
      {"%is_explicit_cluster", Special::HasCluster},
      {"%envreg1", Special::GridWorkspaceHigh},
      {"%envreg2", Special::GridWorkspaceLow},
  };
  return kNames;
}

}  // namespace

std::vector<ptx::Operand> flatten(const ptx::Operand& operand) {
  return operand.form == Form::List ? operand.items : std::vector{operand};
}

std::uint64_t literal_in(const ptx::Operand& operand) {
  if (operand.form != Form::Literal) throw CannotDecode();
  return operand.literal.bits;
}

Register FunctionDecoder::temporary(bool wide) {
  return {code_.register_count++, Register::Bank::Frame, wide};
}

Register FunctionDecoder::carry_flag() {
  if (!code_.carry) code_.carry = temporary(false);
  return *code_.carry;
}

const ptx::Variable* FunctionDecoder::find_variable(std::string_view name) const {
  const auto search = [&](const std::vector<ptx::Variable>& variables) -> const ptx::Variable* {
    const auto found = std::ranges::find_if(
        variables, [&](const auto& variable) { return number_within(variable, name).has_value(); });
    return found != variables.end() ? &*found : nullptr;
  };
  for (int scope = statement_->scope; scope >= 0; scope = function_.scopes[scope].parent) {
    if (const ptx::Variable* found = search(function_.scopes[scope].variables)) return found;
  }
  if (const ptx::Variable* found = search(function_.parameters)) return found;
  if (const ptx::Variable* found = search(function_.returns)) return found;
  const auto shared = module_.shared.find(name);
  return shared != module_.shared.end() ? shared->second : nullptr;
}

std::optional<std::size_t> FunctionDecoder::kernel_parameter(std::string_view name) const {
  const ptx::Variable* variable = in_kernel() ? find_variable(name) : nullptr;
  for (std::size_t i = 0; i < function_.parameters.size(); ++i) {
    if (variable == &function_.parameters[i]) return i;
  }
  return std::nullopt;
}

Extent FunctionDecoder::frame_variable(const ptx::Operand& operand) const {
  const auto placed = frame_.variables.find(find_variable(operand.name));
  if (placed == frame_.variables.end()) throw CannotDecode();
  return placed->second;
}

std::optional<Register> FunctionDecoder::find_register(std::string_view name) {
  const ptx::Variable* variable = find_variable(name);
  if (variable == nullptr || variable->space != ptx::StateSpace::Register) return std::nullopt;
  const bool wide = is_wide(required(variable->type));
  const auto [entry, is_new] =
      registers_.try_emplace({variable, required(number_within(*variable, name))});
  if (is_new) entry->second = named_register(name, wide);
  return entry->second;
}

Register FunctionDecoder::named_register(std::string_view name, bool wide) {
  Register result = temporary(wide);
  std::vector<std::string>& names = code_.routine.register_names;
  if (names.size() > UINT16_MAX) return result;
  result.name = names.size();
  names.emplace_back(name);
  return result;
}

Register FunctionDecoder::special(Special which, std::string_view name, bool wide) {
  for (const auto& [known, holder] : code_.routine.specials) {
    if (known == which) return holder;
  }
  return code_.routine.specials.emplace_back(which, named_register(name, wide)).second;
}

std::optional<Register> FunctionDecoder::special_register(std::string_view name) {
  if (const auto found = special_names().find(name); found != special_names().end()) {
    return special(found->second, name, false);
  }
  if (name == "WARP_SZ") return builder_.constant(kWarpSize, false);
  if (name == "%nsmid")
    return builder_.constant(builder_.program().device().multiprocessors, false);
  if (name == "%nwarpid") {
    return builder_.constant(builder_.program().device().threads_per_multiprocessor / kWarpSize,
                             false);
  }
  if (name == "%reserved_smem_offset_1") {
    // Cooperative groups keeps the barriers and the values of tiles of several warps there.
    static const ptx::Variable kScratch{
        .name = "group_scratch", .space = ptx::StateSpace::Shared, .size = 288, .alignment = 8};
    return builder_.constant(builder_.address_of_shared(kScratch), false);
  }
  if (name == "%gridid" || name.starts_with("%envreg")) return builder_.constant(0, true);
  if (name == "%clock" || name == "%clock64" || name == "%globaltimer" ||
      name == "%globaltimer_lo") {
    const Register now = temporary(true);
    emit(make_instruction(Action::ReadClock, {now}, {}));
    return now;
  }
  return std::nullopt;
}

std::uint64_t FunctionDecoder::depot_displacement(std::uint64_t offset) {
  for (const Extent& array : frame_.depot_arrays) {
    if (offset < array.offset || offset >= array.offset + array.size) continue;
    const Extent& depot = frame_.variables.at(frame_.depot);
    // The depot's address already holds the depot's own number.
    const std::uint32_t number = local_array_number(array, depot.offset);
    return local_displacement(number, offset) - local_displacement(local_array_number(depot, 0), 0);
  }
  return offset;
}

std::uint32_t FunctionDecoder::local_array_number(const Extent& extent, std::uint32_t shift) {
  const auto known = local_array_numbers_.find(&extent);
  if (known != local_array_numbers_.end()) return known->second;
  const std::uint32_t number =
      builder_.add_local_array({extent.offset + shift, extent.size, extent.name});
  return local_array_numbers_[&extent] = number;
}

BaseAndOffset FunctionDecoder::address_of_name(const std::string& name) {
  if (const auto parameter = kernel_parameter(name)) {
    return {builder_.constant(builder_.address_of_argument(*parameter), true)};
  }
  const ptx::Variable* variable = find_variable(name);
  if (const auto placed = frame_.variables.find(variable); placed != frame_.variables.end()) {
    return {special(Special::FrameAddress, "", true),
            local_displacement(local_array_number(placed->second, 0), placed->second.offset)};
  }
  if (variable != nullptr && variable->space == ptx::StateSpace::Shared) {
    return {builder_.constant(builder_.address_of_shared(*variable), true)};
  }
  if (const Allocation* array = builder_.program().find_array(module_, name)) {
    return {builder_.constant(array->base, true)};
  }
  if (name.starts_with('%')) throw CannotDecode("the register `" + name + '`');
  return {builder_.constant(builder_.need_function(module_, name), true)};
}

BaseAndOffset FunctionDecoder::address(const ptx::Operand& operand) {
  if (operand.form != Form::Memory) throw CannotDecode();
  if (operand.name.empty()) return {builder_.constant(0, true), operand.literal.bits};
  const std::optional<Register> base = find_register(operand.name);
  BaseAndOffset result = base ? BaseAndOffset{*base} : address_of_name(operand.name);
  result.offset += operand.literal.bits;
  return result;
}

Register FunctionDecoder::whole_address(const ptx::Operand& operand) {
  const BaseAndOffset place = address(operand);
  if (place.offset == 0) return resized(place.base, true);
  const Register offset = builder_.constant(place.offset, place.base.wide);
  return resized(computed(place.base.wide ? "add.u64" : "add.u32", {place.base, offset}), true);
}

Register FunctionDecoder::resized(Register source, bool wide) {
  if (source.wide == wide) return source;
  const Register result = temporary(wide);
  emit_compute(wide ? "cvt.u64.u32" : "cvt.u32.u64", result, {source});
  return result;
}

Register FunctionDecoder::read(const ptx::Operand& operand, Type type) {
  const bool wide = is_wide(type);
  if (operand.form == Form::Literal) return builder_.constant(operand.literal.bits_as(type), wide);
  if (operand.form != Form::Name) throw CannotDecode();

  std::optional<Register> source = find_register(operand.name);
  if (!source) source = special_register(operand.name);
  if (source) {
    if (operand.literal.bits != 0) throw CannotDecode();
    if (!operand.negated) return resized(*source, wide);
    const Register inverse = temporary(false);
    emit_compute("not.pred", inverse, {resized(*source, false)});
    return resized(inverse, wide);
  }

  const BaseAndOffset place = address_of_name(operand.name);
  const std::uint64_t offset = place.offset + operand.literal.bits;
  if (!place.base.in_frame()) {
    const Slot* base = &builder_.executable().constants[place.base.index];
    return builder_.constant(lane_value(base, true, 0) + offset, wide);
  }
  const Register sum = temporary(true);
  emit_compute("add.u64", sum, {place.base, builder_.constant(offset, true)});
  return resized(sum, wide);
}

Register FunctionDecoder::write(const ptx::Operand& operand, Type type) {
  if (operand.form != Form::Name) throw CannotDecode();
  if (operand.name == "_") return temporary(is_wide(type));
  const Register target = required(find_register(operand.name));
  if (target.wide == is_wide(type)) return target;
  if (!target.wide) throw CannotDecode();
  return widenings_.emplace_back(Widening{temporary(false), target, is_signed(type)}).from;
}

}  // namespace warplab::sim
