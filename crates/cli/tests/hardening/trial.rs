//! One seeded trial: its folder, and the processes that it starts under a cap and a watchdog.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::ffi::OsStringExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{env, thread};

use fastrand::Rng;
use serde_json::Value;
use tempfile::TempDir;

/// Turns a hang into a failure. No test depends on anything being quick.
pub const TIMEOUT: Duration = Duration::from_secs(300);
/// 2 GB of memory, and files of 100 MB or more: shells differ in the size of a block.
const CAPPED: &str = r#"ulimit -d 2000000; ulimit -f 200000; exec "$0" "$@""#;
/// Linux takes no argument above 128 kB.
const MAX_ARGUMENT_BYTES: usize = 100_000;
const MAX_FAULTS: usize = 5;

pub struct Trial<'a> {
    pub rng: Rng,
    pub seed: u64,
    /// The working folder and the home of every process.
    home: TempDir,
    tally: &'a mut BTreeMap<String, usize>,
}

/// Runs `count` trials, times the scale. It goes on after a fault, so that a long run finds several.
pub fn trials(count: u64, body: impl Fn(&mut Trial<'_>)) {
    let setting = |name, default| env::var(name).map_or(default, |it| it.parse().expect(name));
    let seeds = (setting("HARDENING_SEED", 0)..).zip(0..count * setting("HARDENING_SCALE", 1));
    let mut tally = BTreeMap::new();
    let faults = seeds.filter_map(|(seed, _)| {
        let (rng, home) = (Rng::with_seed(seed), TempDir::new().unwrap());
        let mut trial = Trial { rng, seed, home, tally: &mut tally };
        catch_unwind(AssertUnwindSafe(|| body(&mut trial))).err()?;
        Some(format!("seed {seed}, in {}", trial.home.keep().display()))
    });
    let faults: Vec<_> = faults.take(MAX_FAULTS).collect();
    println!("{}: {tally:?}", thread::current().name().unwrap_or_default());
    assert!(faults.is_empty(), "{faults:#?}");
}

pub fn binary() -> OsString {
    env::var_os("HARDENING_BINARY").unwrap_or_else(|| env!("CARGO_BIN_EXE_plyforge").into())
}

/// A command line, which need not be UTF-8.
#[derive(Clone, Debug)]
pub struct Arguments(Vec<OsString>);

impl Arguments {
    pub fn new(words: &str) -> Self {
        Self(words.split_whitespace().map(OsString::from).collect())
    }

    pub fn word(&mut self, word: impl AsRef<[u8]>) -> &mut Self {
        let bytes = word.as_ref().iter().copied().filter(|&byte| byte != 0);
        self.0.push(OsString::from_vec(bytes.take(MAX_ARGUMENT_BYTES).collect()));
        self
    }

    /// Joined by `=`, so that no value can pass for another flag.
    pub fn flag(&mut self, name: &str, value: impl AsRef<[u8]>) -> &mut Self {
        self.word([b"--", name.as_bytes(), b"=", value.as_ref()].concat())
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|it| it == word)
    }
}

impl Trial<'_> {
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn count(&mut self, what: impl Into<String>, more: usize) {
        *self.tally.entry(what.into()).or_default() += more;
    }

    pub fn start(&self, arguments: &Arguments, input: &[u8]) -> Process {
        self.write("stdin", input);
        let child = Command::new("sh")
            .args(["-c", CAPPED])
            .arg(binary())
            .args(&arguments.0)
            .current_dir(self.home.path())
            .env("PLYFORGE_HOME", self.home.path())
            .stdin(File::open(self.path("stdin")).unwrap())
            .stdout(File::create(self.path("stdout")).unwrap())
            .stderr(File::create(self.path("stderr")).unwrap())
            .spawn()
            .expect("the shell starts");
        Process { child, arguments: arguments.clone(), folder: self.home.path().to_owned() }
    }

    /// Runs the binary to its end, which must come without a fault.
    pub fn run(&mut self, arguments: &Arguments, input: impl AsRef<[u8]>) -> Ended {
        let ended = self.start(arguments, input.as_ref()).finish();
        self.count(format!("{} exits {}", arguments.0[0].display(), ended.status), 1);
        ended
    }
}

pub struct Process {
    child: Child,
    arguments: Arguments,
    folder: PathBuf,
}

pub struct Ended {
    pub status: i32,
    pub out: String,
    pub err: String,
    /// The command line and its standard error, to show on a failure.
    pub story: String,
}

impl Ended {
    /// The only object printed by a run that has succeeded.
    pub fn answer(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.story);
        let [answer] = self.objects().try_into().expect(&self.story);
        answer
    }

    pub fn objects(&self) -> Vec<Value> {
        let read = |line| serde_json::from_str(line).ok().filter(Value::is_object);
        let refuse = |line| panic!("`{line:.300}` is no JSON object: {}", self.story);
        self.out.lines().map(|line| read(line).unwrap_or_else(|| refuse(line))).collect()
    }
}

impl Process {
    pub fn printed(&self, stream: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.join(stream)).unwrap()).into_owned()
    }

    fn story(&self) -> String {
        let words = self.arguments.0.iter().map(|word| format!("{:.200}", format!("{word:?}")));
        format!("{}\n{:.2000}", words.collect::<Vec<_>>().join(" "), self.printed("stderr"))
    }

    /// Waits until `is_ready` gives something.
    pub fn wait_for<T>(&mut self, mut is_ready: impl FnMut(&mut Self) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            if let Some(found) = is_ready(self) {
                return found;
            }
            assert!(started.elapsed() < TIMEOUT, "it hangs: {}", self.story());
            thread::sleep(Duration::from_millis(2) + started.elapsed() / 10);
        }
    }

    /// A panic on another thread need not show in the exit status.
    pub fn expect_no_panic(&self) {
        assert!(!self.printed("stderr").contains("panicked at"), "{}", self.story());
    }

    pub fn finish(mut self) -> Ended {
        let exit = self.wait_for(|process| process.child.try_wait().unwrap());
        let (out, story) = (self.printed("stdout"), self.story());
        self.expect_no_panic();
        let Some(status @ 0..=2) = exit.code() else { panic!("{exit}: {story}") };
        let ended = Ended { status, out, err: self.printed("stderr"), story };
        assert!(status == 0 || ended.err.contains("error: "), "no message: {}", ended.story);
        if self.arguments.has("--json") || self.arguments.has("--to=jsonl") {
            ended.objects();
        }
        ended
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
