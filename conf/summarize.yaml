# The root config of summarize.py. slda_defaults is slda/config/settings.py; later entries overlay earlier ones.
defaults:
  - slda_defaults
  - _self_
  - inference: gibbs
  - method: fused
  - similarity: null
  - experiment: null
