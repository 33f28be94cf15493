"""The numbers that decide where cards are found. Points are roughly log odds: above 0, a card is likelier than not."""


class Tuning:
    # Pictures, in pixels.
    smallest_picture = 24  # A shorter side than this holds no card, and is not searched.
    thinnest_picture = 40  # Length over width. A thinner strip is not searched.
    working_size = 640  # The long side in which edges are traced. Larger finds smaller cards, and is slower.
    lift_knee = 60  # Lower brightens shadows more, which shows their edges and their noise.
    closest_samples = 0.75  # Higher samples a finer level: sharper, with more grain.

    # The first look, at regions.
    glance_size = 500  # The most pixels along the small copy. Larger parts cards that nearly touch, and is slower.
    least_region = 14  # In its pixels: the side of the smallest region. Lower takes in pips.
    region_bend = 0.02  # In sides: how far a straight side may bulge. Higher cuts across rounded corners.
    region_solidity = 0.7  # The share of its hull that a region fills. Lower allows print up to the edge.
    region_misfit = 0.1  # How far its area may be from its quad's. Higher takes in any shape.
    table_and_paper = (0.3, 0.99)  # The quantiles of whiteness that stand for them.
    paper_levels = (0.5, 0.3, 0.7, 0.17, 0.85)  # From one to the other. Each level costs a pass.
    ring_over_grain = (2, 4, 1.4)  # An edge over the table's grain. Lower closes faint rings, and higher parts them.
    hue_against_white = 0.65  # Higher parts paper from pale wood, and loses it under a coloured lamp.
    paler_than_table = 12  # With less between them, the table is white itself.
    may_be_a_mat = 0.15  # Of the picture. The search goes on inside a larger region.

    # Edges, in gradient levels and in pixels at the working size.
    faintest_edge = 5  # Lower finds white cards on white, and more of the sensor's noise.
    plain_edge = 45  # An edge this strong always counts. Higher loses cards on a busy cloth.
    edge_over_texture = 1.6  # Higher ignores more of the table's grain, and faint sides with it.
    texture_quantile = 0.4  # The gradient taken as the table's grain. Higher lets the cards' print count as grain.
    shortest_segment = 8  # Shorter finds smaller cards, and more clutter.
    wobble = 0.45  # Higher accepts ragged edges, and curves too.
    wobble_per_pixel = 0.012  # Higher accepts bent cards, and long arcs too.
    in_line_cosine = 0.985  # Lower joins pieces of a bent side, and pieces of different things.
    widest_break = 0.7  # In lengths of the two pieces. Higher mends more, and joins neighbouring cards.
    join_stray = 1.5  # How far out of line joined pieces may be. Higher bends the joined side.
    same_paper = 16  # The colour along a join may vary this much. Higher bridges gaps between cards.
    runs_on = -0.12  # For an edge that runs on past a corner. Lower rejects checks, and touching cards.

    # Guesses put together from edges.
    narrowest_card = 24  # In pixels. Lower finds cards too small to read, and pips.
    least_corner_sine = 0.7  # Lower allows a lower camera, and more false corners.
    parallel_cosine = 0.85  # Lower allows stronger perspective, and more false pairs of corners.
    corner_gap = 0.2  # In lengths of a side. Higher spans rounder corners, and makes more false ones.
    diagonal_reach = 1.1  # The diagonal over the arms seen. Higher guesses from less.
    side_reach = 1.6  # A side over the arms seen along it. Higher guesses from less.
    most_taper = 1.7  # Of opposite sides. Higher allows a closer camera, and odder shapes.
    most_oblong = 2.7  # Length over width. Higher allows a lower camera, and strips.
    least_support = 0.45  # The share of a guess that runs along edges. Lower finds covered cards, slowly.
    frame_support = 0.8  # The same for a printed frame. Lower tries more frames.
    least_promise = 0.6  # Lower snaps more guesses, which takes time.
    promise_evenness = 0.6  # Higher prefers guesses with a plain margin to borderless cards.
    promise_smallness = 0.3  # Higher puts pips last, and small cards with them.
    promise_oddness = 0.5  # Higher puts odd shapes last, and slanted cards with them.
    promise_dark = 0.1  # Higher prefers cards that are brighter than the table.
    usual_card = 45  # In working pixels. A narrower guess counts as small.
    narrow_card = 36  # Below this width the search doubles its detail, at four times the cost.
    narrow_faint_card = 50  # The same where the cards' edges are faint.
    known_rim = 2.5  # Edges this near a known card are its own. Higher loses a touching card's side.
    frame_margin = 0.16  # In widths: how far a card's edge is taken to lie outside its printed frame.
    same_outline = 0.02  # In widths. Higher keeps fewer rival outlines, and may drop the exact one.
    same_guess = 0.05  # The same before snapping.
    same_frame = 0.1  # The same for frames.
    rough_misfit = 0.25  # How far a guess may be from the known cards' size. Higher tries more.
    frame_misfit = 0.15  # The same for a card guessed from its frame.

    # Bounds on the work of one round. Higher finds more in a busy picture, and takes longer.
    most_regions = 60  # Regions of the first look.
    most_pieces = 700  # Segments that may be joined.
    most_segments = 500  # Segments that may form corners.
    most_corners = 300  # Corners that may form guesses.
    most_weighed = 1500  # Guesses whose promise is worked out.
    most_compared = 500  # Guesses that are checked for repeats.
    most_slid = 60  # Lone segments along which a card is slid.
    most_snapped = 40  # Guesses that are snapped to edges.
    most_distant = 8  # Guesses from each coarse view.
    most_frames = 4  # Printed frames that are grown into cards.
    most_blobs = 8  # Stretches of paper for each brush.
    most_patches = 20  # Patches of colour.
    most_of_a_tableau = 6  # With this many cards known, patches are tried before rings.
    first_patches = 4  # Those that are tried before any edge is traced.
    largest_view = 400  # Pixels a side of the view in which patches are sought.
    most_rounds = 6  # Rounds of looking for more cards.
    retries = 3  # Times in a round that rival outlines are read.
    most_retried = 8  # Rivals read each time.
    most_in_vain = 24  # Rivals read without finding a card, after which no more are.

    # Cards with no clean edge.
    brushes = (5, 9, 15)  # In pixels. Each wipes out a pattern up to its size, and costs one pass.
    least_blob_width = 18  # In pixels. Lower finds smaller cards, and squares of the cloth.
    least_fill = 0.8  # How much of its quad a stretch of paper fills. Lower accepts any shape.
    paper_level = 0.6  # From the table's tone to the palest. Lower merges cards with a pale cloth.
    patch_reach = 3.2  # In widths beyond the known cards. Higher finds distant piles, slowly.
    clear_contrast = 15  # In levels. Lower lets faint patches stand out, shadows too.
    least_standing = 0.3  # How far a patch must stand out. Lower tries more of the bare table.
    in_row_bonus = 0.17  # Higher finds a faint card in a row, and imagines one in an empty slot.
    widest_row_gap = 7  # In pixels of the view: how far from a card that bonus reaches.

    # Cards on a patterned cloth. Lengths are in pixels of the reduced picture.
    cloth_size = 960  # Its longest side at most. Larger resolves a finer check, and the pattern of a back.
    cloth_edges = 0.2  # The share of the picture that a pattern's edges cover at least.
    bold_pattern = 25  # In levels: how strong they are. Lower searches wood too.
    cloth_calm = 0.08  # The share that is calm at least.
    bold_over_calm = 6  # The same against the calmest parts. Lower searches carpet too.
    calm_levels = (0.3, 0.55)  # Of that strength. The lower keeps a faint edge, the higher a shaded card whole.
    off_white = 20  # Levels below the palest nearby that are still paper. Higher takes in the half-tone squares.
    least_square = 9  # In area. Anything smaller is noise.
    least_squares = 40  # Fewer make no pattern.
    over_a_square = 4  # In area: a card against the usual square. Lower tries the squares nearest to the camera.
    core_depth = 0.5  # Of a region's greatest. Higher cuts off larger squares, and loses the card's shape.
    core_fill = 0.7  # The share of its quad that a core fills. Lower accepts any shape.

    # Cards found by their print. Levels are lifted ones.
    print_size = 500  # The long side in pixels at which print is sought, until the cards' size is known.
    largest_print_view = 1000  # The most after that.
    print_ink = (9, 32)  # From bare paper to plain ink. Lower sees washed-out print, and takes shadows for it.
    shade_on_paper = 45  # How much darker a margin may be in places. Higher lets an outline stray onto the table.
    paper_in_shade = 75  # Levels below the palest paper. Higher looks in deeper shade, and at more of the table.
    plain_blot = 30  # A fainter one may be the grain of wood.
    crowd = 5  # More blots than this close together are a pattern. Lower drops a court's index.
    crowd_reach = 13  # How close, in pixels of the reduced picture.
    index_span = 1.05  # In widths: the least between two indices.
    pair_span = (0.45, 1.65)  # In widths, between two blots of one card.
    pair_span_in_blots = (3, 26)  # The same in their own sizes, until the cards' size is known.
    unlike_blots = 0.13  # How far their sizes may differ. Higher allows uneven focus, and makes chance pairs.
    same_centre = 0.025  # In spans. Higher allows bent cards, and blurs the centre.
    same_print = 0.35  # In spans: centres this near to one that was tried are put back.
    blemish_cost = 3  # Ink on the margin, against ink in the index. Lower allows a margin that is partly covered.
    least_print_fit = 0.35  # Lower shows the deck more guesses.
    near_print_fit = 0.25  # A larger outline this near in fit is the card. Higher lets chance outlines drop cards.
    printed_looks = -2.5  # The least that such an outline is rated. Higher lists print that nothing could read.
    most_blots = 160  # These three bound the work.
    most_pairs = 700
    most_centres = 12

    # Stopping because the rest of the table is bare. Sizes are in card widths, and contrasts in lifted levels.
    shadow_rim = 0.04  # Ignored round each card. Lower takes its shadow for another card.
    surroundings = 2.2  # The table's usual colour is a mean over this. Lower follows a missed card.
    spot = 0.18  # The size of a pip. Lower sees smaller ones, and crumbs.
    stain = 0.7  # The size of a back's patch of colour. Lower sees knots in the wood.
    times_the_grain = 9  # How far a spot stands out. Higher stops sooner, and may miss a card.
    faintest_spot = 20  # Less is never a spot. Lower searches on over a clean table.
    plainest_spot = 36  # More is always a spot. Higher misses cards on a rough table.
    spot_of_a_card = 0.7  # Or this share of the known cards' contrast, if that is more. Higher misses dark backs.
    faintest_stain = 3.5  # Lower finds a back of nearly the table's colour, and searches more often.
    shade_ignored = 0.8  # Higher ignores shadows, and grey backs with them.

    # Snapping a side to an edge.
    clear_edge = 32  # In levels. Lower favours a long faint edge over a short strong one.
    dark_inside = 0.75  # The worth of an edge that is darker inside. Higher snaps to printed frames.
    picture_edge = 0.7  # The worth of the picture's own edge. Higher draws whole cards to it.
    pull = 0.3  # What a line loses at the end of its reach. Higher trusts the guess more.
    steepest_snap = 9  # In steps between a side's ends. Higher mends more tilt, slowly.

    # Shape and the table's plane.
    card_aspect = 1.43  # Between poker and bridge cards, for when no card is known yet.
    squash_cost = 0.4  # For a view squashed from top to bottom. Lower allows a lower camera.
    stretch_cost = 1.3  # For a view squashed sideways. Lower allows a camera on its side.
    skew_cost = 0.6  # For a skewed view. Lower allows a tilted camera.
    size_spread = 0.45  # In log widths from the median. Higher lets other things bend the plane.
    fair_misfit = 0.1  # A card that fits this well stays in the plane's fit. Higher keeps poor outlines.
    slant_restraint = 0.2  # Higher assumes a camera straight above, until more cards say otherwise.
    least_side = 0.2  # In widths. Lower slides cards along shorter edges, slowly.
    slide_step = 0.07  # In widths. Finer hits the card more exactly, with more guesses.
    usual_slant = 0.1  # Slant up to this is free.
    slant_cost = 8  # Points for more. Higher rejects odd shapes, and cards under a low camera.
    usual_misfit = 0.035  # Misfit to the plane up to this is free.
    misfit_cost = 30  # Points for more. Higher rejects other things, and bent cards.
    best_fit = 2  # Points for the right size. Higher lets size alone make a card.
    worst_fit = -9  # The most that a wrong size costs.
    most_lost_for_size = 5  # The same with a sure face. Higher loses a second pack of another size.
    next_card = 1.5  # In widths. A card further off than this says less about the size here.

    # Looks. A pair is the points lost for each unit that a trait falls short, and the trait's usual value.
    # A higher cost rejects more of the first thing named, and loses more of the second.
    usual_width = 55  # In pixels. A narrower quad loses points: pips, and small cards too.
    noise = 2  # In levels. Higher ignores grain, and faint edges.
    clear_anywhere = 16  # In levels. An edge this strong is unbroken on any table.
    hopeless = -7  # Looks below this are dropped. Lower keeps more to compare.
    narrow = (12, 1)  # Pips; small cards.
    margined_points = 6  # For a flawless card with a margin of paper.
    paper_margin = (0.35, 0.6, 0.5, 0.5)  # How bright, even, pale and inked a quad is that has one.
    broken = (12, 1)  # Chance lines; white cards on white.
    broken_side = (1.5, 0.9)  # Three-sided shapes; covered cards.
    dark_side = (3, 0.8)  # Gaps between cards; touching cards.
    running_side = (3, 0.85)  # Checks; cards in a tight row.
    uneven_margin = (8, 0.75)  # Frames cut from a picture; cards under a finger.
    tinted_margin = (3, 0.75)  # Outlines on the table; cards in half shade.
    cut_off = (6, 1)  # Parts of cards; cards at the picture's edge.
    sharp_corners = (6, 0.75)  # Paper and frames; cards in sleeves.
    mixed_hues = (8, 0.4)  # Outlines across two things; cards under two lamps.
    blank = (7, 0.75)  # Bare patches; aces.
    lopsided = (5, 0.8)  # Other print; number cards.
    full_points = 3  # For a flawless card that is coloured from edge to edge, to which the rest apply.
    full_hollow = (10, 0.7)  # Frames; backs with a picture.
    full_dim = (5, 0.65)  # Shadows; backs with a pale middle.
    full_blank = (8, 0.7)  # Bare patches; cards with little print.
    full_uneven = (3, 0.7)  # Parts of pictures; busy rims.
    full_broken = (11, 1)  # Chance lines; cards of the table's colour.
    full_running_side = (3, 0.9)  # Stripes; cards in a tight row.
    full_running = (10, 0.65)  # Checks; cards on checks.
    full_faint_side = (12, 0.65)  # Patches of table; cards of its colour.
    full_cut_off = (12, 1)  # The table's corner; cards at the picture's edge.
    crisp_edge = (0.62, 0.75)  # Over these, a quad's poorest side shows that it is one thing, whatever its hues.
    full_mixed_hues = (14, 0.5)  # Outlines across two things; cards of several colours.

    # Quads inside quads. Sizes are shares of the outer one's width, and the rest are points for looks.
    inside = 0.9  # The share of the inner one that is covered. Lower nests overlapping cards.
    centred = 0.1  # Further off the middle, the inner one is no frame.
    smaller_than_a_pip = 0.15  # An inner one below this makes the outer one a mat.
    smallest_frame = 0.3  # Lower takes a card on a mat for the mat's frame.
    largest_on_mat = 0.75  # Higher takes a court's frame for a card on a mat.
    largest_frame = 0.93  # Higher prefers an outline that has strayed onto the table.
    passable_looks = -1  # A poorer outer quad has no effect on what is in it.
    good_looks = 1  # Lower lets poorer quads push their partners aside.
    flawless_looks = 5.5  # An outer quad this good is no mat for tiny things.
    most_behind = 3  # How much worse a card may look than its own frame.
    nesting_lead = 2  # The likelier of a pair ends up this far ahead. Lower lets the reading decide.

    # Choosing between rivals, in points.
    most_overlap = 0.4  # A share. Higher allows cards on each other, and two outlines of one card.
    most_covered = 0.6  # The same for a clear card that lies on one with another face.
    sure_face = 3  # For a sure face. Higher lets a reading rescue a poor outline, or a phantom.
    sure_face_per_score = 7  # More for each unit of its score. Higher prefers the better framed rival.
    sure_back = 1  # For a sure back. It is low because much that is no card passes for one.
    per_score = 3  # For each unit of score of any other reading.
    clean_outline = 4  # An outline this good holds its place even if it cannot be read.
    clean_outline_hold = 5  # By this much. Lower reads more rivals, until one is sure by chance.
    sure_back_hold = 3  # The same for a sure back.
    worth_reading = -4  # Lower shows the deck poorer outlines, which takes time.
    well_outlined = -2  # Below this, the search goes on under a card.
    likely = 0  # A candidate above this is reported. Lower adds phantoms.
    certain = 3  # A card above this shapes the plane and ends the search where it lies.
    settled = 3  # No other outline is sought for a sure card above this. Lower is quicker, and keeps poor ones.
    clear_looks = 4  # If the known cards look worse, their edges count as faint.
    good_reading = 8  # What a reading is hoped to add. Higher reads more rivals.
    model_spread = 3  # Cards this far below the median still shape the plane.
    outline_spread = 4.5  # Cards this far below the median still count as well outlined.

    # What a reading needs from its outline to stay sure. Higher gives more doubt and fewer phantoms.
    merit_of_a_face = 5  # In points.
    merit_of_a_back = 1.5  # With a face in view to give the size.
    merit_of_a_lone_back = 3  # With none.
    narrowest_lone_back = 1 / 20  # Of the picture. A smaller rectangle could be anything.
    backs_of_a_deal = 4  # So many clear backs of one size vouch for each other, however small.
    merit_of_a_faceless_card = 1.5  # To be listed at all with no guess at its face.
    least_shown = 0.85  # The share of the card that is in the picture.
