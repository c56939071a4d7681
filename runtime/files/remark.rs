//! What a folder or a zip holds that did not become a file of its tree as it was.

/// What is to be said of one path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// It is hidden, or a tool's folder.
    Private,
    /// It has a type that no mod uses.
    OtherType,
    LinkOutside,
    /// It leads to nothing, or to a folder that holds it.
    BrokenLink,
    LinkInZip,
    TooDeep,
    /// It is in the tree, under a name that may not be the one that its author gave it.
    LegacyName,
}

impl Remark {
    /// What follows the path in a sentence.
    pub fn cause(self) -> &'static str {
        match self {
            Self::Private => "is hidden, or belongs to a tool",
            Self::OtherType => "is not a type of file that mods use",
            Self::LinkOutside => "is a link that leads outside its mod",
            Self::BrokenLink => "is a link that leads nowhere, or round in a circle",
            Self::LinkInZip => "is a link, which is not followed in a zip",
            Self::TooDeep => "lies in too many folders",
            Self::LegacyName => {
                "has its name in a legacy encoding such as GBK or Shift JIS, so the name may be garbled"
            }
        }
    }

    /// What to do about it; none if it is as it should be.
    pub fn remedy(self) -> Option<&'static str> {
        match self {
            Self::Private | Self::OtherType => None,
            Self::LinkOutside | Self::BrokenLink | Self::LinkInZip => {
                Some("if the mod needs it, put a copy in its place")
            }
            Self::TooDeep => Some("move it up"),
            Self::LegacyName => {
                Some("make the zip with `turnwright mods pack`, or with a tool that writes names in UTF-8")
            }
        }
    }

    pub fn is_link(self) -> bool {
        matches!(self, Self::LinkOutside | Self::BrokenLink | Self::LinkInZip)
    }
}
