//! Macros that state a type's layout once, for its size, for writing and for reading.

/// Implements `Stored` for a struct from its fields in order. `field: Type[N]` is an array with the
/// [`Extent`](super::Extent) N, and `=> is_valid` checks the field, or each of its entries.
macro_rules! stored {
    ($name:ident $(<$generic:ident $(; $($size:ident),*)?>)? {
        $($field:ident: $type:ty $([$extent:ident])* $(=> $is_valid:expr)?),* $(,)?
    }) => {
        impl$(<$generic: $crate::math::float::Float $($(, const $size: usize)*)?>)?
            $crate::snapshot::Stored for $name$(<$generic $($(, $size)*)?>)?
        {
            const STORED_SIZE: usize =
                0 $(+ <$type as $crate::snapshot::Stored>::STORED_SIZE $(* $extent)*)*;

            fn write(&self, writer: &mut $crate::snapshot::Writer<'_>) {
                $($crate::snapshot::Stored::write(&self.$field, writer);)*
            }

            fn read(&mut self, reader: &mut $crate::snapshot::Reader<'_>) {
                $($crate::snapshot::read_field!(
                    reader, &mut self.$field, $type, [$($extent)*] $(, $is_valid)?
                );)*
            }
        }
    };
}
pub(crate) use stored;

macro_rules! read_field {
    ($reader:ident, $slot:expr, $type:ty, []) => {
        <$type as $crate::snapshot::Stored>::read($slot, $reader)
    };
    ($reader:ident, $slot:expr, $type:ty, [], $is_valid:expr) => {
        $reader.checked($slot, $is_valid)
    };
    ($reader:ident, $slot:expr, $type:ty, [$extent:ident]) => {
        $reader.array::<$type>($crate::snapshot::Extent::$extent, $slot)
    };
    ($reader:ident, $slot:expr, $type:ty, [$extent:ident $($inner:ident)*] $(, $is_valid:expr)?) => {
        $reader.each(
            $reader.count($crate::snapshot::Extent::$extent),
            <$type as $crate::snapshot::Stored>::STORED_SIZE
                $(* $reader.count($crate::snapshot::Extent::$inner))*,
            $slot,
            |reader, item| {
                $crate::snapshot::read_field!(reader, item, $type, [$($inner)*] $(, $is_valid)?)
            },
        )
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
