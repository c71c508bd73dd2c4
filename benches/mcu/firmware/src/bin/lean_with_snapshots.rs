#![no_std]
#![no_main]

contenders::saving_program!(vmrp::method::Lean, restore);
