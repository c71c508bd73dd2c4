//! Macros that state a type's layout once, for its size, for writing and for reading.

/// Implements `Stored` for a struct from its fields in order. `field: Type => is_valid` checks one.
macro_rules! stored {
    ($name:ident $(<$generic:ident $(; $($size:ident),*)?>)? {
        $($field:ident: $type:ty $(=> $is_valid:expr)?),* $(,)?
    }) => {
        impl$(<$generic: $crate::math::float::Float $($(, const $size: usize)*)?>)?
            $crate::snapshot::Stored for $name$(<$generic $($(, $size)*)?>)?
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
        $reader.checked($slot, $is_valid)
    };
}
pub(crate) use read_field;

/// Implements `Word` for a small struct from all of its fields, in order.
macro_rules! word {
    ($name:ident $(<$generic:ident>)? { $($field:ident: $type:ty),* $(,)? }) => {
        impl$(<$generic: $crate::math::float::Float>)? $crate::snapshot::Word
            for $name$(<$generic>)?
        {
            const SIZE: usize = 0 $(+ <$type as $crate::snapshot::Word>::SIZE)*;

            fn encode(self, writer: &mut $crate::snapshot::Writer<'_>) {
                $(writer.put::<$type>(self.$field);)*
            }

            fn decode(reader: &mut $crate::snapshot::Reader<'_>) -> Self {
                Self { $($field: reader.take()),* }
            }
        }
    };
}
pub(crate) use word;

/// Implements `Word` for an enum: a tag, then the variant's fields, then zeros up to `size`.
macro_rules! stored_enum {
    ($name:ident $(<$generic:ident>)?, size $size:expr, {
        $($tag:literal => $variant:ident $({ $($field:ident),* })? $(($only:ident))?),* $(,)?
    }) => {
        impl$(<$generic: $crate::math::float::Float>)? $crate::snapshot::Word
            for $name$(<$generic>)?
        {
            const SIZE: usize = $size;

            fn encode(self, writer: &mut $crate::snapshot::Writer<'_>) {
                writer.padded(Self::SIZE, |writer| match self {
                    $(Self::$variant $({ $($field),* })? $(($only))? => {
                        writer.put::<u8>($tag);
                        $($(writer.put($field);)*)?
                        $(writer.put($only);)?
                    })*
                });
            }

            fn decode(reader: &mut $crate::snapshot::Reader<'_>) -> Self {
                reader.padded(Self::SIZE, |reader| {
                    let mut tag = reader.take::<u8>();
                    loop {
                        match tag {
                            $($tag => {
                                $(let $only = reader.take();)?
                                break Self::$variant $({ $($field: reader.take()),* })? $(($only))?;
                            })*
                            // The snapshot is refused, so any variant will do.
                            _ => tag = 0,
                        }
                        reader.require(false);
                    }
                })
            }
        }
    };
}
pub(crate) use stored_enum;
