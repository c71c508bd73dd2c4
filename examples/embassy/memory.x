/* The Cortex-M4F board that QEMU calls mps2-an386. */
MEMORY {
  FLASH   : ORIGIN = 0x00000000, LENGTH = 4M - 32K
  /* The last pages of the same flash, as many as checkpoints.rs needs. */
  STORAGE : ORIGIN = 4M - 32K,   LENGTH = 32K
  RAM     : ORIGIN = 0x20000000, LENGTH = 256K /* The checks hold several optimizers. */
}

/* A flash driver counts from the start of the flash. */
__storage_start = ORIGIN(STORAGE) - ORIGIN(FLASH);
__storage_end = __storage_start + LENGTH(STORAGE);
ASSERT(ORIGIN(STORAGE) >= ORIGIN(FLASH) + LENGTH(FLASH), "STORAGE overlaps the program");
ASSERT(__storage_start % __page_size == 0 && __storage_end % __page_size == 0,
  "STORAGE is not aligned to pages");
ASSERT(LENGTH(STORAGE) >= __pages_needed * __page_size, "STORAGE has too few pages");
