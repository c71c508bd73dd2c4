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

                #[inline(never)]
                fn write(&self, writer: &mut Writer<'_>) {$(
                    stored!(@enter $group, writer);
                    $(stored!(@visit $group, write, writer, &self.$field, $type);)*
                )*}

                #[inline(never)]
                fn read(&mut self, reader: &mut Reader<'_>) {$(
                    stored!(@enter $group, reader);
                    $(stored!(@visit $group, read, reader, &mut self.$field, $type);)*
                )*}
            }
        };
    };

    (@size scratch, $type:ty) => { 0 };
    (@size $group:ident, $type:ty) => { <$type>::SIZE };

    (@enter lasting, $cursor:ident) => { $cursor.enter(false) };
    (@enter work, $cursor:ident) => { $cursor.enter(true) };
    (@enter $group:ident, $cursor:ident) => {};

    (@visit scratch, $($rest:tt)*) => {};
    (@visit $group:ident, $call:ident, $cursor:ident, $field:expr, [[T; N]; N]) => {
        $cursor.matrix($field)
    };
    (@visit $group:ident, $call:ident, $cursor:ident, $field:expr, [$item:tt; N]) => {
        $cursor.vector($field)
    };
    (@visit $group:ident, $call:ident, $cursor:ident, $field:expr, [$item:tt; $size:ident]) => {
        if $size > 0 {
            $cursor.items($crate::snapshot::Extent::$size, $field)
        }
    };
    (@visit $group:ident, $call:ident, $cursor:ident, $field:expr, $type:tt) => {
        Stored::$call($field, $cursor)
    };
}

/// Stores an enum as one byte. Its variants are listed in the order of their declaration.
macro_rules! stored_enum {
    ($name:ident: $first:ident $(, $variant:ident)*) => {
        impl $crate::snapshot::Empty for $name {
            const EMPTY: Self = Self::$first;
        }

        impl $crate::snapshot::Stored for $name {
            const SIZE: usize = u8::SIZE;

            fn write(&self, writer: &mut $crate::snapshot::Writer<'_>) {
                (*self as u8).write(writer);
            }

            fn read(&mut self, reader: &mut $crate::snapshot::Reader<'_>) {
                *self = match reader.take::<u8>() {
                    $(byte if byte == Self::$variant as u8 => Self::$variant,)*
                    _ => Self::$first,
                };
            }
        }
    };
}

/// Methods that return the private field of their name, by value or by reference.
macro_rules! getters {
    ($($field:ident: $type:ty),+) => { $(pub const fn $field(&self) -> $type { self.$field })+ };
    ($(&$field:ident: $type:ty),+) => { $(pub const fn $field(&self) -> &$type { &self.$field })+ };
}
