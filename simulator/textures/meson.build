texture_sources = files('blend.cpp', 'cube.cpp', 'levels.cpp', 'taps.cpp')
simulator_test_sources += files('tests/taps_test.cpp')

# The host's side, which is compiled with the rest of the runtime.
texture_call_sources = files(
  '../runtime/calls/array_copies.cpp',
  '../runtime/calls/cuda_arrays.cpp',
  '../runtime/checks/invalid_array.cpp',
  '../runtime/checks/invalid_texture.cpp',
)
