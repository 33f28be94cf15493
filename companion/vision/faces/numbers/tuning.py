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

    # Numerals. Lower spans give less doubt and more errors.
    match = (0.68, 0.87)  # The correlation with the nearest template.
    plain_match = (0.73, 0.9)  # The same for 1, 7 and 8, which strokes and lumps in pictures resemble.
    lead = (0.0, 0.12)  # Over every other mark.
    index_lead = (0.02, 0.17)  # The same for an index, which blur brings close to other marks.
    other_pair = 0.8  # A pair this like some other number counts against every face.
    min_one_width = 0.25  # In heights. A narrower 1 counts as a bare stroke.
    zero_reach = 0.45  # In heights: how far after a 1 its 0 is sought. Higher loses crowded ones.
    max_print_beside = 0.2  # The share of print there that rules the 1 out.
    sign_reach = 0.65  # In heights: how far before a numeral a plus or minus is sought.
    sign_width = 0.27  # Shorter bars are no sign. Lower takes ornament for one.
    sign_contrast = 0.3  # Of the numeral's own. Lower takes shading for a sign.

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
    word_match = (0.56, 0.76)  # The correlation. Lower reads odder type, and other words.
    word_lead = (0.03, 0.17)  # Over every other word.

    # Votes between 6 and 9.
    underline_vote = 2.0  # The most, since it is printed for this purpose.
    corner_vote = 1.0  # For an index being upright at the top, which is only a custom.
    word_vote = 1.0  # For a word that shows which way up the card is.
    readable_word = 0.5  # The strength that such a word needs.
    sure_ratio = 3.0  # Of the votes. Lower settles more cards, some of them wrongly.

    # A number's evidence: the sum over the card's places of the best sighting's strength times its weight.
    centre_weight = 1.0  # Higher lets one large numeral decide.
    corner_weight = 0.7  # Higher lets one index decide.
    edge_weight = 0.5  # For the middle of a short side, where ornament is likelier.
    bar_weight = 0.5  # For a bare stroke. Higher reads plain ones, and stripes.
    off_centre = (0.26, 0.09)  # In card widths. Further out, a numeral may be part of a picture.
    centre_size = (0.1, 0.2)  # In card heights. So may a smaller one.
    rival_weight = 1.2  # Higher turns more disagreement into doubt.
    part_area = 0.65  # A sighting inside another, with less of its area, is a part of it.
    fair = 0.58  # Some sighting must be this strong. Lower adds up scraps.
    strong = 0.76  # A centre numeral with no index must be this strong.
    bare = 0.22  # A lone index counts if the other end has under this share of its contrast.
    guess = 0.25  # Evidence for a guess.
    sure = 0.68  # Evidence to be sure. Lower gives less doubt and more errors.
    certain = 0.95  # Evidence after which no other view is tried. Lower is quicker.
    squat = 1.2  # Width over height from which an outline may be turned wrongly, and needs more.
    one_numeral = 1.2  # Mirrored evidence must exceed this. Lower takes a squiggle for a mirror.
    full_evidence = 1.5  # Evidence that gives an outline the top score.
