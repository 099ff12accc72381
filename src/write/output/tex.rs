//! Keeps users' text as text in LaTeX.

use unicode_normalization::UnicodeNormalization;

/// Defines the command that [`tex`] writes for a character outside ASCII.
///
/// XeTeX and LuaTeX take any character. pdfTeX stops at one that it does not know, so there the code is shown instead.
pub(crate) const TEX_CHARACTER: &str = r"\providecommand\grundychar[2]{\ifdefined\Umathchar#2\else\ifcsname u8:\detokenize{#2}\endcsname#2\else\texttt{[U+#1]}\fi\fi}";

/// The lower-case Greek letters, from α on. Omicron has no command.
const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon varphi chi psi omega";
/// The letters that pdfTeX knows, but that its usual font encoding does not have.
const NOT_IN_USUAL_FONTS: &str = "«»‹›„‚ÐðÞþĄąĘęĐđĮįŲųŊŋǪǫ";

/// The signs with which people draw boards and moves, and their commands in mathematics.
const SIGNS: &[(char, &str)] = &[
    ('●', "\\bullet"),
    ('○', "\\circ"),
    ('■', "\\rule{1.1ex}{1.1ex}"),
    ('□', "\\fbox{\\rule{0pt}{0pt}}"),
    ('★', "\\star"),
    ('◆', "\\diamond"),
    ('△', "\\bigtriangleup"),
    ('▽', "\\bigtriangledown"),
    ('→', "\\to"),
    ('←', "\\gets"),
    ('↑', "\\uparrow"),
    ('↓', "\\downarrow"),
    ('✕', "\\times"),
    ('∗', "\\ast"),
    ('∈', "\\in"),
    ('…', "\\ldots"),
];

/// The ordinary form of `c`, if it is one of the `small` characters.
fn in_small(c: char, small: &str) -> Option<char> {
    let plain = std::iter::once(c).nfkc().next().filter(|_| small.contains(c))?;
    Some(if plain == '−' { '-' } else { plain })
}

/// `text` for LaTeX, on one line. It needs no package, but [`TEX_CHARACTER`] if it has `\grundychar` in it.
pub(crate) fn tex(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut last = '\0';
    for c in text.chars() {
        let mut math = |command: &str| escaped += &format!("\\ensuremath{{{command}}}");
        match c {
            '∞' => math("\\infty"),
            '≤' => math("\\le"),
            '≥' => math("\\ge"),
            '≠' => math("\\ne"),
            '−' => math("-"),
            '∅' => math("\\emptyset"),
            '⊕' => math("\\oplus"),
            _ if let Some((_, command)) = SIGNS.iter().find(|(sign, _)| *sign == c) => math(command),
            _ if let Some(plain) = in_small(c, "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₓ") => {
                math(&format!("{{}}_{plain}"))
            }
            _ if let Some(plain) = in_small(c, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿ") => {
                math(&format!("{{}}^{plain}"))
            }
            'ο' => math("o"),
            'α'..='ω' => math(&format!("\\{}", GREEK.split(' ').nth(c as usize - 'α' as usize).unwrap_or("omega"))),
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', c]),
            '\\' => escaped += "\\textbackslash{}",
            '^' => escaped += "\\textasciicircum{}",
            '~' => escaped += "\\textasciitilde{}",
            '<' => escaped += "\\textless{}",
            '>' => escaped += "\\textgreater{}",
            '|' => escaped += "\\textbar{}",
            '"' => escaped += "\\texttt{\\char34}",
            '`' => escaped += "\\textasciigrave{}",
            // After the end of a row of a table, these would be taken for its arguments.
            '[' | '*' if escaped.is_empty() => escaped += &format!("{{{c}}}"),
            // Two of these would be joined into another sign.
            '-' | '\'' | ',' if c == last => escaped += &format!("{{}}{c}"),
            _ if c.is_whitespace() || c.is_control() => escaped += if matches!(last, ' ' | '\0') { "~" } else { " " },
            _ if c.is_ascii() => escaped.push(c),
            _ if NOT_IN_USUAL_FONTS.contains(c) => {
                escaped += &format!("{{\\ifdefined\\Umathchar\\else\\fontencoding{{T1}}\\selectfont\\fi {c}}}")
            }
            'À'..='ÿ' => escaped.push(c),
            _ => escaped += &format!("\\grundychar{{{:04X}}}{{{c}}}", u32::from(c)),
        }
        last = c;
    }
    escaped
}
