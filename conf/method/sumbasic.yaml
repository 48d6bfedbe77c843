# Word probabilities, squared once a word is used (Nenkova 2005).
_target_: slda.methods.baselines.SumBasic
