# House rules of aokanmuri, each at its default. Copy this file, change what you need, and pass it with --config.
# Which man wears which hat belongs to the deck: set that with `karuta deck`.

aokanmuri:
  # The cards dealt to each of the four players.
  cards_each: 25
  # The deals in a match.
  deals: 4
  # What the winning pair scores for a deal: the cards_left in the other pair's hands, or one point (deals_won).
  score: cards_left
  # The class of Semimaru (10): monk, crown, archer, tall_cap or folded_cap.
  semimaru: monk
  # A card that does not answer the lead is always called. Then it is taken_back, or it stands, or (as_played) it
  # stands if its player went on to lead and is taken back otherwise.
  wrong_answer: as_played
