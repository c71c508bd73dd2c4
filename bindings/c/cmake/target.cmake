# Sets `host_target` and `rust_target`, and `archive` to the name that rustc gives the library.
function(ask_rustc answer)
  execute_process(COMMAND rustc ${ARGN} WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${answer} ${output} PARENT_SCOPE)
endfunction()

function(ask_c_compiler_for_target answer)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(probe ${PROJECT_BINARY_DIR}/target-probe)
  # A project may name its core by add_compile_options.
  get_directory_property(options COMPILE_OPTIONS)
  list(FILTER options INCLUDE REGEX "^(-m|--target=)[^$>]*$")
  try_compile(is_compiled ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/target.c
    COMPILE_DEFINITIONS ${options} COPY_FILE ${probe})
  set(${answer} "" PARENT_SCOPE)
  if(is_compiled)
    file(STRINGS ${probe} text REGEX "rust-target")
    if(text MATCHES "rust-target\\[([^]]+)]")
      set(${answer} ${CMAKE_MATCH_1} PARENT_SCOPE)
    endif()
  endif()
endfunction()

ask_rustc(host_target --print host-tuple)
set(rust_target ${VMRP_RUST_TARGET})
if(NOT rust_target)
  ask_c_compiler_for_target(rust_target)
endif()
if(NOT rust_target)
  if(CMAKE_CROSSCOMPILING AND NOT "${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}" STREQUAL
      "${CMAKE_HOST_SYSTEM_NAME} ${CMAKE_HOST_SYSTEM_PROCESSOR}")
    message(FATAL_ERROR "vmrp cannot tell the Rust target of this cross build from its C flags. "
      "Set VMRP_RUST_TARGET to one from `rustc --print target-list`, with your float ABI.")
  endif()
  set(rust_target ${host_target})
endif()
message(STATUS "vmrp: building for ${rust_target}")

ask_rustc(archive --print file-names --crate-name vmrp_c --crate-type staticlib --edition 2024
  --target ${rust_target} ${PROJECT_SOURCE_DIR}/src/lib.rs)
