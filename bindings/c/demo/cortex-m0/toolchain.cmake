# The Cortex-M0 board that QEMU calls microbit.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m0 -mthumb")
set(CMAKE_EXE_LINKER_FLAGS_INIT "--specs=nano.specs --specs=nosys.specs -Wl,-z,noexecstack")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-system-arm -M microbit -display none -serial none
  -monitor none -semihosting-config enable=on,target=native -kernel)
