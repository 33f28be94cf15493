"""The numbers that decide how number cards are read. A span runs from no evidence to full evidence."""


class Tuning:
    # Cutting print from its ground.
    levels = (0.5, 0.72, 0.28, 0.86)  # From darkest to lightest. More survives glare and shade, and takes longer.
    min_contrast = 14  # In grey levels. Lower reads dim cards, and noise.
    blob_margin = 0.07  # Of the contrast, past its level. Lower takes shading for print.
    softness = 0.3  # Of the contrast. Higher keeps more of a blurred index, and of its ground.

    # Where a numeral may stand, in shares of the card. Wider bounds fit more decks, and more scraps of pictures.
    index_height = (0.045, 0.3)  # The least and the most.
    index_band = 0.24  # An index has its middle this near a short side.
    centre_height = (0.12, 0.88)  # The least and the most.
    centre_reach = (0.26, 0.22)  # From the middle, across and down.
    numeral_aspect = (0.13, 1.8)  # Width over height, from a bare 1 to a joined 10.
    max_candidates = 48  # Blobs matched in each view. More takes longer.

    # A second digit, in heights of the first. Wider bounds find more tens, and pair a digit with ornament.
    twin_gap = (-0.3, 0.62)  # Between the two.
    twin_height = (0.72, 1.35)  # The least and the most.
    twin_width = 6  # Wide enough for the rest of a word, run together.
    off_line = 0.25  # Between their middles.
    same_box = 0.05  # Blobs of two levels this alike are matched once. Higher is quicker.

    # Numerals. Every template votes for its mark, the more the better it matches.
    least_match = 0.55  # A tile with no better correlation is a scrap. Lower reads odder type, and odder pictures.
    least_share = 0.2  # Of the votes, for a numeral to be considered. Lower takes longer.
    numeral_share = (0.2, 0.9)  # Lower gives less doubt and more errors.
    same_print = 0.5  # Cuts whose boxes share this much are of one piece of print. Lower mixes in its plate.
    scrap_weight = 0.4  # A cut counts by its clearness, but at least by this. Higher lets poor cuts spoil a good one.
    lone_cut = 0.2  # Added as a cut that says nothing. Higher distrusts print that only one level shows.
    lone_index_cut = 0.45  # The same for an index, which scraps resemble more often.
    digit_reach = 0.6  # In heights: how far after a 1 a second digit is sought. Higher loses crowded ones.
    max_print_beside = 0.5  # This much print there, as a share of the 1's own, rules it out.
    dead_centre = 0.05  # In card widths. A 1 this near the middle has no second digit. Higher reads a narrow 11.
    sign_reach = 0.65  # In heights: how far before a numeral a plus or minus is sought.
    sign_width = 0.23  # Shorter bars are no sign. Lower takes ornament for one.
    sign_contrast = 0.3  # Of the numeral's own. Lower takes shading for a sign.
    sign_tone = 0.6  # Of the same contrast: how much paler a sign may be. Higher takes a plate's tip for one.
    sign_height = 0.45  # In heights. Higher takes a plate for one.
    turned_index = 0.2  # What is left of the votes for an index that is upside down at the top. Lower loses such decks.
    foreign_votes = 0.5  # What is left of the votes for 12s and letters. Lower reads more tens, and an 18 as one.

    # Words.
    min_letter = 5  # In pixels. Lower reads smaller words, and tries more specks.
    min_length = 20  # The same for the whole word.
    word_aspect = (1.5, 11)  # Length over height. Wider bounds try more lines.
    min_outline = 1.2  # Outline over that of the box. Lower tries stripes and rims.
    letter_gaps = (0.3, 0.8)  # In letter heights: close set, then widely spaced.
    letters_level = 0.45  # The height that neighbours share. Lower follows an arch, and joins two lines.
    letters_height = 1.9  # The taller over the lower. Higher joins a capital, and a numeral.
    letters_overlap = 0.6  # Of the narrower. Higher joins italics, and a letter with its own hole.
    max_lines = 12  # Matched in each view. More takes longer.
    word_share = (0.3, 0.95)  # Of the votes. Lower reads odder type, and other words.

    # Votes between 6 and 9.
    underline_vote = 2.0  # The most, since it is printed for this purpose.
    corner_vote = 1.0  # For an index being upright at the top, which is only a custom.
    word_vote = 1.0  # For a word that shows which way up the card is.
    readable_word = 0.5  # The strength that such a word needs.
    sure_ratio = 3.0  # Of the votes. Lower settles more cards, some of them wrongly.
    least_votes = 0.6  # For the winner. Lower trusts a speck that one cut takes for a dot.

    # An underline or a dot, in heights of the numeral. Wider bounds find more of them, and take ornament for one.
    mark_below = (0.5, 1.1)  # From the numeral's middle.
    mark_aside = 0.9  # From its axis, in half its width.
    mark_height = 0.34  # Of a bar.
    bar_aspect = 1.9  # Its width over its height.
    bar_width = (0.5, 1.8)  # In the numeral's widths.
    dot_size = (0.08, 0.35)  # The least and the most.
    dot_aspect = (0.65, 1.55)  # Its width over its height.
    dot_alone = 1.2  # No other dot may be this near.
    stop_below = (0.28, 0.58)  # A full stop, from the numeral's middle.
    stop_aside = 0.42  # And from its side.

    # A number's evidence: the sum over the card's places of the best sighting's strength times its weight.
    centre_weight = 1.0  # Higher lets one large numeral decide.
    corner_weight = 0.7  # Higher lets one index decide.
    edge_weight = 0.5  # For the middle of a short side, where ornament is likelier.
    bar_weight = 0.5  # For a bare stroke. Higher reads plain ones, and stripes.
    off_centre = (0.22, 0.08)  # In card widths. Further out, a numeral may be half of a 12.
    above_centre = (0.3, 0.12)  # In card heights. Further up or down, it may be part of a picture.
    index_pair = 0.35  # Indices whose heights differ by a greater logarithm do not confirm each other.
    framed_height = 0.65  # Print with less of a ring's height is framed by it. Higher reads the hole in a 0.
    centre_size = (0.1, 0.2)  # In card heights. So may a smaller one.
    rival_weight = 1.2  # Higher turns more disagreement into doubt.
    rival_strength = (0.3, 1.0)  # A rival counts only within this span. Higher overlooks real disagreement.
    lone_rival = 0.5  # For one index with no partner, which is mostly ornament.
    rival_size = (0.1, 0.35)  # In card heights. A smaller rival alone in the centre may be part of a picture.
    index_size = (5, 12)  # In pixels. A smaller index is mostly blur.
    part_area = 0.65  # A sighting inside another, with less of its area, is a part of it.
    fair = 0.7  # Some sighting must be this strong. Lower adds up scraps.
    fair_together = 0.5  # The same, when the centre and an index agree.
    central = 0.3  # The evidence from which a centre numeral counts as one. Lower takes a scrap of a picture.
    strong = 0.76  # A centre numeral with no index must be this strong.
    bare = 0.22  # A lone index counts if the other end has under this share of its contrast.
    guess = 0.25  # Evidence for a guess.
    sure = 0.68  # Evidence to be sure. Lower gives less doubt and more errors.
    sure_by_indices = 1.0  # What two indices need with no centre numeral, before any rival is taken off.
    numeral_over_word = 0.45  # A number with this much makes GARBAGE the name of the game. Higher blames a good card.
    certain = 1.4  # Evidence after which no other view is tried. Lower is quicker.
    numeral_over_back = 0.4  # With this much, a patterned card is no back. Lower leaves more backs unsure.
    squat = 1.2  # Width over height from which an outline may be turned wrongly, and needs more.
    squat_sure = 1.3  # The evidence that it needs.
    one_numeral = 1.2  # Mirrored evidence must exceed this. Lower takes a squiggle for a mirror.
    full_evidence = 1.5  # Evidence that gives an outline the top score.
