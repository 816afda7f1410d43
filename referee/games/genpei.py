"""Genpei: two teams face each other over all the cards, and the first to empty its side wins."""

from referee.crowd.teams import TeamGame
from referee.messages import Message


class Genpei(TeamGame):
    name = "genpei"
    title = Message("Genpei")
    japanese = "源平合戦"
    summary = Message("two teams, 50 cards each")


GAME = Genpei()
