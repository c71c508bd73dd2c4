//! The default method with `save` and `restore`.
#![no_std]
#![no_main]

use contenders::library::config;
use contenders::saving::Saving;

contenders::library_program!(Adaptive, config(), Saving::<true>::new);
