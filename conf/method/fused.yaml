# @package _global_
# Every signal through the learned term model, then coverage under the budget.
method:
  _target_: slda.methods.fused.Fused
selection:
  readable: true
