/* The Cortex-M4F board that QEMU calls mps2-an386. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 4M
  RAM   : ORIGIN = 0x20000000, LENGTH = 64K
}
