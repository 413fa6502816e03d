// The copies that a graph's nodes are drafted with.
#pragma once

#include <cstddef>

#include "simulator/runtime/client/call.h"

namespace warplab::sim::runtime::client {

extern "C" {
int cudaMemcpyAsync(void*, const void*, std::size_t, int, Handle);
int cudaMemcpy3DAsync(const Copy3D*, Handle);
int cudaMemcpyToSymbolAsync(void*, const void*, std::size_t, std::size_t, int, Handle);
int cudaMemcpyFromSymbolAsync(void*, const void*, std::size_t, std::size_t, int, Handle);
}

}  // namespace warplab::sim::runtime::client
