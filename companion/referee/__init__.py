"""The referee: a rulebook kept as data, and rulings on questions in people's own words.

Programs use `garbage rules`, so nothing here is public.
"""
