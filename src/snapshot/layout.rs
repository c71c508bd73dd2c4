//! Macros that state a type's layout once, for its size, for writing and for reading.

/// Implements `Stored` for a struct from its fields in order. `field: Type => is_valid` checks one.
macro_rules! stored {
    ($name:ident $(<$generic:ident $(, $size:ident)?>)? {
        $($field:ident: $type:ty $(=> $is_valid:expr)?),* $(,)?
    }) => {
        impl$(<$generic: $crate::math::float::Float $(, const $size: usize)?>)? $crate::snapshot::Stored
            for $name$(<$generic $(, $size)?>)?
        {
            const STORED_SIZE: usize = 0 $(+ <$type as $crate::snapshot::Stored>::STORED_SIZE)*;

            fn write(&self, writer: &mut $crate::snapshot::Writer<'_>) {
                $(<$type as $crate::snapshot::Stored>::write(&self.$field, writer);)*
            }

            fn read(&mut self, reader: &mut $crate::snapshot::Reader<'_>) {
                $($crate::snapshot::read_field!(reader, &mut self.$field $(, $is_valid)?);)*
            }
        }
    };
}
pub(crate) use stored;

macro_rules! read_field {
    ($reader:ident, $slot:expr) => {
        $crate::snapshot::Stored::read($slot, $reader)
    };
    ($reader:ident, $slot:expr, $is_valid:expr) => {
        $reader.field($slot, $is_valid)
    };
}
pub(crate) use read_field;

/// Implements `Word` for an enum: a tag, then the variant's fields, then zeros up to `size`.
macro_rules! stored_enum {
    ($name:ident $(<$generic:ident>)?, size $size:expr, else $fallback:expr, {
        $($tag:literal => $variant:ident $({ $($field:ident),* })?),* $(,)?
    }) => {
        impl$(<$generic: $crate::math::float::Float>)? $crate::snapshot::Word for $name$(<$generic>)? {
            const SIZE: usize = $size;

            fn encode(self, writer: &mut $crate::snapshot::Writer<'_>) {
                writer.padded(Self::SIZE, |writer| match self {
                    $(Self::$variant $({ $($field),* })? => {
                        writer.put::<u8>($tag);
                        $($(writer.put($field);)*)?
                    })*
                });
            }

            fn decode(reader: &mut $crate::snapshot::Reader<'_>) -> Self {
                reader.padded(Self::SIZE, |reader| match reader.take::<u8>() {
                    $($tag => Self::$variant $({ $($field: reader.take()),* })?,)*
                    _ => {
                        reader.require(false);
                        $fallback
                    }
                })
            }
        }
    };
}
pub(crate) use stored_enum;
