#![no_std]
#![no_main]

contenders::saving_program!(vmrp::method::Adaptive, restore_current);
