// The runtime's functions that copy and fill memory. Each is a case of a three-dimensional one.
#include "simulator/runtime/client/copies.h"

#include "simulator/runtime/client/call.h"
#include "simulator/runtime/client/host.h"
#include "simulator/runtime/protocol/textures.h"

namespace warplab::sim::runtime::client {
namespace {

using protocol::ArraySides;
using protocol::CopySide;
using protocol::Extent;
using std::size_t;

struct PeerCopy3D {
  Copy3D::Side from;
  int from_device;
  Copy3D::Side to;
  int to_device;
  Extent extent;
};

CopySide rows_at(const void* start, size_t pitch) {
  CopySide side = side_at(start);
  side.pitch = pitch;
  return side;
}

CopySide volume_at(const Copy3D::Side& side) {
  const size_t pitch = side.pointer.pitch;
  const size_t slice_pitch = pitch * side.pointer.height;
  const size_t offset = side.z * slice_pitch + side.y * pitch + side.x;
  const size_t room = side_at(side.pointer.start).room;
  return {to_word(side.pointer.start) + offset, pitch, slice_pitch,
          room > offset ? room - offset : 0};
}

int copy(const char* name, void* to, const void* from, size_t bytes, int kind, Handle stream,
         size_t symbol_offset = 0) {
  const protocol::Copy arguments{
      rows_at(to, bytes), rows_at(from, bytes), {bytes}, to_word(kind), symbol_offset};
  return Call(name).with(arguments).on(stream).send();
}

int copy(const char* name, CopySide to, CopySide from, Extent extent, int kind, Handle stream) {
  return Call(name).with(protocol::Copy{to, from, extent, to_word(kind)}).on(stream).send();
}

// One side of a copy that may involve a CUDA array.
struct EitherSide {
  CopySide memory;
  protocol::ArrayPlace place;
};

EitherSide in_array(Handle array, size_t x, size_t y, size_t z = 0) {
  return {{}, {1, array, x, y, z}};
}

int copy_array(const char* name, ArraySides::Shape shape, EitherSide to, EitherSide from,
               Extent extent, int kind, Handle stream = 0) {
  const ArraySides sides{to.place, from.place, shape};
  const protocol::Copy arguments{to.memory, from.memory, extent, to_word(kind)};
  return Call(name).with(arguments).carrying(bytes_of(sides)).on(stream).send();
}

int copy(const char* name, const Copy3D& given, Handle stream) {
  const auto either = [](const Copy3D::Side& side) {
    return side.array != nullptr ? in_array(to_word(side.array), side.x, side.y, side.z)
                                 : EitherSide{volume_at(side)};
  };
  return copy_array(name, ArraySides::kVolume, either(given.to), either(given.from), given.extent,
                    given.kind, stream);
}

int copy(const char* name, const PeerCopy3D& given, Handle stream) {
  if (given.to.array != nullptr || given.from.array != nullptr) {
    // An array knows its own device.
    name = std::string_view(name).ends_with("Async") ? "cudaMemcpy3DAsync" : "cudaMemcpy3D";
    return copy(name, Copy3D{given.from, given.to, given.extent, protocol::kInfer}, stream);
  }
  const protocol::Copy arguments{volume_at(given.to), volume_at(given.from), given.extent,
                                 protocol::kInfer,
                                 protocol::peer_devices(given.to_device, given.from_device)};
  return Call(name).with(arguments).on(stream).send();
}

int fill(const char* name, PitchedPointer to, int value, Extent extent, Handle stream) {
  const CopySide side{to_word(to.start), to.pitch, to.pitch * to.height};
  return Call(name).with(protocol::Fill{side, extent, to_word(value)}).on(stream).send();
}

}  // namespace

extern "C" {

int cudaMemcpy(void* to, const void* from, size_t bytes, int kind) {
  return copy(__func__, to, from, bytes, kind, 0);
}

int cudaMemcpyAsync(void* to, const void* from, size_t bytes, int kind, Handle stream) {
  return copy(__func__, to, from, bytes, kind, stream);
}

int cudaMemcpyToSymbol(void* symbol, const void* from, size_t bytes, size_t offset, int kind) {
  return copy(__func__, symbol, from, bytes, kind, 0, offset);
}

int cudaMemcpyToSymbolAsync(void* symbol, const void* from, size_t bytes, size_t offset, int kind,
                            Handle stream) {
  return copy(__func__, symbol, from, bytes, kind, stream, offset);
}

int cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, int kind) {
  return copy(__func__, to, symbol, bytes, kind, 0, offset);
}

int cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, int kind,
                              Handle stream) {
  return copy(__func__, to, symbol, bytes, kind, stream, offset);
}

int cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                 size_t height, int kind) {
  return copy(__func__, rows_at(to, to_pitch), rows_at(from, from_pitch), {width, height}, kind, 0);
}

int cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                      size_t height, int kind, Handle stream) {
  return copy(__func__, rows_at(to, to_pitch), rows_at(from, from_pitch), {width, height}, kind,
              stream);
}

int cudaMemcpy3D(const Copy3D* given) { return copy(__func__, *given, 0); }
int cudaMemcpy3DAsync(const Copy3D* given, Handle stream) { return copy(__func__, *given, stream); }

int cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t bytes) {
  return copy(__func__, to, from, bytes, 0, 0, protocol::peer_devices(to_device, from_device));
}

int cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t bytes,
                        Handle stream) {
  return copy(__func__, to, from, bytes, 0, stream, protocol::peer_devices(to_device, from_device));
}

int cudaMemcpy3DPeer(const PeerCopy3D* given) { return copy(__func__, *given, 0); }
int cudaMemcpy3DPeerAsync(const PeerCopy3D* given, Handle stream) {
  return copy(__func__, *given, stream);
}

// The attributes are hints. CUDA 12 has one more result before the stream.
int cudaMemcpyBatchAsync(void* const* to, const void* const* from, const size_t* bytes,
                         size_t count, const void*, const size_t*, size_t, Handle eighth,
                         Handle ninth) {
  const OnBehalfOf scope(__func__);
  for (size_t at = 0; at < count; ++at) {
    if (const int error = cudaMemcpyAsync(to[at], from[at], bytes[at], protocol::kInfer,
                                          toolkit_version() < 13000 ? ninth : eighth))
      return error;
  }
  return kSuccess;
}

int cudaMemcpy2DToArray(Handle to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                        size_t height, int kind) {
  return copy_array(__func__, ArraySides::kRectangle, in_array(to, x, y), {rows_at(from, pitch)},
                    {width, height}, kind);
}

int cudaMemcpy2DToArrayAsync(Handle to, size_t x, size_t y, const void* from, size_t pitch,
                             size_t width, size_t height, int kind, Handle stream) {
  return copy_array(__func__, ArraySides::kRectangle, in_array(to, x, y), {rows_at(from, pitch)},
                    {width, height}, kind, stream);
}

int cudaMemcpy2DFromArray(void* to, size_t pitch, Handle from, size_t x, size_t y, size_t width,
                          size_t height, int kind) {
  return copy_array(__func__, ArraySides::kRectangle, {rows_at(to, pitch)}, in_array(from, x, y),
                    {width, height}, kind);
}

int cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, Handle from, size_t x, size_t y,
                               size_t width, size_t height, int kind, Handle stream) {
  return copy_array(__func__, ArraySides::kRectangle, {rows_at(to, pitch)}, in_array(from, x, y),
                    {width, height}, kind, stream);
}

int cudaMemcpy2DArrayToArray(Handle to, size_t to_x, size_t to_y, Handle from, size_t from_x,
                             size_t from_y, size_t width, size_t height, int kind) {
  return copy_array(__func__, ArraySides::kRectangle, in_array(to, to_x, to_y),
                    in_array(from, from_x, from_y), {width, height}, kind);
}

int cudaMemcpyToArray(Handle to, size_t x, size_t y, const void* from, size_t bytes, int kind) {
  return copy_array(__func__, ArraySides::kRun, in_array(to, x, y), {rows_at(from, bytes)}, {bytes},
                    kind);
}

int cudaMemcpyToArrayAsync(Handle to, size_t x, size_t y, const void* from, size_t bytes, int kind,
                           Handle stream) {
  return copy_array(__func__, ArraySides::kRun, in_array(to, x, y), {rows_at(from, bytes)}, {bytes},
                    kind, stream);
}

int cudaMemcpyFromArray(void* to, Handle from, size_t x, size_t y, size_t bytes, int kind) {
  return copy_array(__func__, ArraySides::kRun, {rows_at(to, bytes)}, in_array(from, x, y), {bytes},
                    kind);
}

int cudaMemcpyFromArrayAsync(void* to, Handle from, size_t x, size_t y, size_t bytes, int kind,
                             Handle stream) {
  return copy_array(__func__, ArraySides::kRun, {rows_at(to, bytes)}, in_array(from, x, y), {bytes},
                    kind, stream);
}

int cudaMemcpyArrayToArray(Handle to, size_t to_x, size_t to_y, Handle from, size_t from_x,
                           size_t from_y, size_t bytes, int kind) {
  return copy_array(__func__, ArraySides::kRun, in_array(to, to_x, to_y),
                    in_array(from, from_x, from_y), {bytes}, kind);
}

int cudaMemset(void* to, int value, size_t bytes) {
  return fill(__func__, {to, bytes}, value, {bytes}, 0);
}

int cudaMemsetAsync(void* to, int value, size_t bytes, Handle stream) {
  return fill(__func__, {to, bytes}, value, {bytes}, stream);
}

int cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return fill(__func__, {to, pitch}, value, {width, height}, 0);
}

int cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                      Handle stream) {
  return fill(__func__, {to, pitch}, value, {width, height}, stream);
}

int cudaMemset3D(PitchedPointer to, int value, Extent extent) {
  return fill(__func__, to, value, extent, 0);
}

int cudaMemset3DAsync(PitchedPointer to, int value, Extent extent, Handle stream) {
  return fill(__func__, to, value, extent, stream);
}

WARPLAB_PER_THREAD_TWIN(cudaMemcpy, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemcpyAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemcpyToSymbol, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemcpyToSymbolAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemcpyFromSymbol, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemcpyFromSymbolAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemcpy2D, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemcpy2DAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemcpy3D, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemcpy3DAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemcpy3DPeer, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemcpy3DPeerAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemcpyBatchAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemcpy2DToArray, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemcpy2DToArrayAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemcpy2DFromArray, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemcpy2DFromArrayAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemcpy2DArrayToArray, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemcpyToArray, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemcpyToArrayAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemcpyFromArray, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemcpyFromArrayAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemcpyArrayToArray, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemset, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemsetAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemset2D, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemset2DAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemset3D, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemset3DAsync, _ptsz);

}  // extern "C"
}  // namespace warplab::sim::runtime::client
