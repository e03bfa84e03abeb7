find_package(benchmark REQUIRED)
find_library(WARPSIFT_GMP NAMES libgmp.a gmp REQUIRED)
find_library(WARPSIFT_EDLIB NAMES libedlib.a edlib REQUIRED)

set_source_files_properties(support/main.cpp PROPERTIES COMPILE_DEFINITIONS
  "WARPSIFT_COMPILER=\"${CMAKE_CXX_COMPILER_ID} C++ ${CMAKE_CXX_COMPILER_VERSION}\";WARPSIFT_CUDA_VERSION=\"${CMAKE_CUDA_COMPILER_VERSION}\"")

warpsift_join_sources(host_search.cpp search/host.cpp search/command.cpp)
warpsift_join_sources(host_others.cpp ceiling/host.cpp histogram/host.cpp sum/host.cpp widening_add/host.cpp divide/host.cpp
  bigint/host.cpp)
warpsift_add_program(host_benchmarks support/main.cpp host_search.cpp host_others.cpp)
target_link_libraries(host_benchmarks PRIVATE benchmark::benchmark "${WARPSIFT_EDLIB}" "${WARPSIFT_GMP}")

if(WARPSIFT_HAS_CUDA)
  warpsift_join_sources(device_others.cu ceiling/device.cu histogram/device.cu sum/device.cu widening_add/device.cu
    divide/device.cu bigint/device.cu crossover.cu)
  warpsift_add_program(device_benchmarks support/main.cpp search/device.cu device_others.cu)
  target_link_libraries(device_benchmarks PRIVATE benchmark::benchmark "${WARPSIFT_GMP}")
  target_compile_options(device_benchmarks PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${OpenMP_CXX_FLAGS}>")
endif()
