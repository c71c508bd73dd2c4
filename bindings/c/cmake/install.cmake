# Installs the library, its headers, and what find_package(vmrp) reads.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vmrp)

install(TARGETS vmrp EXPORT vmrp INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/vmrp.h ${sizes} TYPE INCLUDE)
install(EXPORT vmrp NAMESPACE vmrp:: FILE vmrpConfig.cmake DESTINATION ${package_dir})
# A program written for an earlier release compiles against this one.
write_basic_package_version_file(vmrpConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/vmrpConfigVersion.cmake DESTINATION ${package_dir})
