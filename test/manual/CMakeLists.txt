foreach(name IN ITEMS reference samples)
  add_test(NAME manual_${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(manual_${name} PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=" COST 50
    ENVIRONMENT "NVCC=$<$<BOOL:${WARPSIFT_HAS_CUDA}>:${CMAKE_CUDA_COMPILER}>;CCCL=${WARPSIFT_CCCL_INCLUDE_DIR}")
endforeach()
