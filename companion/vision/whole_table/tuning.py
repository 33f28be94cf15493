"""The numbers that decide how a whole table is read. Lengths are in card widths, and times in seconds."""


class Tuning:
    # Finding cards of a known size.
    misfit = 0.16  # The share by which an outline may differ from a card. More keeps rivals of the true outline.
    turn_step = 5  # In degrees. Finer finds fainter cards, and takes longer.
    usual_turn = 16  # By how much a card is mostly turned against the one whose place it takes.
    clear_edge = (4, 16)  # The step in grey levels that counts as half an edge, on a plain table and on a rough one.
    uneven_rim = 0.55  # What a rim that changes colour costs. Less takes the squares of a cloth for cards.
    even_rim = 25  # The grey levels by which a rim may vary for free.
    worth_reading = 0.27  # The least score of a place that is read. Lower reads more bare table.
    surely_a_card = 0.42  # The score from which a place counts although it cannot be read.
    clearly_a_card = 0.46  # The score from which its outline helps to work out the view.
    enough_for_a_view = 10  # Well-outlined cards that need no such help.
    tilts = (0, 20, 32, 42, 52)  # In degrees from straight down: the cameras that are tried when few cards are known.
    most_overlap = 0.22  # The share of a card that a newly found one may cover.
    pattern = 0.8  # The correlation with a place close by from which a place is only the cloth.
    plain = 7  # The spread of greys below which a place has no pattern.
    noise = 4  # In grey levels.
    shared_index = 0.06  # The share from which that card's index may have been read for this one's.
    blank = 0.03  # The spread of log brightness below which a place is no card, once the back is known.
    most_tried = 1500
    most_read = 60  # Places in one search.
    most_faint = 2  # Those of them that score less than a card surely does.
    most_rounds = 3
    reach = 22  # How far from the known cards the search goes.

    # Learning the back. A difference is 0 for the same print, and about 1 for unrelated ones.
    same_back = 0.36  # Higher takes a card in other light for a back, and at last a face too.
    printed_back = 0.1  # The spread of log brightness from which a back has a print to know it by.
    fresh_share = 0.85  # When this share of the cards look alike, they are backs whatever the deck makes of them.
    most_backs = 3  # Packs that may be mixed.

    # Rows. Costs are in points, roughly log odds.
    pitches = (0.9, 1.95)  # From one card's middle to the next one's.
    usual_pitch = (1.24, 0.22)  # The mean and its spread.
    row_gaps = (-0.2, 1.15)  # Between two rows.
    usual_row_gap = (0.24, 0.28)
    off_line = 0.2  # The spread of a card's distance from its place.
    askew = 0.26  # The same for its turn, in radians.
    most_askew = 0.7
    most_off = 0.55  # Further from a place, a card is not in it.
    most_for_crooked = 1.6  # What one crooked card can cost.
    found = 3.0  # Earned by each card of a tableau.
    missing = 1.5  # For each place without one.
    most_missing = 4  # Places of one tableau. More finds one under an arm, and takes longer.
    heaped = 1.5  # For a card that lies on or under another.
    goes_on = 1.5  # For a row that has one more card in line.
    wrong_number = 1.2  # Faces only ever cost: a right one earns nothing, so no discard is picked for its face.
    no_number = 0.5  # For a card that belongs in no slot.
    mirrored = 0.6  # For slots that run the other way. Less than one wrong number.
    other_rows = 1.0  # For four and four, or three and three.
    odd_rows = 2.2  # For one long row, or two rows of a small tableau.
    remembered = 2.5  # Earned by a tableau that lies where it lay.
    found_again = 2.5  # Earned by each of its cards: about what one in a fairly straight row does.
    missing_again = 0.5  # For each of its places without one, as under a hand.

    # Seats.
    unseen = 3.0  # For a player with no tableau in view.
    off_the_mark = 2.0  # For each card width between a tableau and the point given for it.
    near_the_mark = 1.0  # This far is free.
    most_off_the_mark = 9.0
    anothers_mark = 8.0  # When somebody else's tableau is nearer to that point.
    out_of_order = 7.0  # For players who do not sit clockwise.
    sideways = 1.5  # For a tableau that does not face the others.
    short_row_first = 3.0  # For a short row on the side of the piles.
    behind = 3.0  # For a small tableau with spare cards between it and its player.
    beside_the_stock = 4.0  # For a tableau of one that lies as the discards do.
    no_stock = 3.0  # For a reading that leaves no face-down card over.
    sure_lead = 2.0  # By which a reading must beat its rivals. Less guesses more.
    most_fits = 14  # For each player.
    beam = 120  # Part-made seatings that are kept.
    too_small = 38  # The width in pixels below which faces often cannot be read.

    # Following the picture. A change is a difference of log brightness.
    small_width = 480  # In pixels. Larger sees smaller changes, and takes longer.
    change = 0.09  # Lower takes noise for movement.
    settle_seconds = 0.35  # For which a place must be still before it is read. Less reads hands.
    least_change = 0.04  # The share of a card's area that is worth a look.
    upheaval = 0.4  # The share of the picture whose change means that the camera has moved or is covered.
    far_moved = 0.12  # The share of the picture by which the camera may move before the table is surveyed again.
    fine_change = 0.14  # For a card to be another one.
    checked_in_turn = 3  # Untouched cards that are compared in each frame.
    stacked_frames = (2, 4, 8, 16)  # After how many frames their mean is read, for a card that one does not settle.
    retry_seconds = (0.6, 8.0)  # Before an empty slot is searched again: at first, and at most.
    survey_seconds = (3.5, 30.0)  # The same for the whole table, while a tableau is not found.

    # Following the tableaux.
    still_seconds = 0.75  # For which a complete tableau must lie untouched. More is later to record a win.
    held_seconds = 3.0  # The same while a hand touches it, which may yet be holding the last card.
    arm_seconds = 30.0  # What reaches in from the edge and lies still this long is no arm.
    most_spare = 7  # More cards outside the tableaux are a sweep or a shuffle.
    forget_seconds = 8.0  # For which a tableau's empty places are kept.
    most_bent = 0.7  # With a card further from where its row would have it, a tableau is searched for anew.
    same_seat = 1.8  # How far a tableau may be from where it lay, after a move of the camera that was not followed.
