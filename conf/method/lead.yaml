# Each document's first sentence, then each one's second, and so on.
_target_: slda.methods.baselines.Lead
