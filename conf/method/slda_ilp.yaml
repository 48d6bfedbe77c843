# @package _global_
# The same scores spread over bigrams, then an exact ILP (Celikyilmaz 2010, section 4.3).
method:
  _target_: slda.methods.slda.SldaIlp
selection:
  solver: ilp
