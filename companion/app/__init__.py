"""What a table does, written once for every front end. It knows neither screens nor commands.

`check` and `camera` load OpenCV, so each module is imported by its own name, when it is needed.
"""
