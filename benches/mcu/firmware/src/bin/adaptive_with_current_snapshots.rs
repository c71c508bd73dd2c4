//! The default method with `save` and `restore_current`.
#![no_std]
#![no_main]

use contenders::library::config;
use contenders::saving::Saving;

contenders::library_program!(Adaptive, config(), Saving::<false>::new);
