"""The topic models, in Pyro."""
