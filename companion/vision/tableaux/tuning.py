"""The numbers that decide which cards are a tableau. Lengths are in card widths, unless a line says otherwise."""

import math


class Tuning:
    # The table from above.
    half_weight_at = 0.15  # An outline this far off counts half. Higher lets a stray shape bend the table.
    slant_restraint = 0.1  # Higher assumes a camera straight above, until more cards say otherwise.
    sizes_on_the_table = (0.72, 1.35)  # Wider bounds take in cards that are held, or printed on the box.
    stacked_within = 0.5  # Closer cards are one pile. Higher merges overlapping neighbours.

    # Rows. Distances are between centres.
    usual_pitch = 1.25  # Assumed when no two cards lie side by side.
    room_for_a_card = 1.9  # A wider gap may be an empty slot. Lower sees gaps in loose rows.
    skips_a_column = 1.6  # The same, in pitches.
    widest_pitch = 2.9  # Up to this a row may be merely spread out.
    longest_link = 5.5  # Higher spans more empty slots, and reaches a neighbour's row.
    out_of_row = 0.5  # In card heights. Higher accepts ragged rows, and mixes two.
    nearby = 3.5  # Cards this near set a card's direction. Higher smooths over curved rows.
    alike_angle = math.radians(35)  # Higher accepts crooked cards, and piles.
    row_spacings = (0.55, 2.7)  # In card heights. Wider bounds pair more rows, a neighbour's too.
    usual_row_spacing = 1.15  # In card heights: where an unseen second row is looked for.
    parallel = 0.45  # In radians, between two rows. Higher pairs more rows.
    short_row_parallel = 0.63  # The same for one or two cards, which show their direction poorly.
    overhang = 1.3  # In columns that a second row may stick out. Higher takes in piles.

    # Points for and against a fit. Only the differences matter.
    card = 3.0  # For each card. Higher prefers large fits to tidy ones.
    gap = 3.1  # Against each empty slot. Just over a card, so that a fit never reaches for one.
    long_row = 1.0  # Against more than five in a row.
    other_rows = 2.0  # Against two rows of which the first is not of five. Lower reads a gap as a row's end.
    longer_second_row = 0.5  # More, if the second is the longer one.
    mirrored = 1.0  # Against a mirrored layout.
    like_piles = 2.0  # Against a second row that may be the stock and a discard.
    own_number = 3.0  # For a card in its own slot. Higher lets faces outweigh the shape.
    own_number_guessed = 1.5  # For an unsure card that seems to be in its own slot.
    unread_card = 1.0  # For any other unsure card.
    wild_card = 1.5  # For a wild, which fits any slot.
    face_down_card = 1.0  # For a back, which fits any slot and may be the stock.
    rival_within = 1.9  # A fit this close to the best may be the true one. Higher gives more doubt.
    rival_shape_within = 1.5  # The same by shape alone, for fits that differ in a card or two.
    usual_rows_up_to = 1.45  # In card heights. Rows further apart lose points.

    # Untidiness: how much is free, how much costs as many points as a card earns, and the most points that it costs.
    # Stricter values part a tableau from its piles more surely, and split an untidy one.
    uneven_gap = (0.1, 0.45, 6)  # In pitches.
    wide_pitch = (1.8, 2.4, 6)  # In card widths.
    far_rows = (usual_rows_up_to, 1.75, 7)  # In card heights.
    misaligned_row = (0.25, 0.8, 2)  # In columns, from the left or the centre.
    overhanging_row = (0.3, 0.9, 4)  # In columns.

    # Parting a tableau from other cards. Stricter values give more doubt, and looser ones let a pile into a slot.
    clearly_wider = 1.25  # In pitches: a gap that may part two groups.
    surely_a_tableau = 3  # Fewer cards than this could be the piles.
    nearly_as_whole = 0.7  # A second tableau counts with this share of the first one's cards.
    among = 1.9  # Other cards this near a slot make the table look scattered.
    crooked = math.radians(35)  # A card turned further is in doubt.
    out_of_line = 0.4  # In card heights. So is one further out of its row.
    set_apart = 1.42  # In pitches. So is an end card further from the next.
    far_row = 1.7  # In card heights. So is a second row further off, unless its numbers fit.
    off_its_place = 0.65  # In columns. So is a lone sixth card further from its place.
    beside_the_stock = 2.6  # So is a lone sixth card this near a back.
    beside = 2.0  # A card this near the tableau may be one of its slots, laid elsewhere.
    most_offered = 9  # Tableaux that are judged for the user to pick from, when several fit.
    most_rivals = 12  # Other fits that are looked into. More takes longer.

    # Whether a gap shows bare table. Looser values name more empty slots, and may call a missed card one.
    card_shadow = 0.09  # Round each card, left out of the comparison.
    table_sample = 0.4  # Round each card, taken as a sample of the table.
    least_samples = 150  # Pixels of that sample that are needed.
    most_samples = 600  # Pixels of it that are used. More takes longer.
    least_in_view = 0.3  # The share of the slot that must show.
    all_in_view = 0.9  # With less in the picture, the slot is cut off.
    card_in_the_way = 0.25  # The share of the slot that a stray card may cover.
    light_change = 1.2  # The factor by which the light may differ.
    foreign_colour = 0.17  # A colour this far from all of the table's is foreign.
    most_foreign = 0.006  # The share of the slot that may be.
    most_shift = 0.1  # How far the spread of colours may shift.
    most_rougher = 1.7  # How many times stronger its edges may be.
    clearly_different = 1.6  # This many times over those limits, something lies there.
    most_burnt_out = 0.5  # The share that may be pure white. Glare wipes out card and table alike.

    # Which advice is given. None of these changes a verdict.
    small_card = 62  # In pixels. A narrower card is too small.
    dark = 75  # The grey level of the brightest parts, below which it is too dark.
    glare_level = 250  # The grey level of glare.
    washed_out = 150  # The grey level of the darkest ink, above which glare has covered it.
    glare = 0.12  # The share of a card that is glare, beyond what other cards have.
    all_glare = 0.6  # The share from which the whole card or picture is.
    blurred = 0.2  # The steepest step between pixels, as a share of the contrast.
    steep = 0.55  # A card's height as seen over its true height, for too low a camera.
    strange_deck = 0.7  # The share of slots unread or face down that suggests another deck.
    near_enough = 110  # In pixels. Nobody is told to move closer to a card this wide.

    # Cards that overlap, and a camera that is too close. These too only choose the advice.
    overlapping = 0.08  # The share of a card that another covers. Lower takes a loose outline for an overlap.
    next_to_a_doubt = 1.7  # Only cards this near a slot in doubt are looked at.
    like_paper = 0.17  # How far a colour may be from the paper's, as a share of it.
    like_ink = 0.6  # The share of the paper's brightness below which it is print.
    more_paper = 0.2  # The share of a strip beside a card that is paper. Lower takes glare for another card.
    paper_on_checks = 0.75  # The same on a cloth with white squares, which fill half of a strip.
    white_table = 0.6  # With this much on most sides, only print can show another card.
    more_ink = 0.04  # The share of the strip that is print, then.
    even_ground = 0.5  # The share of the picture that is one colour, round huge print.
    court_paper = 0.2  # The same round a court.
    huge_pip = 0.09  # Of the picture's shorter side. Lower takes counters on a white table for pips.
    larger_than_a_pip = 0.25  # The same for the width of an outline that is a card, and no pip.
    huge_numeral = 0.4  # The same for a numeral.
    bold_print = 0.1  # The spread of ink that a court has at least.
    two_way = 0.65  # Its correlation with itself upside down. Lower allows more slant, and any clutter.
