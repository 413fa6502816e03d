// The runtime's functions for CUDA arrays, textures and surfaces. Their copies are in copies.cpp.
#include "simulator/runtime/protocol/textures.h"

#include "simulator/runtime/client/call.h"

namespace warplab::sim::runtime::client {
namespace {

using protocol::ArrayShape;
using protocol::ChannelFormat;
using protocol::TextureDescription;

int allocate_array(const char* name, Handle* array, const ChannelFormat* format,
                   protocol::Extent extent, unsigned flags, unsigned levels = 1) {
  if (format == nullptr) return null_result(name);
  return Call(name).with(ArrayShape{*format, flags, extent, levels}).send(array);
}

// Asks the server for the struct that it keeps under a handle.
template <class Struct>
int look_up(const char* name, Handle handle, Struct& found) {
  Call call(name, handle);
  const int error = call.send();
  call.payload().copy(reinterpret_cast<char*>(&found), sizeof found);
  return error;
}

template <class Struct, class Part>
int look_up_part(const char* name, Handle handle, Part Struct::*member, Part* part) {
  if (part == nullptr) return null_result(name);
  Struct found;
  const int error = look_up(name, handle, found);
  if (error == kSuccess) *part = found.*member;
  return error;
}

int create_object(const char* name, Handle* object, const TextureDescription& description) {
  return Call(name).carrying(bytes_of(description)).send(object);
}

}  // namespace

extern "C" {

ChannelFormat cudaCreateChannelDesc(int x, int y, int z, int w, int kind) {
  return {{x, y, z, w}, kind};
}

int cudaMallocArray(Handle* array, const ChannelFormat* format, std::size_t width,
                    std::size_t height, unsigned flags) {
  return allocate_array(__func__, array, format, {width, height, 0}, flags);
}

int cudaMalloc3DArray(Handle* array, const ChannelFormat* format, protocol::Extent extent,
                      unsigned flags) {
  return allocate_array(__func__, array, format, extent, flags);
}

int cudaMallocMipmappedArray(Handle* mipmap, const ChannelFormat* format, protocol::Extent extent,
                             unsigned levels, unsigned flags) {
  return allocate_array(__func__, mipmap, format, extent, flags, levels);
}

int cudaGetMipmappedArrayLevel(Handle* array, Handle mipmap, unsigned level) {
  return Call(__func__, mipmap, level).send(array);
}

int cudaFreeArray(Handle array) { return Call(__func__, array).send(); }
int cudaFreeMipmappedArray(Handle mipmap) { return Call(__func__, mipmap).send(); }

int cudaArrayGetInfo(ChannelFormat* format, protocol::Extent* extent, unsigned* flags,
                     Handle array) {
  ArrayShape shape;
  if (const int error = look_up(__func__, array, shape); error != kSuccess) return error;
  if (format != nullptr) *format = shape.format;
  if (extent != nullptr) *extent = shape.extent;
  if (flags != nullptr) *flags = shape.flags;
  return kSuccess;
}

int cudaGetChannelDesc(ChannelFormat* format, Handle array) {
  return look_up_part(__func__, array, &ArrayShape::format, format);
}

int cudaCreateTextureObject(Handle* texture, const protocol::Resource* resource,
                            const protocol::TextureReading* reading,
                            const protocol::ResourceView* view) {
  if (resource == nullptr || reading == nullptr) return null_result(__func__);
  if (view == nullptr) return create_object(__func__, texture, {*resource, *reading});
  return create_object(__func__, texture, {*resource, *reading, *view, 1});
}

int cudaCreateSurfaceObject(Handle* surface, const protocol::Resource* resource) {
  if (resource == nullptr) return null_result(__func__);
  return create_object(__func__, surface, {*resource});
}

int cudaDestroyTextureObject(Handle texture) { return Call(__func__, texture).send(); }
int cudaDestroySurfaceObject(Handle surface) { return Call(__func__, surface).send(); }

int cudaGetTextureObjectResourceDesc(protocol::Resource* resource, Handle texture) {
  return look_up_part(__func__, texture, &TextureDescription::resource, resource);
}

int cudaGetTextureObjectTextureDesc(protocol::TextureReading* reading, Handle texture) {
  return look_up_part(__func__, texture, &TextureDescription::reading, reading);
}

int cudaGetTextureObjectResourceViewDesc(protocol::ResourceView* view, Handle texture) {
  return look_up_part(__func__, texture, &TextureDescription::view, view);
}

int cudaGetSurfaceObjectResourceDesc(protocol::Resource* resource, Handle surface) {
  return look_up_part(__func__, surface, &TextureDescription::resource, resource);
}

}  // extern "C"
}  // namespace warplab::sim::runtime::client
