MEMORY {
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 64K
  RAM   (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text* .rodata*) . = ALIGN(4); } > FLASH
  /* First, so that an overflow faults. */
  .stack (NOLOAD) : { . += 3584; stack_top = .; } > RAM
  .data : { data_start = .; *(.data*) data_end = .; } > RAM AT > FLASH
  .bss (NOLOAD) : { bss_start = .; *(.bss* COMMON) bss_end = .; } > RAM
  data_image = LOADADDR(.data);
  /* Nothing unwinds. */
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
