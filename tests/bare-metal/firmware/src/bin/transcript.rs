//! Prints what every method does on every job.
#![no_std]
#![no_main]

board::program!(workloads::check_all(&mut workloads::Transcript(board::Console)));
