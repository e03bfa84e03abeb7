find_package(benchmark REQUIRED)
find_library(WARPSIFT_EDLIB NAMES libedlib.a edlib REQUIRED)

set(algorithms search histogram sum widening_add divide)
list(TRANSFORM algorithms APPEND /host.cpp OUTPUT_VARIABLE host_sources)
list(TRANSFORM algorithms APPEND /device.cu OUTPUT_VARIABLE device_sources)

warpsift_add_program(host_benchmarks support/main.cpp ${host_sources})
target_link_libraries(host_benchmarks PRIVATE benchmark::benchmark "${WARPSIFT_EDLIB}")

if(WARPSIFT_HAS_CUDA)
  warpsift_add_program(device_benchmarks support/main.cpp crossover.cu ${device_sources})
  target_link_libraries(device_benchmarks PRIVATE benchmark::benchmark)
  target_compile_options(device_benchmarks PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${OpenMP_CXX_FLAGS}>")
endif()
