# Finds what the headers need, both in this build and for users of the installed package.

# CCCL is taken as an include path only. Its own CMake targets would choose Thrust's systems for the user.
function(warpsift_define_cccl_target)
  if(TARGET warpsift::cccl)
    return()
  endif()
  if(TARGET CCCL::CCCL)  # the user has chosen one
    add_library(warpsift::cccl INTERFACE IMPORTED GLOBAL)
    target_link_libraries(warpsift::cccl INTERFACE CCCL::CCCL)
    return()
  endif()

  find_program(WARPSIFT_NVCC nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
  mark_as_advanced(WARPSIFT_NVCC)
  set(roots ${CCCL_ROOT} $ENV{CCCL_ROOT})
  foreach(compiler IN ITEMS ${CMAKE_CUDA_COMPILER} ${WARPSIFT_NVCC})
    get_filename_component(compiler "${compiler}" REALPATH)
    get_filename_component(toolkit "${compiler}/../.." ABSOLUTE)
    list(APPEND roots "${toolkit}")
  endforeach()
  find_path(WARPSIFT_CCCL_INCLUDE_DIR thrust/version.h HINTS ${roots} PATH_SUFFIXES include/cccl include cccl
    DOC "The folder that holds CCCL's thrust/, cub/ and cuda/")

  set(version 0)
  if(WARPSIFT_CCCL_INCLUDE_DIR)
    file(STRINGS "${WARPSIFT_CCCL_INCLUDE_DIR}/thrust/version.h" line REGEX "^#define THRUST_VERSION ")
    string(REGEX MATCH "[0-9]+" version "${line}")
  endif()
  if(version LESS 300000)
    unset(WARPSIFT_CCCL_INCLUDE_DIR CACHE)
    set(warpsift_CCCL_PROBLEM "warpsift needs CCCL 3.0 or later, which comes with CUDA 13. Without that toolkit, \
run warpsift's scripts/setup and pass -DCCCL_ROOT=<the folder that it prints>." PARENT_SCOPE)
    return()
  endif()
  add_library(warpsift::cccl INTERFACE IMPORTED GLOBAL)
  target_include_directories(warpsift::cccl INTERFACE "${WARPSIFT_CCCL_INCLUDE_DIR}")
endfunction()

# warpsift::io exists only where zlib and zstd do.
function(warpsift_define_io_target)
  if(TARGET warpsift::io)
    return()
  endif()
  find_package(ZLIB QUIET)
  find_path(WARPSIFT_ZSTD_INCLUDE_DIR zstd.h)
  find_library(WARPSIFT_ZSTD_LIBRARY zstd)
  mark_as_advanced(WARPSIFT_ZSTD_INCLUDE_DIR WARPSIFT_ZSTD_LIBRARY)
  if(ZLIB_FOUND AND WARPSIFT_ZSTD_INCLUDE_DIR AND WARPSIFT_ZSTD_LIBRARY)
    add_library(warpsift::io INTERFACE IMPORTED GLOBAL)
    target_include_directories(warpsift::io INTERFACE ${ZLIB_INCLUDE_DIRS} "${WARPSIFT_ZSTD_INCLUDE_DIR}")
    target_link_libraries(warpsift::io INTERFACE warpsift::warpsift ${ZLIB_LIBRARIES} "${WARPSIFT_ZSTD_LIBRARY}")
  endif()
endfunction()

warpsift_define_cccl_target()
find_package(Threads REQUIRED)
