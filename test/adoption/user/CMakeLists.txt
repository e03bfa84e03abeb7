# A user's project. It knows warpsift only as an installed package or as a git repository.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

if(WARPSIFT_URL)
  include(FetchContent)
  FetchContent_Declare(warpsift GIT_REPOSITORY ${WARPSIFT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(warpsift)
else()
  find_package(warpsift 0.1 REQUIRED)
endif()

foreach(property IN ITEMS INTERFACE_COMPILE_OPTIONS INTERFACE_COMPILE_DEFINITIONS INTERFACE_LINK_OPTIONS)
  get_target_property(forced warpsift::warpsift ${property})
  if(forced)
    message(FATAL_ERROR "warpsift forces ${forced} on its users")
  endif()
endforeach()

add_executable(app plain.cpp)
target_link_libraries(app PRIVATE warpsift::warpsift)

if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
  add_executable(cuda cuda.cu)
  target_link_libraries(cuda PRIVATE warpsift::warpsift)
endif()
