# Regression to the cosine with the closest reference sentence (Celikyilmaz 2010, Baseline).
_target_: slda.methods.baselines.Regression
