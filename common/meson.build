dl_dep = dependency('dl')
threads_dep = dependency('threads')
student_include = include_directories('include')

# The grader links this into every runner.
runner_lib = static_library(
  'warplab_runner',
  files('gpu/driver.cpp', 'runner/channel.cpp', 'runner/main.cpp'),
  include_directories: root_include,
  cpp_args: without_lines,
  override_options: ['b_sanitize=none'],
)
entry_source = files('runner/entry.cpp')

# Only the loops over whole arrays repay the time that it takes to optimise them.
judge_loops = static_library(
  'warplab_judge_loops',
  files(
    'judge/buffer.cpp',
    'judge/expect.cpp',
    'judge/layout.cpp',
    'judge/mapping.cpp',
    'judge/work_observer.cpp',
    'judge/write_log.cpp',
    'judge/write_observer.cpp',
  ),
  include_directories: root_include,
  override_options: ['unity=on', 'unity_size=100'],
)
judge_lib = static_library(
  'warplab_judge',
  files(
    'gpu/driver.cpp',
    'judge/gpu_target.cpp',
    'judge/judge.cpp',
    'judge/openmp_findings.cpp',
    'judge/openmp_target.cpp',
    'judge/runner.cpp',
    'judge/sanitizer_target.cpp',
    'judge/show.cpp',
    'judge/simulator_target.cpp',
    'judge/statistics.cpp',
    'judge/target.cpp',
    'judge/timing.cpp',
    'judge/trace.cpp',
    'judge/trial.cpp',
  ),
  link_whole: judge_loops,
  dependencies: runtime_dep,
  override_options: ['unity=on', 'unity_size=100', 'optimization=1'],
)
judge_main = static_library(
  'warplab_judge_main',
  files('judge/job.cpp', 'judge/main.cpp'),
  dependencies: [doctest_dep, json_dep, runtime_dep],
  override_options: ['optimization=0'],
)
judge_dep = declare_dependency(
  compile_args: '-DWARPLAB_JUDGE',
  include_directories: student_include,
  link_with: [judge_main, judge_lib],
  dependencies: [dl_dep, doctest_dep, runtime_dep, threads_dep],
)

subdir('openmp')
if import('fs').exists('tests')  # an exported course has none
  subdir('tests')
endif
