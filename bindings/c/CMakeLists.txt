# The library target `vmrp::vmrp`, which another project gets by add_subdirectory or find_package.
cmake_minimum_required(VERSION 3.21)
project(vmrp VERSION 0.3.0 LANGUAGES C)

set(VMRP_METHOD Adaptive CACHE STRING "Adaptive, or Lean for one number in less time and room")
set_property(CACHE VMRP_METHOD PROPERTY STRINGS Adaptive Lean)

set(VMRP_RUST_TARGET "" CACHE STRING "The Rust target; empty for that of the C compiler")
include(cmake/target.cmake)

# A bare chip's defaults fit 16 KB of RAM, with the stack and a snapshot. Elsewhere, readings still
# cost RAM and time, so only the demos get room for them unasked.
set(params 8)
set(residuals 0)
set(limits 0)
if(VMRP_METHOD STREQUAL "Adaptive" AND rust_target MATCHES "-none(-|$)")
  set(params 4)
  if(NOT DEFINED VMRP_MAX_PARAMS)
    message(WARNING "VMRP_MAX_PARAMS is not set, and is ${params} on a bare chip. Set it to 8 to open "
      "runs that release 0.1 or 0.2 saved with its default.")
  endif()
elseif(VMRP_METHOD STREQUAL "Adaptive" AND PROJECT_IS_TOP_LEVEL)
  set(residuals 12)
  set(limits 2)
endif()

set(VMRP_MAX_PARAMS ${params} CACHE STRING "The most parameters of a run")
set(VMRP_MAX_RESIDUALS ${residuals} CACHE STRING "The most residuals of an experiment")
set(VMRP_MAX_LIMITS ${limits} CACHE STRING "The most limits of an experiment")
set(VMRP_POINTS_PER_PARAM 3 CACHE STRING "The points that Adaptive remembers for each parameter")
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
  if(UNIX)
    add_executable(time_calls tools/time_calls.c)
    target_link_libraries(time_calls PRIVATE vmrp::vmrp)
  endif()
endif()
