//! Writes the elements of a quotient as words in its generators, and finds the relations between those.

use super::monoid::{Element, Monoid};

/// How often each generator is in a word.
type Powers = Vec<u32>;

/// The letters a to z, and then the same with 1, 2 and so on after them.
fn letter(generator: usize) -> String {
    let round = Some(generator / 26).filter(|&round| round > 0).map(|round| round.to_string());
    format!("{}{}", char::from(b'a' + (generator % 26) as u8), round.unwrap_or_default())
}

fn spelled(powers: &Powers) -> String {
    let factor = |(generator, &power): (usize, &u32)| match power {
        0 => String::new(),
        1 => letter(generator),
        _ => format!("{}^{power}", letter(generator)),
    };
    let word: String = powers.iter().enumerate().map(factor).collect();
    if word.is_empty() { "1".to_owned() } else { word }
}

impl Monoid {
    /// The least word of each element.
    fn least_words(&self) -> Vec<Powers> {
        let mut words = vec![vec![0; self.generators.len()]];
        for &(generator, rest) in &self.origins {
            let mut word = words[rest as usize].clone();
            word[generator] += 1;
            words.push(word);
        }
        words
    }

    /// The name of each element, such as `1` or `ab^2`.
    pub(crate) fn names(&self) -> Vec<String> {
        self.least_words().iter().map(spelled).collect()
    }

    /// Relations such as `b^3=b`. Replacing a left side by its right side, as long as that can be done, turns any word into
    /// the name of its element. The left sides are the words that are no names, although all their divisors are.
    pub(super) fn relations(&self) -> Vec<String> {
        let words = self.least_words();
        let names: foldhash::HashSet<&Powers> = words.iter().collect();
        let mut relations = Vec::new();
        for (element, word) in (0..).zip(&words) {
            // Each longer word is met once, by way of its last generator.
            for generator in word.iter().rposition(|&power| power > 0).unwrap_or(0)..word.len() {
                let mut longer = word.clone();
                longer[generator] += 1;
                let is_name_without = |left_out: usize| {
                    let mut divisor = longer.clone();
                    divisor[left_out] -= 1;
                    names.contains(&divisor)
                };
                if !names.contains(&longer) && (0..word.len()).filter(|&it| longer[it] > 0).all(is_name_without) {
                    let product: Element = self.times(element, self.generators[generator]);
                    relations.push((generator, format!("{}={}", spelled(&longer), spelled(&words[product as usize]))));
                }
            }
        }
        relations.sort_by_key(|&(generator, _)| generator);
        relations.into_iter().map(|(_, relation)| relation).collect()
    }
}
