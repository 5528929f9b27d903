"""Makes the pictures that the manual names, each from the tour's state of that name."""

import os
import re
import tempfile
from pathlib import Path

from PIL import Image

from tests.gui.driving import User, pause
from tests.tour.__main__ import pictures, start

FOLDER = Path("docs/pictures")
DARK_ROUTES = ("timer", "review", "progress")
FRAME_MS, READING_MS = 100, 1500


def named_in_the_manual():
    pages = [Path("README.md"), *Path("docs").rglob("*.md")]
    text = "".join(page.read_text("utf-8") for page in pages)
    return set(re.findall(r"pictures/([\w-]+)\.png", text))


def image_of(picture):
    return Image.fromqpixmap(picture).convert("RGB").quantize(256, dither=Image.Dither.NONE)


def animate_a_step(user, path):
    """One commutator, with a moment to read each instruction."""
    user.click("Watch the demo")
    user.click("Pause")
    user.wait(lambda: user.view.guide)
    user.follow_guide(until=lambda guide: guide.step_index == 1)
    frames, durations = [], []
    while user.view.guide.step_index == 1:
        user.wait(lambda: not user.stage.is_animating)
        frames.append(user.window.grab())
        user.type_moves(str(user.view.guide.next_move))
        for _ in range(2):
            frames.append(user.window.grab())
            pause(15)
        durations += [READING_MS, FRAME_MS, FRAME_MS]
    first, *rest = map(image_of, frames)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def main():
    _app, wanted = start(), named_in_the_manual()
    for old in FOLDER.glob("*.png"):
        old.unlink()
    for route in sorted({name.partition("-")[0] for name in wanted}):
        theme = "dark" if route in DARK_ROUTES else "light"
        for name, _, picture in pictures(route, f"{theme}-1280x800"):
            if name in wanted:
                image_of(picture).save(FOLDER / f"{name}.png", optimize=True)
                wanted.remove(name)
    assert not wanted, f"The tour has no such states: {wanted}"
    with tempfile.TemporaryDirectory() as home:
        os.environ["SMARTCUBE_HOME"] = home
        user = User(theme="light")
        animate_a_step(user, FOLDER / "step.gif")
        user.close()


if __name__ == "__main__":
    main()
