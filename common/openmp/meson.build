# A submission is linked with one of these two. docs/openmp.md says why.
static_library(
  'warplab_openmp_real',
  files('call.cpp', 'real.cpp'),
  include_directories: root_include,
  cpp_args: without_lines,
  override_options: ['unity=on'],
)

static_library(
  'warplab_openmp_checked',
  files(
    'checked/atomics.cpp',
    'checked/call_tree.cpp',
    'checked/fibre.cpp',
    'checked/heap.cpp',
    'checked/instrumentation.cpp',
    'checked/locks.cpp',
    'checked/loops.cpp',
    'checked/races.cpp',
    'checked/routines.cpp',
    'checked/scheduler.cpp',
    'checked/task_loops.cpp',
    'checked/tasks.cpp',
    'checked/team.cpp',
    'checked/turns.cpp',
  ),
  include_directories: root_include,
  cpp_args: without_lines,
  override_options: ['unity=on', 'unity_size=100'],
)

# The checked runtime needs one of these two to start it: for an exercise, or for a whole program.
static_library(
  'warplab_openmp_entries',
  files('call.cpp', 'checked/entries.cpp'),
  include_directories: root_include,
  cpp_args: without_lines,
  override_options: ['unity=on'],
)

static_library(
  'warplab_openmp_program',
  files('checked/program.cpp'),
  include_directories: root_include,
  cpp_args: without_lines,
)

executable(
  'warplab-openmp',
  files('findings.cpp', 'supervisor.cpp'),
  dependencies: runtime_dep,
  override_options: ['optimization=0', 'unity=on'],
)
