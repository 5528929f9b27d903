"""The timer's face in a blindfold attempt, whose clock runs from the start of the memo."""

from msgspec.structs import replace

from gui import sound
from gui.panels.base import PanelContext
from gui.panels.timed import Said, TimedPanel, scrambling_prompt
from smartcube.activities.attempt import Origin, Solving
from smartcube.activities.blindfold import BlindfoldScene
from smartcube.session.view import View
from smartcube.solves.solve import Solve


class BlindfoldPanel(TimedPanel):
    pixels = 104
    """The letter pairs need the rest of the room."""

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._scene = BlindfoldScene()

    def show_view(self, view: View) -> None:
        scene, face = view.scene, self.face
        assert isinstance(scene, BlindfoldScene)
        before, self._scene = self._scene, scene
        has_ended = before.ready and scene.result is not before.result
        if has_ended and self.context.is_live and self.context.settings.sounds:
            sound.beep()  # They cannot see that it has.
        if scene.guide and scene.guide.upcoming:
            face.scramble.show_route(scene.guide)
        else:
            face.scramble.show_text("" if scene.ready else scene.scramble)
        began, stopped, prompt = scene.memo_began_ms, scene.stopped_ms, _prompt(scene)
        if began is None:
            face.show_round(scene, prompt)
        elif stopped is None:
            face.show_round(replace(scene, phase=Solving(began)), prompt)
        else:
            face.show_round(replace(scene, phase=None), prompt, Solve(round(stopped - began)))
        if not self.context.is_live:
            face.show_last(scene.result, Said(scene.debrief.mistake if scene.debrief else ""))


def _prompt(scene: BlindfoldScene) -> Said:
    if scene.ready is None:
        return scrambling_prompt(scene)
    if scene.stopped_ms is not None:
        return Said("Keep the cube still for a moment.")
    if isinstance(scene.phase, Solving):
        said = Said("Execution. A solved cube stops the clock.")
    elif scene.memo_began_ms is not None:
        said = Said("Memo. Your first turn ends it.")
    else:
        said = Said("Start the memo before you look at the cube.", "good")
    if scene.ready.origin is Origin.HAND:
        return Said(f"Not the scramble on offer, so this is practice. {said.text}", "warning")
    return said
