//! Restores or carries over any bytes that have a right checksum, and makes more calls.

#![no_main]

libfuzzer_sys::fuzz_target!(|scenario: vmrp_fuzz::ForgedScenario| scenario.play());
