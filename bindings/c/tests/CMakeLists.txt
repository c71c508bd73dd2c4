if(VMRP_MAX_PARAMS LESS 4)
  return()
endif()

add_tested_program(check_api)
add_tested_program(check_duel)
add_tested_program(check_edits)
add_tested_program(check_text)
target_compile_definitions(check_text PRIVATE PACKAGE_VERSION="${PROJECT_VERSION}")

if(VMRP_MAX_RESIDUALS GREATER_EQUAL 2 AND VMRP_MAX_LIMITS GREATER_EQUAL 1)
  add_tested_program(check_readings)
endif()

if(VMRP_METHOD STREQUAL "Adaptive")
  add_tested_program(check_model)
endif()

# Those of the capacities of this build, since a buffer of VMRP_SNAPSHOT_SIZE must hold them.
set(capacities ${VMRP_MAX_PARAMS}-${VMRP_MAX_RESIDUALS}-${VMRP_MAX_LIMITS})
foreach(release ${capacities} 0.2-${VMRP_METHOD}-${capacities})
  set(fixtures ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/${release})
  if(EXISTS ${fixtures}-exact.bin AND VMRP_POINTS_PER_PARAM EQUAL 3)
    list(APPEND releases "\"${fixtures}\"")
  endif()
endforeach()
if(releases)
  add_tested_program(check_fixtures)
  list(JOIN releases , releases)
  target_compile_definitions(check_fixtures PRIVATE FIXTURES=${releases})
endif()

# The peer has the default memory.
if(VMRP_POINTS_PER_PARAM EQUAL 3)
  add_program(exchange)
  add_test(NAME exchange COMMAND ${run_on_host} ${package} --package peer --
    exchange ${VMRP_METHOD} ${VMRP_MAX_RESIDUALS} ${VMRP_MAX_LIMITS}
    ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:exchange>)
endif()
