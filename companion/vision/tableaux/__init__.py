"""From the cards in view to a tableau's slots and a verdict: table, rows, fits, groups, choice, slots, verify."""
