//! Something to tell a player, as a code and arguments. `present` puts it into words, in any language.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Catalog, Id, Seat};

/// A refusal, an event or a part of one. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Message {
    /// What is said, such as `refusal-out-of-range`.
    pub code: Cow<'static, str>,
    /// What it is said of.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub args: BTreeMap<Cow<'static, str>, Detail>,
}

/// An argument of a [`Message`]. It carries its own names, so it can be worded without the rules.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Detail {
    /// A number.
    Number(i64),
    /// Text that is the same in every language, such as a cell or what a player typed.
    Literal(String),
    /// A piece.
    Piece {
        /// Its id.
        piece: String,
        /// The id of its kind.
        kind: Arc<str>,
        /// The name of its kind, as the mod wrote it.
        name: Arc<str>,
    },
    /// A definition.
    Named {
        /// Its sort, as the keys of translations have it: `kind`, `status` and so on.
        sort: Cow<'static, str>,
        /// Its id.
        id: Arc<str>,
        /// Its name, as the mod wrote it.
        name: Arc<str>,
    },
    /// A mod's own words, which it may translate.
    Text {
        /// As the mod wrote them.
        text: Arc<str>,
    },
    /// Several things.
    List {
        /// The things.
        items: Vec<Detail>,
        /// The code of what stands between them.
        between: Cow<'static, str>,
    },
    /// A message within a message.
    Message(Message),
}

/// Makes a [`Message`]: `message!("refusal-no-sight", user = title, target = cell)`.
macro_rules! message {
    ($code:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::rules::Message {
            code: $code.into(),
            args: [$((stringify!($name).into(), $crate::rules::Detail::from($value))),*].into(),
        }
    };
}
pub(crate) use message;

impl Detail {
    pub(crate) fn named<I: Id, T>(sort: &'static str, catalog: &Catalog<I, T>, id: I) -> Self {
        let label = catalog.label(id);
        Self::Named { sort: sort.into(), id: label.id.clone(), name: label.name.clone() }
    }

    pub(crate) fn text(text: impl Into<Arc<str>>) -> Self {
        Self::Text { text: text.into() }
    }

    /// `between` is the code of a message such as `between-items`.
    pub(crate) fn list(between: Message, items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List { items: items.into_iter().map(Into::into).collect(), between: between.code }
    }
}

impl From<i64> for Detail {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<u32> for Detail {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<String> for Detail {
    fn from(literal: String) -> Self {
        Self::Literal(literal)
    }
}

impl From<&str> for Detail {
    fn from(literal: &str) -> Self {
        Self::Literal(literal.into())
    }
}

impl From<Seat> for Detail {
    fn from(seat: Seat) -> Self {
        message!("name-seat", seat = u32::from(seat.0)).into()
    }
}

impl From<Message> for Detail {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}
