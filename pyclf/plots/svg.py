"""Just enough SVG: shapes, text, and a pair of axes with a legend.

A small number that is added to a coordinate, here or in a picture, is a margin in pixels.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from math import ceil, floor, log10

from ..data.text import Path
from ..storage.files import write_file
from ..table.values import show

# Okabe and Ito's colours, which colour-blind readers can tell apart. Shapes differ as well.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#555555", "#b8a900"]
SHAPES = [  # as SVG paths, which start from the marker's centre
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",  # circle
    "m0-5l4.8 8.5h-9.6z",  # triangle, pointing up
    "m-3.6-3.6h7.2v7.2h-7.2z",  # square
    "m0-5l5 5l-5 5l-5-5z",  # diamond
    "m0 5l4.8-8.5h-9.6z",  # triangle, pointing down
    "m-1.7-5h3.4v3.3h3.3v3.4h-3.3v3.3h-3.4v-3.3h-3.3v-3.4h3.3z",  # cross
    "m5 0l-8.5 4.8v-9.6z",  # triangle, pointing right
]
DASHES = ["none", "8 4", "2 3", "10 3 2 3", "14 4"]
INK = "#222222"  # of text and axes
MID_GREY = "#888888"  # of reference lines and outlines
GRID_GREY = "#dddddd"

# Sizes are in pixels, and y runs down from the top of the picture.
CHARACTER_WIDTH = 7  # a generous one
TITLE_HEIGHT = 44  # the room above what is drawn
FIRST_WIDE_CHARACTER = "\u2e80"  # where the East Asian scripts begin
MOST_TICK_INTERVALS = 7
TICK_DIGITS = 13  # enough to tell close ticks apart, and too few to show rounding errors

Point = tuple[float, float]


@dataclass(frozen=True, repr=False)
class Picture:
    """An SVG picture. A notebook shows it; `save` writes it; `svg` is its source."""

    title: str
    svg: str
    width: int
    height: int

    def save(self, path: Path) -> None:
        """Write the picture as an SVG file."""
        write_file(path, self.svg + "\n")

    def _repr_svg_(self) -> str:
        """The source, by which a notebook shows the picture."""
        return self.svg

    def __str__(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Picture: {self.title}>"


def colour(c: int) -> str:
    """The colour of the class or curve with index c. After eight, the colours repeat."""
    return COLOURS[c % len(COLOURS)]


def dashes(c: int) -> str:
    """The pattern of dashes of the curve with index c. The first is a solid line."""
    return DASHES[c % len(DASHES)]


def truncated(value: object, most: int) -> str:
    """A value as text of at most `most` characters, which ends in an ellipsis if it was cut."""
    text = show(value, 6)
    return text if len(text) <= most else text[: most - 1] + "\u2026"


def text_width(text: str) -> int:
    """The pixels that a text needs, at an estimate. East Asian characters are twice as wide."""
    widths = (2 if character >= FIRST_WIDE_CHARACTER else 1 for character in text)
    return CHARACTER_WIDTH * sum(widths)


class Canvas:
    """Shapes on a white card, which is as legible on a dark page as on a light one."""

    def __init__(self, title: str, width: float, height: float) -> None:
        self.title = show(title)
        self.width, self.height = width, height
        self.elements: list[str] = []

    def add(self, tag: str, content: str = "", /, **attributes: object) -> None:
        """Add one SVG element. An attribute's underscores become hyphens, and a float is rounded.

        Every shape and text enters the picture here, so this is where all is escaped.
        """
        opening = tag
        for name, value in attributes.items():
            text = f"{value:.1f}" if isinstance(value, float) else str(value)
            opening += f' {name.replace("_", "-")}="{escape(text)}"'
        element = f"<{opening}>{escape(content)}</{tag}>" if content else f"<{opening}/>"
        self.elements.append(element)

    def text(self, x: float, y: float, text: str, anchor: str = "middle", **style: object) -> None:
        """Write a text with its "start", "middle" or "end" at the pixel (x, y)."""
        self.add("text", show(text), x=x, y=y, text_anchor=anchor, **style)

    def lines(self, runs: Sequence[Sequence[Point]], stroke: str = INK, **style: object) -> None:
        """Draw a line through each run of points, given in pixels, in the colour `stroke`."""
        path = "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in run) for run in runs if run)
        self.add("path", d=path, fill="none", stroke=stroke, **style)

    def markers(self, points: Sequence[Point], c: int) -> None:
        """Draw a marker at each point, given in pixels, with the shape and colour of class c."""
        path = "".join(f"M{x:.1f} {y:.1f}{SHAPES[c % len(SHAPES)]}" for x, y in points)
        self.add("path", d=path, fill=colour(c), stroke="white", stroke_width=0.6)

    def picture(self) -> Picture:
        """The finished picture, with its title written on top. It is widened to hold that."""
        title_width = 1.25 * text_width(self.title)  # its font is that much larger
        self.width = max(self.width, title_width + 30)
        self.text(16, 26, self.title, "start", font_size=15, font_weight="bold")
        return self.picture_as_drawn(self.title)

    def picture_as_drawn(self, title: str) -> Picture:
        """The picture of the elements so far. The `title` names it, but is not written on it."""
        width, height = ceil(self.width), ceil(self.height)
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" role="img" font-family="sans-serif" '
            f'font-size="12" fill="{INK}"><title>{escape(title)}</title>'
            f'<rect width="{width}" height="{height}" rx="6" fill="white"/>'
        )
        return Picture(title, "\n".join([head, *self.elements, "</svg>"]), width, height)


def ticks(low: float, high: float) -> list[float]:
    """About six round numbers within a range: multiples of 1, 2 or 5 times a power of ten.

    >>> ticks(31.2, 60.3)
    [35.0, 40.0, 45.0, 50.0, 55.0, 60.0]
    """
    length = high - low
    power = 10.0 ** floor(log10(length / MOST_TICK_INTERVALS))
    steps = [power * factor for factor in (1, 2, 5, 10)]
    step = next(step for step in steps if length / step <= MOST_TICK_INTERVALS)
    # An end of the range is a tick even if rounding has put it just outside.
    first, last = ceil(low / step - 1e-9), floor(high / step + 1e-9)
    return [multiple * step for multiple in range(first, last + 1)]


def padded_range(values: Sequence[float]) -> Point:
    """The ends of an axis for these values: their range, with a twentieth more on each side.

    The ends differ even if the values are all equal, or nearly so.

    >>> padded_range([0, 20]), padded_range([0])
    ((-1.0, 21.0), (-1.0, 1.0))
    """
    low, high = min(values), max(values)
    margin = abs(high) / 20 or 1.0  # for values that are all equal
    if high > low:
        margin = max((high - low) / 20, abs(high) * 1e-12)  # a smaller one is lost to rounding
    return low - margin, high + margin


class Axes(Canvas):
    """A canvas with an x axis, a y axis and a grid, and a legend to the right of them."""

    top = TITLE_HEIGHT
    plot_width, plot_height = 420, 320  # of the area within the axes

    def __init__(
        self, title: str, x_range: Point, y_range: Point, x_name: str, y_name: str
    ) -> None:
        """Draw the grid and the named axes. Each range is the lowest and the highest value."""
        self.x_range, self.y_range = x_range, y_range
        self.legend_entries = 0
        y_labels = {value: show(value, TICK_DIGITS) for value in ticks(*y_range)}
        self.left = 44 + max(map(text_width, y_labels.values()))
        self.right = self.left + self.plot_width
        self.bottom = self.top + self.plot_height
        super().__init__(title, self.right + 24, self.bottom + 50)
        self.draw_x_ticks()
        self.draw_y_ticks(y_labels)
        self.lines([[(self.left, self.top), (self.left, self.bottom), (self.right, self.bottom)]])
        self.text(self.left + self.plot_width / 2, self.bottom + 38, truncated(x_name, 56))
        middle = self.top + self.plot_height / 2
        self.text(22, middle, truncated(y_name, 44), transform=f"rotate(-90 22 {middle})")

    def draw_x_ticks(self) -> None:
        """Draw the vertical grid lines, and label each. If labels are long, label every other."""
        values = ticks(*self.x_range)
        labels = [show(value, TICK_DIGITS) for value in values]
        are_long = max(map(text_width, labels)) > 8 * CHARACTER_WIDTH
        for i, (value, label) in enumerate(zip(values, labels)):
            x, _ = self.pixel_of(value, self.y_range[0])
            self.lines([[(x, self.top), (x, self.bottom + 4)]], GRID_GREY)
            if i % 2 == 0 or not are_long:
                self.text(x, self.bottom + 18, label)

    def draw_y_ticks(self, labels: dict[float, str]) -> None:
        """Draw a horizontal grid line at each of these values, with its label."""
        for value, label in labels.items():
            _, y = self.pixel_of(self.x_range[0], value)
            self.lines([[(self.left - 4, y), (self.right, y)]], GRID_GREY)
            self.text(self.left - 8, y + 4, label, "end")

    def pixel_of(self, x: float, y: float) -> Point:
        """The pixel at which the point (x, y) of the data is drawn."""
        x_low, x_high = self.x_range
        y_low, y_high = self.y_range
        return (
            self.left + self.plot_width * (x - x_low) / (x_high - x_low),
            self.top + self.plot_height * (y_high - y) / (y_high - y_low),
        )

    def legend(self, name: object) -> Point:
        """Write the next name in the legend, and return the pixel where its symbol belongs."""
        x = self.right + 34
        y = self.top + 10 + 20 * self.legend_entries
        self.legend_entries += 1
        label = truncated(name, 32)
        self.text(x + 20, y + 4, label, "start")
        self.width = max(self.width, x + 32 + text_width(label))
        self.height = max(self.height, y + 20)
        return x, y

    def data_lines(
        self, runs: Sequence[Sequence[Point]], name: str, stroke: str, **style: object
    ) -> None:
        """Draw a line through each run of points of the data, with one entry in the legend."""
        x, y = self.legend(name)
        legend_symbol = [(x - 14, y), (x + 14, y)]
        in_pixels = [[self.pixel_of(*point) for point in run] for run in runs]
        self.lines([*in_pixels, legend_symbol], stroke, **style)

    def curve(self, points: Sequence[Point], name: str, c: int) -> None:
        """Draw one line through points of the data, in the colour and dashes of curve number c."""
        self.data_lines([points], name, colour(c), stroke_width=2, stroke_dasharray=dashes(c))


def side_by_side(*pictures: Picture) -> Picture:
    """One picture that holds these, from left to right."""
    canvas = Canvas("", 0, 0)
    for picture in pictures:
        canvas.elements.append(f'<g transform="translate({canvas.width})">{picture.svg}</g>')
        canvas.width += picture.width
        canvas.height = max(canvas.height, picture.height)
    return canvas.picture_as_drawn("; ".join(picture.title for picture in pictures))
