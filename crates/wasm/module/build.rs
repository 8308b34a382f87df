//! How the module is linked. `web/engine/instance.js` makes a memory that fits these figures.

const MB: usize = 1 << 20;

fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|it| it == "wasi") {
        for argument in [
            // A library gets no start-up code, and threads need the C library's.
            "-l:crt1-reactor.o".to_owned(),
            "--export=_initialize".to_owned(),
            // Names and padded numbers are a tenth of the download.
            "--strip-all".to_owned(),
            "--compress-relocations".to_owned(),
            // As the helper threads have.
            format!("-zstack-size={}", 2 * MB),
            format!("--initial-memory={}", 4 * MB),
            format!("--max-memory={}", 2048 * MB),
        ] {
            println!("cargo::rustc-link-arg={argument}");
        }
    }
}
