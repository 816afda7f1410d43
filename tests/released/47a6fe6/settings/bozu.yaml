# House rules of bōzu-mekuri, each at its default. Copy this file, change what you need, and pass it with --config.

bozu:
  # The cards in the stack. The deal ends when they have all been turned.
  cards: 100
  # Which way the turn goes: right (A, B, C), left (clockwise, seen from above), or as_played.
  direction: as_played
  # A monk sends the player's pile to the pot. true: the monk's own card stays with the player.
  keep_monk: false
  # true: a lady who finds the pot empty earns another card.
  lady_draws_again: false
  # What Semimaru (10) does: miss_turn, all_to_pot (everyone's piles), or count as a monk or a man.
  semimaru: miss_turn
  # With miss_turn or all_to_pot. false: his own card goes to the pot.
  keep_semimaru: true
  # What a sovereign (1, 2, 13, 15, 68, 77, 99, 100) does: count as a man, draws more cards, or takes_all the piles.
  emperor: man
  # With draws: how many more. Each is turned and has its own effect.
  emperor_draws: 2
  # Jitō (2) is a woman and a sovereign. She counts as both, as a lady or as an emperor.
  jito: both
  # true: a figure on a striped dais earns another card. Those are the sovereigns, unless the deck says otherwise.
  dais_draws_again: false
