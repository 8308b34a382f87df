//! What the module asks of the JavaScript around it.
#![allow(unsafe_code)]

use plyforge_dispatch::{Refusable, reason};
use serde::Serialize;

#[link(wasm_import_module = "plyforge")]
unsafe extern "C" {
    /// Gives the length of the reply, or the complement of the length of a refusal.
    fn request(json: *const u8, json_length: usize, body: *const u8, body_length: usize) -> isize;
    /// Copies that reply or refusal.
    fn receive(buffer: *mut u8);
}

/// A stored file's `path` is its store's name, `/` and its own.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum HostRequest<'a> {
    /// The call to carry out.
    Call,
    /// The bytes that came with it.
    Body,
    Progress,
    Answer,
    Refusal,
    /// Refused if there is no such file.
    Read {
        path: &'a str,
    },
    /// `modified` is in milliseconds since 1970.
    Write {
        path: &'a str,
        modified: i64,
    },
    Delete {
        path: &'a str,
    },
    /// Gives `[name, modified]` for each file, in JSON.
    List {
        store: &'a str,
    },
}

impl HostRequest<'_> {
    pub fn send(&self, body: &[u8]) -> Refusable<Vec<u8>> {
        let json = serde_json::to_vec(self).map_err(reason)?;
        // SAFETY: the host only reads the two slices, and keeps no pointer.
        let status = unsafe { request(json.as_ptr(), json.len(), body.as_ptr(), body.len()) };
        let mut reply = vec![0; status.max(!status).unsigned_abs()];
        // SAFETY: the host writes as many bytes as it has just announced.
        unsafe { receive(reply.as_mut_ptr()) };
        if status < 0 { Err(String::from_utf8_lossy(&reply).into_owned()) } else { Ok(reply) }
    }
}

pub fn json(value: impl Serialize) -> Refusable<String> {
    serde_json::to_string(&value).map_err(reason)
}

pub fn tell_progress(progress: impl Serialize) {
    // The answer follows in any case.
    let _ = json(progress).and_then(|it| HostRequest::Progress.send(it.as_bytes()));
}
