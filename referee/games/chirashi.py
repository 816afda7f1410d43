"""Chirashi: the taking cards are scattered, and are taken on the upper verse."""

from typing import Literal

from referee.crowd.scatter import ScatterGame, ScatterRules
from referee.messages import Message


class Chirashi(ScatterGame):
    name = "chirashi"
    title = Message("Chirashi")
    japanese = "散らし取り"
    summary = Message("scattered cards, players all round")

    def verse(self, rules: ScatterRules) -> Literal["upper"]:
        return "upper"


GAME = Chirashi()
