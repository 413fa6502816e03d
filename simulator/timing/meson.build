hot_sources += files(
  'memory/memory_system.cpp',
  'multiprocessor.cpp',
  'scheduler.cpp',
  'trace/accesses.cpp',
)

simulator_sources += files(
  'code/code_map.cpp',
  'code/disassembly.cpp',
  'code/machine_code.cpp',
  'code/marks.cpp',
  'code/opcodes.cpp',
  'code/segments.cpp',
  'estimate.cpp',
  'memory/atomics.cpp',
  'memory/footprints.cpp',
  'memory/l2_reuse.cpp',
  'trace/replay.cpp',
  'trace/tracer.cpp',
)

simulator_test_sources += files('tests/cache_test.cpp', 'tests/disassembly_test.cpp')
