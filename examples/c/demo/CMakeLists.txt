set(CMAKE_C_STANDARD 99)
# A fused multiply-add would give the motor other bits than in Rust.
add_compile_options(-O2 -ffp-contract=off -Wall -Wextra -Wpedantic -Werror)
link_libraries(vmrp m)

add_executable(tune_motor tune_motor.c motor.c ${STARTUP})
add_executable(check_api check_api.c ${STARTUP})
add_test(NAME tune_motor COMMAND tune_motor)
add_test(NAME check_api COMMAND check_api)
