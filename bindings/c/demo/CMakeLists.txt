set(CMAKE_C_STANDARD 99)
# A fused multiply-add would give the motor other bits than in Rust.
add_compile_options(-O2 -ffp-contract=off -Wall -Wextra -Wpedantic -Werror)
link_libraries(vmrp m)

# Takes a name, and any sources beside the one of that name.
function(add_program name)
  add_executable(${name} ${name}.c ${ARGN} ${STARTUP})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# Each is built if the capacities have room for it.
if(VMRP_MAX_PARAMS GREATER_EQUAL 3)
  if(VMRP_MAX_LIMITS GREATER_EQUAL 2)
    add_program(tune_motor motor.c sensor.c)
  endif()
  if(VMRP_MAX_RESIDUALS GREATER_EQUAL 8)
    add_program(fit_curve)
  endif()
  add_program(check_api)
  if(VMRP_MAX_RESIDUALS GREATER_EQUAL 2 AND VMRP_MAX_LIMITS GREATER_EQUAL 1)
    add_program(check_readings)
  endif()
endif()
