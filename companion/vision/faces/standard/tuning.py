"""The numbers that decide how standard cards are read. A match is a correlation with a template, up to 1."""

from types import MappingProxyType


class Tuning:
    # Ink.
    min_ink = 0.14  # Lower looks at washed-out cards, and at bare table.
    min_ink_to_paper = 4.5  # Lower looks at grainy cards, and at carpet.
    min_ink_to_black = 2.2  # Lower tries more cards as pale ink on black.
    lopsided = 1.4  # Higher lets a card with two corner indices pass as a sure back.
    even_print = 0.04  # Lower lets noise make a back unsure.

    # Where a rank may stand. Wider bounds fit more decks, and try more scraps of a court's picture.
    least_rank_height = 0.045  # In card heights.
    most_rank_height = 0.24  # A jumbo index.
    most_rank_width = 0.28  # In card widths.
    lowest_rank = 0.16  # From the card's top to the rank's.
    innermost_rank = 0.19  # From the card's side to the rank's.
    least_rank_aspect = 0.2  # Width over height: a bare 1.
    most_rank_aspect = 1.5  # A wide 10.
    ten_gap = 0.4  # In rank heights, between the digits of a 10.
    ten_off_line = 0.3  # How far their tops and feet may differ.
    usual_level = (0.5,)  # Shares of the darkest ink nearby at which blots are cut out.
    other_levels = (0.3, 0.7)  # Tried next: the lower holds thin strokes together, the higher parts neighbours.
    least_rank_ink = 24  # In levels. Lower finds pale ranks, and stains.
    min_faint_ink = 14  # The same in a closer look.
    usual_heights = (15, 19, 24, 31, 40)  # In pixels: boxes tried where no blot fits. More takes longer.
    usual_aspects = (0.55, 0.8)  # Their shapes.
    max_anchors = 2  # The places at which they are tried.
    max_boxes = 12  # Blots matched in each corner. More takes longer.
    max_sign = 1.7  # Height over width of a suit sign. Higher takes ranks for signs.
    sign_gap = 0.2  # In rank heights, from a rank down to its sign.
    min_sign_ink = 0.25  # Of the darkest ink. Lower accepts a letter with no suit as an index.
    nudge = 0.08  # In rank heights. Larger reframes further, and less exactly.

    # Matching the index.
    best_corner_share = 0.65  # Higher forgives a hidden corner, and trusts one accident more.
    lone_corner_cost = 1.2  # Lower lets a less perfect corner stand in for a hidden one.
    lone_corner_credit = 0.52  # The most that it can stand in for.
    repeated = 0.62  # The match at which a second corner confirms an index with no suit sign.
    repeated_a = 0.84  # Higher for an A, which any pointed shape resembles.
    alike_corners = 0.6  # The correlation from which both corners are blended. Lower blends an index with a finger.
    blend_cost = 0.03  # Taken off a blend's match, since it is one more chance for a wrong mark.
    best_blend = 0.82  # Below the bar for an index alone: any repeating pattern blends well.
    blend_blur = 1.2  # In pixels. It rounds off the picture's own pixels. Higher closes the loops of a rank.
    worth_following = 0.45  # Lower looks closer at poorer boxes, which takes time.
    nudge_rounds = 2  # More frames a rank better, and flatters wrong ones.
    suit_penalty = 2  # Higher keeps a spade from being an A, and costs a blurred A.
    flaw = 0.18  # Taken off a ghost or a cut-out piece. Higher costs crowded ranks.
    lower_rim = 0.85  # The weight of ink under the rank, where its suit sign may be.
    ink_on_the_rim = (0.6, 0.95)  # Shares of the darkest ink over which a cut-out piece's flaw grows.
    ink_of_a_ghost = (0.1, 0.2)  # The same over which a ghost's fades.
    fair_rank = 0.58  # A box that matches this well can rule out its parts and what lies behind it.
    part_area = 0.7  # A box with less of another's area may be a part of it.
    part_slack = 0.04  # How much better a part must match. Lower reads the 1 of a 10.
    behind_slack = 0.15  # The same for a box further in. Lower reads a court's big pip.

    # Pips. Lower bars count more worn cards, and more pictures by accident.
    counted_match = 0.5  # To be counted at all.
    clean_match = 0.78  # To count as having little other ink.
    perfect_match = 0.82  # To carry a blurred index.
    counted_lead = 0.4  # In pips, over any other count.
    perfect_lead = 0.85  # The same, to carry a blurred index.
    telling_count = 3  # Fewer blots than this might be anything.
    possible_share = 0.88  # A count with this share of the best match is still possible.
    min_picture = 0.44  # The match with one broad patch that makes a picture.
    picture_slack = 0.08  # How much better the pips may match, on a picture.
    index_length = 1.9  # In rank heights, left out of the count. Higher cuts into pips.

    # What an index needs to be sure: a match, and a lead over the next face. Lower gives less doubt and more errors.
    with_perfect_pips = (0.33, -0.22)  # Pips beyond doubt agree.
    with_clean_pips = (0.56, -0.08)  # Clean pips agree.
    with_pips = (0.68, 0)  # Counted pips agree.
    with_some_pips = (0.74, 0.15)  # The count is one of several possible.
    with_a_picture = (0.6, 0.14)  # A letter on a picture.
    tiny_with_a_picture = (0.66, 0.19)  # The same on a tiny card.
    v_with_a_picture = (0.66, 0.14)  # Higher, because a court's big heart is rather like a V.
    ace_with_a_picture = (0.71, 0.14)  # Higher, because a court's big spade is rather like an A.
    alone = (0.84, 0.15)  # Nothing else on the card agrees.
    under_glare = (0.66, 0.18)  # J, Q or K on what may be a washed-out picture.
    washed_out_pips = 0.6  # Such a card matches no pips better than this,
    washed_out_picture = 0.28  # and one broad patch at least this well.
    ace_with_an_ornament = 0.62  # With bare ends there is no court to rival it.
    ornament = 0.78  # How neat a patch that takes.
    bare_end = 0.3  # The ink at such an end, as a share of that in the middle. Higher takes in courts.
    small_card = 50  # In pixels across. On a narrower card, marks that others blur into are never sure.
    tiny_card = 36  # Below this, more marks are never sure. Higher doubts the far side of a whole table.
    blurred = 0.55  # A card is as coarse if ink sets in more gently than this share of its depth over two pixels.
    ace_picture = 0.62  # How neat a patch an ace's ornament must be.
    misfit_slack = 0.03  # How much better a mark may match that the pips or picture rule out.
    fuller_slack = 0.04  # The same for a number that has these pips and more.
    telling_pips = 0.68  # Pips that match this well can veto an index.
    min_guess = 0.5  # Below this match there is not even a guess.
    # Half a heart, a diamond or a K is a V, any hook is a J, a blurred B is an R or an H, and an A a Д.
    handicaps = MappingProxyType({"V": 0.06, "J": 0.03, "R": 0.03, "H": 0.03, "De": 0.05})

    # Scores, which choose between rival outlines.
    no_match = 0.3  # The match that scores 0.
    full_match = 0.95  # The match that scores 1.
    unsure_score = 0.6  # The share that is left in doubt. Higher lets doubt beat a sure rival.
    support_share = 0.4  # Of the score, for the rest of the card agreeing with the index.
    pips_support = 0.15  # Counted pips agree by their match and this much more.
    some_support = 0.5  # Pips that allow the number.
    no_support = 0.3  # An index alone.
    perfect_pips_score = 0.55  # The least for pips beyond doubt, however blurred the index.
    back_score = 0.6  # Higher lets a back beat a sure face.

    # Effort.
    one_corner = 0.72  # With clean pips that agree, this match spares the other corner. Lower trusts one more.
    plain_index = 0.78  # A sure index this good gets no closer look. Lower is quicker, and riskier.
    promising_index = 0.6  # A poorer one gets none either. Higher is quicker, and misses more.
    contesting_index = 0.68  # With an index this good, a seeming back may be a court that fills its card.
    mirror_lead = 0.12  # How much better the mirrored view must match. Lower misreads plain cards.
    mirror_index = 0.72  # And how well, to be believed.
    plain_mark = 0.75  # The match at which a letter tells the deck's language.

    # Jokers.
    sure_joker = 0.62  # The match with the word. Lower takes courts for jokers.
    maybe_joker = 0.55  # From here any other reading is doubted. Higher takes jokers for jacks.
    min_slenderness = 1.8  # Length over width of the word. Lower tries single letters.
    max_slenderness = 11  # Higher tries the lines of a frame.
    least_word_ink = 50  # In levels. Lower finds pale words, and stains.
    min_sign_to_paper = 3  # Lower skips the search for the word more often.
