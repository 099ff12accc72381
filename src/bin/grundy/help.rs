//! Keeps `--help` short. Most files need no option on reading, so those are explained only in the long form.

use clap::Command;

/// The heading of the options on reading.
pub const READING: &str = "Reading";

/// `command` with only the names of those options in its short help.
pub fn shortened(command: Command) -> Command {
    let on_reading = command.get_arguments().filter(|option| option.get_help_heading() == Some(READING));
    let flags: Vec<_> = on_reading.filter_map(|option| option.get_long()).map(|long| format!("--{long}")).collect();
    if flags.is_empty() {
        return command;
    }
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let long_form = format!("`grundy help {}` explains these options: {}", command.get_name(), flags.join(" "));
    let short = format!("If a file is not read as you meant it, {long_form}\n\n{examples}");
    command.after_long_help(examples).after_help(short).mut_args(|option| {
        let is_on_reading = option.get_help_heading() == Some(READING);
        option.hide_short_help(is_on_reading)
    })
}
