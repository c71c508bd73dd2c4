# The library target `vmrp`, which another project gets by add_subdirectory.
cmake_minimum_required(VERSION 3.21)
project(vmrp C)

# Readings cost RAM and flash, so only the demos get room for them unasked.
if(PROJECT_IS_TOP_LEVEL)
  set(residuals 12)
  set(limits 2)
else()
  set(residuals 0)
  set(limits 0)
endif()

set(VMRP_MAX_PARAMS 8 CACHE STRING "The most parameters of a run")
set(VMRP_MAX_RESIDUALS ${residuals} CACHE STRING "The most residuals of an experiment")
set(VMRP_MAX_LIMITS ${limits} CACHE STRING "The most limits of an experiment")
set(VMRP_RUST_TARGET "" CACHE STRING "The Rust target; empty for the host")
set(VMRP_CARGO_OPTIONS "" CACHE STRING "Further options for the library's cargo build")
set(VMRP_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

set(cargo ${CMAKE_COMMAND} -E env VMRP_MAX_PARAMS=${VMRP_MAX_PARAMS}
  VMRP_MAX_RESIDUALS=${VMRP_MAX_RESIDUALS} VMRP_MAX_LIMITS=${VMRP_MAX_LIMITS} cargo --quiet)
set(package --manifest-path ${PROJECT_SOURCE_DIR}/Cargo.toml --target-dir ${VMRP_CARGO_DIR})
set(archive ${PROJECT_BINARY_DIR}/libvmrp_c.a)
set(sizes ${PROJECT_BINARY_DIR}/vmrp_sizes.h)

# It always runs, since only cargo knows what is out of date.
add_custom_target(vmrp_cargo
  COMMAND ${cargo} build ${package} --release
    "$<$<BOOL:${VMRP_RUST_TARGET}>:--target=${VMRP_RUST_TARGET}>" ${VMRP_CARGO_OPTIONS}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different
    ${VMRP_CARGO_DIR}/${VMRP_RUST_TARGET}/release/libvmrp_c.a ${archive}
  COMMAND ${cargo} run ${package} --example sizes -- ${sizes}.new
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${sizes}.new ${sizes}
  BYPRODUCTS ${archive} ${sizes}
  COMMAND_EXPAND_LISTS VERBATIM)

add_library(vmrp INTERFACE)
add_dependencies(vmrp vmrp_cargo)
target_include_directories(vmrp INTERFACE include ${PROJECT_BINARY_DIR})
target_link_libraries(vmrp INTERFACE ${archive})
# Or all of Rust's built-in routines would stay in the program.
target_link_options(vmrp INTERFACE $<IF:$<PLATFORM_ID:Darwin>,LINKER:-dead_strip,LINKER:--gc-sections>)

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_subdirectory(demo)
endif()
