# How the project's own programs are built. None of this reaches users of warpsift::warpsift.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_CXX_STANDARD 17 CACHE STRING "The C++ standard")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_STANDARD ${CMAKE_CXX_STANDARD})

set(WARPSIFT_HAS_CUDA OFF)
if(WARPSIFT_CUDA)
  if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX} AND WARPSIFT_NVCC)
    set(CMAKE_CUDA_COMPILER "${WARPSIFT_NVCC}" CACHE FILEPATH "The CUDA compiler")
  endif()
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    # Machine code for Hopper; the driver compiles the PTX for every other GPU from Turing on.
    set(CMAKE_CUDA_ARCHITECTURES "75-virtual;90-real" CACHE STRING "The GPUs to build for")
  endif()
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    enable_language(CUDA)
    if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
      set(WARPSIFT_HAS_CUDA ON)
    endif()
  endif()
endif()
if(NOT WARPSIFT_HAS_CUDA)
  message(STATUS "warpsift: building for the CPU only (no CUDA 13 or later, or WARPSIFT_CUDA is off)")
endif()

find_package(OpenMP REQUIRED COMPONENTS CXX)
if(NOT TARGET warpsift::io)
  message(FATAL_ERROR "warpsift's programs need zlib and zstd. scripts/setup installs them.")
endif()

add_library(warpsift_program INTERFACE)
target_link_libraries(warpsift_program INTERFACE warpsift::io OpenMP::OpenMP_CXX)
target_compile_options(warpsift_program INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-Wshadow>")
# Without CUDA's headers on its path, Thrust compiles only with a CPU as its "device".
target_compile_definitions(warpsift_program INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP>)
if(WARPSIFT_WERROR)
  target_compile_options(warpsift_program INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-Werror>" "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings;-Xcompiler=-Werror>")
endif()

function(warpsift_add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE warpsift_program)
endfunction()

# Writes a source file in the build folder that includes the others, so that CCCL is parsed once for all of them.
function(warpsift_join_sources joined)
  list(TRANSFORM ARGN REPLACE ".+" "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0\"\n" OUTPUT_VARIABLE lines)
  list(JOIN lines "" content)
  file(CONFIGURE OUTPUT "${joined}" CONTENT "${content}")
endfunction()
