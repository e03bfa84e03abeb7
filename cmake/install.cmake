# Installs the headers and the files that find_package(warpsift) reads.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/warpsift")
# A program written against one release works with every later one.
write_basic_package_version_file("${PROJECT_BINARY_DIR}/warpsift-config-version.cmake"
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(DIRECTORY include/warpsift DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}" COMPONENT library)
install(TARGETS warpsift EXPORT warpsift-targets)
install(EXPORT warpsift-targets NAMESPACE warpsift:: DESTINATION "${package_dir}" COMPONENT library)
install(FILES cmake/warpsift-config.cmake cmake/warpsift-dependencies.cmake
  "${PROJECT_BINARY_DIR}/warpsift-config-version.cmake" DESTINATION "${package_dir}" COMPONENT library)
install(FILES README.md TYPE DOC COMPONENT library)
install(DIRECTORY docs examples TYPE DOC COMPONENT library PATTERN __pycache__ EXCLUDE)  # the manual links to them

if(PROJECT_IS_TOP_LEVEL)  # cpack packs what cmake --install would install
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME "warpsift-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
