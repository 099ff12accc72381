//! The names of the built-in games and of their moves as a lecturer would say them, such as "Take 2, 4 or 8".

use super::Language;
use crate::theory::rules::Rule;

/// A longer list of amounts ends in dots.
const MOST_AMOUNTS: usize = 8;

impl Language {
    /// The title of the game that `name` spells, such as `subtract:2,4,8@20`; `None` if it is no rule, but a file.
    pub(crate) fn title(self, name: &str) -> Option<String> {
        let rule = name.split('@').next()?;
        let (family, parameters) = rule.split_once(':').unwrap_or((rule, ""));
        rule.parse::<Rule>().ok()?;
        let english = match (family, parameters) {
            ("nim", _) => "Nim",
            ("subtract", "squares") => "Take a square number",
            ("subtract", "triangles") => "Take a triangular number",
            ("subtract", "fibonacci") => "Take a Fibonacci number",
            ("subtract", "primes") => "Take a prime number",
            ("subtract", amounts) => return Some(self.say("Take {0}", &[&self.choice(amounts)])),
            ("kayles", _) | ("octal", "0.77") => "Kayles",
            ("dawson" | "dawson-chess", _) | ("octal", "0.137") => "Dawson's chess",
            ("dawson-kayles", _) | ("octal", "0.07") => "Dawson's Kayles",
            ("octal", code) => return Some(self.say("The octal game {0}", &[&code])),
            ("grundy" | "unequal-split", _) => "Grundy's game",
            ("wythoff", _) => "Wythoff's game",
            ("chomp", _) => "Chomp",
            ("cram", _) => "Cram",
            ("euclid", _) => "Euclid's game",
            ("node-kayles", _) => "Node Kayles",
            ("arc-kayles", _) => "Arc Kayles",
            ("geography", _) => "Geography",
            ("edge-geography", _) => "Edge Geography",
            _ => return None,
        };
        Some(self.phrase(english).to_owned())
    }

    /// The `name` that a built-in game gives to a move. One that is only coordinates or vertices stays as it is.
    fn move_name(self, name: &str) -> String {
        let words: Vec<&str> = name.split(' ').collect();
        match words[..] {
            ["take", count] => self.say("take {0}", &[&count]),
            ["take", count, "from", "heap", heap] => self.say("take {0} from heap {1}", &[&count, &heap]),
            ["take", count, "from", "both"] => self.say("take {0} from both", &[&count]),
            ["split"] => self.say("split", &[]),
            ["split", "from", "heap", heap] => self.say("split from heap {0}", &[&heap]),
            ["bite", square] => self.say("bite {0}", &[&square]),
            _ => name.to_owned(),
        }
    }

    /// The name of a move of `game`, which is a rule or a file. The names in a file are its author's, and stay.
    pub(crate) fn move_name_in(self, game: Option<&str>, name: &str) -> String {
        let is_translated = self != Self::English && game.is_some_and(|game| self.title(game).is_some());
        if is_translated { self.move_name(name) } else { name.to_owned() }
    }

    /// `amounts` such as `1-3,8` in words: "1 to 3 or 8".
    fn choice(self, amounts: &str) -> String {
        let in_words = |amount: &str| match amount.split_once('-') {
            Some((least, most)) => self.say("{0} to {1}", &[&least.trim(), &most.trim()]),
            None => amount.trim().to_owned(),
        };
        let mut amounts: Vec<String> = amounts.split(',').map(in_words).collect();
        let last = amounts.pop().unwrap_or_default();
        if amounts.len() >= MOST_AMOUNTS {
            amounts.splice(MOST_AMOUNTS - 2.., ["…".to_owned()]);
        }
        let others = amounts.into_iter().reduce(|list, amount| self.say("{0}, {1}", &[&list, &amount]));
        others.map_or_else(|| last.clone(), |others| self.say("{0} or {1}", &[&others, &last]))
    }
}
