"""Sakasama: the picture cards are scattered, and are taken on the lower verse."""

from typing import Literal

from referee.crowd.scatter import ScatterGame, ScatterRules
from referee.messages import Message


class Sakasama(ScatterGame):
    name = "sakasama"
    title = Message("Sakasama")
    japanese = "逆さまかるた"
    summary = Message("scattered picture cards, taken on the lower verse")

    def verse(self, rules: ScatterRules) -> Literal["lower"]:
        return "lower"


GAME = Sakasama()
