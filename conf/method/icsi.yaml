# @package _global_
# Document frequency of bigrams, then an exact ILP (Gillick 2008).
method:
  _target_: slda.methods.baselines.Icsi
selection:
  solver: ilp
