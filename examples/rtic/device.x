/* cortex-m-rt includes this file. RTIC defines the only interrupt in src/pac.rs. */
