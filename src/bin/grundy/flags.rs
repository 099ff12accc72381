//! Words the library's suggestions as the flags and commands of this program.

use grundy::Suggestion;
use grundy::base::error::{Choice, Setting};
use grundy::base::text::printable;
use grundy::base::words::Words;
use grundy::read::game::players_list;

/// A suggestion as the user would type it, such as `--from edges`.
pub fn word(suggestion: Suggestion) -> String {
    match suggestion {
        Suggestion::Setting(setting) => flag(setting),
        Suggestion::Choice(setting, choice) => format!("{} {}", flag(setting), value(choice)),
        Suggestion::Together(choices) => {
            let flags: Vec<_> =
                choices.into_iter().map(|(setting, choice)| word(Suggestion::Choice(setting, choice))).collect();
            flags.join(" ")
        }
        Suggestion::Sum => "`grundy sum`".to_owned(),
        Suggestion::Export => "`grundy export`".to_owned(),
        Suggestion::Batch => "`grundy batch`".to_owned(),
        other => other.to_string(),
    }
}

/// A flag is its setting's name with hyphens, except where it is shorter or no flag at all.
fn flag(setting: Setting) -> String {
    match setting {
        Setting::Format => "--from".to_owned(),
        Setting::Output => "-o".to_owned(),
        Setting::Start => "GAME@POSITION".to_owned(),
        _ => format!("--{}", setting.word().replace('_', "-")),
    }
}

fn value(choice: Choice) -> String {
    match choice {
        Choice::Switch(is_on) => if is_on { "yes" } else { "no" }.to_owned(),
        Choice::Word(word) => word.to_owned(),
        Choice::Number(number) => number.to_string(),
        Choice::Gibibytes(size) => format!("{size}G"),
        Choice::AnyFile => "FILE".to_owned(),
        Choice::Text(text) => shell_word(&text),
        Choice::Names([first, second]) => shell_word(&players_list([&first, &second])),
        Choice::Meanings(list) => {
            let items: Vec<_> = list.iter().map(|(value, meaning)| format!("{value}={meaning}")).collect();
            shell_word(&items.join(","))
        }
        _ => "N".to_owned(),
    }
}

/// `text` as one word of a command, in quotes if a shell would otherwise change it.
fn shell_word(text: &str) -> String {
    let is_plain = !text.starts_with('=') && text.chars().all(|c| c.is_alphanumeric() || "=,_-+.:/".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", printable(text).replace('\'', r"'\''")) }
}
