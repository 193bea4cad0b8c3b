//! Draws a model's strength against the time of its training, as SVG.

use super::strength::Point;

const LEFT: f64 = 60.0;
const RIGHT: f64 = 610.0;
const TOP: f64 = 50.0;
const BOTTOM: f64 = 330.0;

pub fn svg(game: &str, opponent: &str, points: &[Point]) -> String {
    let seconds = points
        .last()
        .map_or(0.0, |it| it.time.as_secs_f64())
        .max(0.1);
    let x = |time: f64| LEFT + (RIGHT - LEFT) * time / seconds;
    let y = |share: f64| BOTTOM - (BOTTOM - TOP) * share;
    let place =
        |point: &Point, share| format!("{:.1},{:.1}", x(point.time.as_secs_f64()), y(share));
    let title = escaped(&format!("{game}: the model's points against {opponent}"));

    let mut lines = vec![
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 385" font-family="sans-serif" font-size="13" fill="#333">"##.into(),
        format!("<title>{title}</title>"),
        r##"<rect width="640" height="385" fill="#fff"/>"##.into(),
        format!(r#"<text x="{LEFT}" y="28" font-size="15">{title}</text>"#),
    ];
    for percent in [0, 25, 50, 75, 100] {
        let y = y(f64::from(percent) / 100.0);
        lines.push(format!(
            r##"<path d="M{LEFT},{y}H{RIGHT}" stroke="#ddd"/>"##
        ));
        lines.push(format!(
            r#"<text x="52" y="{y}" dy="4" text-anchor="end">{percent}%</text>"#
        ));
    }
    let step = round_step(seconds / 8.0);
    for time in (0..=(seconds / step) as u32).map(|tick| f64::from(tick) * step) {
        let label = (time * 100.0).round() / 100.0;
        lines.push(format!(
            r#"<text x="{:.1}" y="350" text-anchor="middle">{label}</text>"#,
            x(time)
        ));
    }
    lines.push(r#"<text x="335" y="372" text-anchor="middle">Seconds of training. The band is the 95% interval.</text>"#.into());

    let highs = points.iter().map(|it| place(it, it.high));
    let lows = points.iter().rev().map(|it| place(it, it.low));
    let band = highs.chain(lows).collect::<Vec<_>>().join(" ");
    let curve: Vec<_> = points.iter().map(|it| place(it, it.score)).collect();
    lines.push(format!(
        r##"<polygon points="{band}" fill="#26b" opacity="0.15"/>"##
    ));
    lines.push(format!(
        r##"<polyline points="{}" fill="none" stroke="#26b" stroke-width="2"/>"##,
        curve.join(" ")
    ));
    for dot in curve {
        lines.push(format!(
            r##"<circle transform="translate({dot})" r="3.5" fill="#26b"/>"##
        ));
    }
    lines.join("\n") + "\n</svg>\n"
}

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    let factor = [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= least);
    factor.unwrap_or(10.0) * power
}

fn escaped(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn points_land_on_their_axes_and_names_stay_text() {
        let point = |seconds, score| Point {
            is_empty: false,
            time: Duration::from_secs(seconds),
            games: 0,
            score,
            low: 0.0,
            high: 1.0,
        };
        let chart = svg("Hex<7> & co", "mcts", &[point(30, 0.5), point(60, 1.0)]);
        assert!(
            chart.contains(r#"<polyline points="335.0,190.0 610.0,50.0""#),
            "{chart}"
        );
        assert!(chart.contains("Hex&lt;7&gt; &amp; co") && chart.contains(">60</text>"));
        assert!(!svg("", "", &[]).contains("NaN"));
    }
}
