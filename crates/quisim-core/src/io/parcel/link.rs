//! A parcel in the fragment of a link, which a browser sends to no server: `#quisim=1&present&model=…`.

use std::str::FromStr;

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::{Parcel, broken};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::CHARACTERS_OF_A_LINK;

const MARK: &str = "#quisim=";
const VERSION: u32 = 1;
const PRESENT: &str = "present";
const MODEL: &str = "model=";
/// A link that is cut off ends with any bits.
const BASE64: GeneralPurpose = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// Where the editor for the browser is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(String);

/// What a link stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shared {
    pub parcel: Parcel,
    /// It opens straight into presenting.
    pub presents: bool,
}

impl FromStr for Address {
    type Err = Diagnostic;

    /// Any link to a model will do, too.
    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let page = text.trim().split('#').next().unwrap_or_default();
        let is_web = |scheme: &str| ["http", "https", "file"].iter().any(|it| scheme.eq_ignore_ascii_case(it));
        match page.split_once("://") {
            Some((scheme, rest)) if is_web(scheme) && !rest.is_empty() && !rest.contains(char::is_control) => {
                Ok(Self(page.replace(' ', "%20")))
            }
            _ => Err(Diagnostic::error("that is no web address")
                .help("write it in full, such as https://example.org/quisim/")),
        }
    }
}

impl Address {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Shared {
    /// With its `#`, and of any length.
    pub fn fragment(&self) -> String {
        let present = if self.presents { format!("{PRESENT}&") } else { String::new() };
        format!("{MARK}{VERSION}&{present}{MODEL}{}", BASE64.encode(self.parcel.pack()))
    }

    pub fn link(&self, address: &Address) -> Result<String, Diagnostic> {
        let link = address.0.clone() + &self.fragment();
        let help = "send the files themselves, or open the model in the browser and use Download as one page";
        check_length(&link).map(|()| link).map_err(|error| error.help(help))
    }

    /// `None` if the text is no link to a model. The lines into which a mail has broken it may stay as they are.
    pub fn of_link(text: &str) -> Option<Result<Self, Diagnostic>> {
        let (page, rest) = text.trim().split_at(text.trim().find('#')?);
        let is_cut_early = rest.len() > 2 && MARK.starts_with(rest);
        (!page.contains(char::is_whitespace) && (rest.starts_with(MARK) || is_cut_early)).then(|| {
            let link: String = text.split_whitespace().collect();
            check_length(&link).map_err(|error| error.help("ask for the model's file, or for it as one page"))?;
            Self::of_fragment(&link[page.len()..])
        })
    }

    pub fn of_fragment(fragment: &str) -> Result<Self, Diagnostic> {
        let cut_off = || broken("cut off");
        let (version, rest) = fragment.strip_prefix(MARK).and_then(|rest| rest.split_once('&')).ok_or_else(cut_off)?;
        if version.parse::<u32>().map_err(|_| broken("damaged"))? > VERSION {
            return Err(Diagnostic::error("the link is from a newer Quisim").help("open it with that"));
        }
        let (flags, packed) = rest.split_once(MODEL).ok_or_else(cut_off)?;
        let is_digit = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let packed = packed.split(|letter| !is_digit(letter)).next().unwrap_or_default();
        // One digit alone holds no byte.
        let packed = BASE64.decode(&packed[..packed.len() - usize::from(packed.len() % 4 == 1)]);
        let parcel = Parcel::unpack(&packed.ok().filter(|packed| !packed.is_empty()).ok_or_else(cut_off)?)?;
        Ok(Self { parcel, presents: flags.split('&').any(|flag| flag == PRESENT) })
    }
}

fn check_length(link: &str) -> Result<(), Diagnostic> {
    if link.len() > CHARACTERS_OF_A_LINK {
        return Err(Diagnostic::error(format!("the link has {} characters, past the limit of 1,000,000", link.len())));
    }
    Ok(())
}
