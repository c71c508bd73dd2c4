# Firmware for a Cortex-M0 with 64 KB of flash and 16 KB of RAM. It is a project of its own, to copy:
#   cmake -B build --toolchain toolchain.cmake -DCMAKE_BUILD_TYPE=MinSizeRel
#   cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.21)
project(firmware C)

set(VMRP_SOURCE ${PROJECT_SOURCE_DIR}/../.. CACHE PATH "bindings/c in a clone of vmrp")
add_subdirectory(${VMRP_SOURCE} vmrp)

add_link_options(-nostartfiles -T${PROJECT_SOURCE_DIR}/chip.ld LINKER:--gc-sections)
add_executable(firmware main.c startup.c subtract.c)
target_link_libraries(firmware PRIVATE vmrp::vmrp)
target_link_options(firmware PRIVATE LINKER:--print-memory-usage)

# What the flash holds without the library.
add_executable(empty empty.c startup.c)

enable_testing()
add_test(NAME firmware COMMAND firmware)
