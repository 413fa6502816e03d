# Each folder adds its own files to these two lists.
simulator_sources = []
simulator_test_sources = []

subdir('device')
subdir('report')
subdir('memory')
subdir('textures')
subdir('ptx')
subdir('ops')
subdir('decode')
subdir('exec')
subdir('counters')
subdir('checkers')
subdir('timing')
subdir('engine')

simulator_lib = static_library(
  'warplab_simulator',
  simulator_sources,
  texture_sources,
  link_whole: simulator_ops_lib,
  # Its files share their headers, so in groups they compile in half the time.
  override_options: ['optimization=3', 'unity=on', 'unity_size=14'],
  include_directories: root_include,
)
simulator_dep = declare_dependency(link_with: simulator_lib, include_directories: root_include)

subdir('debug')
subdir('tests')
subdir('runtime')
subdir('libraries')
if get_option('fuzz')
  subdir('fuzz')
endif
