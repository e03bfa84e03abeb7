# A user's project: it knows warpsift only as an installed package.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

find_package(warpsift REQUIRED)
foreach(property IN ITEMS INTERFACE_COMPILE_OPTIONS INTERFACE_COMPILE_DEFINITIONS INTERFACE_LINK_OPTIONS)
  get_target_property(forced warpsift::warpsift ${property})
  if(forced)
    message(FATAL_ERROR "warpsift forces ${forced} on its users")
  endif()
endforeach()

add_executable(user user.cpp)
target_link_libraries(user PRIVATE warpsift::warpsift)
