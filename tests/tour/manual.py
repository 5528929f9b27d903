"""Makes the pictures that the manual names, each from the tour's state of that name.

python -m tests.tour.manual [NAME...] makes only those, such as `solve-guide`, or `step` for the
README's animation.
"""

import os
import re
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from gui.widgets.confetti import Confetti
from smartcube.simulation.demo import Demo
from tests.gui.driving import User, pause
from tests.tour.__main__ import pictures, start

FOLDER = Path("docs/pictures")
DARK_ROUTES = ("timer", "review", "progress")
ANIMATION = "step"
FILMED_SEED = 439
"""This demo's plan ends with a commutator of eight moves and no setup."""
FIRST_MS, READING_MS, LAST_MS = 2200, 1100, 3000
FRAME_MS, QUARTER_MS = 40, 360


def named_in_the_manual():
    pages = [Path("README.md"), *Path("docs").rglob("*.md")]
    text = "".join(page.read_text("utf-8") for page in pages)
    return set(re.findall(r"pictures/([\w-]+)\.png", text))


def in_rgb(picture):
    return Image.fromqpixmap(picture).convert("RGB")


def in_few_colours(image):
    return image.quantize(256, dither=Image.Dither.NONE)


class FilmClock:
    """Stands in for the stage's clock, so that frames are evenly spaced on any machine."""

    def __init__(self):
        self.seconds = time.perf_counter()

    def perf_counter(self):
        return self.seconds


def film_a_turn(user, clock, move):
    """At the pace of a hand. The window lands a reported turn faster than a GIF can show."""
    user.stage.play(user.view.cube, [move], user.view.frame, QUARTER_MS * len(move.quarters()))
    while user.stage.is_animating:
        clock.seconds += FRAME_MS / 1000
        pause(60)
        yield user.window.grab(), FRAME_MS
    user.type_moves(move.written)
    clock.seconds += 1
    user.wait(lambda: not user.stage.is_animating)


def film_the_last_step(user):
    """Each frame and its ms: the demo's last commutator, with time to read each instruction."""
    demo = Demo(seed=FILMED_SEED)
    demo.pause()
    user.app.start_demo(demo)
    user.wait(lambda: user.view.guide)
    last = len(user.view.guide.plan.steps) - 1
    user.follow_guide(until=lambda guide: guide.step_index == last)
    user.wait(lambda: not user.stage.is_animating)
    clock, reading_ms = FilmClock(), FIRST_MS
    with patch("gui.widgets.stage.time", clock), patch.object(Confetti, "throw"):
        while not user.view.cube.is_solved:
            yield user.window.grab(), reading_ms
            yield from film_a_turn(user, clock, user.view.guide.next_move)
            reading_ms = READING_MS
        user.read("Solved!")
        pause(500)
        yield user.window.grab(), LAST_MS


def save_animation(film, path):
    """With one palette for all frames, only what has moved is stored again."""
    frames, durations = zip(*((in_rgb(picture), ms) for picture, ms in film), strict=True)
    width, height = frames[0].size
    strip = Image.new("RGB", (width, height * len(frames)))
    for index, frame in enumerate(frames):
        strip.paste(frame, (0, height * index))
    strip = in_few_colours(strip)
    first, *rest = (
        strip.crop((0, top, width, top + height)) for top in range(0, strip.height, height)
    )
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def take_pictures(wanted):
    for route in sorted({name.partition("-")[0] for name in wanted}):
        theme = "dark" if route in DARK_ROUTES else "light"
        for name, _, picture in pictures(route, f"{theme}-1280x800"):
            if name in wanted:
                in_few_colours(in_rgb(picture)).save(FOLDER / f"{name}.png", optimize=True)
                wanted.remove(name)
    assert not wanted, f"The tour has no such states: {wanted}"


def take_animation():
    with tempfile.TemporaryDirectory() as home:
        os.environ["SMARTCUBE_HOME"] = home
        user = User(theme="light", sounds=False)
        try:
            save_animation(film_the_last_step(user), FOLDER / f"{ANIMATION}.gif")
        finally:
            user.close()


def main():
    _app, named = start(), named_in_the_manual()
    for old in FOLDER.glob("*.png"):
        if old.stem not in named:
            old.unlink()
    wanted = set(sys.argv[1:]) or named | {ANIMATION}
    take_pictures(wanted - {ANIMATION})
    if ANIMATION in wanted:
        take_animation()


if __name__ == "__main__":
    main()
