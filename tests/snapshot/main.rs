//! Saving and restoring, for every method and float width.

/// Defines a test from a function that is generic over the float `T` and the method `M`.
macro_rules! for_every_kind {
    ($($(#[$attribute:meta])* fn $name:ident<T, M>() $body:block)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            use vmrp::method::*;
            use crate::kind::{Kind, Real};

            fn check<T: Real, M: Kind>() {
                println!("{}", crate::kind::name::<T, M>());
                $body
            }
            fn check_methods<T: Real>() {
                check::<T, Adaptive>();
                check::<T, OnePlusOneEs>();
                check::<T, RandomPursuit>();
                check::<T, FixedMetric>();
                check::<T, VariableMetric>();
            }
            check_methods::<f32>();
            check_methods::<f64>();
        }
    )*};
}

/// Likewise for the default method, with `R` residuals and `L` limits.
macro_rules! for_all_readings {
    ($($(#[$attribute:meta])* fn $name:ident<T, R, L>() $body:block)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            fn check<T: crate::kind::Real, const R: usize, const L: usize>() {
                println!("{}", crate::readings::name::<T, R, L>());
                $body
            }
            check::<f32, 3, 2>();
            check::<f64, 3, 0>();
            check::<f64, 0, 2>();
        }
    )*};
}

mod carry_over;
mod continuation;
mod damage;
mod documented;
mod fixtures;
mod forged;
mod job;
mod kind;
mod layout;
mod migration;
mod mismatch;
mod readings;
mod record;
mod seal;
mod upgrade;
