//! Shell completions and the manual page.

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use grundy::Result;

use crate::ui::Ui;
use crate::{Cli, output};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy completions bash > ~/.local/share/bash-completion/completions/grundy
  grundy completions fish > ~/.config/fish/completions/grundy.fish")]
pub struct CompletionsArgs {
    /// The shell
    shell: Shell,
}

pub const MAN_EXAMPLES: &str = "\
Examples:
  grundy man | man -l -
  grundy man > ~/.local/share/man/man1/grundy.1";

pub fn completions(args: &CompletionsArgs, ui: &Ui) -> Result<()> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "grundy", &mut script);
    output::write(None, ui, |out| Ok(out.write_all(&script)?))
}

/// One page, with a section for each command.
pub fn man(ui: &Ui) -> Result<()> {
    let preformatted = |command: &clap::Command| {
        let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        format!(".PP\n.nf\n{}\n.fi\n", text.replace('-', "\\-"))
    };
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    output::write(None, ui, |out| {
        let page = Man::new(root.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_description_section(out)?;
        out.write_all(preformatted(&root).as_bytes())?;
        page.render_options_section(out)?;
        for command in root.get_subcommands() {
            let page = Man::new(command.clone());
            let mut section = Vec::new();
            page.render_synopsis_section(&mut section)?;
            page.render_description_section(&mut section)?;
            section.extend(preformatted(command).bytes());
            page.render_options_section(&mut section)?;
            let section = String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ");
            write!(out, ".SH \"GRUNDY {}\"\n{section}", command.get_name().to_uppercase())?;
        }
        Ok(())
    })
}
