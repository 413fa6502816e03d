// Declares what an exercise's file must define. In labs/LAB/interface/EXERCISE.h:
//
//   void transpose(const float* in, float* out, int rows, int cols);
//   WARPLAB_FUNCTION(transpose);
//
//   __global__ void scale(float* data, int n);
//   WARPLAB_KERNEL(scale);
//
// In a submission the macros do nothing. In the runner, each makes an entry that unpacks arguments
// and calls the submission. In the judge, each makes `student::NAME`, which packs them.
#pragma once

// To a plain C++ compiler, a kernel is a function like any other.
#ifndef __CUDACC__
#define __global__
#define __host__
#define __device__
#endif

#if defined(WARPLAB_INTERFACE)

#include "common/runner/entry.h"

#define WARPLAB_DECLARE(Kind, name) \
  static const bool name##_is_registered = ::warplab::runner::add_entry<&(name)>(#name);

#elif defined(WARPLAB_JUDGE)

#include "common/judge/expect/function.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define WARPLAB_DECLARE(Kind, name)                                      \
  namespace student {                                                    \
  inline constexpr ::warplab::judge::Kind<decltype(::name)> name{#name}; \
  }
// NOLINTEND(bugprone-macro-parentheses)

#else

#define WARPLAB_DECLARE(Kind, name)

#endif

// The assertions only take the semicolon that follows.
#define WARPLAB_FUNCTION(name) WARPLAB_DECLARE(Function, name) static_assert(true)
#define WARPLAB_KERNEL(name) WARPLAB_DECLARE(Kernel, name) static_assert(true)
