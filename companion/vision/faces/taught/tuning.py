"""The numbers that decide how taught cards are read. A difference runs from 0, the same, to 1."""


class Tuning:
    # Whole cards.
    shift = 2  # In cells of two pixels. Higher forgives bent cards, and blurs small differences.
    grain = 2.0  # In grey levels a pixel. Weaker edges are ignored: noise, and faint print.
    full_share = 0.5  # Of the strongest edge nearby. Lower makes colours more alike, and shading count.
    bare = 3.0  # Higher keeps the difference between two nearly bare patches smaller.
    worst_patches = 3  # Fewer tells similar cards apart, and minds a speck of glare.
    trifle = 0.05  # Higher keeps two nearly equal faces from giving either a lead.
    same_worst = 0.2  # The worst difference of the same picture. Higher confuses similar cards.
    clear_lead = 0.55  # Over the next face. Lower gives less doubt and more errors.
    near_overall = 0.3  # The overall difference of a fair guess. Higher guesses at untaught cards.
    far_ahead = 1.7  # A near card is sure if the next face is this many times further off.

    # Corner indices.
    outermost = 4  # In pixels behind the outermost blob. Higher takes in the picture.
    stray = 7  # In pixels. Higher forgives loose outlines, and matches other print.
    same_index = 0.86  # The correlation of the same index. Lower gives less doubt and more errors.
    alike_index = 0.7  # Below this, the index speaks against the picture.
    index_tie = 0.02  # Indices this close to the best are as good.
    index_lead = 0.1  # Over the next face, for the index to decide alone.
    unsure_share = 0.6  # Of an outline's score, left in doubt. Higher lets doubt beat a sure rival.
