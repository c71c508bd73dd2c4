// Starts newlib on the Cortex-M4F board that QEMU calls mps2-an386. Use your chip's in its place.
#include <stdint.h>

#define CPACR (*(volatile uint32_t *)0xE000ED88)
#define FPU_ON (0xFu << 20)
#define STACK_TOP 0x20010000

void _start(void);

static void reset(void) {
  CPACR |= FPU_ON;
  __asm__ volatile("dsb\nisb");
  _start();
}

__attribute__((section(".vectors"))) const struct {
  uintptr_t stack;
  void (*reset)(void);
} vectors = {STACK_TOP, reset};
