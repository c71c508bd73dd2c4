# A toolchain file for the Cortex-M4F board that QEMU calls mps2-an386. It prints by semihosting.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16")
set(CMAKE_EXE_LINKER_FLAGS_INIT
  "--specs=rdimon.specs -Wl,--section-start=.vectors=0,--undefined=vectors,-z,noexecstack")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-system-arm -M mps2-an386 -display none -serial none
  -monitor none -semihosting-config enable=on,target=native -kernel)

set(STARTUP ${CMAKE_CURRENT_LIST_DIR}/startup.c)
