# Each is built if the capacities have room for it.
if(VMRP_MAX_PARAMS GREATER_EQUAL 3 AND VMRP_MAX_LIMITS GREATER_EQUAL 2)
  add_tested_program(tune_motor motor.c sensor.c)
endif()
if(VMRP_MAX_PARAMS GREATER_EQUAL 3 AND VMRP_MAX_RESIDUALS GREATER_EQUAL 8)
  add_tested_program(fit_curve)
endif()
