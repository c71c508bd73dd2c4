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

mod continuation;
mod damage;
mod documented;
mod fixtures;
mod forged;
mod job;
mod kind;
mod layout;
mod mismatch;
mod seal;
mod upgrade;
