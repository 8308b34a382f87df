//! The secret by which a KGP server knows a client again.

use std::str::FromStr;

/// Leaves room for escapes within the longest line of KGP, 16,384 characters.
const MAX_BYTES: usize = 4096;

/// The value of `auth:token`. It has neither `Debug` nor `Display`, so it cannot be printed by chance.
pub struct KgpToken(String);

impl FromStr for KgpToken {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim() {
            "" => Err("the token is empty".into()),
            text if text.len() > MAX_BYTES => {
                Err(format!("the token is over {MAX_BYTES} bytes long"))
            }
            text if text.contains(char::is_control) => {
                Err("the token has a line break or another control character".into())
            }
            text => Ok(Self(text.to_owned())),
        }
    }
}

impl KgpToken {
    pub(super) fn secret(&self) -> &str {
        &self.0
    }

    /// A server's text without the token, however often that has been quoted.
    pub(super) fn redact(&self, text: &str) -> String {
        let [token, text] = [&self.0, text].map(|it| it.replace('\\', ""));
        if token.is_empty() { text } else { text.replace(&token, "***") }
    }
}
