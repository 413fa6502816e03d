# Everything, for a machine with old compilers and no root: see docs/installing.md.
name: warplab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pip
  - gcc=12
  - gxx=12
  - binutils
  - diffutils
  - cuda-version=13
  - cuda-nvcc
  - cuda-cudart-static
  - cuda-cccl
  - meson>=1.2
  - ninja
  - pkg-config
  - doctest
  - nlohmann_json
  - eigen
  - bubblewrap
  - libseccomp
