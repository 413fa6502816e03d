// How long a call of cuBLAS or cuRAND would take: the longer of its arithmetic and its traffic.
#pragma once

#include <algorithm>
#include <cmath>

#include "simulator/device/device_model.h"
#include "simulator/runtime/protocol/library.h"

namespace warplab::sim::runtime {

// A complex multiply-add counts as eight.
inline double library_flops(const protocol::LibraryCall& call) {
  using enum protocol::Operation;
  const protocol::Operand &a = call.operands[protocol::kA], &b = call.operands[protocol::kB];
  const protocol::Operand& out = call.operands[protocol::kOut];
  const bool scales = a.shape == protocol::Operand::Shape::Diagonal ||
                      b.shape == protocol::Operand::Shape::Diagonal;
  double each = 2;
  if ((call.operation == Multiply && !scales) || call.operation == MultiplyMirrored) {
    each *= a.is_transposed != 0 ? a.rows : a.columns;
    if (call.operation == Multiply && out.part != protocol::Operand::Part::Whole) each /= 2;
  } else if (call.operation == SolveLeft || call.operation == SolveRight) {
    each = a.rows;
  }
  return each * (is_complex(a.element) ? 4 : 1) * out.rows * out.columns * call.batches;
}

// Beside that of single precision. The tensor cores' figures are from the data sheets.
inline double library_speedup(const DeviceModel& device, const protocol::LibraryCall& call) {
  using enum protocol::Element;
  const bool is_for_servers = device.arch == 80 || device.arch == 90;
  const double halves = is_for_servers ? 14 : device.arch == 75 ? 6 : 2;
  switch (call.operands[protocol::kA].element) {
    case Double:
    case DoubleComplex:
      return (is_for_servers ? 2.0 : 1.0) / device.floats_per_double;
    case Half:
      return halves;
    case Bfloat:
      return device.arch >= 80 ? halves : 1;
    case Byte:
      return 2 * halves;
    default:
      return call.allows_tf32 != 0 && device.arch >= 80 ? halves / 2 : 1;
  }
}

inline double library_seconds(const DeviceModel& device, const protocol::LibraryCall& call) {
  constexpr double kShareOfPeak = 0.77;  // of a large cublasSgemm on an H200
  constexpr double kTile = 64;           // a block's share of a product, along each side
  double bytes = 0;
  for (const protocol::Operand& each : call.operands) {
    if (each.place == protocol::Operand::Place::Absent) continue;
    bytes += 1.0 * each.rows * each.columns * size_of(each.element) * call.batches;
  }
  const protocol::Operand& out = call.operands[protocol::kOut];
  const double tiles = std::ceil(out.rows / kTile) * std::ceil(out.columns / kTile) * call.batches;
  const double all = device.multiprocessors, busy = out.columns > 1 ? std::min(tiles, all) : all;
  const double rate = 2 * busy * device.float_lanes_per_multiprocessor *
                      device.cycles_per_second() * kShareOfPeak * library_speedup(device, call);
  return device.speeds.launch_seconds +
         std::max(library_flops(call) / rate, bytes / device.speeds.dram_bytes_per_second);
}

}  // namespace warplab::sim::runtime
