//! Declares a type once, for its fields, its zero and its layout in a snapshot.

/// The fields stand in groups:
///
/// - `lasting`: every later release opens them. `docs/snapshot-format.md` lists them in this order.
/// - `work`: a later release may drop them, and then finds them zero.
/// - `fields`: they go where the struct's owner puts it, or are structs with groups of their own.
/// - `scratch`: they are made anew before each use, and are not stored.
///
/// The order is also that in memory. Small fields come first, where short instructions reach them.
macro_rules! stored {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident $(<$float:ident $(, const $size:ident)* $(; $($part:ident),+)?>)? {$(
            $group:ident {
                $($(#[$doc:meta])* $shown:vis $field:ident: $type:tt $(<$($argument:tt),*>)?,)*
            }
        )*}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        #[repr(C)]
        #[allow(unused_parens, reason = "they make a type one token")]
        $visibility struct $name $(<$float $(, const $size: usize)* $($(, $part)+)?>)? {
            $($($(#[$doc])* $shown $field: $type $(<$($argument),*>)?,)*)*
        }

        #[allow(unused_parens)]
        const _: () = {
            use $crate::snapshot::{Empty, Reader, Stored, Writer};

            impl $(<$float: Float $(, const $size: usize)* $($(, $part: Stored)+)?>)? Empty
                for $name $(<$float $(, $size)* $($(, $part)+)?>)?
            {
                const EMPTY: Self = Self { $($($field: Empty::EMPTY,)*)* };
            }

            #[allow(unused_variables, reason = "a struct may be all scratch")]
            impl $(<$float: Float $(, const $size: usize)* $($(, $part: Stored)+)?>)? Stored
                for $name $(<$float $(, $size)* $($(, $part)+)?>)?
            {
                const SIZE: usize =
                    0 $($(+ stored!(@size $group, $type $(<$($argument),*>)?))*)*;

                fn write(&self, to: &mut Writer<'_>) {$(
                    stored!(@$group, to, write, $(&self.$field, $type $(<$($argument),*>)?, $type;)*);
                )*}

                fn read(&mut self, from: &mut Reader<'_>) {$(
                    stored!(@$group, from, read, $(&mut self.$field, $type $(<$($argument),*>)?, $type;)*);
                )*}
            }
        };
    };

    (@size scratch, $type:ty) => { 0 };
    (@size $group:ident, $type:ty) => { <$type>::SIZE };

    (@scratch, $($rest:tt)*) => {};
    (@lasting, $at:ident, $($rest:tt)*) => { $at.enter(false); stored!(@fields, $at, $($rest)*) };
    (@work, $at:ident, $($rest:tt)*) => { $at.enter(true); stored!(@fields, $at, $($rest)*) };
    (@fields, $at:ident, $call:ident, $($field:expr, $type:ty, $form:tt;)*) => {
        let mut batch = const { $crate::snapshot::Batch::of(&[$(<$type>::SCALAR_SIZE),*]) };
        $(if !$at.batch(&mut batch, $field) { stored!(@one $at, $call, $field, $form) })*
    };

    (@one $at:ident, $call:ident, $field:expr, [[T; N]; $rows:tt]) => { $at.matrix($field) };
    (@one $at:ident, $call:ident, $field:expr, [$item:tt; $size:ident]) => {
        if $size > 0 { $at.items($crate::snapshot::Extent::$size, $field) }
    };
    (@one $at:ident, $call:ident, $field:expr, $form:tt) => { Stored::$call($field, $at) };
}

/// Stores each type as the low bytes of a `u64`.
macro_rules! scalars {
    ($($type:ty = $empty:expr, $encode:expr, $decode:expr;)*) => {$(
        impl $crate::snapshot::Empty for $type {
            const EMPTY: Self = $empty;
        }

        impl $crate::snapshot::Stored for $type {
            const SIZE: usize = size_of::<Self>();
            const SCALAR_SIZE: usize = Self::SIZE;

            fn bits(&self) -> u64 { $encode(*self) as u64 }
            fn set_bits(&mut self, bits: u64) { *self = $decode(bits as _) }
        }
    )*};
}

/// Stores an enum as one byte. Its variants are listed in the order of their declaration.
macro_rules! stored_enum {
    ($name:ident: $first:ident $(, $variant:ident)*) => {
        scalars!($name = $name::$first, |own| own, |bits: u32| match bits {
            $(bits if bits == $name::$variant as u32 => $name::$variant,)*
            _ => $name::$first,
        };);
    };
}

/// Methods that return the private field of their name, by value or by reference.
macro_rules! getters {
    () => {};
    ($(#[$doc:meta])* $field:ident: &$type:ty $(, $($rest:tt)*)?) => {
        $(#[$doc])* #[must_use] pub const fn $field(&self) -> &$type { &self.$field }
        getters! { $($($rest)*)? }
    };
    ($(#[$doc:meta])* $field:ident: $type:ty $(, $($rest:tt)*)?) => {
        $(#[$doc])* #[must_use] pub const fn $field(&self) -> $type { self.$field }
        getters! { $($($rest)*)? }
    };
}
