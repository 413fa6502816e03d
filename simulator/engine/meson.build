simulator_sources += files('device.cpp')
