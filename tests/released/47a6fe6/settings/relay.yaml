# House rules for relay (リレーかるた), each at its default. Copy this file, change what you need, and pass it with --config:
#
#     karuta review game.mp4 --game relay --config relay.yaml
#
# Anything that you leave out keeps its default. The sections of default.yaml may go in the same file.

relay:
  # Does a team change its taker when it loses a card from its own side?
  change_on_loss: true
  # And when its taker makes a fault?
  change_on_fault: false
  # Both teams change after every so many poems, commonly 10 or 20. 0 is never.
  # To change by the count alone, also set change_on_loss to false.
  change_every: 0
  # Does the hand of a player who is not in count for their team? Only an event file can name such a hand.
  out_of_turn_counts: false
  # The verse that is read: upper, or lower for Hokkaido's way.
  verse: upper
  # The cards dealt to each team, where no camera or event file counts them.
  cards_each: 50
  # What a fault is. wrong_side: touching a card on the side that does not hold the read card, as in competitive karuta.
  # any_card: touching any card but the read one, which leaves no room for sweeping.
  fault: wrong_side
  # per_team: one fault a poem, however many of the team made one. per_player: one for each of them.
  faults_count: per_team
  # The cards that the other team sends for a fault, from 0 to 3. What the two teams owe each other cancels out.
  cards_per_fault: 1
  # May a player who has touched a wrong card go on to take the right one?
  take_after_fault: true
  # Hands this close together, in seconds, are a tie, unless one is seen to lie under the other.
  # Hands too close to measure are flagged, whatever this is.
  tie_s: 0.0
  # A fact whose chance lies between these two is doubtful, and flags a round whose ruling it could change.
  # Move them apart to be asked more often.
  doubtful_above: 0.1
  doubtful_below: 0.9
