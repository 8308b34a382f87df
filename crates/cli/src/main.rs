//! The `plyforge` command.

fn main() -> std::process::ExitCode {
    plyforge_cli::main()
}
