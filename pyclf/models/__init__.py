"""The classifiers, one chapter a file."""
