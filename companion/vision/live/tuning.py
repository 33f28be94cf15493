"""The numbers that decide how frames add up to a verdict. Waiting longer is steadier, and slower to answer."""


class Tuning:
    # Agreement.
    agreeing_frames = 3  # To accept a reading. Fewer lets one misreading through.
    recent_frames = 5  # Among which they are counted. More bridges longer doubt.
    contradicting_frames = 2  # To drop a reading for another face. More keeps a swapped card longer.
    still_seconds = 0.6  # Hidden, empty or unreadable for this long with nothing moving is really so.
    passing_seconds = 2.5  # The longest that a reading outlives its card while something moves.
    blame_seconds = 0.4  # How long a wrong card must show. Less blames one that is on its way.
    reword_seconds = 1.5  # How long a reason for doubt stays. Less flickers.
    advice_seconds = 1.5  # The same for a hint.
    picked_reach = 1.0  # In card widths that a picked tableau may shift between frames. More jumps to a neighbour.

    # Following the cards instead of searching again.
    followed_frames = 36  # Between searches. More saves time, and is later to see a far change.
    followed_frames_in_doubt = 4  # Fewer in doubt, since focus and exposure may be settling.
    cards_in_turn = 2  # Agreed cards that are read again in each frame. More takes longer.
    follow_width = 480  # In pixels. Larger sees smaller changes, and takes longer.
    follow_points = 80  # More follows the camera more surely, and takes longer.
    fewest_points = 8  # With fewer found again, the cards are searched for.
    slip = 0.7  # In pixels that a point may miss the common motion. Higher follows a hand.
    surroundings = 1.8  # In card widths: how far round the cards a change starts a search.
    follow_change = 36  # In grey levels. Lower searches at every flicker.
    follow_strays = 6  # Changed pixels that are ignored. More misses a changed pip.

    # Change, as a share of the mean grey. Higher ignores more noise, and more real change.
    scene_change = 0.25  # For a pixel of the scene to have moved.
    moving_share = 0.002  # The share of such pixels that ends stillness.
    fine_change = 0.15  # For a card to have been touched.
    coarse_change = 0.22  # For a card to be another one.
    stray_pixels = 3  # Changed pixels that are ignored.
