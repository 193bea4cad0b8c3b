//! Digits, as spreadsheets and keyboards change them.

/// The digits of a whole number, which a spreadsheet may write as `12.0` or `1.2E+1`. `None` for
/// any other text, and if digits have been rounded away.
pub fn whole_number(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (digits, zeros) = fraction.split_at_checked(exponent.parse().ok()?)?;
    let number = format!("{whole}{digits}");
    let unsigned = number.strip_prefix(['+', '-']).unwrap_or(&number);
    let is_number = !unsigned.is_empty() && unsigned.bytes().all(|it| it.is_ascii_digit());
    (is_number && zeros.bytes().all(|it| it == b'0')).then_some(number)
}

/// The position in a cell, as it was before a spreadsheet took it for a number.
pub fn position_in_cell(text: &str) -> Result<String, String> {
    let is_float = text.contains('.')
        && text.starts_with(|c: char| c.is_ascii_digit())
        && text.parse::<f64>().is_ok()
        && plain_digits(text).is_none();
    match whole_number(text).filter(|_| is_float) {
        None if is_float => {
            Err("a spreadsheet has rounded this to a number; format the column as text".into())
        }
        digits => Ok(digits.unwrap_or_else(|| text.into())),
    }
}

/// The digits of a number that has them in groups of three, or at full width.
pub fn plain_digits(text: &str) -> Option<String> {
    let narrow = |c: char| match c {
        '０'..='９' => char::from(b'0' + (c as u32 - '０' as u32) as u8),
        other => other,
    };
    let text: String = text.trim().chars().map(narrow).collect();
    let groups: Vec<_> = text
        .split(|c: char| c.is_whitespace() || ",.'".contains(c))
        .collect();
    let is_grouped =
        groups.len() == 1 || groups[0].len() <= 3 && groups[1..].iter().all(|it| it.len() == 3);
    let digits = groups.concat();
    (is_grouped && digits.bytes().all(|it| it.is_ascii_digit())).then_some(digits)
}
