# The cosine with the centroid of the tf-idf vectors.
_target_: centroid.Centroid
decay: 0.8  # each sentence of a document has this share of the weight of the one before
