simulator_sources += files(
  'allocation.cpp',
  'array_wording.cpp',
  'memory.cpp',
  'zeroed_buffer.cpp',
)
