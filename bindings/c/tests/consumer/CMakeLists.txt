# A user's project, which .ci/c copies out of the checkout. It links vmrp beside another Rust
# archive and the C library's maths, from C and from C++.
cmake_minimum_required(VERSION 3.21)
project(consumer C)
enable_testing()

if(VMRP_SOURCE)
  add_subdirectory(${VMRP_SOURCE} vmrp)
  # The name that release 0.1 gave it.
  set(vmrp vmrp)
else()
  # As a project written for that release asks.
  find_package(vmrp 0.2 REQUIRED)
  set(vmrp vmrp::vmrp)
endif()

add_custom_command(OUTPUT libneighbour.a DEPENDS neighbour.rs
  COMMAND rustc --edition=2024 --crate-type=staticlib -O ${NEIGHBOUR_FLAGS}
    ${PROJECT_SOURCE_DIR}/neighbour.rs
  VERBATIM)
add_custom_target(neighbour DEPENDS libneighbour.a)
set(neighbour ${PROJECT_BINARY_DIR}/libneighbour.a)

function(add_consumer name)
  add_executable(${name} main.c ${STARTUP})
  add_dependencies(${name} neighbour)
  target_link_libraries(${name} PRIVATE ${ARGN} m)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_consumer(vmrp_first ${vmrp} ${neighbour})
add_consumer(vmrp_last ${neighbour} ${vmrp})

if(NOT CMAKE_CROSSCOMPILING)
  enable_language(CXX)
  add_executable(from_cpp main.cpp)
  target_link_libraries(from_cpp PRIVATE ${vmrp})
  add_test(NAME from_cpp COMMAND from_cpp)
endif()

# The demos of each release, as they were.
foreach(directory ${RELEASED_DEMOS})
  cmake_path(GET directory FILENAME release)
  add_executable(tune_motor_${release} ${directory}/tune_motor.c ${directory}/motor.c
    ${directory}/sensor.c)
  add_executable(fit_curve_${release} ${directory}/fit_curve.c)
  foreach(demo tune_motor_${release} fit_curve_${release})
    target_compile_options(${demo} PRIVATE -Wall -Wextra -Werror)
    target_link_libraries(${demo} PRIVATE ${vmrp} m)
    add_test(NAME ${demo} COMMAND ${demo})
  endforeach()
endforeach()

# .ci/c copies it from the README.
add_executable(readme readme.c ${STARTUP})
target_link_libraries(readme PRIVATE ${vmrp})
add_test(NAME readme COMMAND readme)
