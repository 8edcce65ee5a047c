/// Gives an enum with `ALL` and `names()` its `FromStr` and `Display`.
macro_rules! by_name {
    ($choice:ty, $kind:literal) => {
        impl std::str::FromStr for $choice {
            type Err = crate::Error;

            fn from_str(name: &str) -> Result<Self, crate::Error> {
                let is_named = |choice: &Self| {
                    choice.names().iter().any(|known| known.eq_ignore_ascii_case(name))
                };
                Self::ALL.into_iter().find(is_named).ok_or_else(|| {
                    let choices = Self::ALL.map(|choice| choice.names().join(" or ")).join(", ");
                    let cause = format!("{name:?} is not {}; choose from {choices}", $kind);
                    crate::ErrorKind::InvalidSetting(cause).into()
                })
            }
        }

        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.names()[0])
            }
        }
    };
}

pub(crate) use by_name;
