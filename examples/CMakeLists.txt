find_package(CLI11 2 REQUIRED)

warpsift_join_sources(commands.cpp cli/main.cpp cli/search.cpp cli/grep.cpp cli/count.cpp cli/composition.cpp)
warpsift_join_sources(services.cpp cli/job.cpp cli/open_stream.cpp cli/byte_counter.cpp cli/line_matcher.cpp
  cli/symbols.cpp)
warpsift_add_program(warpsift_cli commands.cpp services.cpp)
target_sources(warpsift_cli PRIVATE $<IF:$<BOOL:${WARPSIFT_HAS_CUDA}>,cli/gpu.cu,cli/no_gpu.cpp>)
target_link_libraries(warpsift_cli PRIVATE CLI11::CLI11)
set_target_properties(warpsift_cli PROPERTIES OUTPUT_NAME warpsift)
if(WARPSIFT_INSTALL)
  install(TARGETS warpsift_cli COMPONENT command)
endif()

# Without CUDA the examples are built as C++, where thrust::device is the CPU.
foreach(name IN ITEMS search histogram sum widening_add divide bigint)
  if(NOT WARPSIFT_HAS_CUDA)
    set_source_files_properties(${name}.cu PROPERTIES LANGUAGE CXX)
  endif()
  warpsift_add_program(example_${name} ${name}.cu)
endforeach()
