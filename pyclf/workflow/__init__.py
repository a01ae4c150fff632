"""The judgement of `compare`, `train`, `report` and `predict`: which folds, which text, which
doubts. To see how the folds are chosen, begin with `folds.py`.
"""
