#![no_std]
#![no_main]

contenders::library_program!(Adaptive);
