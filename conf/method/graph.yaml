# @package _global_
# LexPageRank on `similarity=`, then the modified MMR, with what did best on DUC2003 and DUC2006.
method:
  _target_: slda.methods.graph.GraphRank
similarity:
  name: lcs
graph:
  topics: lda
