// Starts the chip, and gives QEMU the result of `main`. Use your chip's in its place.
#include <stdint.h>

enum { SEMIHOSTING_EXIT = 0x18, SUCCESS = 0x20026, FAILURE = 0x20023 };

extern char stack_top[], data_image[], data_start[], data_end[], bss_start[], bss_end[];
int main(void);

static _Noreturn void leave(uint32_t result) {
  register uint32_t call __asm__("r0") = SEMIHOSTING_EXIT, argument __asm__("r1") = result;
  for (;;) __asm__ volatile("bkpt 0xAB" : : "r"(call), "r"(argument));
}

_Noreturn void abort(void) { leave(FAILURE); }

static void reset(void) {
  const char *image = data_image;
  for (volatile char *byte = data_start; byte < data_end; byte++) *byte = *image++;
  for (volatile char *byte = bss_start; byte < bss_end; byte++) *byte = 0;
  leave(main() == 0 ? SUCCESS : FAILURE);
}

__attribute__((section(".vectors"))) const struct {
  void *stack;
  void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, abort, abort};
