// The runtime's functions that copy and fill memory. Each is a case of a three-dimensional one.
#include "simulator/runtime/client/call.h"
#include "simulator/runtime/client/host.h"

namespace warplab::sim::runtime::client {
namespace {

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
  if (side.array != nullptr) refuse("a copy to or from a cudaArray");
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

int copy(const char* name, const Copy3D& given, Handle stream) {
  return copy(name, volume_at(given.to), volume_at(given.from), given.extent, given.kind, stream);
}

int copy(const char* name, const PeerCopy3D& given, Handle stream) {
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
WARPLAB_PER_THREAD_TWIN(cudaMemset, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemsetAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemset2D, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemset2DAsync, _ptsz);
WARPLAB_PER_THREAD_TWIN(cudaMemset3D, _ptds);
WARPLAB_PER_THREAD_TWIN(cudaMemset3DAsync, _ptsz);

}  // extern "C"
}  // namespace warplab::sim::runtime::client
