simulator_sources += files('finding.cpp', 'report.cpp')
