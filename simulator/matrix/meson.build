simulator_sources += files('fragment.cpp')

simulator_matrix_lib = static_library(
  'warplab_matrix',
  'arithmetic.cpp',
  cpp_args: ops_options,
  include_directories: root_include,
  override_options: ['optimization=3'],
)
