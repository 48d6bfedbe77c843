# The SVM fused with word frequencies, then greedy selection (Celikyilmaz 2010, section 3).
_target_: slda.methods.slda.Slda
