"""The fitted models and their weights. They take features, and know nothing of cases."""
