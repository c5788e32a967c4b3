//! Closed sets of named values, from which help texts and parsers are derived.

/// A name that none of a [`Choice`]'s values has. With `?` it becomes an [`Error`](crate::Error).
#[derive(Clone, Debug)]
pub struct UnknownChoice {
    /// The name that was given.
    pub given: String,
    /// The names to choose from.
    pub names: Vec<&'static str>,
}

/// An enum whose values users choose by name.
pub trait Choice: Copy + Send + Sync + 'static {
    /// Every value, in the order that help and tables list them.
    const ALL: &'static [Self];

    /// The name that users type and JSON holds.
    fn name(self) -> &'static str;

    /// One line on what the value means.
    fn summary(self) -> &'static str;

    /// The value called `name`.
    fn from_name(name: &str) -> Result<Self, UnknownChoice> {
        match Self::ALL.iter().find(|value| value.name() == name) {
            Some(&value) => Ok(value),
            None => {
                Err(UnknownChoice { given: name.into(), names: Self::ALL.iter().map(|value| value.name()).collect() })
            }
        }
    }
}

/// Declares a [`Choice`]. Each variant's one-line doc comment is its summary.
#[doc(hidden)]
#[macro_export]
macro_rules! choice {
    (
        $(#[$meta:meta])*
        pub enum $name:ident {
            $(#[doc = $doc:literal] $(#[$flag:ident])? $variant:ident = $text:literal,)+
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub enum $name {
            $(
                #[doc = $doc]
                $(#[$flag])?
                #[serde(rename = $text)]
                $variant,
            )+
        }

        impl $crate::Choice for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }

            fn summary(self) -> &'static str {
                match self {
                    $(Self::$variant => $doc.trim().trim_end_matches('.'),)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad($crate::Choice::name(*self))
            }
        }
    };
}
pub(crate) use choice;
