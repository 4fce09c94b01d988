"""Training circuits, and the scikit-learn estimators."""
