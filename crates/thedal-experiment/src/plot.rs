use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::Result;

const FONT: &str = "sans-serif";
const WIDTH: u32 = 900;
const LEGEND_WIDTH: u32 = 230;
/// Okabe and Ito's colours, which readers with colour blindness can tell apart.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(204, 121, 167),
    RGBColor(200, 190, 50),
    RGBColor(70, 70, 70),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

#[derive(Clone, Debug)]
enum Positions {
    Groups(Vec<String>),
    Numbers { label: String, values: Vec<f64> },
}

/// A chart of one measure, with a series for each method.
#[derive(Clone, Debug)]
pub struct Plot {
    title: String,
    measure: String,
    positions: Positions,
    series: Vec<(String, Vec<f64>)>,
}

impl Plot {
    /// Horizontal bars, in a group for each name.
    pub fn bars(
        title: &str,
        measure: &str,
        groups: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self::new(title, measure, Positions::Groups(groups.into_iter().map(Into::into).collect()))
    }

    /// Lines over the ascending `values` of whatever `label` names.
    pub fn lines(
        title: &str,
        label: &str,
        measure: &str,
        values: impl IntoIterator<Item = f64>,
    ) -> Self {
        Self::new(
            title,
            measure,
            Positions::Numbers { label: label.into(), values: values.into_iter().collect() },
        )
    }

    fn new(title: &str, measure: &str, positions: Positions) -> Self {
        Self { title: title.into(), measure: measure.into(), positions, series: Vec::new() }
    }

    /// Adds a series, with a figure for each group or value. NaN leaves a gap.
    #[must_use]
    pub fn series(
        mut self,
        name: impl Into<String>,
        figures: impl IntoIterator<Item = f64>,
    ) -> Self {
        self.series.push((name.into(), figures.into_iter().collect()));
        self
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    /// Draws it.
    pub fn to_svg(&self) -> Result<String> {
        let height = match &self.positions {
            Positions::Groups(groups) => {
                110 + (groups.len() * (self.series.len() + 1) * 13).max(self.series.len() * 22)
                    as u32
            }
            Positions::Numbers { .. } => 440,
        };
        let mut svg = String::new();
        {
            let page = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
            page.fill(&WHITE)?;
            let (chart, legend) =
                page.titled(&self.title, (FONT, 22))?.split_horizontally(WIDTH - LEGEND_WIDTH);
            match &self.positions {
                Positions::Groups(groups) => self.draw_bars(&chart, groups)?,
                Positions::Numbers { label, values } => self.draw_lines(&chart, label, values)?,
            }
            for ((name, _, colour), top) in self.coloured().zip((16..).step_by(22)) {
                legend.draw(&Rectangle::new([(4, top), (18, top + 14)], colour.filled()))?;
                legend.draw(&Text::new(name, (24, top + 1), (FONT, 16)))?;
            }
            page.present()?;
        }
        Ok(svg)
    }

    fn coloured(&self) -> impl Iterator<Item = (&str, &[f64], RGBColor)> {
        self.series
            .iter()
            .zip(COLOURS.into_iter().cycle())
            .map(|((name, figures), colour)| (&**name, &**figures, colour))
    }

    /// The least and greatest figure.
    fn extent(&self) -> (f64, f64) {
        let figures = || {
            self.series
                .iter()
                .flat_map(|(_, figures)| figures)
                .copied()
                .filter(|figure| figure.is_finite())
        };
        (figures().reduce(f64::min).unwrap_or(0.0), figures().reduce(f64::max).unwrap_or(1.0))
    }

    fn draw_bars(&self, area: &Area, groups: &[String]) -> Result<()> {
        let longest = groups.iter().map(|name| name.chars().count()).max().unwrap_or(0) as u32;
        let mut chart = ChartBuilder::on(area)
            .margin(14)
            .x_label_area_size(44)
            .y_label_area_size((longest * 8 + 10).min(300))
            .build_cartesian_2d(
                0.0..self.extent().1.max(1e-9) * 1.1,
                -(groups.len().max(1) as f64)..0.0,
            )?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_y_mesh()
            .y_labels(0)
            .max_light_lines(0)
            .label_style((FONT, 15))
            .x_desc(&self.measure)
            .draw()?;

        let middle = |side| TextStyle::from((FONT, 15)).pos(Pos::new(side, VPos::Center));
        let slots = self.series.len() as f64 + 1.0;
        for (name, row) in groups.iter().zip(0..) {
            let label = Text::new(name.clone(), (-8, 0), middle(HPos::Right));
            chart.draw_series([EmptyElement::at((0.0, -f64::from(row) - 0.5)) + label])?;
            for ((_, figures, colour), slot) in self.coloured().zip(0..) {
                let Some(&figure) = figures.get(row as usize).filter(|figure| figure.is_finite())
                else {
                    continue;
                };
                let top = -f64::from(row) - (f64::from(slot) + 0.5) / slots;
                chart.draw_series([Rectangle::new(
                    [(0.0, top), (figure, top - 0.92 / slots)],
                    colour.filled(),
                )])?;
                let value = Text::new(format!("{figure:.3}"), (4, 0), middle(HPos::Left));
                chart.draw_series([EmptyElement::at((figure, top - 0.46 / slots)) + value])?;
            }
        }
        Ok(())
    }

    fn draw_lines(&self, area: &Area, label: &str, values: &[f64]) -> Result<()> {
        let padded = |low: f64, high: f64| {
            let margin = (high - low).max(1e-3) * 0.05;
            low - margin..high + margin
        };
        let (first, last) = (values.first().unwrap_or(&0.0), values.last().unwrap_or(&1.0));
        let mut chart = ChartBuilder::on(area)
            .margin(14)
            .x_label_area_size(44)
            .y_label_area_size(64)
            .build_cartesian_2d(padded(*first, *last), padded(self.extent().0, self.extent().1))?;
        let short = |value: &f64| ((value * 1e4).round() / 1e4).to_string();
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0).x_labels(7).x_label_formatter(&short).label_style((FONT, 15));
        mesh.x_desc(label).y_desc(&self.measure).draw()?;
        for (_, figures, colour) in self.coloured() {
            let points = values
                .iter()
                .copied()
                .zip(figures.iter().copied())
                .filter(|(_, figure)| figure.is_finite());
            chart.draw_series(
                LineSeries::new(points, colour.filled().stroke_width(2)).point_size(3),
            )?;
        }
        Ok(())
    }
}
