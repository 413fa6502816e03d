hot_sources += files('claims.cpp', 'division.cpp', 'races/ordering.cpp', 'races/race_checker.cpp')

simulator_sources += files(
  'barriers.cpp',
  'bounds.cpp',
  'findings/array_names.cpp',
  'findings/launch_findings.cpp',
  'findings/stuck_phases.cpp',
  'misuse.cpp',
  'proxy_fence.cpp',
  'races/flights.cpp',
  'races/race_advice.cpp',
  'races/race_findings.cpp',
  'races/race_replay.cpp',
  'races/releases.cpp',
  'races/shadow.cpp',
  'races/undo_log.cpp',
  'registry.cpp',
  'sampled.cpp',
  'stops.cpp',
  'unwritten.cpp',
)
