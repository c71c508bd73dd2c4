//! What every program holds, and so is not counted.
#![no_std]
#![no_main]

board::program!({});
