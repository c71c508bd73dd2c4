//! The plain types that the user and every layer exchange.

/// Enums whose variants each have a message, for `Display` and for their docs.
macro_rules! described {
    ($($(#[$meta:meta])* pub enum $name:ident $(: $marker:path)? {$(
        $(#[$doc:meta])* $variant:ident $({ $($field:ident: $type:ty),+ })? = $message:literal,
    )*})*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum $name {$(
            $(#[$doc])*
            #[doc = concat!("\n\nIts message: “", $message, "”.")]
            $variant $({ $(#[doc = described!(@doc $field)] $field: $type),+ })?,
        )*}

        $(impl $marker for $name {})?
        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let mut show = |message: core::fmt::Arguments<'_>| match message.as_str() {
                    Some(text) => f.pad(text),
                    None => f.write_fmt(message),
                };
                match self {
                    $(Self::$variant $({ $($field),+ })? => show(format_args!($message)),)*
                }
            }
        }
    )*};
    (@doc index) => { "Its position among those of its kind, from 0." };
    (@doc problem) => { "What is wrong with it." };
}

pub mod config;
pub mod error;
pub mod param;
pub mod query;
pub mod report;
pub mod settings;
pub mod solution;
pub mod status;
