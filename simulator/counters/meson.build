hot_sources += files('access_cost.cpp', 'counter.cpp')
