//! JSON, a level at a time. No tree of values is built, as one takes many times its text.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::syntax::fields::brief;

/// Calls `visit` with the name and the text of each field of an object. `null` has none.
pub(crate) fn fields<'a>(
    json: &'a str,
    mut visit: impl FnMut(&str, &'a str) -> Result<(), String>,
) -> Result<(), String> {
    walk(json, true, &mut visit)
}

/// Calls `visit` with the text of each item of an array. `null` has none.
pub(crate) fn items<'a>(
    json: &'a str,
    mut visit: impl FnMut(&'a str) -> Result<(), String>,
) -> Result<(), String> {
    walk(json, false, &mut |_, item| visit(item))
}

/// The value of the field `name`.
pub(crate) fn value<'a, T: Deserialize<'a>>(name: &str, json: &'a str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| {
        // The place would count from the start of the value.
        let reason = brief(&error);
        format!("in `{name}`, {}", reason.split(" at line ").next().unwrap_or(&reason))
    })
}

type Callback<'v, 'a> = &'v mut dyn FnMut(&str, &'a str) -> Result<(), String>;

fn walk<'a>(json: &'a str, is_object: bool, visit: Callback<'_, 'a>) -> Result<(), String> {
    let (mut parser, mut refusal) = (serde_json::Deserializer::from_str(json), None);
    let walked = parser.deserialize_any(Members { is_object, visit, refusal: &mut refusal });
    let broken = |error| format!("it is not the JSON of a record: {}", brief(&error));
    walked.and_then(|()| parser.end()).map_err(|error| refusal.unwrap_or_else(|| broken(error)))
}

struct Members<'v, 'a> {
    is_object: bool,
    visit: Callback<'v, 'a>,
    /// The callback's own error, which serde would reword.
    refusal: &'v mut Option<String>,
}

impl<'a> Members<'_, 'a> {
    fn call<E: Error>(&mut self, name: &str, value: &'a RawValue) -> Result<(), E> {
        (self.visit)(name, value.get()).map_err(|reason| {
            *self.refusal = Some(reason);
            E::custom("refused")
        })
    }
}

impl<'a> Visitor<'a> for Members<'_, 'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if self.is_object { "an object" } else { "an array" })
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<(), M::Error> {
        if !self.is_object {
            return Err(Error::custom("an object stands for an array"));
        }
        while let Some((name, value)) = map.next_entry::<String, _>()? {
            self.call(&name, value)?;
        }
        Ok(())
    }

    fn visit_seq<S: SeqAccess<'a>>(mut self, mut items: S) -> Result<(), S::Error> {
        if self.is_object {
            return Err(Error::custom("an array stands for an object"));
        }
        while let Some(item) = items.next_element()? {
            self.call("", item)?;
        }
        Ok(())
    }
}
