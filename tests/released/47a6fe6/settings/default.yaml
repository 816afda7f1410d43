# Every setting, at its default. Copy this file, change what you need, and pass it with --config.
# Anything that you leave out keeps its default. A name ends in its unit: s is seconds, deg is degrees.

rules:
  # Touches of the read card this close together are a tie, which goes to the card's owner.
  # The regulations set no tolerance. Touches too close to measure are flagged, whatever this is.
  tie_s: 0.0
  # Two pushes within this angle go the same way, and the hand nearer the read card takes it.
  same_direction_deg: 45.0
  # If the two hands are no further apart than this (half a card), neither is nearer.
  same_distance_mm: 26.0
  # An onset more uncertain than this never makes a false start. At most 0.99.
  false_start_onset_s: 0.5
  # The silence before the upper verse. A stroke made in it belongs to the coming poem.
  silence_s: 1.0
  # The length of one syllable, for reaction times, where the reader's pace was not measured.
  syllable_s: 0.2
  # A fact whose chance lies between these two is doubtful, and flags a round whose ruling it could change.
  # Move them apart to be asked more often.
  doubtful_above: 0.1
  doubtful_below: 0.9
  # A doubt down to this chance still flags a round, if the players then acted as though it were so.
  faint_chance: 0.03
  # Are faults void when something from outside knocks the read card out?
  outside_force_voids_faults: false
  # Is it interference to move the read card out with a forearm, a sleeve or a knee?
  arm_on_read_card_is_interference: true
  # Flag rounds on which the regulations are silent, such as interference by both players.
  flag_open_points: true

field:
  # The nominal field. The real gaps are measured wherever the cards show them.
  width_mm: 870.0
  # Between the two territories, and between the rows of one.
  gap_mm: 30.0
  row_gap_mm: 10.0
  # The card sets the scale of everything, so measure yours if the deck is not a standard one.
  card_width_mm: 52.0
  card_height_mm: 73.0

touch:
  # How long after the onset a stroke at a dead card may take to begin. The longest kimariji is heard by then.
  watch_s: 2.5
  # How long to wait for a take while the read card lies untouched. Beginners may need more.
  patience_s: 15.0
  # A hand that comes faster than this is taking, not tidying. Lower it for young children.
  taking_mm_s: 700.0
  # How long the taking movement goes on after the first touch. Later touches are tidying.
  follow_through_s: 0.8
  # The smallest shift of a card that counts as a press. Raise it if a springy floor gives false touches.
  press_mm: 0.09
  # How far past the back line fingertips must seem to be for a false start. A raised hand looks further in than it is.
  over_line_mm: 20.0

hearing:
  # Which Whisper hears the reader: base (a 290 MB download), or small (970 MB, slower, for a very noisy hall).
  speech_model: base
  # A folder with a multilingual Whisper of your own, by its path from this file. null uses the downloaded one.
  speech_folder: null
  # Added to the time of every sound. If a clap is heard 40 ms after it is seen, make this -0.04.
  sound_offset_s: 0.0

models:
  # A MediaPipe hand landmarker (.task) of your own, by its path from this file. null uses the downloaded one.
  hand_model: null
