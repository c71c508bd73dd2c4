if(VMRP_MAX_PARAMS LESS 4)
  return()
endif()

add_tested_program(check_api)
add_tested_program(check_edits)
add_tested_program(check_text)
target_compile_definitions(check_text PRIVATE PACKAGE_VERSION="${PROJECT_VERSION}")

if(VMRP_MAX_RESIDUALS GREATER_EQUAL 2 AND VMRP_MAX_LIMITS GREATER_EQUAL 1)
  add_tested_program(check_readings)
endif()

if(VMRP_METHOD STREQUAL "Adaptive")
  add_tested_program(check_model)
endif()

set(fixtures
  ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/${VMRP_MAX_PARAMS}-${VMRP_MAX_RESIDUALS}-${VMRP_MAX_LIMITS})
if(EXISTS ${fixtures}-exact.bin)
  add_tested_program(check_fixtures)
  target_compile_definitions(check_fixtures PRIVATE FIXTURES="${fixtures}")
endif()

# The peer has the default memory.
if(VMRP_POINTS_PER_PARAM EQUAL 3)
  add_program(exchange)
  add_test(NAME exchange COMMAND cargo run --quiet ${package} --package peer --
    exchange ${VMRP_METHOD} ${VMRP_MAX_RESIDUALS} ${VMRP_MAX_LIMITS}
    ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:exchange>)
endif()
