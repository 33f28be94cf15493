"""The numbers that decide which cards are fit to learn from. Looser values refuse less, and keep poorer examples."""


class Tuning:
    # One card, in pixels of its crop.
    min_width = 56  # In pixels of the picture.
    max_blur = 3.2  # Of its strongest edges.
    faint_direction = 0.25  # A direction with less than this share of the edges is not judged for blur.
    min_print = 9  # In grey levels. With less, the card is blank.
    max_paper_tint = 0.25  # A blank card with less colour is paper, and no plain back.
    max_overview_blur = 2.5  # With no card found, more blur than this is named as the cause.

    # Which cards of a picture are meant. Lengths are in card widths.
    at_edge = 0.04  # A corner this near the picture's edge may be cut off.
    beyond_edge = 0.1  # A whole card's corner may seem this far outside.
    whole_share = 0.8  # Of the other cards' area, for one at the edge to be whole.
    close_up = 0.2  # Of the picture's shorter side: the least width of a close-up's card.
    picture_share = (0.11, 0.6)  # Of a card's area: a box of this size may be a picture on it.
    off_centre = 0.2  # And this far from its middle.
    aligned = 0.7  # Cards less aligned than this say nothing about the slope of their rows.
