//! `plyforge man`: the help of every command, as one manual page.

use std::io;

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::failure::Failure;
use crate::help::{ENVIRONMENT, EXAMPLES, games_help};
use crate::output;

const DESCRIPTION: &str = "\
With no command it opens the board in the browser. Each command has a section below, and prints
the same with --help. Results go to standard output; progress and errors go to standard error.";

const EXIT_STATUS: &str = "  0     done
  1     a failure while running, or some lines or games of a file were bad
  2     bad arguments or a bad position
  130   ended by a second Ctrl-C, or by one that came while no search was running";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  plyforge man | man -l -
  plyforge man > ~/.local/share/man/man1/plyforge.1")]
pub struct Args {}

pub fn run(program: Command) -> Result<(), Failure> {
    output::write(&page(program).map_err(Failure::running)?)
}

fn page(program: Command) -> io::Result<String> {
    let mut program = program.disable_help_subcommand(true).disable_help_flag(true);
    program.build();
    let man = Man::new(program.clone()).date("\"\"");
    let mut page = rendered(|text| man.render_title(text))?;
    page += &rendered(|text| man.render_name_section(text))?;
    page += &rendered(|text| man.render_synopsis_section(text))?;
    page += &section("DESCRIPTION", DESCRIPTION);
    page += &section("EXAMPLES", EXAMPLES);
    page += &section("GAMES AND POSITIONS", &games_help());
    for command in program.get_subcommands() {
        page += &command_sections(command)?;
    }
    Ok(page + &section("ENVIRONMENT", ENVIRONMENT) + &section("EXIT STATUS", EXIT_STATUS))
}

/// A section for `command`, and one for each command under it.
fn command_sections(command: &Command) -> io::Result<String> {
    let name = command.get_bin_name().unwrap_or_default().to_uppercase();
    let about = command.get_about().unwrap_or_default();
    let mut page = section(&name, &format!("{about}."));
    let mut usage = Roff::new();
    usage.control("PP", []).control("nf", []);
    for form in command.clone().render_usage().to_string().trim_start_matches("Usage:").lines() {
        usage.text([bold(form.trim())]);
    }
    page += &usage.control("fi", []).to_roff();
    page += &paragraphs(&command.get_after_help().unwrap_or_default().to_string());
    // The generator expects a page for each command, so its headings go down a level.
    let options = rendered(|text| Man::new(command.clone()).render_options_section(text))?;
    page += &options.replace("\n.SH ", "\n.SS ");
    for inner in command.get_subcommands() {
        page += &command_sections(inner)?;
    }
    Ok(page)
}

fn rendered(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<String> {
    let mut text = Vec::new();
    render(&mut text)?;
    String::from_utf8(text).map_err(io::Error::other)
}

fn section(heading: &str, text: &str) -> String {
    Roff::new().control("SH", [heading]).to_roff() + &paragraphs(text)
}

/// Prose is filled, and indented lines are kept as they are.
fn paragraphs(text: &str) -> String {
    let mut roff = Roff::new();
    for paragraph in text.split("\n\n").filter(|it| !it.is_empty()) {
        roff.control("PP", []);
        for line in paragraph.lines() {
            if line.starts_with(' ') {
                roff.control("nf", []).text([roman(line)]).control("fi", []);
            } else {
                roff.text([roman(line)]);
            }
        }
    }
    // Unlike `to_roff`, this keeps an apostrophe straight, as a shell needs it.
    roff.render()
}
