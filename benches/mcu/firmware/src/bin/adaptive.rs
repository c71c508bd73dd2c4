#![no_std]
#![no_main]

contenders::library_program!(vmrp::method::Adaptive, contenders::SLOW_BUDGET);
