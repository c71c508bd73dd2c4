/* A small chip, played by the Cortex-M4F board that QEMU calls mps2-an386. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 64K
  RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}

/* The initial values of statics come last in flash. */
ASSERT(__sidata + (__edata - __sdata) + 16K <= ORIGIN(FLASH) + LENGTH(FLASH),
  "less than 16 KB of flash is left for an application");
