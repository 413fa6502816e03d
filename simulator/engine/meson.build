simulator_sources += files('device.cpp', 'profiler.cpp', 'sharing.cpp')
