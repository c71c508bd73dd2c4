#![no_std]
#![no_main]

contenders::library_program!(vmrp::method::Adaptive<7>, contenders::SLOW_BUDGET);
