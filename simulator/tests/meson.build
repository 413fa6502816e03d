doctest_main_dep = declare_dependency(
  link_with: static_library(
    'doctest_main',
    'main.cpp',
    dependencies: doctest_dep,
    override_options: ['optimization=0'],
    build_by_default: false,
  ),
  dependencies: doctest_dep,
)

test(
  'simulator',
  executable(
    'simulator_tests',
    simulator_test_sources,
    dependencies: [simulator_dep, doctest_main_dep],
    override_options: ['optimization=0', 'unity=on', 'unity_size=100'],
    build_by_default: false,
  ),
  timeout: 300,
)
