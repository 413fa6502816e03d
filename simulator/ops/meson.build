# A library of its own, because lane loops need these options to vectorise. None changes a result.
ops_options = hot_options + ['-fno-math-errno', '-fno-trapping-math']
# Clang warns of each loop that stays scalar, as some must on a CPU without wide vectors.
ops_options += meson.get_compiler('cpp').get_supported_arguments('-Wno-pass-failed')

simulator_ops_lib = static_library(
  'warplab_ops',
  'approximate.cpp',
  'atomic.cpp',
  'bit_field.cpp',
  'carry.cpp',
  'comparison.cpp',
  'conversion.cpp',
  'floating_point.cpp',
  'floats.cpp',
  'half.cpp',
  'integer.cpp',
  'lane_loops.cpp',
  'logic.cpp',
  'move.cpp',
  'narrowing.cpp',
  'operation.cpp',
  'small_floats.cpp',
  'video.cpp',
  cpp_args: ops_options,
  include_directories: root_include,
  override_options: ['optimization=3'],
)

simulator_test_sources += files(
  'tests/contract_test.cpp',
  'tests/evaluate.cpp',
  'tests/values_test.cpp',
)
