# The library target `vmrp::vmrp`, which another project gets by add_subdirectory or find_package.
cmake_minimum_required(VERSION 3.21)
project(vmrp VERSION 0.2.0 LANGUAGES C)

set(VMRP_METHOD Adaptive CACHE STRING "Adaptive, or Lean for one number in less time and room")
set_property(CACHE VMRP_METHOD PROPERTY STRINGS Adaptive Lean)

# Readings cost RAM and flash, so only the demos get room for them unasked.
if(PROJECT_IS_TOP_LEVEL AND VMRP_METHOD STREQUAL "Adaptive")
  set(residuals 12)
  set(limits 2)
else()
  set(residuals 0)
  set(limits 0)
endif()

set(VMRP_MAX_PARAMS 8 CACHE STRING "The most parameters of a run")
set(VMRP_MAX_RESIDUALS ${residuals} CACHE STRING "The most residuals of an experiment")
set(VMRP_MAX_LIMITS ${limits} CACHE STRING "The most limits of an experiment")
set(VMRP_POINTS_PER_PARAM 3 CACHE STRING "The points that Adaptive remembers for each parameter")
set(VMRP_RUST_TARGET "" CACHE STRING "The Rust target; empty for the host")
set(VMRP_CARGO_OPTIONS "" CACHE STRING "Further options for the library's cargo build")
set(VMRP_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
option(VMRP_BUILD_TESTS "Build the demos and the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/cargo.cmake)

add_library(vmrp ${object})
add_library(vmrp::vmrp ALIAS vmrp)
add_dependencies(vmrp vmrp_cargo)
set_target_properties(vmrp PROPERTIES LINKER_LANGUAGE C VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(vmrp INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}>)
# Or the calls that a program never makes would stay in it.
target_link_options(vmrp INTERFACE $<IF:$<PLATFORM_ID:Darwin>,LINKER:-dead_strip,LINKER:--gc-sections>)

include(cmake/install.cmake)

if(VMRP_BUILD_TESTS)
  enable_testing()
  include(cmake/programs.cmake)
  add_subdirectory(demo)
  add_subdirectory(tests)
endif()
