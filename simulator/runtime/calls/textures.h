// The handlers for CUDA arrays, which textures.cpp lists with its own.
#pragma once

#include "simulator/runtime/calls/calls.h"

namespace warplab::sim::runtime {

// ---- cuda_arrays.cpp

void allocate_cuda_array(State& state);
void allocate_mipmap(State& state);
void get_mipmap_level(State& state);
void describe_cuda_array(State& state);
void free_cuda_array(State& state);
void free_mipmap(State& state);

// ---- array_copies.cpp

void copy_with_arrays(State& state);

// Goes on with the current call as the handler of another function would, given these arguments.
template <class Arguments>
void serve_as(State& state, std::string_view function, const Arguments& arguments) {
  state.call.request.pack(arguments);
  find_handler(function)->serve(state);
}

}  // namespace warplab::sim::runtime
