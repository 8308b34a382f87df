//! The `plyforge` command with a sixth game, for the tests of the front ends.

fn main() -> std::process::ExitCode {
    plyforge_registry::register::<plyforge_tictactoe::TicTacToe>();
    plyforge_cli::main()
}
