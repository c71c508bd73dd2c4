//! Any configuration, and any sequence of calls and values.

#![no_main]

libfuzzer_sys::fuzz_target!(|scenario: vmrp_fuzz::Scenario| scenario.play());
