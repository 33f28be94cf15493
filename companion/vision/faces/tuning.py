"""The numbers that decide what is a back, and when to suggest the other built-in deck."""


class Tuning:
    # Backs of standard decks. A pair is the measure for "no back", then the one for "a back".
    # Moving a pair towards its first value finds more backs, and more things that are none.
    sure_back = 0.6  # The likeness from which a card with no readable face is face down.
    darker_than_border = (0.05, 0.17)  # The palest stretch of print, against the border.
    far_darker_than_border = (0.25, 0.45)  # Print this dark need not be even.
    evenness = (0.35, 0.62)  # The pale stretches against the usual one. A court has gaps of paper.
    border_flicker = (0.11, 0.055)  # Change along the border. A checked cloth has much.
    step_from_table = (0.04, 0.14)  # For a back with no border: how it differs from the table.
    blotches = (0.06, 0.025)  # The same: how uneven it is.
    saturation = (0.08, 0.22)  # The same: how far its colour is from paper.
    grain = (0.015, 0.04)  # The same: its fine pattern, if it has no colour.
    bold_grain = 0.08  # With this much, two sides may lie on another back. Lower takes in the rings of wood.

    # What else passes for a back. Likenesses are correlations of the print's broad shapes, up to 1.
    mirrored = 0.55  # With its mirror image, for a pattern. Higher doubts backs under a shadow.
    two_way = 0.18  # How much more a court is like itself upside down. Higher lets a court in deep shade be a back.
    faint_shapes = 0.0006  # Shapes of less than this variance count as none. Lower takes glare for a picture.
    twin = 0.85  # With another card, for two backs of one pack. Lower pairs the faces of a number deck.
    blank = (0.008, 0.03)  # The grain of a flat colour, in good light and at its noisiest. Higher doubts faint backs.
    regular = 12  # How far a pattern's frequency stands out. Lower finds patterns in noise.
    white_border = 1.08  # How much paler a border is than the print. Lower takes a blurred rim for one.
    pattern_shows_from = 80  # In pixels across. On a narrower card a fine pattern may look flat.

    # Backs of number decks, which must be one small pattern all over. Lower takes more pictures for backs.
    pattern_inset = 0.12  # The share of each side that is left out as border.
    pattern_grain = 4.0  # In grey levels.
    even_grain = 0.55  # The least grain of any part, as a share of the most.
    even_colour = 0.72  # The same for colour.
    pattern_patch = 12  # Half the side, in pixels, of the patch that must repeat.
    repeated = 0.6  # The correlation at which it does.

    # Suggesting the other deck. Lower suggests it sooner, and also when the cards are merely hard to read.
    other_deck_cards = 2  # How many more cards it must read.
    other_deck_share = 0.3  # The same, as a share of all that either deck reads.
    other_deck_probes = 3  # Unread cards that are tried first. More notices it among backs, and slows every check.
