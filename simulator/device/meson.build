simulator_sources += files('device_model.cpp', 'occupancy.cpp', 'vectorise.cpp')
simulator_sources += custom_target(
  input: ['device_rows.py', 'devices.toml'],
  output: 'device_rows.inc',
  command: [import('python').find_installation(), '@INPUT@'],
  capture: true,
)
