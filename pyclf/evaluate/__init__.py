"""Tools that do as they are told: splits, metrics, cross-validation and search."""
