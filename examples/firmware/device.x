/* A chip's support crate names its interrupts here. This program uses none. */
