#![no_std]
#![no_main]

contenders::library_program!(vmrp::method::RandomPursuit, contenders::BUDGET);
