# Each way into a user's project, each with another compiler, standard, GPU and CCCL.
set(WARPSIFT_NEWEST_CCCL "" CACHE PATH "A second CCCL to check the headers against")
find_program(WARPSIFT_CLANG NAMES clang++-19 clang++)

function(add_route route compiler standard architecture cccl)
  add_test(NAME adopt_${route} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/adopt" ${route} "${PROJECT_BINARY_DIR}"
    "${compiler}" ${standard} "${cccl}" "$<$<BOOL:${WARPSIFT_HAS_CUDA}>:${CMAKE_CUDA_COMPILER}>" ${architecture})
  set_tests_properties(adopt_${route} PROPERTIES SKIP_RETURN_CODE ${skipped} COST 100)
endfunction()

if(WARPSIFT_INSTALL AND TARGET warpsift_cli)
  add_route(package "${CMAKE_CXX_COMPILER}" 17 75 "${WARPSIFT_CCCL_INCLUDE_DIR}")
endif()
add_route(git "${WARPSIFT_CLANG}" 17 120 "${WARPSIFT_CCCL_INCLUDE_DIR}")
add_route(path "${CMAKE_CXX_COMPILER}" 20 86 "${WARPSIFT_NEWEST_CCCL}")
