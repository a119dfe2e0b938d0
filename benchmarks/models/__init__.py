"""A module for each shipped model, with the path `SHIPPED` and two functions.

`rebuild(data, destination)` fits the model. `features(articles)` yields arrays of what the model is given of them.
"""
