# Each folder adds its own files to these lists. The hot ones run for nearly every instruction.
hot_sources = []
simulator_sources = []
simulator_test_sources = []

subdir('device')
subdir('report')
subdir('memory')
subdir('textures')
subdir('ptx')
subdir('ops')
subdir('matrix')
subdir('decode')
subdir('exec')
subdir('counters')
subdir('checkers')
subdir('timing')
subdir('engine')

# Files share their headers, so in groups they compile in half the time. Every user waits for this
# build once, so only the hot files are optimised hard.
simulator_hot_lib = static_library(
  'warplab_hot',
  hot_sources,
  override_options: ['optimization=3', 'unity=on', 'unity_size=11'],
  include_directories: root_include,
)
simulator_lib = static_library(
  'warplab_simulator',
  simulator_sources,
  texture_sources,
  link_whole: [simulator_hot_lib, simulator_matrix_lib, simulator_ops_lib],
  override_options: ['optimization=1', 'unity=on', 'unity_size=24'],
  include_directories: root_include,
)
simulator_dep = declare_dependency(link_with: simulator_lib, dependencies: threads_dep, include_directories: root_include)

subdir('debug')
subdir('tests')
subdir('runtime')
subdir('libraries')
if get_option('fuzz')
  subdir('fuzz')
endif
