//! Keeps users' text as text in LaTeX.

/// Defines the command that [`tex`] writes for a character outside ASCII.
///
/// XeTeX and LuaTeX take any character. pdfTeX stops at one that it does not know, so there the code is shown instead.
pub(crate) const TEX_CHARACTER: &str = r"\providecommand\grundychar[2]{\ifdefined\Umathchar#2\else\ifcsname u8:\detokenize{#2}\endcsname#2\else\texttt{[U+#1]}\fi\fi}";

/// The lower-case Greek letters, from α on. Omicron has no command.
const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon varphi chi psi omega";
/// The letters that pdfTeX knows, but that its usual font encoding does not have.
const NOT_IN_USUAL_FONTS: &str = "«»‹›„‚ÐðÞþĄąĘęĐđĮįŲųŊŋǪǫ";

/// `text` for LaTeX, on one line. It needs no package, but [`TEX_CHARACTER`] if it has `\grundychar` in it.
pub(crate) fn tex(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut last = '\0';
    for c in text.chars() {
        let mut math = |command: &str| escaped += &format!("\\ensuremath{{{command}}}");
        match c {
            '→' => math("\\to"),
            '∞' => math("\\infty"),
            '≤' => math("\\le"),
            '≥' => math("\\ge"),
            '≠' => math("\\ne"),
            '−' => math("-"),
            '∅' => math("\\emptyset"),
            '⊕' => math("\\oplus"),
            '₀'..='₉' => math(&format!("{{}}_{}", u32::from(c) - u32::from('₀'))),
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
