find_package(benchmark REQUIRED)
find_library(WARPSIFT_EDLIB NAMES libedlib.a edlib REQUIRED)

warpsift_add_program(host_benchmarks support/main.cpp search/host.cpp)
target_link_libraries(host_benchmarks PRIVATE benchmark::benchmark "${WARPSIFT_EDLIB}")

if(WARPSIFT_HAS_CUDA)
  warpsift_add_program(device_benchmarks support/main.cpp search/device.cu)
  target_link_libraries(device_benchmarks PRIVATE benchmark::benchmark)
  target_compile_options(device_benchmarks PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${OpenMP_CXX_FLAGS}>")
endif()
