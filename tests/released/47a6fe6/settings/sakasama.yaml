# House rules for sakasama (逆さまかるた), each at its default. Copy this file, change what you need, and pass it with --config:
#
#     karuta review game.mp4 --game sakasama --config sakasama.yaml
#
# Anything that you leave out keeps its default. The sections of default.yaml may go in the same file.

sakasama:
  # Touching any wrong card is a fault, counted once a poem. What it costs:
  # none: it is only counted. sit_out: the player may not take the next poem.
  # give_up_card: one of the player's cards, if they have any, goes out of play.
  fault_penalty: none
  # With sit_out, for how many poems.
  sit_out_poems: 1
  # Who has a card on a tie. players: whoever carries it off, as after janken; if nobody is seen to, you are asked.
  # fewest_cards: the one with fewest cards so far, or as for players if they are level. set_aside: nobody.
  tie: players
  # May a player who has touched a wrong card go on to take the right one?
  take_after_fault: true
  # Hands this close together, in seconds, are a tie, unless one is seen to lie under the other.
  # Hands too close to measure are flagged, whatever this is.
  tie_s: 0.0
  # A fact whose chance lies between these two is doubtful, and flags a round whose ruling it could change.
  # Move them apart to be asked more often.
  doubtful_above: 0.1
  doubtful_below: 0.9
