"""Free play: the live cube, with no scramble, plan or clock."""

from smartcube.activities.base import Action, Activity, Leave, Scene, SessionSettings


class Play(Action, frozen=True, tag="play"):
    """Begin free play."""


class FreePlayScene(Scene, frozen=True):
    pass


class FreePlay(Activity):
    name = "free-play"
    begun_by = (Play,)

    def scene(self, settings: SessionSettings) -> FreePlayScene:
        return FreePlayScene(actions=(Leave,), frame=settings.options.frame)
