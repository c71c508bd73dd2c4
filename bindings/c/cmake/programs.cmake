# How the demos and the tests are built. Takes a name, and any sources beside the one of that name.
function(add_program name)
  add_executable(${name} ${name}.c ${ARGN} ${STARTUP})
  set_target_properties(${name} PROPERTIES C_STANDARD 99)
  # A fused multiply-add would give the simulations other bits than in Rust.
  target_compile_options(${name} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Werror)
  target_link_libraries(${name} PRIVATE vmrp::vmrp m)
endfunction()

function(add_tested_program name)
  add_program(${ARGV})
  add_test(NAME ${name} COMMAND ${name})
endfunction()
