#![no_std]
#![no_main]

contenders::library_program!(vmrp::method::FixedMetric, contenders::BUDGET);
