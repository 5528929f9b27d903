from PySide6.QtWidgets import QApplication

from gui.entering.side import CELLS
from gui.entering.stickers import GRIPS, stickers_in_front
from smartcube.cube import Cube
from smartcube.cube.geometry import COLOURS, sticker_named

CUBE = Cube.of("F L F U' R U F2 L2 U' L' B D' B' L2 U")


def colours_of(facelets):
    """The 48 that are asked for, in order."""
    return [COLOURS[facelets[stickers_in_front(grip)[cell]]] for grip in GRIPS for cell in CELLS]


def type_colours(user, colours):
    for colour in colours:
        user.press(colour[0])


def recoloured(facelets, **faces):
    changes = {sticker_named(name): face for name, face in faces.items()}
    return "".join(changes.get(at, face) for at, face in enumerate(facelets))


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")


def route(user):
    def settled(state):
        user.wait(lambda: not user.page.stage.is_animating)
        return state

    colours = colours_of(CUBE.facelets)
    user.click("Enter an ordinary cube")
    yield "blank"
    for colour in colours[:8]:
        user.click(colour.capitalize())
    yield "side-done"
    user.click("Next")
    type_colours(user, colours[8:21])
    yield settled("side")
    type_colours(user, colours[21:40] + colours[:39:-1])
    user.press("Return")
    user.read("The yellow side is upside down")
    yield settled("turned")
    user.click("Turn it for me")
    yield "mended"
    paste(user, recoloured(CUBE.facelets, RU="D", BDL="U"))
    user.read("Check 2 stickers")
    yield settled("suspects")
    paste(
        user,
        recoloured(Cube.of("").facelets, UFR="F", RUF="U", FUR="R", DB="B", BD="D", LU="B", BU="L"),
    )
    user.read("No turns can solve this")
    yield settled("unsolvable")
    user.click("I have done that")
    user.app.settings.choose(colour_blind=True)
    paste(user, CUBE.facelets)
    yield settled("colour-blind")
    user.click("Use this cube")
    user.read("Step 1 of")
